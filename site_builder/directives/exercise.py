"""`{exercise}`: code for the reader to write, proved solvable and not yet solved.

Without a `{starter}` it is a written exercise, whose `{solution}` is prose.
"""

import re

from site_builder.assets import fingerprint
from site_builder.directives.paper import PAPER_OPTIONS, check_figures
from site_builder.directives.theorem import STATEMENT_OPTIONS, statement
from site_builder.execution.author import DEADLINE_SECONDS
from site_builder.lesson import BrowserNeeds, Data, Html, Part
from site_builder.lesson_run import Kind, LessonRun, names_in
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Around, Directive
from site_builder.mistakes import BuildError
from site_builder.reading.names import slug
from site_builder.shipping.imports import imports_in
from site_builder.worker.kernel.attempt import Attempt, attempt

_CODE_PARTS = ("starter", "checks", "solution")
_MAKE_IT_CODE = _CODE_PARTS[:2]
_MOST_LINES = 60
_ENDINGS = {
    "timeout": f"it runs for more than {DEADLINE_SECONDS} seconds",
    "memory": "it runs out of memory",
    "flood": "it prints too much",
}


def _try(code: Directive, checks: Directive, data: Data, run: LessonRun) -> Attempt:
    if code.place in run.code.overdue:
        return Attempt(verdict="timeout", output="", message="")
    advice = "Name it in the exercise's :data: option."
    with run.code.running_alone(code.place, data, advice, timed=True):
        return attempt(code.body, checks.body)


def _prove(parts: dict[str, Directive], data: Data, run: LessonRun) -> None:
    solved = _try(parts["solution"], parts["checks"], data, run)
    if solved["verdict"] != "passed":
        reason = _ENDINGS.get(solved["verdict"], solved["message"]).replace("\n", "\n    ")
        what = f"the solution does not pass. Mend it or the checks.\n    {reason}"
        run.lesson.mistakes.add(parts["solution"].place, what)
    if _try(parts["starter"], parts["checks"], data, run)["verdict"] == "passed":
        what = "the starter already passes. Leave more to the reader, or add a check."
        run.lesson.mistakes.add(parts["starter"].place, what)


def exercise(directive: Directive, run: LessonRun) -> Html:
    lines = directive.options.get("lines", "0")
    if not (re.fullmatch("[0-9]{1,2}", lines) and int(lines) <= _MOST_LINES):
        raise directive.option_places["lines"].error(
            f"`:lines:` is the room to write on a worksheet. Give a number from 0 to {_MOST_LINES}."
        )
    check_figures(directive, run)
    inside = {getattr(token.meta.get("directive"), "name", "") for token in directive.children}
    if not inside.isdisjoint(_MAKE_IT_CODE):
        run.describe(directive, "exercise", directive.title, numbered=False)
        return _coded(directive, run)
    run.take_labels(directive, "name")
    return statement(directive, run)


def _solutions_prose(directive: Directive, around: Around) -> str | None:
    return None if any(name in around.siblings for name in _MAKE_IT_CODE) else directive.body


def solution(directive: Directive, run: LessonRun) -> Html:
    if not directive.title:
        return ""
    if "hidden" in directive.options:  # Only an answer key shows it.
        return Part("solution.html", directive=directive, exercise=[])
    run.describe(directive, "solution", [], numbered=False)
    of = run.link("numref", directive.argument, directive.place)[1:2] if directive.argument else []
    return Part("solution.html", directive=directive, exercise=of)


def _coded(directive: Directive, run: LessonRun) -> Html:
    parts: dict[str, Directive] = {}
    hints, prose = [], []
    for token in directive.children:
        inner: Directive | None = token.meta.get("directive")
        if inner and inner.name in _CODE_PARTS:
            if parts.setdefault(inner.name, inner) is not inner:
                run.lesson.mistakes.add(inner.place, f"a second {{{inner.name}}}. Join the two.")
        elif inner and inner.name == "hint":
            hints.append(inner)
        else:
            prose.append(token)
    if not all(one.closed for one in parts.values()):
        raise BuildError  # That has been reported, and explains whatever is missing.
    if missing := [f"{{{name}}}" for name in _CODE_PARTS if name not in parts]:
        raise directive.place.error(f"this exercise lacks {' and '.join(missing)}. Add it inside.")
    name = slug(directive.options.get("name") or directive.argument)
    anchor = f"exercise-{name}"
    if not directive.argument or anchor in run.lesson.anchors:
        raise directive.place.error(
            "an exercise needs a title after {exercise}, unlike any other on the page. "
            "Or give it a `:name:`."
        )
    run.lesson.anchors.add(anchor)
    data = run.code.declared(names_in(directive.options.get("data", "")), directive.place)
    needs = BrowserNeeds(python=True, editor=True, data=data)
    is_hidden = "hidden" in parts["solution"].options
    for one in parts.values():
        source = "\n" * (one.body_place.line - 1) + one.body
        imports = imports_in(source, one.place.file)
        if is_hidden and one.name == "solution":  # The reader's own may need its libraries.
            imports = [it for it in imports if it.package != "figures"]
        run.lesson.imports += imports
        needs.readers_imports |= {it.module for it in imports}
    run.lesson.needs.include(needs)
    _prove(parts, data, run)
    spec = {
        "name": name,
        "starter": parts["starter"].body,
        "checks": parts["checks"].body,
        "version": fingerprint(parts["checks"].body.encode()),
        "seconds": DEADLINE_SECONDS,
    }
    return Part(
        "exercise.html",
        anchor=anchor,
        title=directive.title,
        prose=prose,
        spec=spec,
        starter=code_block(parts["starter"].body, "python"),
        hints=hints,
        solution=""
        if is_hidden and not run.settings.for_paper
        else code_block(parts["solution"].body, "python"),
    )


KINDS = {
    "exercise": Kind(
        exercise,
        ("name", "data", "lines", *PAPER_OPTIONS, *STATEMENT_OPTIONS),
        holds_prose=True,
        gated=True,
    ),
    "solution": Kind(solution, STATEMENT_OPTIONS, holds_prose=_solutions_prose, gated=True),
    **dict.fromkeys(_MAKE_IT_CODE, Kind(lambda directive, run: "", inside="exercise")),
}
