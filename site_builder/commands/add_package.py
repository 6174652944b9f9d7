"""`tokenlore add`: fetches a package's browser wheels with pip, and lists it in site.toml."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import tomlkit
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from site_builder.cache import open_cache
from site_builder.commands.fetch_wheels import Unresolved, fetch_wheels
from site_builder.mistakes import NOWHERE, Mistakes
from site_builder.reading.files import read_text
from site_builder.reading.outline import read_outline
from site_builder.reading.settings import FILE
from site_builder.shipping import wheels
from site_builder.shipping.packages import is_own


def _listing(packages: list[str], file: Path, contents: str) -> bytes:
    """The file with these added. Its comments and line endings stay as they were."""
    document = tomlkit.parse(read_text(file, FILE) if file.exists() else "")
    if contents and not file.exists():  # Or the new file would put an end to reading the book's.
        document["contents"] = contents
    document.setdefault("packages", []).extend(packages)
    ending = "\r\n" if file.exists() and b"\r" in file.read_bytes() else "\n"
    return tomlkit.dumps(document).replace("\n", ending).encode()


def _fetch(
    wanted: Requirement, kept: list[str], shelf: Path, source: str, scratch: Path
) -> list[Path]:
    if not wanted.specifier and (ours := wheels.builders_version(wanted.name)):
        with suppress(Unresolved):
            return fetch_wheels([f"{wanted.name}=={ours.major}.*", *kept], shelf, source, scratch)
    return fetch_wheels([str(wanted), *kept], shelf, source, scratch)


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
    if wanted.name.lower() in wheels.IN_EVERY_WORKER:
        raise NOWHERE.error(f"The browser always has `{wanted.name}`, so it needs no adding.")
    # Our messages name a package as it is imported.
    name = metadata.packages_distributions().get(wanted.name, [wanted.name])[0]
    if name == "tokenlore" or is_own(wanted.name, folder):  # The index's would be a stranger's.
        raise NOWHERE.error(f"`{wanted.name}` needs no wheel. List it in `packages` in {FILE}.")
    wanted.name = canonicalize_name(name)
    return wanted


def add_package(text: str, folder: Path, source: str = "") -> Iterator[str]:
    """Says what it did. Nothing changes until every wheel has arrived."""
    wanted, mistakes = _requirement(text, folder), Mistakes()
    settings = read_outline(folder, mistakes).settings
    cache, shelf = open_cache(), folder / wheels.FOLDER
    mistakes.raise_any()
    before = wheels.Shelf(folder, cache).usable
    kept = [
        f"{one.name}=={one.version}"
        for one in before
        if one.name not in (wanted.name, "numpy") and set(one.packages) & set(settings.packages)
    ]
    try:
        with tempfile.TemporaryDirectory() as scratch:
            paths = _fetch(wanted, kept, shelf, source, Path(scratch))
            fetched = {wheels.name_in(one.name): wheels.read_wheel(one, cache) for one in paths}
            main = fetched.get(wanted.name, wheels.numpy())
            public = [one for one in main.packages if not one.startswith("_")]
            if not public:
                raise NOWHERE.error(f"{wanted.name} has nothing to import. Check the name.")
            new = [one for one in public if one not in settings.packages]
            edited = _listing(new, folder / FILE, settings.contents)
            there = {one.path for one in before}
            for path in (one for one in paths if shelf / one.name not in there):
                shelf.mkdir(exist_ok=True)
                shutil.copyfile(path, shelf / path.name)
                yield f"Put {path.name} in {wheels.FOLDER}/."
        for old in (one.path for one in before if one.name in fetched):
            if old and old.name not in (one.name for one in paths):
                old.unlink()
                yield f"Removed {old.name}, which that replaces."
        if new:
            (folder / FILE).write_bytes(edited)
    except OSError as error:
        raise NOWHERE.error(f"cannot write {error.filename}: {error.strerror}.") from None
    names = ", ".join(f'"{one}"' for one in new or public)
    yield f"Added {names} to `packages` in {FILE}." if new else f"{FILE} lists {names} already."
    if objection := wheels.objection_of_builder(main):
        yield f"One more step: {objection}"
