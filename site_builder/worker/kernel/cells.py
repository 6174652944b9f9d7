"""Runs a cell as Jupyter does. The builder and the browser both come through here."""

import ast
import os
import sys
from importlib.util import find_spec
from typing import Any, TypedDict

from site_builder.worker.kernel.magics import as_python
from site_builder.worker.kernel.outputs import (
    MEDIA,
    STDERR,
    STDOUT,
    Outputs,
    as_html,
    display,
    showing_in,
)
from site_builder.worker.kernel.program import (
    ENDINGS,
    OUTPUT_LIMIT,
    READER,
    Verdict,
    as_main,
    explain,
    limit_reached,
    remember_source,
)

_EARLIER = "an earlier cell"
# Only the builder has the converters for these.
_IN_BROWSER = [kind for kind in MEDIA if kind not in ("text/latex", "text/markdown")]


class Earlier(TypedDict):
    code: str
    mayFail: bool


class CellRun(TypedDict):
    verdict: Verdict
    html: str


def choose_plot_backend() -> None:
    os.environ["MPLBACKEND"] = f"module://{__package__}.plot_backend"


def _borrow_ipythons_display() -> None:
    """Without a shell, IPython's own would print the value's `repr`."""
    if find_spec("IPython"):
        __import__("IPython.display")
        vars(sys.modules["IPython.display"])["display"] = display


def execute(source: str, filename: str, namespace: dict[str, Any], outputs: Outputs) -> None:
    """Run it, and show its last value unless a semicolon follows that."""
    tree = compile(source, filename, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    last = None
    if tree.body and isinstance(end := tree.body[-1], ast.Expr):
        line = source.split("\n")[(end.end_lineno or 1) - 1]
        if not line.encode(errors="replace")[end.end_col_offset :].lstrip().startswith(b";"):
            last = ast.Expression(end.value)
            tree.body.pop()
    if "IPython" in source:
        _borrow_ipythons_display()
    namespace.setdefault("display", display)
    with showing_in(outputs):
        exec(compile(tree, filename, "exec", dont_inherit=True), namespace)
        if last:
            outputs.show_last(eval(compile(last, filename, "eval", dont_inherit=True), namespace))


def _run(cell: str, filename: str, namespace: dict[str, Any], outputs: Outputs) -> None:
    python = as_python(cell)
    remember_source(cell, filename)
    for line, why in python.skipped:
        outputs.add("stderr", f"Line {line}: {why}.\n")
    execute(python.source, filename, namespace, Outputs(()) if python.is_quiet else outputs)


def run_cell(earlier: list[Earlier], code: str) -> CellRun:
    """A reader's cell, after the code that comes before it."""
    outputs, files = Outputs(_IN_BROWSER, OUTPUT_LIMIT), [READER]
    verdict: Verdict = "passed"
    choose_plot_backend()
    with as_main(STDOUT, STDERR) as namespace:
        try:
            for number, cell in enumerate(earlier, 1):
                files.append(f"{_EARLIER} ({number})")
                try:
                    _run(cell["code"], files[-1], namespace, Outputs(()))
                except (Exception, SystemExit) as error:
                    if limit_reached(error) or not cell["mayFail"]:
                        raise
            _run(code, READER, namespace, outputs)
        except ENDINGS as error:
            if isinstance(error, MemoryError):
                namespace.clear()
            verdict = limit_reached(error) or "raised"
            if verdict == "raised":
                outputs.add("error", explain(error, files)[:OUTPUT_LIMIT])
    return CellRun(verdict=verdict, html="".join(map(as_html, outputs)))
