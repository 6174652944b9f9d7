"""What the directives of one lesson share while it is being run."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import ModuleType

from markdown_it.token import Token

from site_builder.lesson import BrowserNeeds, FigureUse, Lesson
from site_builder.live._figure import Figure
from site_builder.mistakes import BuildError, Place
from site_builder.python.author import AuthorCode
from site_builder.python.data import Data


def names_in(option: str) -> list[str]:
    return re.findall(r"[^,\s]+", option)


@dataclass
class LessonRun:
    lesson: Lesson
    code: AuthorCode
    parse_inline: Callable[[str, Place], list[Token]]
    module: ModuleType
    """The set-up that the browser may get too."""
    module_source: str = ""
    namespace: dict[str, object] = field(default_factory=dict)
    """The module's names, and whatever only the build defines."""
    figures: dict[str, Figure] = field(default_factory=dict)
    owners: dict[str, FigureUse] = field(default_factory=dict)
    """For each shared input, the figure that shared it first."""
    module_needs: BrowserNeeds | None = None
    """Filled in once something on the page needs the module in the browser."""
    claimed: set[int] = field(default_factory=set)
    """The lines of the directives that an exercise took as its parts."""
    footnotes: set[str] = field(default_factory=set)
    """The labels of the footnotes that have a text."""
    failed_code: str = ""
    """What failed, and so left names undefined: blocks of code, and figures' shared inputs."""

    @contextmanager
    def running(self, place: Place, data: Data | None = None, advice: str = "") -> Iterator[None]:
        """As `AuthorCode.running`, but one failed block is not reported again at each use."""
        with self.code.running(place, data, advice):
            try:
                yield
            except NameError as error:
                if error.name and re.search(rf"\b{error.name}\b", self.failed_code):
                    raise BuildError from None
                for use in self.lesson.figures.values():
                    if error.name in use.figure.parameters and error.name not in self.owners:
                        advice = (
                            f"To read that input of `{use.name}`, give it `:share: {error.name}`."
                        )
                        raise place.error(f"`{error.name}` is not defined. {advice}") from None
                raise
