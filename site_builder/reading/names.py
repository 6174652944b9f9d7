"""What a lesson's file name says: its place in the order, and its URL."""

import posixpath
import re
import unicodedata
from typing import NamedTuple

# A date is no number: without its year, two lessons could have one URL.
_NUMBER = re.compile(r"(?!\d{4}-\d\d-\d\d(?!\d))(\d{1,9}(?:\.\d{1,9})*)[-_. ]+(?=\S)")


class Chapter(NamedTuple):
    """A lesson's place in the site."""

    name: str
    number: str = ""
    title: str = ""
    """What the table of contents calls it, if there is one."""
    part: str = ""
    depth: int = 0
    listed: bool = True
    """Or else it has a page, but no place in the order."""
    also_at: str = ""
    """A book's first chapter is the home page, and keeps its own address too."""


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _without_suffix(source: str) -> str:
    return re.sub(r"(?i)\.(md|ipynb)$", "", source)


def reading_order(name: str) -> list[tuple[bool, bool, tuple[int, ...], str]]:
    """In each folder: the index, then the numbered by number, then the rest by name."""
    return [
        (
            page_name(part) != "index",
            not lesson_number(part),
            lesson_number(part),
            slug(part),
        )
        for part in _without_suffix(name).split("/")
    ]


def lesson_number(name: str) -> tuple[int, ...]:
    numbered = _NUMBER.match(name)
    return tuple(map(int, numbered[1].split("."))) if numbered else ()


def shown_number(source: str) -> str:
    """`03-sums/01-one.md` is lesson 3.1, and that folder's index is lesson 3."""
    numbers = [lesson_number(part) for part in _without_suffix(source).split("/")]
    if not numbers[-1] and not page_name(source).endswith("/index"):
        return ""
    return ".".join(str(number) for part in numbers for number in part)


def without_number(name: str) -> str:
    numbered = _NUMBER.match(name)
    return composed(name[numbered.end() if numbered else 0 :])


def slug(text: str) -> str:
    """Letters, digits and marks of any script, in lower case, with hyphens between the words."""
    text = re.sub("['’]", "", composed(text).lower())
    kept = (one if one == "_" or unicodedata.category(one)[0] in "LMN" else " " for one in text)
    return "-".join("".join(kept).split())


def page_name(source: str) -> str:
    """`01-basics/03-Raw bytes.md` is the page `basics/raw-bytes`."""
    parts = _without_suffix(source).split("/")
    return "/".join(slug(without_number(part)) or "page" for part in parts)


def full_page_name(source: str) -> str:
    """With its numbers, for a lesson whose name another has taken."""
    return "/".join(slug(part) or "page" for part in _without_suffix(source).split("/"))


def chapter_by_name(source: str) -> Chapter:
    return Chapter(page_name(source), shown_number(source))


def beside(file: str, written: str) -> str:
    """The path from the site's root of what `file` names. A leading `/` is that root."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), written)).lstrip("/")
