"""What the parser's rules know of the text that they are reading."""

from collections.abc import Callable
from typing import NamedTuple

from markdown_it.token import Token
from markdown_it.utils import EnvType

from site_builder.mistakes import BuildError, Mistakes, Place
from site_builder.reading.dialect import Dialect
from site_builder.reading.files import OutsideTheSite
from site_builder.reading.settings import Settings

MAX_INCLUDED_BYTES, MAX_INCLUDED_FILES = 5_000_000, 5_000
Read = Callable[[str, Place], tuple[str, str]]
"""Gives the name and text of the site's file that is named at that place."""


def limited(read: Read) -> Read:
    """For all that one lesson includes, in whatever way."""
    size = count = 0

    def counted(written: str, place: Place) -> tuple[str, str]:
        nonlocal size, count
        if size > MAX_INCLUDED_BYTES or count > MAX_INCLUDED_FILES:
            raise BuildError  # It has been reported.
        name, text = read(written, place)
        size, count = size + len(text.encode()), count + 1
        if size > MAX_INCLUDED_BYTES or count > MAX_INCLUDED_FILES:
            raise place.error("this lesson includes over 5 MB, or 5,000 files. Split it.")
        return name, text

    return counted


class Manuscript(NamedTuple):
    file: str
    settings: Settings
    mistakes: Mistakes
    reader: Read

    def read(self, written: str, place: Place) -> tuple[str, str]:
        try:
            return self.reader(written, place)
        except OutsideTheSite as error:
            self.object_to(place, error.mistakes[0].what)
            raise BuildError from None

    @property
    def dialect(self) -> Dialect:
        return self.settings.dialect_of(self.file)

    def place(self, token: Token) -> Place:
        return Place(token.meta.get("file", self.file), token.map[0] + 1 if token.map else 1)

    def object_to(self, place: Place, what: str) -> None:
        (self.mistakes.warn if self.dialect.lenient else self.mistakes.add)(place, what)


def manuscript_of(env: EnvType) -> Manuscript:
    manuscript: Manuscript = env["manuscript"]
    return manuscript
