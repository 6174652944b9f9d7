"""Plotly's charts, which the page draws, and Vega's (Altair's), which the build draws."""

import base64
import json
import re
from collections.abc import Iterator
from importlib import metadata
from typing import Any

from markupsafe import Markup

from site_builder.lesson_run import LessonRun
from site_builder.mistakes import BuildError
from site_builder.shipping.plotly import plotly_file
from site_builder.worker.plots import MOST_SVG_BYTES
from site_builder.worker.show import PLOTLY, VEGA, Output, html_of

_UNSEEN = re.compile(r"(?is)<(script|style|head)\b.*?</\1>")
_NEW_PLOT = re.compile(r"""Plotly\.newPlot\(\s*["'][^"']*["'],\s*(?=\[)""")
_FRAMES = re.compile(r"""Plotly\.addFrames\(\s*["'][^"']*["'],\s*(?=\[)""")
_SPEC = re.compile(r'(?:\}\)\(|\bspec = )(?=\{\s*")')
_COMMA = re.compile(r"\s*,\s*")
_ON_A_MAP = re.compile(r"(choropleth|scatter|density)(geo|map|mapbox)|choropleth")


class CannotDraw(Exception):
    """Says why, and what the author can do."""


def _arguments(script: str, position: int) -> Iterator[Any]:
    """Those of a call, as far as they are JSON."""
    while True:
        try:
            value, end = json.JSONDecoder().raw_decode(script, position)
        except (ValueError, RecursionError):
            return
        yield value
        position = comma.end() if (comma := _COMMA.match(script, end)) else len(script)


def chart_in(html: str) -> Output | None:
    """The chart, if the HTML is only a script that would fetch a library and draw one."""
    plots = list(_NEW_PLOT.finditer(html))
    specs = list(_SPEC.finditer(html)) if "vegaEmbed" in html else []
    calls = [(one, found) for one in plots + specs if (found := [*_arguments(html, one.end())])]
    if len(calls) != 1 or Markup(_UNSEEN.sub("", html)).striptags():
        return None
    [(call, arguments)] = calls
    if call.re is _SPEC:
        return Output(VEGA, json.dumps(arguments[0]))
    figure = dict(zip(("data", "layout", "config"), arguments, strict=False))
    if frames := _FRAMES.search(html, call.end()):
        figure["frames"] = next(_arguments(html, frames.end()), [])
    return Output(PLOTLY, json.dumps(figure))


def loads_plotly(html: str) -> bool:
    """As Plotly's `notebook` renderers do before their first chart. A page has its own copy."""
    is_unseen = "window.PlotlyConfig" in html and not Markup(_UNSEEN.sub("", html)).striptags()
    return is_unseen and not _NEW_PLOT.search(html)


def _tables(value: Any) -> Iterator[dict[str, Any]]:
    """At any depth, but not among a chart's own rows."""
    if isinstance(value, dict):
        yield value
        value = [one for key, one in value.items() if key not in ("datasets", "values", "template")]
    for one in value if isinstance(value, list) else ():
        yield from _tables(one)


def _parsed(content: str) -> dict[str, Any]:
    chart = next(_arguments(content.lstrip(), 0), None)
    if not isinstance(chart, dict):
        raise CannotDraw("it is not a JSON object. Mend the chart.")
    return chart


def check_plotly(content: str, run: LessonRun) -> None:
    """Sees to it that the page will have Plotly's script."""
    for part in _tables(_parsed(content)):
        source = part.get("source")
        is_a_map = _ON_A_MAP.fullmatch(str(part.get("type")))
        if is_a_map or (isinstance(source, str) and not source.startswith("data:")):
            what = "its map" if is_a_map else "a picture"
            raise CannotDraw(f"it would fetch {what} from another host. Show it as an image.")
    with run.code.observer.paused():
        if not plotly_file():
            raise CannotDraw("Plotly is not installed. Run `pip install plotly`.")
    run.lesson.has_plotly = True


def _take_in_data(spec: Any, run: LessonRun) -> None:
    for part in _tables(spec):
        data = part.get("data")
        for source in data if isinstance(data, list) else [data]:
            if not (isinstance(source, dict) and "url" in source):
                continue
            url = str(source.pop("url"))
            copy = re.sub(r"^(https?:)?//", "", url)  # Where `wget -x` saves it.
            try:
                source["values"] = run.code.read_named(run.lesson.source, copy, run.code.place)[1]
            except BuildError:
                raise CannotDraw(
                    f"the build fetches no data. Save its data beside the lesson, as {copy[:200]}, "
                    "or give the chart a DataFrame."
                ) from None
            suffix = url.rpartition(".")[2]
            kind = suffix if suffix in ("csv", "tsv", "topojson") else "json"
            source["format"] = {"type": kind} | source.get("format", {})


def _description(spec: Any) -> str:
    title = spec.get("title")
    title = title.get("text") if isinstance(title, dict) else title
    encodings = (one["encoding"] for one in _tables(spec) if isinstance(one.get("encoding"), dict))
    axes = (one.get(axis) for one in encodings for axis in "yx")
    names = (one.get("title") or one.get("field") for one in axes if isinstance(one, dict))
    against = " by ".join(list(dict.fromkeys(one for one in names if isinstance(one, str)))[:2])
    sentences = (spec.get("description"), title, against)
    return ". ".join(one for one in sentences if one and isinstance(one, str))


def _drawn(spec: Any) -> Output:
    """Here, since Vega's script needs `eval`, which the strict policy forbids."""
    import vl_convert

    schema = re.search(r"/(vega(?:-lite)?)/v(\d+)", str(spec.get("$schema")))
    if not schema or schema[1] == "vega-lite":
        versions = vl_convert.get_vegalite_versions()
        same = [one for one in versions if not schema or int(one.split(".")[0]) <= int(schema[2])]
        spec = vl_convert.vegalite_to_vega(spec, vl_version=same[-1] if same else versions[0])
    svg = vl_convert.vega_to_svg(spec, allowed_base_urls=[])
    if len(svg) <= MOST_SVG_BYTES:
        return Output("image/svg+xml", svg)
    png = vl_convert.svg_to_png(svg, scale=2)
    return Output("image/png", base64.b64encode(png).decode(), int.from_bytes(png[16:20]) // 2)


def vega_picture(content: str, run: LessonRun) -> Markup:
    run.code.showed_markdown = True
    with run.code.observer.paused():
        if not any(metadata.distributions(name="vl-convert-python")):
            raise CannotDraw("vl-convert is not installed. Run `pip install vl-convert-python`.")
    _take_in_data(spec := _parsed(content), run)
    if spec.get("width") == "container":
        spec |= {"width": 600}
    try:
        with run.code.observer.paused():
            picture = _drawn(spec)
    except ValueError as error:
        cause = " ".join(str(error).splitlines()[:2])[:200].rstrip(".")
        raise CannotDraw(f"{cause}. Mend the chart.") from None
    return html_of(picture, alt=_description(spec) or run.settings.words["chart_output"])
