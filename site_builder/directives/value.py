"""`{eval}`: a computed value. One that reads a shared input follows it in the browser."""

import builtins
from functools import cache

from markupsafe import Markup

from site_builder.directives._cells import cells_of
from site_builder.execution.names import global_names
from site_builder.execution.recording.at_home import record_at_home
from site_builder.execution.recording.plan import Plan
from site_builder.lesson import BrowserNeeds, Html, Part, ValueUse
from site_builder.lesson_run import Kind, LessonRun, Phrase, Role, Stage
from site_builder.markdown.directive import Directive
from site_builder.mistakes import Place
from site_builder.worker.dispatch import evaluate
from site_builder.worker.show import show

_DECLARE = "Add data=[{}] to the @figure of a figure on this page."
_names_in = cache(global_names)


def _expression(directive: Directive) -> str:
    return f"{directive.argument}\n{directive.body}".strip()


def _names(directive: Directive) -> frozenset[str]:
    return _names_in(_expression(directive), "eval").reads


def _stage(directive: Directive, run: LessonRun) -> Stage:
    """A live value goes before the code that only the build runs, unless it needs that code."""
    names = _names(directive)
    if names & run.awaited_inputs():
        return Stage.LATE_PROSE
    if names.isdisjoint(run.owners):
        return Stage.PROSE
    others = names - run.owners.keys()
    if others - run.namespace.keys() - (vars(builtins).keys() - cells_of(run).names):
        return Stage.LATE_PROSE
    return Stage.PROSE if others & cells_of(run).names else Stage.LIVE_PROSE


def _still(directive: Directive, place: Place, run: LessonRun, *, block: bool) -> str:
    with run.running(place):
        value = eval(run.code.compile(_expression(directive), place, "eval"), dict(run.namespace))
        html = show(value, inline=not block, alt=run.settings.words["picture_output"])
    return run.code.typeset(html, place, forgiving=hasattr(type(value), "_repr_latex_"))


def _live(directive: Directive, place: Place, run: LessonRun, *, block: bool) -> Part:
    expression, names, program = _expression(directive), _names(directive), run.program
    named = names & run.owners.keys()
    read = {one for name in named for one in run.owners[name].figure.parameters[name].control.reads}
    owners = {name: run.owners[name] for name in sorted((named | read) & run.owners.keys())}
    inputs = {name: use.inputs[name] for name, use in owners.items()}
    needs = BrowserNeeds(python=True, data=dict(run.lesson.needs.data))
    objection = next(filter(None, (one.objection for one in owners.values())), None)
    objection = objection or program.objection_to_names(names - owners.keys(), place, needs.data)
    with run.running(place):
        figures = {name: run.code.figure(use.figure.name) for name, use in owners.items()}
        code = run.code.compile(expression, place, "eval")

    def value_at(texts: dict[str, str]) -> dict[str, str]:
        values = {name: one.argument(name, texts) for name, one in figures.items()}
        return evaluate(code, run.namespace, texts, values, inline=not block)

    with run.running(place):
        result = value_at(inputs)
    call = {
        "name": f"={len(run.lesson.values) + 1}",
        "program": program.address,
        "expression": expression,
        "inline": not block,
        "inputs": inputs,
        "owners": {name: use.address for name, use in owners.items()},
    }
    if not (objection or names.isdisjoint(run.namespace)):
        request = call | {"do": "evaluate"}
        objection = program.objection_to_answer(request, result, place, needs, _DECLARE)
    use = ValueUse(str(call["name"]), place, call, BrowserNeeds() if objection else needs)
    if objection:
        plan = Plan()
        for name, owner in owners.items():
            plan.add_controls(owner, [name])
        plan.add_value(use)
        use.recording = record_at_home(plan, value_at, objection, place, run.code)
    else:
        needs.include(program.needs())
    run.lesson.values.append(use)
    run.lesson.needs.include(use.needs)
    html = Markup(run.code.typeset(result["html"], place))
    return Part("value.html", call=call, html=html, block=block)


def _value(directive: Directive, run: LessonRun, *, block: bool) -> tuple[str, Part | None]:
    """The value as HTML, and the part that keeps it live, if it needs one."""
    place = directive.place if directive.argument or not block else directive.body_place
    names = _names(directive)
    unknown = names - run.namespace.keys() - run.owners.keys()
    if not run.runs_cells and unknown and unknown & cells_of(run).names:
        run.lesson.mistakes.warn(place, "this needs a cell that is not run, so it shows as code.")
        return Markup("<code>{}</code>").format(_expression(directive)), None
    if names.isdisjoint(run.owners):
        return _still(directive, place, run, block=block), None
    part = _live(directive, place, run, block=block)
    return str(part.values["html"]), part


def inline(role: Directive, run: LessonRun) -> Phrase:
    html, live = _value(role, run, block=False)
    return Phrase(live or html, Markup(html).striptags())


def block(directive: Directive, run: LessonRun) -> Html:
    html, live = _value(directive, run, block=True)
    return live or f'<div class="computed" tabindex="0">{html}</div>\n'


KINDS = {"eval": Kind(block, stage=_stage)}
ROLES = {"eval": Role(inline, stage=_stage)}
