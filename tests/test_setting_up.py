"""What run.py starts, and the versions that it installs."""

import os
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.sites import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_runtime_dependencies_have_a_lower_bound_alone():
    for text in PROJECT["project"]["dependencies"]:
        assert [one.operator for one in Requirement(text).specifier] == [">="], text


def test_the_lock_has_an_allowed_version_of_each_dependency():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    locked = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    project = PROJECT["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"]
    for one in map(Requirement, wanted + PROJECT["build-system"]["requires"]):
        assert locked[canonicalize_name(one.name)] in one.specifier, one


@pytest.mark.parametrize(
    ("given", "passed_on"),
    [
        ([], [str(ROOT / "content")]),
        (["--port", "0"], [str(ROOT / "content"), "--port", "0"]),
        (["--port=0", "mine"], ["mine", "--port", "0"]),
    ],
)
def test_serve_names_the_course_unless_given_a_site(monkeypatch, given, passed_on):
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)  # run.py sets it.
    import run

    monkeypatch.setattr(run, "set_up", lambda extra: None)
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(command))
    monkeypatch.setattr(sys, "argv", ["run.py", "serve", *given])
    with pytest.raises(SystemExit) as started:
        run.main()
    assert started.value.code[1:] == ["-m", "site_builder", "serve", *passed_on]
