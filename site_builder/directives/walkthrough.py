"""`{walkthrough}`: a figure that stays in view while `{stop}`s scroll past and set its inputs."""

import re
from dataclasses import replace
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup

from site_builder.css import ATTRIBUTES_WITH_URLS
from site_builder.directives.live import (
    checked_inputs,
    find_figure,
    options_as_inputs,
    place_figure,
    stage_of_figure,
)
from site_builder.execution.drawing import draw_figure
from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun
from site_builder.markdown.directive import Directive

_PAINT = re.compile(rf"""\s(?:{"|".join(ATTRIBUTES_WITH_URLS)})=(?:"[^"]*"|'[^']*')""")


class Stop(NamedTuple):
    inputs: dict[str, str]
    prose: list[Token]
    drawing: Markup
    """For paper, and for readers without JavaScript."""


def _with_own_ids(html: str, prefix: str) -> Markup:
    """The page holds the same drawing several times."""

    def renamed(tag: re.Match[str]) -> str:
        painted = _PAINT.sub(lambda one: one[0].replace("url(#", f"url(#{prefix}-"), tag[0])
        return re.sub(r' id="|href="#', rf"\g<0>{prefix}-", painted)

    return Markup(re.sub(r"<[^<>]*>", renamed, html))


def _stops(directive: Directive, run: LessonRun) -> list[Directive]:
    for token in directive.children:
        if getattr(token.meta.get("directive"), "name", "") != "stop":
            place = run.parser.manuscript.place(token)
            raise place.error("a {walkthrough} holds only {stop}s. Move this into one, or outside.")
    if not directive.children:
        raise directive.place.error("a {walkthrough} needs {stop}s, inside its longer fence.")
    return [token.meta["directive"] for token in directive.children]


def walkthrough(directive: Directive, run: LessonRun) -> Html:
    stops, figure = _stops(directive, run), find_figure(directive, run)
    settings = []
    for stop in stops:
        if stop.argument:
            raise stop.place.error("{stop} takes nothing after its name. Move that to its text.")
        settings.append(checked_inputs(options_as_inputs(stop), figure, run.lesson.mistakes))
    opening = {name: (value, stops[0].place) for name, value in settings[0].items()}
    use = place_figure(replace(directive, body=""), run, opening, settings)
    use.set_by_stops = {name for own in settings for name in own}
    shown, inputs = [], use.inputs
    for number, (stop, own) in enumerate(zip(stops, settings, strict=True), 1):
        inputs = inputs | own
        html = draw_figure(figure, inputs, stop.place, run.code, run.program).drawing["html"]
        shown.append(Stop(own, stop.children, _with_own_ids(html, f"{use.name}-stop-{number}")))
    return Part("walkthrough.html", use=use, stops=shown)


KINDS = {
    "walkthrough": Kind(
        walkthrough, options=None, holds_prose=True, stage=stage_of_figure, verbatim=True
    ),
    "stop": Kind(
        lambda directive, run: "",
        options=None,
        holds_prose=True,
        inside="walkthrough",
        verbatim=True,
    ),
}
