"""A site's settings and its lessons in order: from names and site.toml, or from a book's files."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from site_builder.mistakes import Mistakes, Place, unknown
from site_builder.reading import settings as site_toml
from site_builder.reading.books import jupyter_book, mdbook, myst, sphinx
from site_builder.reading.books.book import Book, Entry
from site_builder.reading.dialect import OURS
from site_builder.reading.drafts import is_draft
from site_builder.reading.files import (
    BOOK_MARKERS,
    LESSON_SUFFIXES,
    is_lesson,
    is_notebook,
    lessons_among,
    list_files,
)
from site_builder.reading.names import Chapter, composed, full_page_name, page_name, shown_number
from site_builder.reading.settings import Settings

_READERS = {
    "myst.yml": myst.read,
    "_toc.yml": jupyter_book.read,
    "book.toml": mdbook.read,
    "SUMMARY.md": mdbook.read,
    "conf.py": sphinx.read,
}
_UNREAD = {".qmd": "Quarto's Markdown", ".rst": "reStructuredText", ".rmd": "R Markdown"}
Withheld = Literal["a draft", "excluded", "not exported"]


class Outline(NamedTuple):
    settings: Settings
    sources: list[str]
    chapters: dict[str, Chapter]
    """By source. A lesson that is not here is what its file's name says."""
    withheld: dict[str, Withheld]


def _numbers(entries: list[Entry]) -> Iterator[str]:
    counts: list[int] = []
    for entry in entries:
        if is_numbered := entry.numbered and not entry.hidden:
            counts = [*counts, *[0] * entry.depth, 0][: entry.depth + 1]
            counts[-1] += 1
        yield ".".join(map(str, counts)) if is_numbered else ""


def _address(source: str, book: Book, taken: set[str]) -> str:
    """A README is its folder's index. A number is dropped unless that would make two alike."""
    folder, file = posixpath.split(posixpath.relpath(source, book.root or "."))
    stem = posixpath.splitext(file)[0]
    short = page_name(posixpath.join(folder, "index.md" if stem.lower() == "readme" else file))
    taken.add(name := full_page_name(posixpath.join(folder, file)) if short in taken else short)
    return name


def _chapters(book: Book, others: list[str]) -> dict[str, Chapter]:
    entries, taken = list(book.entries.values()), {page_name(one) for one in others}
    chapters = {
        one.source: Chapter(
            _address(one.source, book, taken),
            number,
            one.title,
            one.part,
            one.depth,
            not one.hidden,
        )
        for one, number in zip(entries, _numbers(entries), strict=True)
    }
    first = chapters[entries[0].source]
    if "index" not in taken:
        chapters[entries[0].source] = first._replace(name="index", also_at=first.name, listed=True)
    return chapters | {
        one: Chapter(page_name(one), shown_number(one), listed=page_name(one) == "index")
        for one in others
    }


def _contents_file(
    folder: Path, names: list[str], chosen: object, mistakes: Mistakes
) -> str | None:
    present = [one for one in _READERS if one in names]
    if chosen in present:
        return str(chosen)
    if chosen and isinstance(chosen, str):
        advice = f"It names one of {', '.join(_READERS)}, in this folder."
        mistakes.add(Place(site_toml.FILE), unknown("`contents`", chosen, present, advice))
    elif chosen is None and present and (folder / site_toml.FILE).exists():
        if present[0] in BOOK_MARKERS:
            advice = f'To follow it, add contents = "{present[0]}" there; "" says not to.'
            mistakes.warn(Place(present[0]), f"this is not read beside a site.toml. {advice}")
    elif chosen is None and present:
        return present[0]
    return None


def _warn_of_capitals(names: list[str], mistakes: Mistakes) -> None:
    for name in names:
        if name != name.lower() and name.lower() in (site_toml.FILE, "_config.yml", *BOOK_MARKERS):
            what = f"not every system finds these settings. Rename the file {name.lower()}."
            mistakes.warn(Place(name), what)


def _warn_of_unread(names: list[str], lessons: list[str], mistakes: Mistakes) -> None:
    for name in names:
        stem, suffix = posixpath.splitext(name)
        if suffix.lower() in _UNREAD and is_lesson(f"{stem}.md") and f"{stem}.md" not in lessons:
            what = f"{_UNREAD[suffix.lower()]} is not read. Save it as MyST, in a .md file."
            mistakes.warn(Place(name), what)
        elif name.partition("/")[2] in BOOK_MARKERS:
            what = f"a book is read only from its own folder. Name `{name.partition('/')[0]}`."
            mistakes.warn(Place(name), what)


def _without_strays(lessons: list[str], book: Book) -> list[str]:
    """A notebook may be in the folder by chance, and to run it could publish or delete anything."""
    if book.settings.notebooks or all(map(is_notebook, [*book.entries, *lessons])):
        return lessons
    strays = [one for one in lessons if is_notebook(one) and not shown_number(one)]
    if strays:
        more = f", nor {len(strays) - 1} more" * (len(strays) > 1)
        advice = "To make a lesson of one, number it, or add `notebooks = true` to site.toml."
        book.mistakes.warn(Place(strays[0]), f"this notebook is not run{more}. {advice}")
    return [one for one in lessons if one not in strays]


def _namesakes(lessons: list[str], book: Book) -> tuple[list[str], dict[str, Chapter]]:
    """The lessons that get a page, and those whose address keeps its number to tell it apart."""
    by_claim = sorted(
        lessons,
        key=lambda one: (is_notebook(one), bool(shown_number(one)) and not is_notebook(one)),
    )
    listed = {page_name(one): one for one in book.entries if not is_notebook(one)}
    stems = {
        posixpath.splitext(one)[0] for one in (*book.entries, *lessons) if not is_notebook(one)
    }
    owners: dict[str, str] = {}
    left_out, renamed, taken = set(), {}, {page_name(one) for one in (*book.entries, *lessons)}
    for source in by_claim:
        name = page_name(source)
        owner = owners.setdefault(name, listed.get(name, source) if is_notebook(source) else source)
        if is_notebook(source) and posixpath.splitext(source)[0] in stems:
            left_out.add(source)  # Jupytext keeps such a pair in step.
        elif owner != source and (full := full_page_name(source)) != name:
            renamed[source] = Chapter(full, shown_number(source), listed=not book.entries)
        elif is_notebook(owner) and composed(owner).casefold() != composed(source).casefold():
            spare = next(one for n in count(2) if (one := f"{name}-{n}") not in taken)
            taken.add(spare)
            renamed[source] = Chapter(spare, listed=not book.entries)
        elif is_notebook(source) and not is_notebook(owner):
            left_out.add(source)
            what = f"this is left out, since {owner} is {name}.html. Rename one."
            book.mistakes.warn(Place(source), what)
    return [one for one in lessons if one not in left_out], renamed


def lone_outline(file: Path) -> Outline:
    """Its folder may hold anything, as a folder of downloads does, so none of it is read."""
    others = (one.name for one in file.parent.iterdir() if one != file and is_lesson(one.name))
    settings = Settings(packages=["numpy"], is_lone=True)
    withheld: dict[str, Withheld] = dict.fromkeys(others, "not exported")
    if is_draft(file.parent, file.name):
        return Outline(settings, [], {}, {file.name: "a draft"})
    return Outline(settings, [file.name], {}, withheld)


def read_outline(folder: Path, mistakes: Mistakes, *, drafts: bool = False) -> Outline:
    names, settings = list_files(folder), Settings()
    _warn_of_capitals(names, mistakes)
    text, own = site_toml.read_own_settings(folder, mistakes)
    book, lessons = Book(folder, settings, mistakes), lessons_among(names, folder)
    if contents := _contents_file(folder, names, own.get("contents"), mistakes):
        settings.contents = own.get("contents", "")
        _READERS[contents](book)
        settings.contents = contents if book.entries or settings.dialect != OURS else ""
        excluded = book.unlisted_except if settings.contents else []
        lessons = [
            one
            for one in lessons
            if one not in book.entries
            and not book.excludes(one)
            and not any(fnmatchcase(one, f"{pattern}*") for pattern in excluded)
        ]
    is_jupyters = site_toml.FILE not in names and any(map(is_notebook, lessons))
    if settings.cells_folder == "site" and (settings.dialect != OURS or is_jupyters):
        settings.cells_folder = "own"
    site_toml.apply(settings, text, own, mistakes)
    if settings.notebooks is False:
        lessons = [one for one in lessons if not is_notebook(one)]
    lessons, renamed = _namesakes(lessons, book)
    lessons = _without_strays(lessons, book)
    if not book.entries:
        _warn_of_unread(names, lessons, mistakes)
    chapters = _chapters(book, lessons) if book.entries else {}
    sources = list(chapters) or lessons
    chapters |= renamed
    withheld: dict[str, Withheld] = {
        one: "excluded"
        for one in names
        if one.lower().endswith(LESSON_SUFFIXES) and book.excludes(one)
    }
    linkable = (one for one in names if not one.startswith(("static/", "_build/")))
    texts = {*sources, *(one for one in linkable if one.lower().endswith(LESSON_SUFFIXES))}
    withheld |= {one: "a draft" for one in sorted(texts) if not drafts and is_draft(folder, one)}
    sources = [one for one in sources if withheld.get(one) != "a draft"]
    return Outline(settings, sources, chapters, withheld)
