"""Installed outside the checkout, it builds the course."""

import os
import subprocess
import sys
import zipfile
from importlib.metadata import distributions, version

import pytest

from tests.sites import ROOT, snapshot

pytestmark = pytest.mark.full


def run(*command, env=None, **options):
    env = env or os.environ | {"PYTHONPATH": ""}
    subprocess.run([str(part) for part in command], check=True, env=env, **options)


def install(requirement, folder):
    """With the versions that these tests run on, since others may write other bytes."""
    run(sys.executable, "-m", "venv", folder / "venv")
    names = {one.name for one in distributions()} - {"tokenlore"}
    (folder / "versions.txt").write_text("".join(f"{name}=={version(name)}\n" for name in names))
    run(folder / "venv/bin/pip", "install", "-q", "-c", "versions.txt", requirement, cwd=folder)
    return folder / "venv/bin"


def test_the_wheel_made_from_the_sdist_needs_no_node_and_no_network(tmp_path, built_course):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names} == {
        "bpe",
        "site_builder",
        "tokenlore-0.2.0.dist-info",
    }
    assert {"site_builder/_theme/dist/NOTICES.txt", "bpe/data/NOTICES.txt"} <= set(names)

    scripts = install(wheel, tmp_path)
    (tmp_path / "guard").mkdir()
    (tmp_path / "guard/sitecustomize.py").write_text(
        "import os, sys\n"
        "def guard(event, arguments):\n"
        "    remote = event == 'socket.connect' and arguments[0].family.name != 'AF_UNIX'\n"
        "    foreign = event == 'subprocess.Popen' and arguments[0] != sys.executable\n"
        "    if remote or foreign or event == 'socket.getaddrinfo':\n"
        "        os._exit(9)\n"
        "sys.addaudithook(guard)"
    )
    bare = {"PATH": str(scripts), "PYTHONPATH": str(tmp_path / "guard")}
    bare["TOKENLORE_CACHE"] = str(tmp_path / "cache")
    run(scripts / "tokenlore", "new", "--course", "mine", cwd=tmp_path, env=bare)
    run(scripts / "tokenlore", "build", "mine", cwd=tmp_path, env=bare)
    ours, theirs = snapshot(built_course), snapshot(tmp_path / "mine/_site")
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []
    run(scripts / "bpe", "--help", env=bare)


def test_an_install_from_git(tmp_path):
    scripts = install(f"git+{ROOT.as_uri()}", tmp_path)
    run(scripts / "tokenlore", "build", cwd=tmp_path)
    assert '<live-figure name="merges"' in (tmp_path / "_site/index.html").read_text()
    notices = (tmp_path / "_site/notices.txt").read_text()
    for name in ("Pyodide 314", "CPython 3.14", "idiomorph", "htpy", "MarkupSafe", "tiktoken"):
        assert name in notices
