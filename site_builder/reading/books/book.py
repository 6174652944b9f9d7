"""What any tool's table of contents says."""

import posixpath
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from site_builder.mistakes import Mistakes, Place
from site_builder.reading.files import LESSON_SUFFIXES, is_file, list_files, read_text
from site_builder.reading.languages import LANGUAGE_ADVICE, is_language
from site_builder.reading.names import composed, reading_order
from site_builder.reading.settings import Settings
from site_builder.reading.yaml_text import Node, read_yaml

_OTHER_SUFFIXES = (".rst", ".qmd", ".tex")
_DEEPEST = 20


class Entry(NamedTuple):
    source: str
    title: str = ""
    part: str = ""
    depth: int = 0
    numbered: bool = False
    hidden: bool = False


@dataclass
class Book:
    folder: Path
    settings: Settings
    mistakes: Mistakes
    entries: dict[str, Entry] = field(default_factory=dict)
    root: str = ""
    """The folder of its chapters, which is no part of their addresses."""
    unlisted_except: list[str] = field(default_factory=lambda: ["*"])
    """Patterns for the files that are no pages unless they are listed."""
    excluded: list[str] = field(default_factory=list)
    """Patterns for the files, and the folders, that the book keeps out."""
    listing_overrules: bool = False
    """An excluded file is a page all the same if it is listed by name."""
    _seen: set[int] = field(default_factory=set)

    @cached_property
    def _files(self) -> dict[str, str]:
        """By their composed form: macOS may store an accent apart from its letter."""
        return {composed(name): name for name in list_files(self.folder)}

    def yaml(self, name: str) -> Node:
        text = read_text(self.folder / name, name) if is_file(self.folder / name) else ""
        return read_yaml(text, Place(name), "this")

    def excludes(self, name: str) -> bool:
        path = PurePosixPath(name)
        patterns = [posixpath.normpath(one) for one in self.excluded]
        return any(matches(str(one), it) for one in (path, *path.parents[:-1]) for it in patterns)

    def adopt_language(self, written: str, place: Place) -> None:
        """Other tools also write `pt_BR`."""
        if is_language(tag := written.replace("_", "-")):
            self.settings.adopt("language", tag, place)
        elif written not in ("", "null", "~"):
            self.mistakes.warn(place, f"`{written}` is not read. {LANGUAGE_ADVICE}")

    def warn_if_no_page(self, item: Node) -> None:
        if address := item.at("url").text:
            self.mistakes.warn(item.place, f"the menu lists only pages, so not {address}.")
        elif item.text:  # To YAML, `- intro` and `- file:intro` are text.
            what = f"`{item.text}` is left out. Write `- file: NAME`, with an ordinary space."
            self.mistakes.warn(item.place, what)

    def is_new(self, item: Node, depth: int) -> bool:
        """YAML's aliases can make a list hold itself."""
        seen = id(item.node) in self._seen
        self._seen.add(id(item.node))
        return not seen and depth <= _DEEPEST

    def add(self, entry: Entry, place: Place) -> None:
        """Its source may lack the suffix."""
        path = posixpath.normpath(posixpath.join(self.root, entry.source.lstrip("/")))
        names = [path + suffix for suffix in ("", *LESSON_SUFFIXES, *_OTHER_SUFFIXES)]
        spellings = (self._files.get(composed(name), name) for name in names)
        found = next((name for name in spellings if is_file(self.folder / name)), None)
        if path.startswith("../"):
            self.mistakes.add(place, f"`{path}` is outside the site's folder. Move it inside.")
        elif not found:
            self.mistakes.warn(place, f"there is no `{path}`, so that chapter is left out.")
        elif not found.lower().endswith(LESSON_SUFFIXES):
            self.mistakes.warn(place, f"`{found}` is left out. Save it as Markdown, in a .md file.")
        elif self.excludes(found) and not self.listing_overrules:
            self.mistakes.warn(place, f"`{found}` is left out, since the book excludes it.")
        else:
            self.entries.setdefault(found, entry._replace(source=found))

    def add_matches(self, entry: Entry, place: Place) -> None:
        """Its source is a pattern, in which `**` alone crosses folders."""
        pattern = entry.source.removeprefix("./")
        for name in sorted(self._files.values(), key=reading_order):
            spellings = (name, posixpath.splitext(name)[0])
            is_chapter = name.endswith(LESSON_SUFFIXES) and not self.excludes(name)
            if is_chapter and any(matches(one, pattern) for one in spellings):
                self.add(entry._replace(source=name), place)


def matches(name: str, pattern: str) -> bool:
    is_deep_enough = "**" in pattern or name.count("/") == pattern.count("/")
    return is_deep_enough and fnmatchcase(composed(name), composed(pattern).replace("**/", "*"))
