"""Finds what some Python imports, without running it."""

import ast
import re
from collections.abc import Iterator

from site_builder.lesson import Import, When
from site_builder.mistakes import Place


def _imports_in(node: ast.AST, file: str, when: When) -> Iterator[Import]:
    if isinstance(node, ast.Import):
        yield from (Import(one.name, Place(file, node.lineno), when) for one in node.names)
    elif isinstance(node, ast.ImportFrom):
        place, package = Place(file, node.lineno), ".".join(file.split("/")[:-1])
        above = [package.rsplit(".", node.level - 1)[0]] if node.level else []
        module = ".".join(above + ([node.module] if node.module else []))
        yield Import(module, place, when)
        yield from (Import(f"{module}.{one.name}", place, when, True) for one in node.names)
    children = [one for one in ast.iter_child_nodes(node) if not isinstance(one, ast.expr)]
    if when == "always" and not isinstance(node, ast.Module):
        when = "sometimes"
    if isinstance(node, ast.If):
        condition = ast.unparse(node.test)
        if re.fullmatch(r"(\w+\.)?TYPE_CHECKING|__name__ == '__main__'", condition):
            children = list(node.orelse)
        if "sys.version_info" in condition or "sys.platform" in condition:
            when = "guarded"
    elif isinstance(node, ast.Try):
        caught = " ".join(
            ast.unparse(one.type) if one.type else "Exception" for one in node.handlers
        )
        if re.search(r"ImportError|ModuleNotFound|Exception", caught):
            when = "guarded"
    for child in children:
        yield from _imports_in(child, file, when)


def imports_under(node: ast.AST, file: str) -> list[Import]:
    return list(_imports_in(node, file, "always"))


def imports_in(source: str, file: str) -> list[Import]:
    try:
        return imports_under(ast.parse(source), file)
    except (SyntaxError, ValueError):
        return []  # Running the code reports this, with its line.
