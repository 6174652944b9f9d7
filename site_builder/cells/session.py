"""What the cells of one lesson share, and the parts of them that go to the browser."""

import builtins
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any

from site_builder.assets import fingerprint
from site_builder.cells.cell import Cell, read_cell
from site_builder.cells.flow import Flow, Statement, statements_in
from site_builder.execution.author import figures_in
from site_builder.lesson import BrowserNeeds, Data
from site_builder.lesson_run import LessonRun
from site_builder.markdown.directive import Directive
from site_builder.mistakes import Place
from site_builder.worker.kernel.outputs import Outputs, showing_in


@dataclass
class Session:
    run: LessonRun
    cells: list[Cell] = field(default_factory=list)
    modules: dict[str, BrowserNeeds] = field(default_factory=dict)
    """Those made of the statements that a figure or a live value needs, by name."""
    flow: Flow = field(init=False)
    """Of the code that has run so far."""
    unsent: dict[Statement, int] = field(default_factory=dict)
    """What the browser could run, though the reader cannot edit it, with its turn."""
    offered: list[Statement] = field(default_factory=list)
    """Those of them that the page shows, and so goes on to run."""
    turns: int = 0
    editable: list[str] = field(default_factory=list)
    """The names under which readers' drafts are kept."""
    data: Data = field(default_factory=dict)
    """The files that cells have declared."""
    written: set[str] = field(default_factory=set)
    """The files that cells write in the browser too."""
    _followed: int = 0
    _main: ModuleType | None = None

    def __post_init__(self) -> None:
        for directive in self.directives("code-cell"):
            with self.run.lesson.mistakes.collecting():
                self.cells.append(read_cell(directive, self.run))
        if self.cells:
            self.flow = self._flow_of_setup()
            self.unsent = {one: self.next_turn() for one in self.flow.statements}

    def directives(self, *names: str) -> list[Directive]:
        found = (one for token, one in self.run.parser.to_run if token.type == "directive")
        return [one for one in found if one.name in names]

    def next_turn(self) -> int:
        self.turns += 1
        return self.turns

    def _flow_of_setup(self) -> Flow:
        flow = Flow(self.run.code.context.shipped.offers)
        for block in self.directives("setup"):
            if "build-only" not in block.options:
                reads_data = bool(self.run.module_reads.get(block.body_place))
                for statement in statements_in(block.body, block.body_place):
                    flow.add(statement, build_only=reads_data and not statement.imports)
        return flow

    def follow_other_code(self, cell: Cell) -> None:
        """Examples and build-only blocks above it share its names, and never go to the browser."""
        blocks = self.directives("code-cell", "example", "setup")
        end = list(map(id, blocks)).index(id(cell.directive))
        for block in blocks[self._followed : end]:
            if block.name == "example" or "build-only" in block.options:
                for statement in statements_in(block.body, block.body_place):
                    self.flow.add(statement, build_only=True)
        self._followed = end

    def namespace(self) -> dict[str, Any]:
        """From the first cell on, the lesson's names are those of `__main__`, as in Jupyter."""
        if not self._main:
            self._main = sys.modules["__main__"] = ModuleType("__main__")
            vars(self._main).update(self.run.namespace, __name__="__main__", __builtins__=builtins)
            self.run.namespace = vars(self._main)
        return self.run.namespace

    def defining(self, figure: str) -> Cell | None:
        """The last cell that does."""
        cells = (cell for cell in reversed(self.cells) if not cell.is_skipped)
        return next(
            (one for one in cells if any(it.figure == figure for it in one.statements)), None
        )

    def before(self, directive: Directive) -> list[Cell]:
        order = [id(one) for _, one in self.run.parser.to_run]
        earlier = set(order[: order.index(id(directive))] if id(directive) in order else order)
        return [cell for cell in self.cells if id(cell.directive) in earlier]

    def module_for(self, names: Iterable[str], cells: list[Cell], place: Place) -> ModuleType:
        """Just the statements of the set-up and these cells that lead to these names."""
        flow, code = self._flow_of_setup(), self.run.code
        for cell in cells:
            for statement in () if cell.is_skipped or cell.may_fail else cell.statements:
                flow.add(statement)
        statements, source = flow.needed_for(names), ""
        for one in statements:
            source += "\n" * (one.place.line - 1 - source.count("\n")) + one.source + "\n"
        name = "_cells_" + fingerprint(f"{self.run.lesson.name}\n{source}".encode())
        imports = [one for statement in statements for one in statement.imports]
        self.run.lesson.imports += imports
        self.modules[name] = BrowserNeeds(
            python=True, imports={one.module for one in imports}, modules={f"{name}.py": source}
        )
        top = Place(self.run.lesson.source)
        # The cell itself shows what this prints.
        with code.running(place), showing_in(Outputs(())):
            path = code.folder / top.file.rpartition("/")[2]
            code.modules.add(name, path, code.compile(source, top))
            return import_module(name)

    def define_figure(self, name: str) -> None:
        """If a cell defines it, it is a figure of the lesson from now on."""
        code, cell = self.run.code, self.defining(name)
        if cell and name not in code.own_figures:
            module = self.module_for([name], [*self.before(cell.directive), cell], cell.place)
            for figure in (one for one in figures_in(module) if one.name == name):
                code.own_figures[name] = code.new_location(figure, code.locate_figure(name))


def session_of(run: LessonRun) -> Session:
    if not isinstance(run.cells, Session):
        run.cells = Session(run)
    return run.cells
