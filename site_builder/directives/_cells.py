"""A lesson's cells as they were written, and what they share while they run."""

import ast
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from site_builder.execution.program import Block
from site_builder.lesson_run import LessonRun
from site_builder.markdown.directive import Directive
from site_builder.mistakes import Place
from site_builder.reading.cell_tags import tags_in
from site_builder.worker.patches import after_import
from site_builder.worker.show import Output

if TYPE_CHECKING:
    from site_builder.execution.shell import Shell

TAGS = (
    *(f"{how}-{what}" for how in ("hide", "remove") for what in ("cell", "input", "output")),
    *("remove-stdout", "remove-stderr", "raises-exception", "skip-execution", "build-only"),
)


class Call(NamedTuple):
    """A function that ipywidgets would call whenever one of its controls changes."""

    function: Callable[..., object]
    controls: dict[str, Any]
    shows_result: bool


def _note_calls(interaction: Any) -> None:
    """Unlike `interactive`, what `interactive_output` makes has no record of its call."""
    real = interaction.interactive_output

    def interactive_output(f: Callable[..., object], controls: dict[str, Any]) -> Any:
        widget = real(f, controls)
        widget.tokenlore_call = Call(f, controls, False)
        return widget

    interaction.interactive_output = interactive_output


def _statements(source: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_a_figure(node: ast.FunctionDef) -> bool:
    marks = (one.func if isinstance(one, ast.Call) else one for one in node.decorator_list)
    return any(ast.unparse(one).rpartition(".")[2] == "figure" for one in marks)


@dataclass
class Cell:
    source: str
    place: Place
    """Of its first line of code."""
    language: str
    tags: set[str]

    @property
    def is_skipped(self) -> bool:
        return "skip-execution" in self.tags or self.language != "python"

    def removes(self, part: str) -> bool:
        return bool({"remove-cell", f"remove-{part}"} & self.tags)

    @cached_property
    def block(self) -> Block:
        """In plain Python. Its source is not the cell's own if that has magics."""
        source = "" if self.is_skipped else self.source
        if _statements(source) is None:
            from site_builder.execution.shell import as_python

            source = as_python(source)
        return Block(source, self.place, "raises-exception" in self.tags)

    @cached_property
    def figures(self) -> list[str]:
        statements = _statements(self.block.source) or []
        return [
            it.name for it in statements if isinstance(it, ast.FunctionDef) and _is_a_figure(it)
        ]


def _read_cell(directive: Directive, run: LessonRun) -> Cell:
    source, place = directive.body, directive.body_place
    if file := directive.options.get("load"):
        name, source = run.parser.manuscript.read(file, directive.option_places["load"])
        place = Place(name)
    language = directive.argument.lower()
    language = "python" if re.fullmatch(r"(i?py(thon)?\d?)?", language) else language
    return Cell(source, place, language, tags_in(directive.options.get("tags", "")))


@dataclass
class Cells:
    run: LessonRun
    by_directive: dict[int, Cell] = field(default_factory=dict)
    drafts: Counter[str] = field(default_factory=Counter)
    """How many cells with each source the reader can edit."""
    last_editable: int = -1
    """Its place in the program."""
    _shell: "Shell | None" = None
    _folder: Path | None = None

    def __post_init__(self) -> None:
        for directive in self.run.directives("code-cell"):
            with self.run.lesson.mistakes.collecting():
                self.by_directive[id(directive)] = _read_cell(directive, self.run)

    @cached_property
    def names(self) -> set[str]:
        """All that they bind."""
        with self.run.code.observer.paused():
            return {name for one in self.by_directive.values() for name in one.block.names.binds}

    @cached_property
    def last_to_define(self) -> dict[str, Cell]:
        """For each figure."""
        with self.run.code.observer.paused():
            return {name: one for one in self.by_directive.values() for name in one.figures}

    @cached_property
    def removed_source(self) -> str:
        return "\n".join(one.source for one in self.by_directive.values() if one.removes("input"))

    def _first_folder(self) -> Path:
        run = self.run
        if run.settings.cells_folder == "temporary":
            temporary = TemporaryDirectory(ignore_cleanup_errors=True)
            run.at_the_end.append(temporary.cleanup)
            return Path(temporary.name)
        if run.settings.cells_folder == "site":
            return run.code.folder
        beside = (run.code.folder / run.lesson.source).parent
        if beside != run.code.folder and any(beside.glob("*.py")):
            sys.path.append(str(beside))
        return beside

    @contextmanager
    def in_their_folder(self) -> Iterator[None]:
        """Figures stay in the site's, wherever a cell goes."""
        self._folder = self._folder or self._first_folder()
        with chdir(self._folder):
            try:
                yield
            finally:
                self._folder = Path.cwd()

    def widget(self, output: Output) -> Any:
        return self.start_shell().widgets[int(output.content)]

    def start_shell(self) -> "Shell":
        if not self._shell:
            with self.run.code.observer.paused():
                from site_builder.execution.shell import start_shell

                self._shell = start_shell()
                after_import("ipywidgets.widgets.interaction", _note_calls)
        return self._shell


def cells_of(run: LessonRun) -> Cells:
    if not isinstance(run.cells, Cells):
        run.cells = Cells(run)
    return run.cells
