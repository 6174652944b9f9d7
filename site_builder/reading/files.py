"""Finds the files of a folder that belong to the site, and reads them."""

import os
import stat
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from site_builder.live._text_files import NotTextError, decode_text
from site_builder.mistakes import NOWHERE, BuildError, Mistake, Place, suggestion
from site_builder.reading.names import lesson_number, page_name, reading_order

OUTPUT_MARKER = ".tokenlore"
MAX_TEXT_BYTES = 5_000_000
MAX_NAMES_OF_A_FOLDER = 100
LESSON_SUFFIXES = (".md", ".ipynb")
BOOK_MARKERS = ("myst.yml", "_toc.yml", "book.toml")
SPECIAL_FOLDERS = ("data", "figures", "static", "templates")
_ABOUT_THE_FOLDER = {"license", "licence", "changelog", "contributing"}
_HOSTS_READ = (".well-known", ".htaccess")


def is_litter(name: str) -> bool:
    """Hidden files, and what editors and tools leave lying about."""
    return name not in _HOSTS_READ and (
        name.startswith((".", "~$"))
        or (name.startswith("#") and name.endswith("#"))
        or name.lower().endswith(("~", ".bak", ".orig", ".swp", ".tmp", ".pyc"))
        or name in ("__pycache__", "node_modules", "Thumbs.db", "desktop.ini")
    )


def walk(folder: Path) -> Iterator[Path]:
    """Every file below `folder`, but for litter, built sites and virtual environments.

    A link is another name for what it leads to, unless it leads back to a folder that it is in.
    """
    visits = Counter[str]()
    above: dict[str, set[str]] = {}
    for parent, folders, names in os.walk(folder, followlinks=True):
        real, outer = os.path.realpath(parent), above.pop(parent, set())
        if real in outer or OUTPUT_MARKER in names or "pyvenv.cfg" in names:
            folders.clear()
            continue
        visits[real] += 1
        if visits[real] > MAX_NAMES_OF_A_FOLDER:
            raise NOWHERE.error(
                f"Links give {real} over {MAX_NAMES_OF_A_FOLDER} names, such as {parent}. "
                "Remove those that lead to each other."
            )
        folders[:] = sorted(name for name in folders if not is_litter(name))
        above |= {os.path.join(parent, name): outer | {real} for name in folders}  # noqa: PTH118
        yield from (Path(parent, name) for name in sorted(names) if not is_litter(name))


def is_lesson(name: str) -> bool:
    path = PurePosixPath(name)
    return (
        path.suffix.lower() in LESSON_SUFFIXES
        and path.parts[0] not in SPECIAL_FOLDERS
        and path.stem.lower() != "readme"
        and name.lower().rpartition(".")[0] not in _ABOUT_THE_FOLDER
        and not any(part.startswith("_") or is_litter(part) for part in path.parts)
    )


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def is_site(folder: Path) -> bool:
    """Only numbered folders are looked into: many a folder that is no site has a `docs/`."""
    return any(
        path.name in ("site.toml", *BOOK_MARKERS)
        or is_lesson(path.name)
        or (lesson_number(path.name) and find_lessons(path))
        for path in folder.iterdir()
    )


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it answers for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def has_content(path: Path, content: bytes) -> bool:
    return is_file(path) and path.stat().st_size == len(content) and path.read_bytes() == content


def list_files(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in walk(folder)]


def find_lessons(folder: Path) -> list[str]:
    return lessons_among(list_files(folder), folder)


def lessons_among(names: list[str], folder: Path) -> list[str]:
    """One file that links give the same URL twice, as `part` to `02-part` does, is one lesson."""
    lessons: dict[tuple[str, str], str] = {}
    for name in sorted(filter(is_lesson, names), key=reading_order):
        lessons.setdefault((page_name(name), os.path.realpath(folder / name)), name)
    return list(lessons.values())


def read_bytes(path: Path, place: Place, limit: int | None = None) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # A pipe or a device may never end.
            raise place.error(f"cannot read {path.name}: it is not an ordinary file.")
        if limit is not None and status.st_size > limit:
            raise place.error(
                f"the file has {status.st_size:,} bytes, and the limit is {limit:,}. Split it."
            )
        return path.read_bytes()
    except OSError as error:
        raise place.error(f"cannot read {path.name}: {error.strerror}.") from None


def read_text(path: Path, name: str, limit: int = MAX_TEXT_BYTES) -> str:
    """The text with LF line endings and a final newline. `name` is the file's name in errors."""
    data = read_bytes(path, Place(name), limit)
    try:
        text = decode_text(data).replace("\r\n", "\n").replace("\r", "\n")
    except NotTextError as error:
        raise Place(name, error.line).error(f"the file {error}") from None
    return text if text.endswith("\n") else text + "\n"


class OutsideTheSite(BuildError):
    """Other tools read such a file, so in a book this is no mistake of the author's."""


def included_file(names: list[str], place: Place, folder: Path) -> str:
    """The first of the names that is a file. No name and no link leads out of the site."""
    name = next((one for one in names if is_file(folder / one)), names[0])
    if name.startswith("../") or not Path(os.path.realpath(folder / name)).is_relative_to(folder):
        what = f"`{name}` is outside the site's folder, so it is not read. Move it inside."
        raise OutsideTheSite(Mistake(*place, what))
    if not is_file(folder / name):
        advice = suggestion(name, list_files(folder))
        raise place.error(f"there is no `{name}` to include. {advice}")
    return name
