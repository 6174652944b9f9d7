"""What travels with the builder: inside the package in a wheel, beside it in a checkout."""

import hashlib
import io
import json
import tomllib
import zipfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from site_builder.mistakes import NOWHERE

_PACKAGE = Path(__file__).resolve().parent


def _locate(name: str) -> Path:
    inside = _PACKAGE / f"_{name}"
    return inside if inside.is_dir() else _PACKAGE.parent / name


THEME = _locate("theme")
COURSE = _locate("content")
STARTER = _PACKAGE / "starter"


class BrowserStdlib(NamedTuple):
    usable: frozenset[str]
    """Top-level modules that work there."""
    useless: frozenset[str]
    """Those that import there, and then cannot do their job."""
    late: frozenset[str]
    """Modules in the second archive, which is fetched only when one of them is imported."""


class BrowserPython(NamedTuple):
    version: str
    """Pyodide's."""
    python: str
    platform: str
    wheels: dict[str, str]
    """The files that Pyodide publishes for it, each with its SHA-256."""


class BundledNumpy(NamedTuple):
    version: str
    licence: str


@cache
def built(name: str) -> bytes:
    try:
        return (THEME / "dist" / name).read_bytes()
    except FileNotFoundError:
        raise NOWHERE.error(
            f"The theme is not built: {name} is missing. Reinstall Tokenlore, "
            "or in a checkout run `python3 run.py serve` once."
        ) from None


@cache
def browser_stdlib() -> BrowserStdlib:
    modules = json.loads(built("stdlib.json"))
    return BrowserStdlib(**{kind: frozenset(names) for kind, names in modules.items()})


@cache
def browser_python() -> BrowserPython:
    return BrowserPython(**json.loads(built("pyodide.json")))


@cache
def bundled_numpy() -> BundledNumpy:
    return BundledNumpy(**json.loads(built("numpy.json")))


@cache
def _bytecode() -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(built("bytecode.zip"))) as archive:
        return {key: archive.read(key) for key in archive.namelist()}


def precompiled(name: str, source: str) -> bytes | None:
    """The browser's bytecode for exactly this source; see theme/pyodide/compile_packages.py."""
    return _bytecode().get(hashlib.sha256(f"{name}\n{source}".encode()).hexdigest())


@cache
def theme_words() -> dict[str, str]:
    return tomllib.loads((THEME / "words.toml").read_text("utf-8"))
