"""Draws a figure at build time, and tries what would otherwise fail in front of a reader."""

import json
from base64 import b64encode
from collections.abc import Mapping
from html.parser import HTMLParser

from site_builder.execution.author import AuthorCode
from site_builder.execution.failures import author_error
from site_builder.execution.figure_outline import outline, plain
from site_builder.execution.program import Program
from site_builder.execution.recording.at_home import record_at_home
from site_builder.execution.recording.plan import Plan
from site_builder.execution.recording.values import Input
from site_builder.lesson import BrowserNeeds, FigureUse, Import
from site_builder.live import Hidden
from site_builder.live._figure import Figure
from site_builder.mistakes import Mistake, Place, unknown
from site_builder.shipping.libraries import NotSent
from site_builder.worker.dispatch import Drawing, draw, make_download
from site_builder.worker.kernel.outputs import Outputs, showing_in


class _OutputCheck(HTMLParser):
    def __init__(self, figure: Figure, place: Place) -> None:
        super().__init__()
        self.figure, self.place = figure, place

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes, figure = dict(attrs), self.figure
        if not (attributes.get("src") or "data:").startswith("data:"):
            raise self.place.error(
                f"`{figure.name}` draws an image by its address, which an embed or an offline file "
                "could not follow. Draw it as SVG, or give it a data: URL."
            )
        for name in json.loads(attributes.get("data-set") or "{}"):
            if name not in figure.parameters:
                what = unknown("input", name, figure.parameters)
                raise self.place.error(f"in a `sets` of `{figure.name}`, {what}")


def _tried(figure: Figure, inputs: Mapping[str, str], place: Place) -> Drawing:
    drawing = draw(figure, inputs)
    for name in drawing["downloads"]:
        make_download(figure, inputs, {}, name)
    if "src=" in drawing["html"] or "data-set" in drawing["html"]:
        _OutputCheck(figure, place).feed(drawing["html"])
    return drawing


def _drawn(figure: Figure, inputs: Mapping[str, str], place: Place) -> Drawing:
    drawing = _tried(figure, inputs, place)
    for preset in figure.presets.values():
        _tried(figure, {**inputs, **preset}, place)
    kept: Drawing = plain(drawing)
    return kept


def _of_the_site(use: FigureUse, code: AuthorCode, advice: str) -> Mistake | None:
    """A figure of figures/, which depends on no lesson."""
    module, data = use.figure.module, use.needs.data
    objection = code.objection_to([Import(module, use.place, "always", True)])
    if not objection:
        code.showed_markdown = False
        with code.running_alone(use.place, data, advice) as used:
            try:
                use.drawing = _drawn(code.figure(use.name), use.inputs, use.place)
            except NotSent as error:
                objection = author_error(error, use.place, code.folder).mistakes[0]
        use.needs.imports |= {module, *used}
        if code.showed_markdown:
            objection = Mistake(*use.place, "the browser cannot convert Markdown. Return HTML.")
    if objection:
        with code.running(use.place):
            use.drawing = _drawn(code.figure(use.name), use.inputs, use.place)
    return objection


def _of_the_lesson(use: FigureUse, program: Program, advice: str) -> Mistake | None:
    code, place = program.code, program.code.place_of(figure := program.code.figure(use.name))
    use.figure = use.figure._replace(module=program.address)
    objection: Mistake | None = Mistake(*use.place, "the browser has no ipywidgets.")
    if use.name in code.namespace:
        objection = program.objection_to_names([use.name], place, use.needs.data)
    with code.running(use.place), showing_in(Outputs()):
        use.drawing = _drawn(figure, use.inputs, use.place)
    if not objection:
        request = {"do": "draw", "figure": use.address, "inputs": use.inputs}
        objection = program.objection_to_answer(request, use.drawing, use.place, use.needs, advice)
    if not objection:
        use.needs.include(program.needs())
    return objection


def draw_figure(
    figure: Figure,
    given: Mapping[str, str],
    place: Place,
    code: AuthorCode,
    program: Program | None = None,
) -> FigureUse:
    inputs = {name: one.default for name, one in figure.parameters.items()} | dict(given)
    needs = BrowserNeeds(python=True, data=code.declared(figure.data, code.place_of(figure)))
    blank = Drawing(html="", summary="", ranges={}, downloads=[])
    use = FigureUse(figure.name, outline(figure), place, plain(inputs), blank, needs)
    advice = f"Write @figure(data=[{{}}]) above `{figure.name}`."
    if program and figure.name in code.own_figures:
        use.objection = _of_the_lesson(use, program, advice)
    else:
        use.objection = _of_the_site(use, code, advice)
    if use.objection:
        use.needs = BrowserNeeds()
    use.drawing["html"] = code.typeset(use.drawing["html"], place)
    return use


def record_if_it_must(
    use: FigureUse, code: AuthorCode, owners: Mapping[str, FigureUse] | None = None
) -> None:
    """Now, while the lesson's names are as the figure's block left them."""
    if not use.objection:
        return
    with code.running(use.place):
        figure = code.figure(use.figure.name)

    def with_downloads(inputs: dict[str, str]) -> object:
        drawing = draw(figure, inputs)
        files = {name: make_download(figure, inputs, {}, name) for name in drawing["downloads"]}
        made = {name: b64encode(content).decode() for name, content in files.items()}
        return {**drawing, "files": made} if made else drawing

    plan = Plan()
    plan.add_figure(use)
    for name in use.shared:
        if owner := (owners or {}).get(name):
            plan.add_controls(owner, [name])
    for name in (one for one in use.hidden if one not in use.shared):
        [control] = plan.controls[use.key_of(name)]
        # An embed shows the controls that only stops set.
        if not (control.is_finite() and any(name in stop for stop in use.stops)):
            plan.controls[use.key_of(name)] = [Input(control.parameter._replace(control=Hidden()))]
    use.recording = record_at_home(plan, with_downloads, use.objection, use.place, code)
