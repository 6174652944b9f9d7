"""A Sphinx project written in MyST: its `conf.py`, which is never run, and its `{toctree}`s."""

import ast
import posixpath
import re
from contextlib import suppress
from typing import Any

from site_builder.mistakes import Place
from site_builder.reading.books.book import Book, Entry
from site_builder.reading.books.unread import warn_of_unread
from site_builder.reading.cell_tags import switches
from site_builder.reading.dialect import SPHINX
from site_builder.reading.files import is_file, read_text
from site_builder.reading.names import beside
from site_builder.reading.yaml_text import Option

_CONFIG = "conf.py"
_FENCED = re.compile(r"(?ms)^(`{3,}|:{3,}) ?(\{toctree\})?([^\n]*)\n(.*?)^\1[ \t]*$")
_OPTION = re.compile(r"(?m)^:?([\w-]+): *(.*)$")
_ENTRY = re.compile(r"(?m)^(?![\w-]*:|---|self$)(?:(.*?) *<([^<>:]+)>|([^<>:\n]+))$")


def _constants(module: ast.Module) -> dict[str, Any]:
    found = {}
    for statement in module.body:
        if isinstance(statement, ast.Assign):
            with suppress(ValueError, TypeError):
                found[ast.unparse(statement.targets[0])] = ast.literal_eval(statement.value)
    return found


def _exclude(book: Book, module: ast.Module) -> None:
    """However the list is put together, and under whatever condition, each text in it counts."""
    book.unlisted_except = book.excluded
    for statement in ast.walk(module):
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr):
            parts = list(ast.walk(statement))
            names = {one.id for one in parts if isinstance(one, ast.Name)}
            if "exclude_patterns" in names:
                book.excluded += (str(one.value) for one in parts if isinstance(one, ast.Constant))
                if len(names) > 1:
                    what = "this is never run, so only the patterns written here are excluded."
                    book.mistakes.warn(Place(_CONFIG, statement.lineno), what)


def _texts(value: object) -> list[str]:
    return list(map(str, value)) if isinstance(value, list | tuple | dict) else []


def _follow(book: Book, entry: Entry, place: Place, below: int) -> None:
    known = len(book.entries)
    (book.add_matches if "*" in entry.source else book.add)(entry, place)
    for source in list(book.entries)[known:]:
        text = read_text(book.folder / source, source)
        for tree in (one for one in _FENCED.finditer(text) if one[2]):
            options = dict(_OPTION.findall(tree[4]))
            part = entry.part or options.get("caption", "")
            numbered = entry.numbered or "numbered" in options
            line = Place(source, text.count("\n", 0, tree.start()) + 1)
            for title, named, bare in _ENTRY.findall(tree[4]):
                path = beside(source, (named or bare).strip())
                _follow(book, Entry(path, title, part, below, numbered), line, below + 1)


def read(book: Book) -> None:
    text, place = read_text(book.folder / _CONFIG, _CONFIG), Place(_CONFIG)
    if not re.search(r"""["']myst_(parser|nb)["']""", text):
        return
    module = ast.Module([], [])
    with suppress(SyntaxError, ValueError, RecursionError):
        module = ast.parse(text)
    config, settings = _constants(module), book.settings
    _exclude(book, module)
    options = [
        Option(name, str(one or ""), place.down(text.count("\n", 0, text.find(f"\n{name}") + 1)))
        for name, one in config.items()
    ]
    warn_of_unread(options, book.mistakes)
    settings.switches = switches(options)
    settings.never_run = _texts(config.get("nb_execution_excludepatterns"))
    settings.cells_folder = "temporary" if config.get("nb_execution_in_temp") else "own"
    settings.hides_solutions = bool(config.get("hide_solutions"))
    root = str(config.get("root_doc", config.get("master_doc", "index")))
    if is_file(book.folder / f"{posixpath.normpath(root)}.md"):
        _follow(book, Entry(root), place, 0)
    settings.dialect, settings.html = SPHINX, True
    settings.adopt("title", str(config.get("project", "")), place)
    settings.adopt("bibliography", _texts(config.get("bibtex_bibfiles")), place)
    settings.inventories = _texts(config.get("intersphinx_mapping"))
    with suppress(AttributeError, TypeError, IndexError):  # Sphinx would refuse these shapes too.
        for name, one in config.get("mathjax3_config", {}).get("tex", {}).get("macros", {}).items():
            settings.macros[str(name)] = one if isinstance(one, str) else str(one[0])
