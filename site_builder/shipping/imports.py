"""Finds what some Python imports, without running it."""

import ast
from collections.abc import Iterator

from site_builder.lesson import Import, When
from site_builder.mistakes import Place

ANYTHING = "…"
"""Stands for the part of a module's name that the code works out as it runs."""
_CATCH_IMPORTS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _name(node: ast.AST | None) -> str:
    """`b`, for both `b` and `a.b`."""
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _is_false_in_a_page(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return _name(test) == "TYPE_CHECKING"


def _is_ready_for_failure(node: ast.AST) -> bool:
    if isinstance(node, ast.If):
        return any(_name(one) in ("version_info", "platform") for one in ast.walk(node.test))
    caught = [one.type or ast.Name("Exception") for one in getattr(node, "handlers", ())]
    return any(_name(part) in _CATCH_IMPORTS for one in caught for part in ast.walk(one))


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
    if isinstance(node, ast.If) and _is_false_in_a_page(node.test):
        children = list(node.orelse)
    if _is_ready_for_failure(node):
        when = "guarded"
    elif when == "always" and not isinstance(node, ast.Module):
        when = "sometimes"
    for child in children:
        yield from _imports_in(child, file, when)


def _known_text(node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.BinOp(left, ast.Add(), right):
            return _known_text(left) + _known_text(right)
        case ast.JoinedStr(parts):
            return "".join(map(_known_text, parts))
    return ANYTHING


def _named_in_strings(tree: ast.AST, file: str) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(function, [name, *_]) if _name(function) in (
                "import_module",
                "__import__",
            ):
                text = _known_text(name)
                yield f"{ANYTHING}.{text.lstrip('.')}" if text.startswith(".") else text
            case ast.Assign([ast.Name("__all__")], ast.List(names) | ast.Tuple(names)):
                yield from (f"{module_name(file)}.{_known_text(one)}" for one in names)


def imports_in(source: str | bytes, file: str) -> list[Import]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return []  # Running the code reports this, with its line.
    found = list(_imports_in(tree, file, "always"))
    if file.startswith("figures/") or not file.endswith(".py"):
        found += (
            Import(one, Place(file), "guarded", by_name=True)
            for one in _named_in_strings(tree, file)
        )
    return found
