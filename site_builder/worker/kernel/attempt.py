"""Runs a reader's code and then the author's checks."""

import io
import traceback
from typing import Any, TypedDict

from site_builder.worker.kernel.running import (
    ENDINGS,
    OUTPUT_LIMIT,
    READER,
    Flood,
    Stream,
    Verdict,
    as_main,
    explain,
    limit_reached,
    remember_source,
)

_CHECKS = "the checks"


class Attempt(TypedDict):
    verdict: Verdict
    output: str
    message: str


def _run(source: str, filename: str, namespace: dict[str, Any]) -> None:
    remember_source(source, filename)
    try:
        exec(compile(source, filename, "exec", dont_inherit=True), namespace)
    except SystemExit as ending:
        # `unittest.main()` ends so when all is well. The reader's code cannot end the checks.
        last = [one.filename for one in traceback.extract_tb(ending.__traceback__)]
        if ending.code or (filename == _CHECKS and READER in last):
            raise


def _judge(error: BaseException) -> tuple[Verdict, str]:
    if limit := limit_reached(error):
        return limit, ""
    frames = traceback.extract_tb(error.__traceback__)
    is_the_readers = any(frame.filename == READER for frame in frames)
    if isinstance(error, AssertionError) and not is_the_readers:
        return "failed", str(error) or frames[-1].line or ""
    if isinstance(error, SystemExit) and isinstance(error.code, int) and error.code:
        return "failed", f"The program ended with exit status {int(error.code)}."
    return "raised", explain(error, [READER])


def attempt(code: str, checks: str) -> Attempt:
    output = io.StringIO()

    def hear(text: str) -> None:
        room = OUTPUT_LIMIT - output.tell()
        output.write(text[:room])
        if len(text) > room:
            raise Flood

    verdict: Verdict = "passed"
    message = ""
    with as_main(Stream(hear), Stream(hear)) as namespace:
        try:
            _run(code, READER, namespace)
            _run(checks, _CHECKS, dict(namespace))
        except ENDINGS as error:
            if isinstance(error, MemoryError):
                namespace.clear()
            verdict, message = _judge(error)
    return Attempt(verdict=verdict, output=output.getvalue(), message=message[:OUTPUT_LIMIT])
