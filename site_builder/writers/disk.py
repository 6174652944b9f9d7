"""Puts output on disk, and never over what is not ours."""

import mmap
import os
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path, PurePosixPath

from site_builder.assets import Files
from site_builder.mistakes import NOWHERE, Mistakes
from site_builder.reading.files import OUTPUT_MARKER, SPECIAL_FOLDERS, has_content, is_file
from site_builder.writers.changes import (
    DRAFTS_PREFIX,
    Changes,
    changing,
    explaining_failure,
)
from site_builder.writers.marker import marker_listing, our_files

# The two ends of single-file.html; a worksheet has the last. A cut export still has the first.
_SIGNS_OF_AN_EXPORT = (b'<p class="cut-off" role="alert">', b'<span class="end-of-file" hidden>')


def _real_output(output: Path, site: Path) -> Path:
    with suppress(FileNotFoundError):
        output.stat()  # Fails for a link to itself, or a path through a file.
    output = Path(os.path.realpath(output))
    sources = (site / one for one in SPECIAL_FOLDERS)
    if site.is_relative_to(output) or any(map(output.is_relative_to, sources)):
        raise NOWHERE.error(f"{output} is among the site's sources. Choose another place with -o.")
    return output


def check_output_folder(output: Path, site: Path) -> Path:
    """The folder's real path, if a build may write there."""
    with explaining_failure(output):
        output = _real_output(output, site)
        if output.exists() and not output.is_dir():
            raise NOWHERE.error(f"{output} is a file. Give -o a folder.")
        inside = output.iterdir() if output.exists() else ()
        is_empty = all(path.name.startswith(DRAFTS_PREFIX) for path in inside)
        if not is_empty and not (output / OUTPUT_MARKER).is_file():
            raise NOWHERE.error(
                f"{output} has files in it, and Tokenlore did not make it. "
                "Give -o a new or empty folder."
            )
    return output


def _folders_of(names: Iterable[str]) -> set[str]:
    return {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}


def _is_one_of(names: Collection[str], output: Path) -> Callable[[str], bool]:
    """A test for a file that is there. On some disks, `Logo.png` and `logo.png` are one file."""
    spellings = {name.casefold(): output / name for name in names}

    def test(name: str) -> bool:
        twin = spellings.get(name.casefold())
        return name in names or bool(twin and twin.exists() and twin.samefile(output / name))

    return test


def _in_the_way(names: Collection[str], ours: set[str], output: Path) -> list[Path]:
    """What stands where new files or their folders go. It is an error unless ours or empty."""
    is_ours = _is_one_of(ours, output)

    def is_expendable(path: Path) -> bool:
        if path.is_symlink():
            return False
        if path.is_dir():
            return all(map(is_expendable, path.iterdir()))
        return is_ours(path.relative_to(output).as_posix()) or has_content(path, b"")

    folders = (output / name for name in _folders_of(names))
    needed = [output / name for name in names if name not in ours]
    needed += [folder for folder in folders if folder.is_symlink() or not folder.is_dir()]
    obstacles = list(filter(os.path.lexists, needed))
    mistakes = Mistakes()
    for path in filterfalse(is_expendable, obstacles):
        what = f"The site needs {path}, and what is there is not Tokenlore's. Move it away."
        mistakes.add(NOWHERE, what)
    mistakes.raise_any()
    return obstacles


def _draft_what_differs(files: Files, output: Path, changes: Changes) -> dict[str, Path]:
    drafts, mistakes = {}, Mistakes()
    for name, make in files.items():
        with mistakes.collecting():
            content = make()
            if not has_content(output / name, content):
                drafts[name] = changes.draft(content)
    mistakes.raise_any()
    return drafts


def write_folder(files: Files, output: Path, site: Path) -> None:
    output = check_output_folder(output, site)
    with explaining_failure(output), changing(output) as changes:
        drafts = _draft_what_differs(files, output, changes)
        ours = our_files(output)
        obstacles = _in_the_way(drafts.keys(), ours, output)
        # In this order, a kill at any point leaves pages that work and a marker that is true.
        changes.put(changes.draft(marker_listing(ours | files.keys())), output / OUTPUT_MARKER)
        for path in obstacles:
            changes.remove(path)
        is_wanted = _is_one_of(files, output)
        stale = {name for name in ours if is_file(output / name) and not is_wanted(name)}
        for name in sorted(drafts, key=lambda name: name.endswith(".html")):
            changes.put(drafts[name], output / name)
        for name in sorted(stale, key=lambda name: not name.endswith(".html")):
            changes.remove(output / name)
        for name in sorted(_folders_of(stale), reverse=True):
            changes.remove_if_empty(output / name)
        changes.put(changes.draft(marker_listing(files)), output / OUTPUT_MARKER)


def _is_ours_or_empty(file: Path) -> bool:
    if not file.stat().st_size:
        return True
    if any(file.relative_to(up).as_posix() in our_files(up) for up in file.parents):
        return True
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return any(data.find(sign) >= 0 for sign in _SIGNS_OF_AN_EXPORT)


def check_output_file(output: Path, site: Path, *, force: bool = False) -> Path:
    """The file's real path, if an export may write there."""
    with explaining_failure(output):
        output = _real_output(output, site)
        if output.suffix.lower() not in (".html", ".htm") or (
            output.exists() and not output.is_file()
        ):
            raise NOWHERE.error(
                f"{output} is not the name of an HTML file. Give -o one ending in .html."
            )
        if output.exists() and not force and not _is_ours_or_empty(output):
            raise NOWHERE.error(
                f"{output} exists, and is not an earlier export. "
                "Choose another name with -o, or replace it with --force."
            )
    return output


def write_file(content: bytes, output: Path, site: Path, *, force: bool = False) -> None:
    output = check_output_file(output, site, force=force)
    with explaining_failure(output), changing(output.parent) as changes:
        changes.put(changes.draft(content), output)
