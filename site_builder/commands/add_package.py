"""`tokenlore add`: fetches a package's browser wheels with pip, and lists it in site.toml."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import tomlkit
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from site_builder.bundled import browser_python
from site_builder.lesson import Wheel
from site_builder.live._text_files import decode_text
from site_builder.mistakes import NOWHERE, BuildError, Mistakes
from site_builder.reading.outline import read_outline
from site_builder.reading.settings import FILE
from site_builder.shipping import wheels
from site_builder.shipping.packages import is_own

_NOT_THERE = "No matching distribution"
_NO_ANSWER = ("Retrying", "Could not fetch URL")


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip") or shutil.which("pip3"):
        return [found]
    raise NOWHERE.error("`tokenlore add` fetches with pip, and there is none here. Install pip.")


def _download(requirement: str, shelf: Path, scratch: Path) -> Wheel | None:
    python, folder = browser_python(), Path(tempfile.mkdtemp(dir=scratch))
    # pip would follow the dependencies that this machine has, and not those of the browser.
    command = [*_pip(), "download", "--no-deps", "--only-binary", ":all:", "--dest", str(folder)]
    command += ["--platform", python.platform, "--python-version", python.python]
    command += ["--disable-pip-version-check", *(["--find-links", str(shelf)] * shelf.is_dir())]
    done = subprocess.run([*command, requirement], capture_output=True, errors="replace")
    if done.returncode == 0:
        return wheels.read_wheel(next(folder.glob("*.whl")))
    lines = done.stderr.strip().splitlines()
    unanswered = [line for line in lines if any(sign in line for sign in _NO_ANSWER)]
    if _NOT_THERE in done.stderr and not unanswered:
        return None
    said = "".join((unanswered or lines)[-1:])[:300]
    raise NOWHERE.error(f"pip could not fetch {requirement}. It said:\n    {said}")


def _none_on_the_index(name: str, versions: str, wanted: str) -> BuildError:
    python = browser_python()
    needed = f", which {wanted} needs," * (name != wanted)
    lines = [f"pip's index has no browser wheel of {name}{versions}{needed} for {python.platform}."]
    theirs = [one for one in python.wheels if wheels.name_in(one) == name]
    if theirs:
        lines += [
            f"Pyodide builds its own, {theirs[0]}.",
            f"It is in pyodide-{python.version}.tar.bz2, at "
            f"https://github.com/pyodide/pyodide/releases/tag/{python.version}",
            "Put it in wheels/ and run this again. We have not been able to try those wheels.",
        ]
    else:
        lines += [f"Pyodide {python.version} builds none either. Check the name that pip knows."]
    return NOWHERE.error("\n".join(lines))


def _fetch_all(wanted: Requirement, shelf: Path, scratch: Path) -> list[Wheel]:
    """The package first, and then all that it requires."""
    first = canonicalize_name(wanted.name)
    found, asked = {"numpy": wheels.numpy()}, dict[str, str]()
    waiting: list[tuple[str, str]] = [(first, str(wanted.specifier))]
    for name, versions in waiting:
        versions = asked[name] = ",".join(filter(None, [asked.get(name), versions]))
        if name in found and wheels.fits(found[name], versions):
            continue
        ours = wheels.builders_version(name)
        like_ours = [f"=={ours.major}.*"] if ours and name == first and not versions else []
        tries = (_download(name + one, shelf, scratch) for one in [*like_ours, versions])
        if not (wheel := next(filter(None, tries), None)):
            raise _none_on_the_index(name, versions, first)
        found[name] = wheel
        waiting += wheel.requires
    return [found[name] for name in asked]


def _listing(packages: list[str], file: Path, contents: str) -> bytes:
    """The file with these added. Its comments, line endings and encoding stay as they were."""
    content = file.read_bytes() if file.exists() else b""
    text = decode_text(content)
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    if contents and not file.exists():  # Or the new file would put an end to reading the book's.
        document["contents"] = contents
    document.setdefault("packages", []).extend(packages)
    edited = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
    encodings = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
    marked = next((one for one in encodings if content.startswith("\ufeff".encode(one))), None)
    return ("\ufeff" * bool(marked) + edited).encode(marked or "utf-8")


def _shelve(path: Path, shelf: Path) -> Iterator[str]:
    shelf.mkdir(exist_ok=True)
    name = wheels.name_in(path.name)
    shutil.copyfile(path, shelf / path.name)
    yield f"Put {path.name} in {wheels.FOLDER}/."
    for other in sorted(shelf.glob("*.whl")):
        if other.name != path.name and wheels.name_in(other.name) == name:
            try:
                wheels.read_wheel(other)
            except BuildError:
                continue  # It is not for the browser, and the build passes it over.
            other.unlink()
            yield f"Removed {other.name}, which that replaces."


def _requirement(text: str, folder: Path) -> Requirement:
    try:
        wanted = Requirement(text)
    except InvalidRequirement:
        wanted = None
    if not wanted or wanted.url or wanted.extras or text.endswith(".whl"):
        raise NOWHERE.error(
            f"`{text}` is not a package's name. Write contourpy, or contourpy==1.4.0. "
            "To use a wheel that you have, put it in wheels/ first."
        )
    if wanted.name in sys.stdlib_module_names:
        raise NOWHERE.error(f"`{wanted.name}` is in the standard library, so it needs no adding.")
    # Our messages name a package as it is imported.
    name = metadata.packages_distributions().get(wanted.name, [wanted.name])[0]
    if name == "tokenlore" or is_own(wanted.name, folder):  # The index's would be a stranger's.
        raise NOWHERE.error(f"`{wanted.name}` needs no wheel. List it in `packages` in {FILE}.")
    wanted.name = name
    return wanted


def add_package(text: str, folder: Path) -> Iterator[str]:
    """Says what it did. Nothing changes until every wheel has arrived."""
    wanted, mistakes = _requirement(text, folder), Mistakes()
    settings = read_outline(folder, mistakes).settings
    mistakes.raise_any()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            fetched = _fetch_all(wanted, folder / wheels.FOLDER, Path(scratch))
            public = [one for one in fetched[0].packages if not one.startswith("_")]
            if not public:
                raise NOWHERE.error(f"{wanted.name} has nothing to import. Check the name.")
            new = [one for one in public if one not in settings.packages]
            edited = _listing(new, folder / FILE, settings.contents)
            for path in filter(None, (wheel.path for wheel in fetched)):
                yield from _shelve(path, folder / wheels.FOLDER)
        if new:
            (folder / FILE).write_bytes(edited)
    except OSError as error:
        raise NOWHERE.error(f"cannot write {error.filename}: {error.strerror}.") from None
    names = ", ".join(f'"{one}"' for one in new or public)
    yield f"Added {names} to `packages` in {FILE}." if new else f"{FILE} lists {names} already."
    if objection := wheels.objection_of_builder(fetched[0]):
        yield f"One more step: {objection}"
