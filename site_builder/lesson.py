"""A lesson once it has been run. These are plain records, which cross processes and are cached."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from markdown_it.token import Token
from markupsafe import Markup

from site_builder.live._figure import Parameter
from site_builder.mistakes import Mistake, Mistakes, Place
from site_builder.reading.front_matter import FrontMatter
from site_builder.reading.names import Chapter, slug
from site_builder.worker.dispatch import Drawing

Data = dict[str, Path]
"""Files by their path below the browser's import root."""


class Part:
    """A template and its values. It is rendered for each page that shows it."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values


Html = str | Part
LinkKind = (
    Literal["link", "download", "image", "html", "ref", "numref", "eq", "doc", "external"]
    | Literal["cite", "cite:t", "cite:year", "cite:author"]
)


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str
    html: Markup
    words: Sequence[Token] = ()
    """Only if it holds a reference, whose text is not known yet."""


class Link(NamedTuple):
    """A link, image, reference or citation as it was written. `Site.links` says where it leads."""

    address: str
    place: Place
    source: str
    """The lesson that shows it, which may have included the file that it is written in."""
    kind: LinkKind = "link"
    wording: str = ""
    """Words around its target's number or name, as in `Figure %s`."""

    @property
    def is_citation(self) -> bool:
        return self.kind.startswith("cite")


@dataclass
class Numbering:
    """A figure's, say. It is filled in last, since directives do not run in the page's order."""

    text: str = ""

    def __str__(self) -> str:
        return self.text


@dataclass
class Label:
    """A name that any lesson can refer to."""

    name: str
    anchor: str
    place: Place
    kind: str = "section"
    number: str = ""
    title: list[Token] = field(default_factory=list)

    @property
    def key(self) -> str:
        return label_key(self.name)


class Listing(NamedTuple):
    """A `{bibliography}`."""

    place: Place
    scope: Literal["all", "site", "page", "none"] = "page"
    keys: tuple[str, ...] = ()
    """Works to list whether or not they are cited."""
    files: tuple[str, ...] = ()


class TermUse(NamedTuple):
    name: str
    place: Place


class Term(NamedTuple):
    name: str
    anchor: str
    definition: list[Token]
    place: Place


When = Literal["always", "sometimes", "guarded"]
"""When an import runs: with its module, in a function or a branch, or ready for it to fail."""


class Import(NamedTuple):
    module: str
    place: Place
    when: When
    may_be_a_name: bool = False
    """In `from a import b`, `a.b` need not be a module."""
    by_name: bool = False
    """It is a call such as `import_module("a")`. A library is then fetched only if that runs."""

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]


class Wheel(NamedTuple):
    name: str
    version: str
    packages: tuple[str, ...]
    """The names that it is imported by, the largest first."""
    requires: dict[str, str]
    """Other wheels' names, each with the versions that will do."""
    imports: dict[str, set[str]]
    """For each of its modules, those that importing it always imports."""
    mentions: set[str]
    """Every package that it may import."""
    compiled: set[str]
    path: Path | None = None
    """Its file, or the `.dist-info` of its installed copy. Our own NumPy has none."""

    @property
    def is_installed(self) -> bool:
        return bool(self.path and self.path.suffix != ".whl")


@dataclass
class BrowserNeeds:
    """What the browser must be given to run something."""

    python: bool = False
    editor: bool = False
    data: Data = field(default_factory=dict)
    imports: set[str] = field(default_factory=set)
    """The modules that it imports directly. `Site.imports` adds what those import."""
    readers_imports: set[str] = field(default_factory=set)
    """Those of the code that readers edit, which runs in another worker."""
    modules: dict[str, str] = field(default_factory=dict)
    """Python written in lessons, by the file that it becomes."""

    def include(self, other: "BrowserNeeds") -> None:
        self.python |= other.python
        self.editor |= other.editor
        self.data |= other.data
        self.imports |= other.imports
        self.readers_imports |= other.readers_imports
        self.modules |= other.modules


class FigureOutline(NamedTuple):
    """A figure without its function, or any other object of the author's."""

    name: str
    module: str
    title: str
    parameters: dict[str, Parameter]
    presets: dict[str, dict[str, str]]
    record: int


class Recording(NamedTuple):
    """A figure's or a value's answers; see execution/recording/parts.py."""

    parts: tuple[bytes, ...]
    """Packed. There are none while `serve` has yet to make them."""
    is_complete: bool
    positions: dict[str, list[str]]
    """For each slider that offers only these."""
    is_alone: bool = False
    """The browser's Python cannot answer for it."""


@dataclass
class ValueUse:
    """An `{eval}` that follows shared inputs."""

    name: str
    place: Place
    call: dict[str, Any]
    needs: BrowserNeeds
    recording: Recording | None = None
    """Only if the browser cannot work it out. Those of the others are in `Site.recordings`."""


@dataclass
class FigureUse:
    name: str
    figure: FigureOutline
    place: Place
    inputs: dict[str, str]
    drawing: Drawing
    needs: BrowserNeeds
    shared: list[str] = field(default_factory=list)
    carried: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    set_by_stops: set[str] = field(default_factory=set)
    below: list[str] = field(default_factory=list)
    beside: bool = False
    plain: bool = False
    caption: list[Token] = field(default_factory=list)
    has_output: bool = True
    """The owner of `{inputs}` has none, and so no embed either."""
    number: Numbering | None = None
    stops: list[dict[str, str]] = field(default_factory=list)
    """The inputs at each stop of its walkthrough."""
    objection: Mistake | None = None
    """Why the browser cannot draw it, which `recording` then does."""
    recording: Recording | None = None

    def key_of(self, control: str) -> str:
        """The page's name for that input."""
        return control if control in self.shared else f"{self.name}.{control}"

    @property
    def anchor(self) -> str:
        return f"figure-{self.name}"

    def alone(self) -> "FigureUse":
        """On a page of its own, no other figure or stop sets the inputs that it hides."""
        set_elsewhere = {*self.shared, *self.set_by_stops}
        return replace(self, hidden=[name for name in self.hidden if name not in set_elsewhere])

    @property
    def address(self) -> str:
        return f"{self.figure.module}:{self.figure.name}"


@dataclass
class Lesson:
    source: str
    chapter: Chapter
    front: FrontMatter = field(default_factory=FrontMatter)
    title: str = ""
    title_html: Markup = field(default_factory=Markup)
    tokens: list[Token] = field(default_factory=list)
    heading: list[Token] = field(default_factory=list)
    """The opening `#` heading, if there is one."""
    outcomes: list[list[Token]] = field(default_factory=list)
    prerequisites: list[list[Token]] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)
    footnotes: dict[int, list[Token]] = field(default_factory=dict)
    """By number, for a worksheet, which shows each below its question."""
    figures: dict[str, FigureUse] = field(default_factory=dict)
    values: list[ValueUse] = field(default_factory=list)
    typed_inputs: set[str] = field(default_factory=set)
    """The shared ones that a sentence lets the reader type."""
    terms: list[Term] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    term_uses: list[TermUse] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    """Those of its own code that the browser runs."""
    needs: BrowserNeeds = field(default_factory=BrowserNeeds)
    mistakes: Mistakes = field(default_factory=Mistakes)
    lacks_figures: bool = False
    """One could not be drawn, for a mistake that is reported where it is."""
    runs_cells: bool = True
    """Its own settings or its book's may say not to."""
    withheld_figures: set[str] = field(default_factory=set)
    """Those that a hidden or a removed part of it would show."""
    draws_at_random: bool = False
    has_plotly: bool = False
    passages: str = "[]"
    """What search looks through, as JSON."""
    _repeats: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return self.chapter.name

    @property
    def part(self) -> str:
        return self.front.part or self.chapter.part

    @property
    def url(self) -> str:
        return f"{self.name}.html"

    @property
    def number(self) -> str:
        return self.chapter.number

    def new_anchor(self, wanted: str) -> str:
        anchor = wanted
        while anchor in self.anchors:
            self._repeats[wanted] += 1
            anchor = f"{wanted}-{self._repeats[wanted]}"
        self.anchors.add(anchor)
        return anchor

    def new_label(self, name: str, place: Place) -> Label:
        self.labels.append(Label(name, self.new_anchor(slug(name) or "label"), place))
        return self.labels[-1]


def label_key(name: str) -> str:
    return " ".join(name.casefold().split())
