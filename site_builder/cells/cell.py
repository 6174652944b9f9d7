"""A `{code-cell}` as it was written."""

import re
from dataclasses import dataclass

from site_builder.cells.flow import Statement, statements_in
from site_builder.lesson_run import LessonRun
from site_builder.markdown.directive import Directive
from site_builder.mistakes import Place
from site_builder.worker.kernel.magics import Python, as_python

TAGS = (
    *(f"{how}-{what}" for how in ("hide", "remove") for what in ("cell", "input", "output")),
    *("remove-stdout", "remove-stderr", "raises-exception", "skip-execution"),
)


@dataclass
class Cell:
    directive: Directive
    source: str
    place: Place
    """Of its first line of code."""
    language: str
    tags: set[str]
    python: Python
    statements: list[Statement]

    @property
    def is_python(self) -> bool:
        return self.language == "python"

    @property
    def is_skipped(self) -> bool:
        return "skip-execution" in self.tags or not self.is_python

    @property
    def may_fail(self) -> bool:
        return "raises-exception" in self.tags

    def removes(self, part: str) -> bool:
        return bool({"remove-cell", f"remove-{part}"} & self.tags)


def names_bound(cells: list[Cell]) -> set[str]:
    return {name for cell in cells for one in cell.statements for name in one.binds}


def read_cell(directive: Directive, run: LessonRun) -> Cell:
    source, place = directive.body, directive.body_place
    if file := directive.options.get("load"):
        name, source = run.parser.manuscript.read(file, directive.option_places["load"])
        place = Place(name)
    language = directive.argument.lower()
    language = "python" if re.fullmatch(r"(i?py(thon)?\d?)?", language) else language
    tags = re.findall(r"[\w-]+", directive.options.get("tags", "").replace("_", "-"))
    python = as_python(source) if language == "python" else Python("", [])
    statements = statements_in(python.source, place)
    return Cell(directive, source, place, language, set(tags), python, statements)
