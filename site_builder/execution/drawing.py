"""Draws a figure at build time, and tries what would otherwise fail in front of a reader."""

import json
from collections.abc import Mapping
from html.parser import HTMLParser

from site_builder.execution.author import AuthorCode
from site_builder.execution.figure_outline import outline, plain
from site_builder.lesson import BrowserNeeds, FigureUse
from site_builder.live._figure import Figure
from site_builder.mistakes import Place, unknown
from site_builder.worker.dispatch import Drawing, draw, make_download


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


def draw_figure(
    figure: Figure, given: Mapping[str, str], place: Place, code: AuthorCode
) -> FigureUse:
    inputs = {name: one.default for name, one in figure.parameters.items()} | dict(given)
    data = code.declared(figure.data, code.place_of(figure))
    name, advice = figure.name, f"Write @figure(data=[{{}}]) above `{figure.name}`."
    with code.running_alone(place, data, advice, is_own=name in code.own_figures) as used:
        alone = code.figure(name)
        drawing = _tried(alone, inputs, place)
        for preset in alone.presets.values():
            _tried(alone, inputs | preset, place)
        needs = BrowserNeeds(python=True, data=data, imports={figure.module, *used})
        return FigureUse(name, outline(figure), place, plain(inputs), plain(drawing), needs)
