"""What a directive is, and what the directives of one lesson share while it runs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum, auto
from types import ModuleType
from typing import NamedTuple

from markdown_it.token import Token

from site_builder.execution.author import AuthorCode, refuse_undeclared
from site_builder.lesson import BrowserNeeds, Data, FigureUse, Html, Lesson, LinkKind, Numbering
from site_builder.markdown.directive import Directive, Prose
from site_builder.markdown.lesson_parser import LessonParser
from site_builder.maths.temml import Converter
from site_builder.maths.typeset import typeset
from site_builder.mistakes import BuildError, Place
from site_builder.reading.notebook import Notebook
from site_builder.reading.settings import Settings
from site_builder.shipping.imports import imports_in

_BUILD_ONLY = "Move that into a {{setup}} block marked :build-only:, or into a function."


def names_in(option: str) -> list[str]:
    return re.findall(r"[^,\s]+", option)


@dataclass
class LessonRun:
    lesson: Lesson
    parser: LessonParser
    code: AuthorCode
    module: ModuleType
    """The set-up that the browser may get too."""
    maths: Converter
    module_source: str = ""
    module_reads: dict[Place, set[str]] = field(default_factory=dict)
    """The data files that each of its blocks read."""
    namespace: dict[str, object] = field(default_factory=dict)
    """The module's names, and whatever only the build defines."""
    owners: dict[str, FigureUse] = field(default_factory=dict)
    """For each shared input, the figure that shared it first."""
    failed_code: str = ""
    """What failed, and so left names undefined: blocks of code, and figures' shared inputs."""
    notebook: Notebook = field(default_factory=Notebook)
    """Empty for a Markdown file."""
    cells: object = None
    """What its cells share; see cells/session.py."""
    _module_needs: BrowserNeeds | None = None
    _numbered: dict[int, tuple[str, Numbering]] = field(default_factory=dict)
    """By each directive's list of labels, which a copy of the directive shares."""
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def settings(self) -> Settings:
        return self.code.context.settings

    @property
    def runs_cells(self) -> bool:
        return self.code.context.runs_cells and self.lesson.runs_cells

    def count(self, kind: str) -> str:
        """The next number for an equation, say: the second of lesson 3 is 3.2."""
        self._counts[kind] += 1
        return f"{self.lesson.number}.{self._counts[kind]}".removeprefix(".")

    def typeset(self, html: str, place: Place, *, forgiving: bool = False) -> str:
        """A picture with its formulas drawn."""
        with self.code.observer.paused():
            return typeset(html, self.maths, place, forgiving=forgiving)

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
    def running(
        self,
        place: Place,
        data: Data | None = None,
        advice: str = "",
    ) -> Iterator[None]:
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

    @contextmanager
    def defining(self, source: str, place: Place) -> Iterator[None]:
        """As `running`, for a block of code whose names later code may use."""
        try:
            with self.running(place):
                yield
        except BuildError:
            self.failed_code += source + "\n"
            raise

    def execute(self, directive: Directive, namespace: dict[str, object]) -> None:
        with self.defining(directive.body, directive.place):
            exec(self.code.compile(directive.body, directive.body_place), namespace)

    def send_module(self) -> BrowserNeeds:
        """What the browser needs to run the set-up, which must then keep to its rules."""
        if self._module_needs is None:
            source, name, top = self.module_source, self.module.__name__, Place(self.lesson.source)
            imports = imports_in(source, top.file)
            self.lesson.imports += imports
            self._module_needs = BrowserNeeds(
                python=True, imports={one.module for one in imports}, modules={f"{name}.py": source}
            )
            with self.code.running(top):
                path = self.code.folder / top.file.rpartition("/")[2]
                self.code.modules.add(name, path, self.code.compile(source, top))
        for place, read in self.module_reads.items():
            refuse_undeclared(read, place, _BUILD_ONLY)
        return self._module_needs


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
