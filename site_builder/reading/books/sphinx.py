"""A Sphinx project written in MyST: its `conf.py`, which is never run, and its `{toctree}`s."""

import ast
import posixpath
import re
from contextlib import suppress
from typing import Any

from site_builder.mistakes import Place
from site_builder.reading.books.book import Book, Entry
from site_builder.reading.dialect import SPHINX
from site_builder.reading.files import is_file, read_text
from site_builder.reading.names import beside

_CONFIG = "conf.py"
_FENCED = re.compile(r"(?ms)^(`{3,}|:{3,}) ?(\{toctree\})?([^\n]*)\n(.*?)^\1[ \t]*$")
_OPTION = re.compile(r"(?m)^:?([\w-]+): *(.*)$")
_ENTRY = re.compile(r"(?m)^(?![\w-]*:|---|self$)(?:(.*?) *<([^<>:]+)>|([^<>:\n]+))$")


def _constants(text: str) -> dict[str, Any]:
    found = {}
    with suppress(SyntaxError, ValueError, RecursionError):
        for statement in ast.parse(text).body:
            if isinstance(statement, ast.Assign):
                with suppress(ValueError, TypeError):
                    found[ast.unparse(statement.targets[0])] = ast.literal_eval(statement.value)
    return found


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
    config, settings = _constants(text), book.settings
    root = str(config.get("root_doc", config.get("master_doc", "index")))
    if is_file(book.folder / f"{posixpath.normpath(root)}.md"):
        _follow(book, Entry(root), place, 0)
    settings.dialect, settings.html = SPHINX, True
    settings.adopt("title", str(config.get("project", "")), place)
    with suppress(AttributeError, TypeError, IndexError):  # Sphinx would refuse these shapes too.
        settings.adopt("bibliography", list(map(str, config.get("bibtex_bibfiles", ()))), place)
        settings.inventories = list(map(str, config.get("intersphinx_mapping", ())))
        for name, one in config.get("mathjax3_config", {}).get("tex", {}).get("macros", {}).items():
            settings.macros[str(name)] = one if isinstance(one, str) else str(one[0])
        book.unlisted_except = list(map(str, config.get("exclude_patterns", ())))
