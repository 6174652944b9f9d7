"""What the parser's rules know of the text that they are reading."""

from collections.abc import Callable
from typing import NamedTuple

from markdown_it.token import Token
from markdown_it.utils import EnvType

from site_builder.mistakes import Mistakes, Place
from site_builder.reading.dialect import Dialect
from site_builder.reading.settings import Settings


class Manuscript(NamedTuple):
    file: str
    settings: Settings
    mistakes: Mistakes
    read: Callable[[str, Place], tuple[str, str]]
    """Gives the name and text of the site's file that is named at that place."""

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
