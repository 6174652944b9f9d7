"""`tokenlore add`, with pip held to a folder of ours, and a stand-in for Pyodide's distribution."""

import hashlib
import os
from importlib.metadata import version

import pytest

from site_builder.bundled import browser_python
from site_builder.commands import fetch_wheels
from site_builder.commands.add_package import add_package
from site_builder.mistakes import BuildError
from tests.browser.host import Host
from tests.site_builder.test_packages import BROWSER, wheel
from tests.sites import snapshot, tokenlore

PURE = "py3-none-any"
# Newer than Pyodide's own, which would otherwise be fetched from its host.
YAML = version("PyYAML").partition(".")[0] + ".99"


@pytest.fixture(autouse=True)
def index(tmp_path, monkeypatch):
    folder = tmp_path / "index"
    requires = [
        *("small", "numpy>=2", "MarkupSafe>=2", "browsers; sys_platform == 'emscripten'"),
        "absent; sys_platform != 'emscripten'",
    ]
    wheel(folder, number=YAML, more="\n".join(f"Requires-Dist: {one}" for one in requires))
    wheel(folder, number="99.0")
    wheel(folder, "small", "1.0", PURE, "small")
    wheel(folder, "small", "2.0", PURE, "small", more="Requires-Dist: absent")
    wheel(folder, "browsers", "1.0", PURE, "browsers")
    wheel(folder, "lonely", "1.0", package="lonely", more="Requires-Dist: absent")
    settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder), "PIP_CONFIG_FILE": os.devnull}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)


def wheels_in(folder):
    return sorted(path.name for path in folder.glob("wheels/*"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "\ufeff# Me\r\npackages = [ \"bpe\" ]  # why\r\n\r\n[words]\r\nnext = 'On'\r\n",
            '# Me\r\npackages = [ "bpe", "yaml" ]  # why\r\n\r\n[words]\r\nnext = \'On\'\r\n',
        ),
        (
            "title = 'T'\n\n[words]\nnext = 'On'\n",
            "title = 'T'\npackages = [\"yaml\"]\n\n[words]\nnext = 'On'\n",
        ),
    ],
)
def test_it_fetches_what_the_browser_requires_and_leaves_the_other_settings(site, before, after):
    folder = site({"index.md": "x", "site.toml": before.encode()})
    list(add_package("pyyaml", folder))
    assert (folder / "site.toml").read_bytes().decode() == after
    assert wheels_in(folder) == [
        f"PyYAML-{YAML}-{BROWSER}.whl",
        f"browsers-1.0-{PURE}.whl",
        f"small-1.0-{PURE}.whl",
    ]


def test_adding_again_changes_nothing_and_another_version_replaces_the_first(site):
    folder = site("x")
    list(add_package("pyyaml", folder))
    once = snapshot(folder)
    assert "already" in tokenlore("add", "yaml", folder).stdout
    assert snapshot(folder) == once
    said = list(add_package("pyyaml==99.0", folder))
    assert [one for one in wheels_in(folder) if "YAML" in one] == [f"PyYAML-99.0-{BROWSER}.whl"]
    assert said[-1].startswith("One more step: the browser would have pyyaml 99.0")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("lonely", "No matching distribution found for absent"),
        ("matplotlib", "cannot fetch matplotlib-"),
        ("json", "standard library"),
        ("MarkupSafe", "needs no adding"),
        ("a b", "is not a package's name"),
    ],
)
def test_one_that_fails_changes_nothing(site, tmp_path, name, advice):
    folder = site("x")
    result = tokenlore("add", name, folder, "--from", tmp_path)
    assert result.returncode == 1
    assert advice in result.stderr
    assert len(result.stderr.splitlines()) <= 4
    assert snapshot(folder) == {"index.md": b"x"}


@pytest.fixture
def pyodide(tmp_path, monkeypatch):
    """Its wheels are ours, so its lock file's names and checksums must be too."""
    folder, major = tmp_path / "pyodide", version("matplotlib").partition(".")[0]
    requires = "Requires-Dist: numpy\nRequires-Dist: kiwisolver\nRequires-Dist: small<2"
    wheel(folder, "matplotlib", f"{major}.0", package="matplotlib", more=requires)
    wheel(folder, "kiwisolver", "1.0", package="kiwisolver")
    wheel(folder, "small", "1.0", PURE, "small")
    wheel(folder, "numpy", "9.0", package="numpy")
    lock = {one.name: hashlib.sha256(one.read_bytes()).hexdigest() for one in folder.iterdir()}
    monkeypatch.setattr(
        fetch_wheels, "browser_python", lambda: browser_python()._replace(wheels=lock)
    )
    return folder


def test_what_the_index_lacks_comes_from_pyodide(site, pyodide):
    folder = site("x")
    with Host(pyodide) as host:
        list(add_package("matplotlib", folder, host.url))
        assert host.fetched("small") == host.fetched("numpy") == []
    names = [one.partition("-")[0] for one in wheels_in(folder)]
    assert names == ["kiwisolver", "matplotlib", "small"]
    [fetched] = folder.glob("wheels/matplotlib-*")
    assert fetched.read_bytes() == (pyodide / fetched.name).read_bytes()
    assert (folder / "site.toml").read_text() == 'packages = ["matplotlib"]\n'


def test_a_copy_must_have_the_checksums_of_the_lock_file(site, pyodide):
    folder = site("x")
    wheel(pyodide, "kiwisolver", "1.0", package="kiwisolver", source="changed = True")
    with pytest.raises(BuildError, match=r"kiwisolver-1\.0.* does not have Pyodide's checksum"):
        list(add_package("matplotlib", folder, str(pyodide)))
    assert snapshot(folder) == {"index.md": b"x"}
