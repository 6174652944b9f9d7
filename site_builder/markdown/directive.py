"""A directive as it was written."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from markdown_it.token import Token

from site_builder.lesson import Label
from site_builder.markdown.manuscript import Manuscript
from site_builder.markdown.options import COMMON_OPTIONS, block_names, read_block, read_lines
from site_builder.mistakes import Place


@dataclass
class Directive:
    name: str
    argument: str
    place: Place
    options: dict[str, str] = field(default_factory=dict)
    option_places: dict[str, Place] = field(default_factory=dict)
    body: str = ""
    """Verbatim, without the final newline."""
    body_offset: int = 1
    closed: bool = True
    parent: str = ""
    """The name of the directive that it stands in."""
    title: list[Token] = field(default_factory=list)
    """The argument as Markdown, where the directive holds prose."""
    children: list[Token] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    """Those in its options, and those that stand above it."""
    with_block: str = ""
    """Where YAML was taken for its options, the body with that still in it."""

    @property
    def body_place(self) -> Place:
        return self.place.down(self.body_offset)

    @property
    def classes(self) -> list[str]:
        names = ("class", "figclass", "class-container")
        return " ".join(self.options.get(name, "") for name in names).replace(",", " ").split()

    @property
    def is_folded(self) -> bool:
        options, classes = {"open", "collapsible"}, {"dropdown", "toggle"}
        return bool(options & self.options.keys() or classes.intersection(self.classes))

    @property
    def is_open(self) -> bool:
        return self.options.get("open", "false") != "false" or "toggle-shown" in self.classes


def opening(directive: Directive, lines: list[int] | None) -> list[Token]:
    """What a directive that holds prose begins with, until `directive_end`."""
    file = {"file": directive.place.file}
    return [
        Token("directive", "", 0, map=lines, block=True, meta=file | {"directive": directive}),
        Token("inline", "", 0, map=lines, content=directive.argument, children=[], meta=file),
    ]


class Around(NamedTuple):
    manuscript: Manuscript
    siblings: Collection[str]
    """The names of the directives beside it."""


Prose = Callable[[Directive, Around], str | None]
"""Gives the Markdown that a directive holds, line for line with its body, if it holds any."""


class Syntax(Protocol):
    """What the parser must know of a kind of directive."""

    @property
    def options(self) -> Collection[str] | None: ...
    @property
    def holds_prose(self) -> bool | Prose: ...
    @property
    def verbatim(self) -> bool: ...
    @property
    def gated(self) -> bool: ...


def _has_option_block(content: str, syntax: Syntax | None, manuscript: Manuscript) -> bool:
    """Code may itself begin with front matter, and is then known by names that are no options."""
    names = block_names(content)
    if names is None or not syntax or syntax.options is None or syntax.holds_prose:
        return names is not None
    known = {*syntax.options, *COMMON_OPTIONS}
    return manuscript.dialect.option_blocks or bool(names and known.issuperset(names))


def read_content(
    directive: Directive, content: str, syntax: Syntax | None, manuscript: Manuscript
) -> None:
    verbatim = bool(syntax and syntax.verbatim)
    options, end = read_lines(content, directive.body_place, verbatim=verbatim)
    if _has_option_block(content, syntax, manuscript):
        with manuscript.mistakes.collecting():
            options, end = read_block(content, directive.body_place)
            directive.with_block = content.removesuffix("\n")
    for name, value, place in options:
        if name in directive.options:
            manuscript.object_to(place, f"`:{name}:` is given twice. Remove one.")
        directive.options[name], directive.option_places[name] = value, place
    # One blank line may part the body from what comes before, so a body can look like an option.
    end += content.startswith("\n", end)
    directive.body_offset += content.count("\n", 0, end)
    directive.body = content[end:].removesuffix("\n")
