"""`{live}`: a figure on a page, drawn here with the inputs that it opens on."""

import operator
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from site_builder.directives._cells import cells_of
from site_builder.execution.drawing import draw_figure, record_if_it_must
from site_builder.lesson import FigureUse, Html, Part
from site_builder.lesson_run import Kind, LessonRun, Stage, names_in, shared_by
from site_builder.live import InputError
from site_builder.live._figure import Figure
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import text_token
from site_builder.maths.labels import check_label
from site_builder.mistakes import BuildError, Mistakes, Place, unknown

_OWN_OPTIONS = ("name", "caption", "share", "carry", "hide", "below", "beside", "plain", "label")

Given = Mapping[str, tuple[str, Place]]
"""Values as a lesson spells them, each with its line."""


def find_figure(directive: Directive, run: LessonRun) -> Figure:
    name, catalogue = directive.argument, run.code.context.catalogue
    if name in run.code.own_figures or run.code.locate_figure(name):
        with run.code.running(directive.place):
            return run.code.figure(name)
    if name in catalogue.broken or name in run.lost_names:
        raise BuildError  # The cause has been reported where it is.
    if not run.runs_cells and name in cells_of(run).last_to_define:
        run.lesson.mistakes.warn(directive.place, "this figure needs a cell that is not run.")
        raise BuildError
    figures = [*catalogue.figures, *run.code.own_figures]
    advice = "Define it with @figure, in figures/, a {setup} block or a cell."
    raise directive.place.error(unknown("figure", name, figures, advice))


def stage_of_figure(directive: Directive, run: LessonRun) -> Stage:
    """It waits for the block that defines it, and for a figure above that shares its inputs."""
    name, shared = directive.argument, shared_by(directive)
    is_defined = name in run.code.own_figures or run.code.locate_figure(name)
    is_first = not (shared and run.awaited_inputs(before=directive).intersection(shared))
    return Stage.INPUTS if is_defined and is_first else Stage.LATE_INPUTS


def _own_options(directive: Directive, figure: Figure, run: LessonRun) -> dict[str, str]:
    """A parameter called `caption`, say, takes that option. A second use still needs `:name:`."""
    repeated = ("name",) * (figure.name in run.lesson.figures)
    return {
        option: value
        for option, value in directive.options.items()
        if option in _OWN_OPTIONS and (option not in figure.parameters or option in repeated)
    }


def options_as_inputs(
    directive: Directive, but: Container[str] = ()
) -> dict[str, tuple[str, Place]]:
    return {
        option.replace("-", "_"): (value, directive.option_places[option])
        for option, value in directive.options.items()
        if option not in but
    }


def _given_inputs(
    directive: Directive, own: Directive, figure: Figure
) -> dict[str, tuple[str, Place]]:
    given = options_as_inputs(directive, but=own.options)
    if directive.body:
        texts = [name for name, one in figure.parameters.items() if one.control.takes_body]
        if not texts or texts[0] in given:
            name, _, value = directive.body.partition("\n")[0].lstrip(":").partition(":")
            advice = f"Did you mean `:{name}: {value.strip()}`?"
            raise directive.body_place.error(
                f"`{figure.name}` has no text input left for this body. "
                + (advice if name in figure.parameters else "Remove the body.")
            )
        given[texts[0]] = (directive.body, directive.body_place)
    return given


def _listed(option: str, directive: Directive, figure: Figure, mistakes: Mistakes) -> list[str]:
    names = names_in(directive.options.get(option, ""))
    for name in set(names) - figure.parameters.keys():
        mistakes.add(directive.option_places[option], unknown("input", name, figure.parameters))
    return [name for name in names if name in figure.parameters]


def checked_inputs(
    given: Given, figure: Figure, mistakes: Mistakes, other_options: Sequence[str] = ()
) -> dict[str, str]:
    inputs = {}
    for name, (value, place) in given.items():
        if name not in figure.parameters:
            mistakes.add(place, unknown("option", name, [*figure.parameters, *other_options]))
            continue
        parameter = figure.parameters[name]
        try:
            inputs[name] = parameter.respell(value or parameter.control.bare_option)
        except InputError as error:
            mistakes.add(place, f"`{name}` of `{figure.name}`: {error} Change the value.")
    return inputs


def _use_name(directive: Directive, figure: Figure, run: LessonRun) -> str:
    name = directive.options.get("name", figure.name)
    if not re.fullmatch(r"\w[\w-]*", name):
        raise directive.option_places["name"].error(
            f"`{name}` cannot be part of a link. Use letters, digits, - and _."
        )
    if name in run.lesson.figures:
        raise directive.place.error(
            f"`{name}` is already on this page, at line {run.lesson.figures[name].place.line}. "
            f"Give this one a name of its own, as in `:name: {name}-again`."
        )
    return name


def add_to_page(use: FigureUse, run: LessonRun) -> None:
    run.owners = dict.fromkeys(use.shared, use) | run.owners
    run.lesson.figures[use.name] = use
    run.lesson.anchors.add(use.anchor)
    run.lesson.needs.include(use.needs)


def place_figure(
    directive: Directive, run: LessonRun, more: Given, stops: Sequence[dict[str, str]] = ()
) -> FigureUse:
    """It opens on the directive's options, and on `more`."""
    try:
        use = _use(directive, run, more)
        use.stops = list(accumulate(stops, operator.or_))
        record_if_it_must(use, run.code, run.owners)
    except BuildError:
        run.lesson.lacks_figures = True
        run.lost_names.update(shared_by(directive))
        raise
    add_to_page(use, run)
    title = use.caption or [text_token(use.figure.title)]
    use.number = run.describe(directive, "figure", title, numbered=bool(directive.labels))
    return use


def live(directive: Directive, run: LessonRun) -> Html:
    return Part("figure.html", use=place_figure(directive, run, {}))


def _use(directive: Directive, run: LessonRun, more: Given) -> FigureUse:
    mistakes = run.lesson.mistakes
    figure = find_figure(directive, run)
    given_names = {option.replace("-", "_") for option in directive.options}
    if directive.with_block and given_names.isdisjoint({*figure.parameters, *_OWN_OPTIONS}):
        directive = replace(directive, options={}, body=directive.with_block, body_offset=1)
    own = replace(directive, options=_own_options(directive, figure, run))
    carried = _listed("carry", own, figure, mistakes)
    shared = list(dict.fromkeys(_listed("share", own, figure, mistakes) + carried))
    for name in shared:
        if missing := [one for one in figure.parameters[name].control.reads if one not in shared]:
            mistakes.add(directive.place, f"`{name}` reads `{missing[0]}`, so share that too.")
    below = _listed("below", own, figure, mistakes)
    hidden = _listed("hide", own, figure, mistakes)
    given = _given_inputs(directive, own, figure) | dict(more)
    for name in shared:
        if owner := run.owners.get(name):
            if name in given:
                mistakes.add(
                    given[name][1],
                    f"`{name}` is shared with the {'figure' if owner.has_output else '{inputs}'} "
                    f"at line {owner.place.line}, "
                    "which sets its value. Remove the value here.",
                )
            given[name] = (
                owner.inputs[name],
                directive.option_places.get("share", directive.place),
            )
    inputs = checked_inputs(given, figure, mistakes, _OWN_OPTIONS)
    use = draw_figure(figure, inputs, directive.place, run.code, run.program)
    use.name = _use_name(own, figure, run)
    use.shared, use.hidden, use.below = shared, hidden, below
    use.carried = carried
    use.beside = "beside" in own.options
    use.plain = "plain" in own.options
    if own.options.get("beside"):
        what = (
            "`:beside:` takes no names. List the controls that stay under the output in `:below:`."
        )
        mistakes.add(own.option_places["beside"], what)
    if caption := own.options.get("caption"):
        use.caption = run.parser.parse_line(caption, directive.option_places["caption"])
    run.take_labels(own, "label")
    labels = [one.label for one in figure.parameters.values()]
    for text in (figure.title, *labels, *figure.presets):
        with run.code.observer.paused():
            check_label(text, run.maths, directive.place, mistakes)
    return use


KINDS = {"live": Kind(live, options=None, stage=stage_of_figure, verbatim=True)}
