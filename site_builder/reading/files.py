"""Finds the files of a folder that belong to the site, and reads them."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from site_builder.live._text_files import NotTextError, decode_text
from site_builder.mistakes import Place
from site_builder.reading.names import lesson_number, reading_order

OUTPUT_MARKER = ".tokenlore"
MAX_TEXT_BYTES = 5_000_000
SPECIAL_FOLDERS = ("data", "figures", "static", "templates")
_ABOUT_THE_FOLDER = {"license", "licence", "changelog", "contributing"}
_HOSTS_READ = (".well-known", ".htaccess")


def is_litter(name: str) -> bool:
    """Hidden files, and what editors and tools leave lying about."""
    return name not in _HOSTS_READ and (
        name.startswith((".", "#", "~"))
        or name.lower().endswith(("~", ".bak", ".orig", ".swp", ".tmp", ".pyc"))
        or name in ("__pycache__", "node_modules", "Thumbs.db", "desktop.ini")
    )


def walk(folder: Path) -> Iterator[Path]:
    """Every file below `folder`, but for litter, built sites and virtual environments."""
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        real = os.path.realpath(parent)
        if real in seen or OUTPUT_MARKER in names or "pyvenv.cfg" in names:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_litter(name))
        yield from (Path(parent, name) for name in sorted(names) if not is_litter(name))


def is_lesson(name: str) -> bool:
    path = PurePosixPath(name)
    return (
        path.suffix.lower() == ".md"
        and path.parts[0] not in SPECIAL_FOLDERS
        and path.stem.lower() != "readme"
        and name[:-3].lower() not in _ABOUT_THE_FOLDER
        and not any(part.startswith("_") or is_litter(part) for part in path.parts)
    )


def is_site(folder: Path) -> bool:
    """Only numbered folders are looked into: many a folder that is no site has a `docs/`."""
    return any(
        path.name == "site.toml"
        or is_lesson(path.name)
        or (lesson_number(path.name) and find_lessons(path))
        for path in folder.iterdir()
    )


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it answers for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def find_lessons(folder: Path) -> list[str]:
    names = (path.relative_to(folder).as_posix() for path in walk(folder))
    return sorted(filter(is_lesson, names), key=reading_order)


def read_bytes(path: Path, place: Place) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise place.error(f"cannot read {path.name}: {error.strerror}.") from None


def read_text(path: Path, name: str) -> str:
    """The text with LF line endings and a final newline. `name` is the file's name in errors."""
    data = read_bytes(path, Place(name))
    if len(data) > MAX_TEXT_BYTES:
        raise Place(name).error(
            f"the file has {len(data):,} bytes, and the limit is {MAX_TEXT_BYTES:,}. Split it."
        )
    try:
        text = decode_text(data).replace("\r\n", "\n").replace("\r", "\n")
    except NotTextError as error:
        raise Place(name, error.line).error(f"the file {error}") from None
    return text if text.endswith("\n") else text + "\n"
