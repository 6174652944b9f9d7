"""Which of a lesson's statements depend on which, by the names that they use.

A notebook's first cell often imports NumPy and matplotlib together. Following statements, and not
whole cells, lets the browser have all that does not lead back to the second.
"""

import ast
import builtins
import symtable
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from site_builder.lesson import Import
from site_builder.mistakes import Place
from site_builder.shipping.imports import imports_under

_ONLY_SHOW = ("print", "display", "help")
_ANY_NAME = "*"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ASSIGNMENTS = (*_DEFINITIONS, ast.Assign, ast.Import, ast.ImportFrom)


@dataclass(eq=False)
class Statement:
    """One at the top of a block, or several that share a line."""

    source: str
    place: Place
    imports: list[Import]
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    """It assigns to a part of these, or calls a method for its effect."""
    may_change: set[str] = field(default_factory=set)
    """It calls a method of these, or hands them to a call whose result it drops."""
    replaces: bool = False
    """What it binds keeps nothing of its last value."""
    is_definition: bool = False
    figure: str = ""
    """The name of the figure that it defines."""


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def global_names(source: str, mode: str = "exec") -> tuple[set[str], set[str]]:
    """Those that it reads, and those that it binds."""
    reads, binds = set(), set()
    scopes = [top := symtable.symtable(source, "<cell>", mode)]
    for scope in scopes:
        for name in (one for one in scope.get_symbols() if scope is top or one.is_global()):
            reads |= {name.get_name()} if name.is_referenced() else set()
            binds |= {name.get_name()} if name.is_assigned() or name.is_imported() else set()
        scopes += scope.get_children()
    return reads, binds


def _note_effects(statement: Statement, node: ast.AST) -> None:
    match node:
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            statement.changes |= _root(node)
        case ast.AugAssign(target=ast.Name(name)) | ast.Name(name, ast.Del()) if (
            name in statement.binds
        ):
            statement.reads.add(name)
        case ast.Expr(ast.Call(function, arguments)) if ast.unparse(function) not in _ONLY_SHOW:
            statement.changes |= _root(function) if isinstance(function, ast.Attribute) else set()
            statement.may_change.update(*map(_root, arguments))
        case ast.Call(ast.Attribute() as method):
            # Each draw from `np.random` changes the next.
            is_draw = "random" in ast.unparse(method).split(".")
            statement.may_change |= {f"{name}{'.random' * is_draw}" for name in _root(method)}
        case ast.Call(ast.Name("next"), [iterator, *_]):
            statement.may_change |= _root(iterator)
        case ast.Global(names):
            statement.reads.update(names)
            statement.changes.update(names)
            statement.binds.difference_update(names)
        case ast.ImportFrom(names=[ast.alias(name="*")]):
            statement.binds.add(_ANY_NAME)


def _figure_in(node: ast.stmt) -> str:
    if not isinstance(node, ast.FunctionDef):
        return ""
    marks = (one.func if isinstance(one, ast.Call) else one for one in node.decorator_list)
    is_figure = any(ast.unparse(one).rpartition(".")[2] == "figure" for one in marks)
    return node.name if is_figure else ""


def _statement(source: str, place: Place) -> Statement:
    tree = ast.parse("\n" * (place.line - 1) + source)
    reads, binds = global_names(source)
    statement = Statement(source, place, imports_under(tree, place.file), reads, binds)
    first, is_alone = tree.body[0], len(tree.body) == 1
    if isinstance(first, ast.For) and is_alone:
        own = {one.id for one in ast.walk(first.target) if isinstance(one, ast.Name)}
        statement.reads -= own - global_names(ast.unparse(first.iter))[0]
    for node in ast.walk(tree):
        _note_effects(statement, node)
    statement.changes &= reads
    statement.may_change = {one for one in statement.may_change if one.partition(".")[0] in reads}
    statement.replaces = is_alone and isinstance(first, _ASSIGNMENTS)
    statement.is_definition = is_alone and isinstance(first, _DEFINITIONS)
    statement.figure = _figure_in(first)
    return statement


def _apart(source: str) -> list[str]:
    """Of `import numpy, scipy`, the browser may have the first alone."""
    match ast.parse(source).body:
        case [ast.Import(names)]:
            return [f"import {ast.unparse(name)}" for name in names]
    return [source]


def statements_in(source: str, place: Place) -> list[Statement]:
    try:
        spans: list[list[int]] = []
        for node in ast.parse(source).body:
            first = min(one.lineno for one in [node, *getattr(node, "decorator_list", ())])
            if not spans or first > spans[-1][1]:
                spans.append([first, first])
            spans[-1][1] = node.end_lineno or first
        lines = source.split("\n")
        return [
            _statement(part, place.down(first - 1))
            for first, last in spans
            for part in _apart("\n".join(lines[first - 1 : last]))
        ]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # Running the code reports this, with its line.


@dataclass
class _Step:
    """A statement where it runs: with the names that the functions it calls use."""

    statement: Statement
    reads: set[str]
    changes: set[str]
    may_change: set[str]
    lacks: bool
    """It needs something that only the build has."""


class Flow:
    """Takes a lesson's statements in the order that they run."""

    def __init__(self, is_offered: Callable[[str], bool]) -> None:
        self._is_offered = is_offered
        self._steps: list[_Step] = []
        self._makers: dict[str, Statement] = {}
        self._lacking: set[str] = set()

    @property
    def statements(self) -> list[Statement]:
        """Those that the browser can run."""
        return [step.statement for step in self._steps if not step.lacks]

    def _called(self, names: Iterable[str]) -> Iterator[Statement]:
        """The definitions that code with these names may reach, as the names stand now."""
        waiting = list(names)
        for name in waiting:
            if (maker := self._makers.get(name)) and (
                maker.is_definition or "lambda" in maker.source
            ):
                waiting += maker.reads - set(waiting)
                yield maker

    def _is_module(self, name: str) -> bool:
        maker = self._makers.get(name)
        return bool(maker and maker.imports and not maker.is_definition)

    def _lacks(self, statement: Statement, reads: set[str]) -> bool:
        needed = (one for one in statement.imports if one.when != "guarded")
        if any(not one.may_be_a_name and not self._is_offered(one.module) for one in needed):
            return True
        unknown = reads - self._makers.keys() - statement.binds - {*vars(builtins), "display"}
        return bool(self._lacking & (reads | ({_ANY_NAME} if unknown else set())))

    def add(self, statement: Statement, *, build_only: bool = False) -> bool:
        """Says whether the browser can run it."""
        called = list(self._called(statement.reads))
        ran = [] if statement.is_definition else [statement, *called]
        reads = statement.reads.union(*(one.reads for one in called))
        # A method of a module is a function, which leaves the module as it was.
        may_change = {name for one in ran for name in one.may_change if not self._is_module(name)}
        step = _Step(
            statement,
            reads,
            {name for one in ran for name in one.changes},
            {name.partition(".")[0] for name in may_change},
            build_only or self._lacks(statement, reads),
        )
        self._steps.append(step)
        self._makers |= dict.fromkeys(statement.binds, statement)
        if step.lacks:
            changed = {name for name in step.changes if not self._is_module(name)}
            self._lacking |= statement.binds | changed
        elif statement.replaces:
            self._lacking -= statement.binds - {_ANY_NAME}
        return not step.lacks

    def needed_for(self, names: Iterable[str]) -> list[Statement]:
        """The statements that give these names their present values, in order."""
        wanted = set(names)
        wanted = wanted.union(*(one.reads for one in self._called(wanted)))
        found = []
        for step in reversed(self._steps):
            # What only the build can run is taken where it surely matters, and is then reported.
            effects = step.changes | step.may_change
            if step.lacks:
                effects = {name for name in step.changes if not self._is_module(name)}
            is_star = _ANY_NAME in step.statement.binds and not step.lacks
            if (
                wanted & (step.statement.binds | effects)
                or is_star
                or "__future__" in step.statement.source
            ):
                found.append(step.statement)
                wanted -= step.statement.binds if step.statement.replaces else set()
                wanted |= step.reads
        return found[::-1]
