"""What a directive is, and what the directives of one lesson share while it runs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from markdown_it.token import Token

from site_builder.execution.author import AuthorCode
from site_builder.execution.names import names_meant
from site_builder.execution.program import Program
from site_builder.lesson import FigureUse, Html, Lesson, LinkKind, Numbering
from site_builder.markdown.directive import Directive, Prose
from site_builder.markdown.lesson_parser import LessonParser
from site_builder.maths.temml import Converter
from site_builder.mistakes import BuildError, Place
from site_builder.reading.notebook import Notebook
from site_builder.reading.settings import Settings


def names_in(option: str) -> list[str]:
    return re.findall(r"[^,\s]+", option)


def shared_by(figure: Directive) -> list[str]:
    return names_in(f"{figure.options.get('share', '')} {figure.options.get('carry', '')}")


@dataclass
class LessonRun:
    lesson: Lesson
    parser: LessonParser
    code: AuthorCode
    program: Program
    owners: dict[str, FigureUse] = field(default_factory=dict)
    """For each shared input, the figure that shared it first."""
    lost_names: set[str] = field(default_factory=set)
    """Those that a mistake left undefined, of code and of shared inputs. It has been reported."""
    notebook: Notebook = field(default_factory=Notebook)
    """Empty for a Markdown file."""
    setups_to_send: set[str] | None = None
    cells: object = None
    """What its cells share; see directives/_cells.py."""
    at_the_end: list[Callable[[], None]] = field(default_factory=list)
    """What must wait for all its code."""
    _numbered: dict[int, tuple[str, Numbering]] = field(default_factory=dict)
    """By each directive's list of labels, which a copy of the directive shares."""
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def settings(self) -> Settings:
        return self.code.context.settings

    @property
    def runs_cells(self) -> bool:
        return self.code.context.runs_cells and self.lesson.runs_cells

    @property
    def maths(self) -> Converter:
        return self.code.maths

    @property
    def namespace(self) -> dict[str, Any]:
        return self.code.namespace

    def directives(self, *names: str) -> list[Directive]:
        """With no names, all of them."""
        found = (one for token, one in self.parser.to_run if token.type == "directive")
        return [one for one in found if one.name in names or not names]

    @cached_property
    def _figures(self) -> list[tuple[Token, Directive]]:
        return [one for one in self.parser.to_run if one[1].name in ("live", "walkthrough")]

    def awaited_figures(self) -> list[tuple[Token, Directive]]:
        """Those that have not been placed yet."""
        return [one for one in self._figures if "html" not in one[0].meta]

    def awaited_inputs(self, before: Directive | None = None) -> set[str]:
        """Those that have no owner yet, and that a figure will share."""
        awaited = (one for _, one in self.awaited_figures())
        earlier = takewhile(lambda one: one is not before, awaited)
        return {name for one in earlier for name in shared_by(one)} - self.owners.keys()

    def count(self, kind: str) -> str:
        """The next number for an equation, say: the second of lesson 3 is 3.2."""
        self._counts[kind] += 1
        if asked := self.settings.numbering | self.lesson.front.numbering:
            return asked.get("enumerator", "%s").replace("%s", str(self._counts[kind]))
        return f"{self.lesson.number}.{self._counts[kind]}".removeprefix(".")

    def take_labels(self, directive: Directive, *options: str) -> None:
        names = {directive.options.get(option, ""): option for option in options}
        for name, option in names.items():
            if name:
                place = directive.option_places.get(option, directive.place)
                directive.labels.append(self.lesson.new_label(name, place))

    def describe(
        self, directive: Directive, kind: str, title: list[Token], *, numbered: bool
    ) -> Numbering | None:
        """Says what references to it will show. Gives its number, if it is to have one."""
        for label in directive.labels:
            label.kind, label.title = kind, title
        if not numbered:
            return None
        self._numbered[id(directive.labels)] = (kind, number := Numbering())
        return number

    def fill_in_numbers(self) -> None:
        for _, directive in self.parser.to_run:
            if found := self._numbered.pop(id(directive.labels), None):
                kind, number = found
                number.text = self.count(kind)
                for label in directive.labels:
                    label.number = number.text

    def link(
        self, kind: LinkKind, address: str, place: Place, text: str = "", wording: str = ""
    ) -> list[Token]:
        """Without `text`, it shows its target's title or number."""
        meta = {"kind": kind, "wording": wording}
        tokens = [
            Token("link_open", "a", 1, attrs={"href": address}, meta=meta),
            Token("text" if text else "title", "", 0, content=text or address),
            Token("link_close", "a", -1),
        ]
        self.parser.visit(tokens, place)
        return tokens

    @contextmanager
    def running(self, place: Place) -> Iterator[None]:
        """As `AuthorCode.running`, but one failed block is not reported again at each use."""
        with self.code.running(place):
            try:
                yield
            except NameError as error:
                if error.name in self.lost_names:
                    raise BuildError from None
                for use in self.lesson.figures.values():
                    if error.name in use.figure.parameters and error.name not in self.owners:
                        advice = (
                            f"To read that input of `{use.name}`, give it `:share: {error.name}`."
                        )
                        raise place.error(f"`{error.name}` is not defined. {advice}") from None
                raise

    @contextmanager
    def defining(self, source: str, place: Place) -> Iterator[None]:
        """As `running`, for a block of code whose names later code may use."""
        self.code.blocks_run.append(source)
        try:
            with self.running(place):
                yield
        except BuildError:
            self.lost_names |= names_meant(source)
            raise


class Stage(IntEnum):
    """When a directive or a role runs. Within a stage, they run in the order of the page."""

    MATHS = auto()
    """It may hold values, which the stages after it compute."""
    SETUP = auto()
    PAGE_INPUTS = auto()
    """After the set-up, whose names they may use, and before any figure can share them."""
    INPUTS = auto()
    """Before the prose: a sentence may read an input that a figure further down shares."""
    LIVE_PROSE = auto()
    """What the browser runs again goes before the code that only the build runs."""
    PROSE = auto()
    """A figure that a block of this stage defines is placed right after that block."""
    LATE_INPUTS = auto()
    """The figures that no block defined, which are then reported."""
    LATE_PROSE = auto()
    """What had to wait for those figures' inputs, or for a cell further down."""
    AFTER_PROSE = auto()


Staging = Stage | Callable[[Directive, LessonRun], Stage]


class Kind(NamedTuple):
    """A kind of directive."""

    run: Callable[[Directive, LessonRun], Html]
    options: tuple[str, ...] | None = ()
    """Besides `name`, `label` and `class`. None where the directive sees to them all itself."""
    holds_prose: bool | Prose = False
    inside: str = ""
    """The directive that it must stand in, if any."""
    stage: Staging = Stage.PROSE
    verbatim: bool = False
    """Its options' values are code or a figure's inputs, and so keep their quotes."""
    gated: bool = False
    """It can also be written as `{name-start}` and `{name-end}`, with its prose between."""


class Phrase(NamedTuple):
    html: Html
    text: str
    """What stands for it in titles, anchors and search."""


class Role(NamedTuple):
    """A kind of role. What stands between the backticks is the `argument`."""

    run: Callable[[Directive, LessonRun], Phrase | list[Token]]
    stage: Staging = Stage.PROSE
