"""Runs a cell at build time, and notes whether it used anything that only the build has."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from site_builder.cells.cell import Cell
from site_builder.cells.session import Session
from site_builder.worker.kernel.cells import execute
from site_builder.worker.kernel.outputs import Output, Outputs
from site_builder.worker.kernel.program import explain

# The browser is some three times slower, and every later cell would wait for it too.
_SLOW_SECONDS = 4


class Ran(NamedTuple):
    outputs: list[Output]
    is_build_only: bool
    written: set[str]


def _traceback(error: BaseException, cell: Cell, filename: str) -> str:
    """The reader sees cells, and not the lines of the lesson's file."""

    def where(frame: re.Match[str]) -> str:
        line = int(frame[1]) - cell.place.line + 1
        return f"Line {line}" if 0 < line <= cell.source.count("\n") + 1 else "Another cell"

    frames = rf'  File "{re.escape(filename)}", line (\d+)(?:, in <module>)?'
    return re.sub(frames, where, explain(error, [filename]))


def _execute(cell: Cell, session: Session) -> list[Output]:
    code, outputs = session.run.code, Outputs()
    filename, padding = str(code.folder / cell.place.file), "\n" * (cell.place.line - 1)
    try:
        execute(padding + cell.python.source, filename, session.namespace(), outputs)
    except (Exception, SystemExit) as error:
        if not cell.may_fail:
            raise
        outputs.add("error", _traceback(error, cell, filename))
    return [] if cell.python.is_quiet else list(outputs)


def _lacks_a_file(opened: set[str], cell: Cell, session: Session) -> bool:
    """Python opens many files for its own ends, so one outside the site counts if it is named."""
    declared = {str(path) for path in session.data.values()}
    others = opened - declared - session.written
    is_named = any(Path(one).is_file() and Path(one).name in cell.source for one in others)
    return is_named or bool(session.run.code.data_among(others))


def run_cell(cell: Cell, session: Session) -> Ran:
    run, observer = session.run, session.run.code.observer
    opened, written, outings = len(observer.opened), set(observer.written), observer.outings
    started = time.process_time()
    with run.defining(cell.source, cell.directive.place):
        outputs = _execute(cell, session)
    written, is_slow = observer.written - written, time.process_time() - started > _SLOW_SECONDS
    with observer.paused():
        lacks_a_file = _lacks_a_file(set(observer.opened[opened:]) - written, cell, session)
    return Ran(outputs, lacks_a_file or is_slow or observer.outings > outings, written)
