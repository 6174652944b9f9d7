"""Calls Temml, in QuickJS. Both load at the first formula, so a site without one never pays."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache

from markupsafe import Markup

from site_builder.bundled import built
from site_builder.maths.gaps import PREAMBLE, bridged
from site_builder.maths.latex import MAX_LENGTH, take
from site_builder.mistakes import BuildError, Place, unknown

_MEMORY_BYTES = 24_000_000
"""This bounds its time too, whatever its macros grow to, and alike on every machine."""
_NAME = r"\s*\{?\s*(?P<name>\\[A-Za-z]+)\s*\}?\s*"
_DEFINITION = (
    r"\\(?P<how>(?:re)?newcommand|providecommand|DeclareMathOperator|[gx]?def)(?P<star>\*?)"
    rf"{_NAME}(?:\[\d\]|(?:#\d)*)"
)
_UNKNOWN = re.compile(r"Unsupported function name: (\S+)")
_MALFORMED = re.compile("Expected|end of input|No such environment|Mismatch|Too many|stack|of null")
_OUT_OF_MEMORY = re.compile(r'\{"problem":"(?:out of memory|undefined)')
_ENVIRONMENTS = ("aligned", "align", "gather", "equation", "cases", "array", "matrix", "pmatrix")


class Undrawn(BuildError):
    """Other converters let this through, so a lesson that has it still builds."""


@cache
def script() -> str:
    """Temml with all that we teach it. A page that must draw a formula runs the same."""
    return f"{built('temml.js').decode()};temml.learn({json.dumps(PREAMBLE)});"


@cache
def _engine() -> Callable[..., str]:
    import quickjs

    engine = quickjs.Function("convert", f"{script()} var convert = temml.convert;")
    engine.set_memory_limit(_MEMORY_BYTES)

    def convert(request: str) -> str:
        with suppress(quickjs.JSException):
            if not _OUT_OF_MEMORY.match(reply := str(engine(request, run_gc=len(request) > 2000))):
                return reply
        _engine.cache_clear()
        return json.dumps({"problem": "Too many symbols for one formula"})

    return convert


def _explained(problem: str, latex: str) -> str:
    if command := _UNKNOWN.search(problem):
        return (
            f"unknown command `{command[1]}` in the maths. "
            "Correct it, or define it under [macros] in site.toml."
        )
    if name := re.search(r"No such environment: (\S+)", problem):
        return f"in the maths, {unknown('environment', name[1], _ENVIRONMENTS)}"
    cause = re.split(r" at (?:position|end of input)|\n", problem.strip())[0].rstrip(". ")
    cause = "it ends too soon" if "of null" in cause else cause
    shown = " ".join(latex.split())
    return (
        f"cannot read the maths `{shown[:120]}{'…' * (len(shown) > 120)}`: {cause}. Check its "
        r"braces, and that every ^ and _ has something after it, or write \$ for a dollar sign."
    )


class Converter:
    """For one page: what a formula defines holds for those after it."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self.macros = {"\\" + name.removeprefix("\\"): one for name, one in macros.items()}

    def without_definitions(self, latex: str) -> str:
        latex, definitions = take(latex, _DEFINITION)
        for head, meaning in definitions:
            if head["how"] == "DeclareMathOperator":
                meaning = rf"\operatorname{head['star']}{{{meaning}}}"
            self.macros[head["name"]] = meaning
        return latex

    def _is_malformed(self, problem: str) -> bool:
        if command := _UNKNOWN.search(problem):  # It may be known, but not inside \text.
            reply = _engine()(json.dumps([command[1], False, self.macros]))
            return "Unsupported" in reply and command[1][1:].isalpha()
        return _MALFORMED.search(problem) is not None

    def mathml(self, latex: str, place: Place, *, block: bool = False) -> Markup:
        return self.convert(latex, place, block=block, prepare=bridged)

    def convert(
        self, latex: str, place: Place, *, block: bool, prepare: Callable[[str], str] = str
    ) -> Markup:
        if len(latex) > MAX_LENGTH:
            raise place.error(f"this formula has over {MAX_LENGTH:,} characters. Split it.")
        request = json.dumps([prepare(latex), block, self.macros])
        reply = json.loads(_engine()(request))
        if "problem" in reply:
            error = place.error(_explained(reply["problem"], latex))
            raise error if self._is_malformed(reply["problem"]) else Undrawn(*error.mistakes)
        return Markup(reply["mathml"])
