"""Runs inside Pyodide: trims and mends NumPy's wheel, and compiles it, as its source is slow.

The standard modules that it adds to a start go with it, so that it needs no other archive.
"""

import json
import marshal
import re
import runpy
import sys
import tomllib
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# What tests NumPy, or builds other programs against it.
UNUSED = re.compile(
    r"/(tests|f2py|include|_examples|_pyinstaller|_core/lib|random/lib)/"
    r"|/conftest\.py$|_tests\.[\w-]+\.so$|/_simd\."
)
COMMON = "fft linalg ma polynomial random typing"
CORE = "numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so"


def widen_integers(files: dict[str, bytes], here: Path) -> None:
    for patch in tomllib.loads((here / "numpy_integers.toml").read_text())["patch"]:
        name = patch.get("file", CORE)
        old, new = map(bytes.fromhex if name == CORE else str.encode, (patch["old"], patch["new"]))
        if files[name].count(old) != 1:
            sys.exit(f"NumPy has changed, and this no longer fits: {patch}. See README.md.")
        files[name] = files[name].replace(old, new)
    files["numpy/_indices.py"] = (here / "numpy_indices.py").read_bytes()
    for package in ("numpy", "numpy/ma", "numpy/random", "numpy/strings"):
        files[f"{package}/__init__.py"] += b"__import__('numpy._indices')._indices.widen(__name__)"


def compiled(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def standard_modules(folder: str, late: set[str]) -> dict[str, bytes]:
    """Those of the late archive that importing NumPy's common parts asks for."""
    for name in late & sys.modules.keys():
        del sys.modules[name]
    sys.path.insert(0, folder)
    for part in COMMON.split():
        __import__(f"numpy.{part}")
    used = late & sys.modules.keys()
    with zipfile.ZipFile(next(one for one in sys.path if one.endswith(".zip"))) as stdlib:
        return {
            file: stdlib.read(file)
            for file in sorted(stdlib.namelist())
            if file.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in used
        }


def main(wheel: str, here: str, payload: str, dist: str) -> None:
    with zipfile.ZipFile(wheel) as whole:
        everything = {name: whole.read(name) for name in sorted(whole.namelist())}
        whole.extractall("/tmp/wheel")
    files = {
        name: content
        for name, content in everything.items()
        if name.endswith((".py", ".so")) and not UNUSED.search(name)
    }
    widen_integers(files, Path(here))
    late = set(json.loads(Path(dist, "stdlib.json").read_text())["late"])
    files |= standard_modules("/tmp/wheel", late)
    packed = {
        name + "c" * name.endswith(".py"): compiled(name, one) if name.endswith(".py") else one
        for name, one in files.items()
    }
    version = sys.modules["numpy"].__version__
    # Other packages ask `importlib.metadata` for it.
    packed[f"numpy-{version}.dist-info/METADATA"] = f"Name: numpy\nVersion: {version}\n".encode()
    Path(dist, "numpy.raw").write_bytes(runpy.run_path(payload)["archive"](packed))
    licences = [
        f"{name.partition('/licenses/')[2]}\n\n{content.decode().strip()}"
        for name, content in everything.items()
        if ".dist-info/licenses/" in name and content
    ]
    about = {"version": version, "licence": "\n\n".join(licences)}
    Path(dist, "numpy.json").write_text(json.dumps(about))
