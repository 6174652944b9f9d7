"""Runs a cell of plain Python as Jupyter does. The build checks each against IPython."""

import ast
import os
from collections.abc import Mapping
from typing import Any, TypedDict

from site_builder.worker.kernel.outputs import (
    STDERR,
    STDOUT,
    Outputs,
    as_html,
    display,
    is_worth_showing,
    showing_in,
)
from site_builder.worker.kernel.running import (
    ENDINGS,
    OUTPUT_LIMIT,
    READER,
    Verdict,
    as_main,
    explain,
    limit_reached,
    remember_source,
)
from site_builder.worker.program import open_program
from site_builder.worker.show import Output

_EARLIER = "an earlier cell"


class CellRun(TypedDict):
    verdict: Verdict
    html: str


def choose_plot_backend() -> None:
    os.environ["MPLBACKEND"] = f"module://{__package__}.plot_backend"
    os.environ["PLOTLY_RENDERER"] = "plotly_mimetype"  # Or `show` would open a browser.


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
    with showing_in(outputs):
        exec(compile(tree, filename, "exec", dont_inherit=True), namespace)
        value = last and eval(compile(last, filename, "eval", dont_inherit=True), namespace)
        if is_worth_showing(value):
            display(value)


def _run(cell: str, filename: str, namespace: dict[str, Any], outputs: Outputs) -> None:
    remember_source(cell, filename)
    execute(cell, filename, namespace, outputs)


def run_cell(program: str, edits: Mapping[str, str], code: str) -> CellRun:
    """A reader's cell, after the blocks before it. `edits` has theirs, by each block's number."""
    outputs, files = Outputs(OUTPUT_LIMIT), [READER]
    verdict: Verdict = "passed"
    choose_plot_backend()
    with as_main(STDOUT, STDERR) as namespace:
        try:
            for number, block in enumerate(open_program(program)):
                files.append(f"{_EARLIER} ({number + 1})")
                try:
                    _run(edits.get(str(number), block["code"]), files[-1], namespace, Outputs())
                except (Exception, SystemExit) as error:
                    if limit_reached(error) or not block["mayFail"]:
                        raise
            _run(code, READER, namespace, outputs)
        except ENDINGS as error:
            if isinstance(error, MemoryError):
                namespace.clear()
            verdict = limit_reached(error) or "raised"
            if verdict == "raised":
                outputs.add(Output("error", explain(error, files)[:OUTPUT_LIMIT]))
    return CellRun(verdict=verdict, html="".join(map(as_html, outputs)))
