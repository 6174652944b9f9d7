"""Follows imports without running them, to find any that cannot work in the browser."""

import ast
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from site_builder.bundled import browser_stdlib
from site_builder.mistakes import Mistakes, Place
from site_builder.python.packages import Shipment

# These need only what starting has loaded, whatever their deprecated corners import.
_KNOWN_TO_WORK = ("htpy", "markupsafe")


class _Import(NamedTuple):
    module: str
    line: int
    optional: bool
    """The code copes if it is missing, or it may be a name in a module rather than a module."""


def _imports_in(node: ast.AST, package: str, optional: bool) -> Iterator[_Import]:
    if isinstance(node, ast.Import):
        yield from (_Import(alias.name, node.lineno, optional) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        above = [package.rsplit(".", node.level - 1)[0]] if node.level else []
        module = ".".join(above + ([node.module] if node.module else []))
        yield _Import(module, node.lineno, optional)
        yield from (_Import(f"{module}.{alias.name}", node.lineno, True) for alias in node.names)
    children = [one for one in ast.iter_child_nodes(node) if not isinstance(one, ast.expr)]
    if isinstance(node, ast.If):
        condition = ast.unparse(node.test)
        if re.fullmatch(r"(\w+\.)?TYPE_CHECKING|__name__ == '__main__'", condition):
            children = list(node.orelse)
        optional = optional or "sys.version_info" in condition or "sys.platform" in condition
    elif isinstance(node, ast.Try):
        caught = " ".join(
            ast.unparse(one.type) if one.type else "Exception" for one in node.handlers
        )
        optional = optional or bool(re.search(r"ImportError|ModuleNotFound|Exception", caught))
    for child in children:
        yield from _imports_in(child, package, optional)


@lru_cache(maxsize=2048)
def _imports(source: str, package: str) -> tuple[_Import, ...]:
    try:
        return tuple(_imports_in(ast.parse(source), package, False))
    except (SyntaxError, ValueError):
        return ()  # Running the code reports this, with its line.


def _objection(module: str, shipment: Shipment) -> str | None:
    top = module.partition(".")[0]
    if module in shipment.extensions:
        return "it is compiled, and only pure Python can go there. Do without it"
    if shipment.has(module) or top in browser_stdlib().usable:
        return None
    if top in sys.stdlib_module_names:
        return "the browser's Python lacks that part of the standard library. Do without it"
    if top == "site_builder":
        return "only `site_builder.live` goes there. Import from that"
    if top == "tokenlore":
        return "what figures import is in `site_builder.live`"
    if shipment.has(f"figures.{top}"):
        return f"that file is in figures/. Import it as `figures.{module}`"
    if shipment.has(top):
        return f"`{top}` has no such module. Check the name"
    return (
        f'it is not sent there. If it is pure Python, add "{top}" to `packages` in site.toml. '
        "A compiled package, such as NumPy, cannot go"
    )


def follow_imports(source: str, file: str, shipment: Shipment, mistakes: Mistakes) -> set[str]:
    """Every module that `source` may import, directly or not. Notes those that cannot work."""
    reached: set[str] = set()
    waiting = [(source, file)]
    while waiting:
        source, file = waiting.pop()
        for module, line, optional in _imports(source, ".".join(file.split("/")[:-1])):
            if not optional and (objection := _objection(module, shipment)):
                what = f"`import {module}` cannot work in the browser: {objection}."
                mistakes.add(Place(file, line), what)
            while module and module not in reached:
                reached.add(module)
                found = shipment.source_file(module)
                if found and module.partition(".")[0] not in _KNOWN_TO_WORK:
                    waiting.append((shipment.sources[found], found))
                module = module.rpartition(".")[0]
    return reached
