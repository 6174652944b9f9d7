"""The one way from a value to HTML: for figures, `{eval}` and cells, in both Pythons."""

import binascii
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from site_builder.live._numbers import built_in

MARKUP = "text/x-markup"
"""HTML that is finished, as htpy's is. In other HTML, dollars make maths."""
PLOTLY = "application/vnd.plotly.v1+json"
VEGA = "application/vnd.vega+json"
"""Of any version, and Vega-Lite too."""
UNSHOWN = "unshown"
"""Its content is a media type that we cannot show."""
_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}
_MEDIA = (MARKUP, PLOTLY, VEGA, *_METHODS, "image/gif", "image/webp", "image/bmp")
"""The richest first."""
_ANY_VEGA = r"^application/vnd\.vega(lite)?\.v\d+[+.]json$"
_BEYOND_US = r"javascript|widget-view|pdf|geo\+json|vdom|^(audio|image|video)/"
_ONLY_A_NAME = r"(<.* (object|at 0x\w+)>)?"

WIDGET = "widget"
"""The kind of an output that only the builder has. Its content is a place in `Shell.widgets`."""

Bundle = Mapping[str, Any]
"""A value's forms by their media type, as in Jupyter."""

converters: dict[str, Callable[[str, bool], str]] = {}
"""The builder's ways to HTML, by kind. Each is told if that must be inline."""


class Output(NamedTuple):
    kind: str
    """A media type, `UNSHOWN`, stdout, stderr or error."""
    content: str
    """In Base64 for a picture that is not SVG."""
    width: float = 0
    height: float = 0
    alt: str = ""
    on_black: bool = False


def matplotlib_figure_of(value: Any) -> Any:
    """The figure that the value is, or that it is drawn in, as what `plt.plot` returns is."""
    if artists := sys.modules.get("matplotlib.artist"):
        for part in value[:3] if isinstance(value, list | tuple) else [value]:
            part = part[0] if type(part).__name__ == "BarContainer" and part else part
            if isinstance(part, artists.Artist):
                return part if hasattr(part, "savefig") else getattr(part.figure, "figure", None)
    return None


def open_plots() -> list[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return list(pyplot.get_fignums()) if pyplot else []


def own_bundle(value: Any) -> Bundle:
    """For what Jupyter knows no better form of than we do."""
    if hasattr(type(value), "__html__") and not type(value).__module__.startswith("IPython."):
        return {MARKUP: str(Markup(value))}
    if hasattr(type(value), "savefig") and matplotlib_figure_of(value):
        from site_builder.worker.plots import take_plot

        return {MARKUP: take_plot(value)}
    if "plotly.basedatatypes" in sys.modules and hasattr(type(value), "add_trace"):
        return {PLOTLY: value.to_json()}
    return {}


def _ask(value: object, method: str, **options: object) -> tuple[Any, Any]:
    """With its metadata. A class has its instances' methods, and some objects claim any name."""
    answer = getattr(value, method)(**options) if hasattr(type(value), method) else None
    return answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, None)


def _picture(kind: str, content: str, about: Any) -> Output:
    about = about if isinstance(about, dict) else {}
    sizes = (
        re.fullmatch(r"([\d]+\.?\d*)(px)?", str(about.get(one))) for one in ("width", "height")
    )
    width, height = (float(one[1]) if one else 0 for one in sizes)
    content = content if kind.endswith("xml") else "".join(content.split())
    on_black = about.get("needs_background") == "dark"
    return Output(kind, content, width, height, str(about.get("alt") or ""), on_black)


def forms_of(bundle: Bundle, metadata: Any = None, value: object = None) -> Iterator[Output]:
    """The richest first, as JupyterLab ranks them. `value` is asked for those that are lacking."""
    bundle = {re.sub(_ANY_VEGA, VEGA, kind): content for kind, content in bundle.items()}
    metadata = metadata if isinstance(metadata, dict) else {}
    for kind in _MEDIA:
        content, about = bundle.get(kind), metadata.get(kind)
        if kind not in bundle:
            content, about = _ask(value, _METHODS.get(kind, ""))
        if isinstance(content, dict) and kind in (PLOTLY, VEGA):
            content = json.dumps(content, default=str)
        if isinstance(content, bytes):
            is_text = kind.startswith("text/") or kind.endswith("xml")
            content = (content if is_text else binascii.b2a_base64(content, newline=False)).decode()
        if isinstance(content, str) and kind.startswith("image/"):
            yield _picture(kind, content, metadata | about if isinstance(about, dict) else metadata)
        elif isinstance(content, str):
            yield Output(kind, content)
    if "application/json" in bundle:
        text = json.dumps(bundle["application/json"], indent=2, ensure_ascii=False, default=str)
        yield Output("text/plain", text)
    text = bundle.get("text/plain", "")
    for kind in sorted(bundle.keys() - {*_MEDIA, "text/plain", "application/json"}):
        if re.search(_BEYOND_US, kind) or re.fullmatch(_ONLY_A_NAME, str(text)):
            yield Output(UNSHOWN, kind)
    if text and isinstance(text, str):
        yield Output("text/plain", text)


def richest(bundle: Bundle, metadata: Any = None, value: object = None) -> Output | None:
    beyond = {"text/markdown", VEGA, UNSHOWN} - converters.keys()
    return next((one for one in forms_of(bundle, metadata, value) if one.kind not in beyond), None)


def rich_output(value: object) -> Output | None:
    """None for a value that has only its text."""
    if own := own_bundle(value):
        return richest(own)
    bundle, metadata = _ask(value, "_repr_mimebundle_", include=None, exclude=None)
    return richest(bundle or {}, metadata, value)


def plotly_element(figure: str, meanwhile: str = "") -> Markup:
    """See theme/runtime/figure/plotly-chart.js. It has its size before it is drawn."""
    chart = json.loads(figure, parse_constant=lambda _: None)
    layout = chart.get("layout") if isinstance(chart.get("layout"), dict) else {}
    sizes = {"height": layout.get("height"), "max-width": layout.get("width")}
    style = ";".join(f"{name}:{one}px" for name, one in sizes.items() if type(one) in (int, float))
    # Single quotes leave its many double ones as they are.
    text = json.dumps(chart, separators=(",", ":"))
    text = re.sub("[<>&'$]", lambda found: f"\\u{ord(found[0]):04x}", text)
    element = Markup("<plotly-chart style=\"{}\" data-figure='{}'>{}</plotly-chart>")
    return element.format(style, Markup(text), meanwhile)


def _image(picture: Output, alt: str) -> Markup:
    content = picture.content
    if picture.kind == "image/svg+xml":  # As an image, its scripts and styles reach nothing.
        content = binascii.b2a_base64(content.encode(errors="replace"), newline=False).decode()
    size = f' width="{picture.width:.0f}"' if picture.width else ""
    size = size or (f' style="max-height:{picture.height:.0f}px"' if picture.height else "")
    image = Markup('<img class="plate{}"{} alt="{}" src="data:{};base64,{}">')
    paper = " on-black" * picture.on_black
    return image.format(paper, Markup(size), picture.alt or alt, picture.kind, content)


def html_of(output: Output, *, inline: bool = False, alt: str = "") -> Markup:
    kind, content = output[:2]
    if kind in converters:
        return Markup(converters[kind](content, inline))
    if kind in ("text/html", "text/latex"):
        from site_builder.worker import formulas

        mark = formulas.in_html if kind == "text/html" else formulas.in_text
        return mark(content, inline=inline)
    if kind == PLOTLY:
        return plotly_element(content)
    if kind.startswith("image/"):
        return _image(output, alt)
    return Markup(content) if kind == MARKUP else escape(content)


def without_numpy(value: Any, depth: int = 4) -> Any:
    """In a list, NumPy's 2 would read `np.int64(2)`."""
    if depth and type(value) in (list, tuple, set):
        return type(value)(without_numpy(one, depth - 1) for one in value)
    if depth and type(value) is dict:
        return dict(without_numpy(pair, depth) for pair in value.items())
    return built_in(value) if getattr(value, "ndim", None) == 0 and depth < 4 else value


def show(value: object, *, inline: bool = False, alt: str = "") -> Markup:
    """Its richest form, or else the text that `print` gives."""
    output = rich_output(matplotlib_figure_of(value) or value)
    if output and output.kind != "text/plain":
        return html_of(output, inline=inline, alt=alt)
    return escape(without_numpy(value))
