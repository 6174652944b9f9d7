"""`{eval}`: a computed value. One that reads a shared input follows it in the browser."""

from contextlib import suppress
from types import ModuleType

from markupsafe import Markup

from site_builder.cells.cell import names_bound
from site_builder.cells.flow import global_names
from site_builder.cells.session import session_of
from site_builder.cells.showing import value_html
from site_builder.lesson import FigureUse, Html, Part
from site_builder.lesson_run import Kind, LessonRun, Phrase, Role, Stage
from site_builder.markdown.directive import Directive
from site_builder.mistakes import Place
from site_builder.worker.dispatch import as_prose, evaluate

_DECLARE = "Add data=[{}] to the @figure of a figure on this page."


def _expression(directive: Directive) -> str:
    return f"{directive.argument}\n{directive.body}".strip()


def _names(directive: Directive) -> set[str]:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # Running reports these.
        return global_names(_expression(directive), "eval")[0]
    return set()


def _owners(directive: Directive, run: LessonRun) -> dict[str, FigureUse]:
    """The shared inputs that it reads, each with the figure that shared it first."""
    names = _names(directive) if run.owners else set()
    return {name: run.owners[name] for name in sorted(names & run.owners.keys())}


def _of_cells(directive: Directive, run: LessonRun) -> set[str]:
    """The names that it reads, and that a cell defines."""
    defined = names_bound(session_of(run).cells)
    return defined and (_names(directive) & defined) - run.owners.keys()


def _still(directive: Directive, place: Place, run: LessonRun, *, block: bool) -> str:
    expression = _expression(directive)
    if not run.runs_cells and _of_cells(directive, run) - run.namespace.keys():
        run.lesson.mistakes.warn(place, "this needs a cell that is not run, so it shows as code.")
        return Markup("<code>{}</code>").format(expression)
    with run.running(place):
        value = eval(run.code.compile(expression, place, "eval"), dict(run.namespace))
        return value_html(value, run, inline=not block) or as_prose(value)


def _module(directive: Directive, place: Place, run: LessonRun) -> ModuleType:
    """What the browser works it out in: the set-up, or as much of it and the cells as it needs."""
    if not _of_cells(directive, run):
        run.lesson.needs.include(run.send_module())
        return run.module
    session, names = session_of(run), _names(directive) - run.owners.keys()
    above = session.before(directive)
    is_above = _of_cells(directive, run) <= names_bound(above)
    module = session.module_for(names, above if is_above else session.cells, place)
    run.lesson.needs.include(session.modules[module.__name__])
    return module


def _stage(directive: Directive, run: LessonRun) -> Stage:
    return Stage.LIVE_PROSE if _owners(directive, run) else Stage.PROSE


def _value(directive: Directive, run: LessonRun, *, block: bool) -> tuple[str, Part | None]:
    """The value as HTML, and the part that keeps it live, if it needs one."""
    place = directive.place if directive.argument or not block else directive.body_place
    expression, owners = _expression(directive), _owners(directive, run)
    if not owners:
        return run.typeset(_still(directive, place, run, block=block), place), None
    module = _module(directive, place, run)
    with run.running(place, run.lesson.needs.data, _DECLARE):
        values = {
            name: run.code.figure(use.figure.name).parse(use.inputs)[name]
            for name, use in owners.items()
        }
        html = evaluate(run.code.compile(expression, place, "eval"), vars(module) | values)
    html = run.typeset(html, place)
    call = {
        "module": module.__name__,
        "expression": expression,
        "inputs": {name: use.inputs[name] for name, use in owners.items()},
        "owners": {name: use.address for name, use in owners.items()},
    }
    return html, Part("value.html", call=call, html=Markup(html), block=block)


def inline(role: Directive, run: LessonRun) -> Phrase:
    html, live = _value(role, run, block=False)
    return Phrase(live or html, Markup(html).striptags())


def block(directive: Directive, run: LessonRun) -> Html:
    html, live = _value(directive, run, block=True)
    return live or f'<div class="computed" tabindex="0">{html}</div>\n'


KINDS = {"eval": Kind(block, stage=_stage)}
ROLES = {"eval": Role(inline, stage=_stage)}
