"""Has pip choose the browser's wheels, from its index and from Pyodide's own distribution.

pip can choose only among wheels. So it is shown an empty one for each package that the browser has
already, and for each that Pyodide builds. Any of Pyodide's that it chooses is then fetched.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from http.client import HTTPException
from importlib import metadata
from pathlib import Path
from urllib.request import urlopen

from site_builder.bundled import browser_python
from site_builder.mistakes import NOWHERE, BuildError, Mistake
from site_builder.shipping import wheels

# pip has options for another platform's tags, but none for its markers.
_PIP = """
import json, runpy, sys
from pip._vendor.packaging import markers
browser = markers.default_environment() | json.loads(sys.argv.pop(1))
markers.default_environment = browser.copy
runpy.run_module("pip", run_name="__main__")
"""
_LEAST_WANTED = "py30-none-any"
"""Any real wheel of the same version is chosen before one with this tag."""


class Unresolved(BuildError):
    """pip found no set of wheels that will do."""


def _empty_wheel(name: str, version: str, folder: Path) -> Path:
    stem = f"{name.replace('-', '_')}-{version}"
    path = folder / f"{stem}-{_LEAST_WANTED}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{stem}.dist-info/METADATA", f"Name: {name}\nVersion: {version}\n")
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    return path


def _from_pyodide(name: str, source: str, folder: Path) -> None:
    python = browser_python()
    file = next(one for one in python.wheels if wheels.name_in(one) == name)
    source = source or f"https://cdn.jsdelivr.net/pyodide/v{python.version}/full/"
    advice = f"Give --from the address or the folder of a copy of Pyodide {python.version}."
    is_address = source.startswith(("http://", "https://"))
    try:
        base = source.rstrip("/") if is_address else Path(source).resolve().as_uri()
        with urlopen(f"{base}/{file}", timeout=30) as reply:
            content = reply.read()
    except (OSError, ValueError, HTTPException) as error:
        raise NOWHERE.error(f"cannot fetch {file} from {source}: {error}.\n{advice}") from None
    if hashlib.sha256(content).hexdigest() != python.wheels[file]:
        raise NOWHERE.error(f"{file} from {source} does not have Pyodide's checksum.\n{advice}")
    (folder / file).write_bytes(content)


def _download(arguments: Sequence[str | Path], scratch: Path) -> list[Path]:
    python, folder = browser_python(), Path(tempfile.mkdtemp(dir=scratch))
    command = [sys.executable, "-Pc", _PIP, json.dumps(wheels.browser_markers()), "download"]
    command += ["--only-binary", ":all:", "--disable-pip-version-check", "--dest", str(folder)]
    command += ["--platform", python.platform, "--python-version", python.python]
    done = subprocess.run([*command, *arguments], capture_output=True, errors="replace")
    if done.returncode:
        errors = done.stderr.strip().splitlines()
        said = [line for line in errors if "Retrying" in line][-1:] + errors[-1:]
        if conflict := done.stdout.partition("The conflict is caused by:\n")[2]:
            said = conflict.partition("\n\n")[0].splitlines()[:8]
        lines = ["pip found no wheels that the browser can use. It said:", *said]
        raise Unresolved(Mistake(*NOWHERE, "\n    ".join(one.strip()[:300] for one in lines)))
    return sorted(folder.glob("*.whl"))


def fetch_wheels(wanted: Sequence[str], shelf: Path, source: str, scratch: Path) -> list[Path]:
    """Those that are `wanted`, and all that they require but the browser lacks."""
    offered = Path(tempfile.mkdtemp(dir=scratch))
    present = {name: metadata.version(name) for name in wheels.IN_EVERY_WORKER}
    present["numpy"] = wheels.numpy().version
    pyodides = {wheels.name_in(one): one.split("-")[1] for one in browser_python().wheels}
    for name, version in (pyodides | present).items():
        _empty_wheel(name, version, offered)
    pinned = [f"{name}=={version}" for name, version in present.items()]
    arguments: list[str | Path] = [*wanted, *pinned, "--find-links", offered]
    arguments += ["--find-links", shelf] * shelf.is_dir()
    arguments += ["--retries", "1"] * bool(source)  # A copy is often for want of a network.
    while True:
        chosen = [
            one for one in _download(arguments, scratch) if wheels.name_in(one.name) not in present
        ]
        empty = [one.name for one in chosen if one.stem.endswith(_LEAST_WANTED)]
        if not empty:
            return chosen
        for file in empty:  # Only the real wheel tells pip what else it requires.
            _from_pyodide(wheels.name_in(file), source, offered)
            (offered / file).unlink()
