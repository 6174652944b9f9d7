"""`help`, without a keyboard or a pager."""

import json
import keyword
import pydoc
import sys
from contextlib import suppress
from functools import reduce
from pathlib import Path

from site_builder.worker.late_files import DOCSTRINGS, SITE

_LONGEST = 10_000


def _restore_docstrings() -> None:
    """The modules that every start needs were compiled without theirs, to be smaller."""
    removed = json.loads(Path(SITE, DOCSTRINGS).read_bytes())
    for module in removed.keys() & sys.modules.keys():
        for name, text in removed[module].items():
            with suppress(AttributeError, TypeError):  # It is in C there, and has its own.
                found = reduce(getattr, filter(None, name.split(".")), sys.modules[module])
                found = getattr(found, "__func__", found)
                found.__doc__ = found.__doc__ or text


def _text(thing: object) -> str:
    if isinstance(thing, str):
        if keyword.iskeyword(thing) or (found := pydoc.locate(thing)) is None:
            return (
                f"There is no help on {thing!r} here, since Python's manual is not included. "
                "Try an object, as in help(str.split)."
            )
        thing = found
    if sys.platform == "emscripten":
        _restore_docstrings()
    return pydoc.plain(pydoc.render_doc(thing, "Help on %s:"))


def show_help(*things: object) -> None:
    if not things:
        print("help() has no keyboard here. Name what you want help on, as in help(str.split).")
    for text in map(_text, things):
        rest = "\n\n… and more. Ask about one part of it, as in help(str.split)."
        print(text if len(text) <= _LONGEST else text[:_LONGEST].rpartition("\n")[0] + rest)
