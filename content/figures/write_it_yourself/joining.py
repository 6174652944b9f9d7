"""Puts the reader's functions in place of the stand-ins. The download holds this code too."""

import builtins
import io
from contextlib import redirect_stderr, redirect_stdout, suppress
from types import SimpleNamespace
from typing import Any


def join(functions: dict[str, Any], exercises: dict[str, str]) -> None:
    """Runs each exercise whole and with names of its own, just as when it passed its checks."""
    as_usual = builtins.__import__

    def importing(name: str, *details: Any) -> Any:
        if not name.startswith("figures.write_it_yourself"):
            return as_usual(name, *details)
        so_far = SimpleNamespace(**functions)
        so_far.write_it_yourself = so_far.tokenizer = so_far
        return so_far

    for name, code in exercises.items():
        own = {"__name__": "__main__", "__builtins__": vars(builtins) | {"__import__": importing}}
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), suppress(SystemExit):
            exec(code, own)
        functions[name] = own[name]
