"""The one way from a value to HTML: for figures, `{eval}` and cells, in both Pythons."""

import binascii
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from site_builder.live._numbers import built_in

_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}
MEDIA = (*_METHODS, "image/gif", "text/plain")
"""The richest first."""
_MATHS = (
    r"(?s)\$\$(?P<display>.+?)\$\$|\\\[(?P<bracketed>.+?)\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z*]+)\}.+?\\end\{(?P=name)\})"
    r"|(?<!\\)\$(?P<inline>.+?)(?<!\\)\$|\\\((?P<rounded>.+?)\\\)"
)

Bundle = Mapping[str, Any]
"""A value's forms by their media type, as in Jupyter."""

converters: dict[str, Callable[[str, bool], str]] = {}
"""For Markdown, which only the builder can turn into HTML. It is told if that must be inline."""


class Output(NamedTuple):
    kind: str
    """One of `MEDIA`, or stdout, stderr or error."""
    content: str
    """In Base64 for a picture that is not SVG."""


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
    if hasattr(type(value), "__html__"):
        return {"text/html": str(Markup(value))}
    if hasattr(type(value), "savefig") and matplotlib_figure_of(value):
        from site_builder.worker.plots import take_plot

        return {"text/html": take_plot(value)}
    return {}


def _ask(value: object, method: str, **options: object) -> Any:
    """A class has its instances' methods, and some objects claim to have every name."""
    answer = getattr(value, method)(**options) if hasattr(type(value), method) else None
    return answer[0] if isinstance(answer, tuple) else answer


def richest(bundle: Bundle, value: object = None) -> Output | None:
    """`value` is asked for the forms that the bundle lacks."""
    for kind in MEDIA:
        if kind == "text/markdown" and kind not in converters:
            continue
        content = bundle[kind] if kind in bundle else _ask(value, _METHODS.get(kind, ""))
        if isinstance(content, bytes):
            is_text = kind.startswith("text/") or kind.endswith("xml")
            content = (content if is_text else binascii.b2a_base64(content, newline=False)).decode()
        if isinstance(content, str):
            return Output(kind, "".join(content.split()) if kind == "image/png" else content)
    return None


def rich_output(value: object) -> Output | None:
    """None for a value that has only its text."""
    bundle = own_bundle(value) or _ask(value, "_repr_mimebundle_", include=None, exclude=None)
    return richest(bundle or {}, value)


def _with_maths(text: str, inline: bool) -> Markup:
    parts, end = [], 0
    for found in re.finditer(_MATHS, text):
        is_block = not (inline or found["inline"] or found["rounded"])
        formula = Markup('<{0} data-tex="{1}">{1}</{0}>')
        source = next(filter(None, found.groups())).strip()
        parts += [text[end : found.start()], formula.format("div" if is_block else "span", source)]
        end = found.end()
    return Markup().join([*parts, text[end:]])


def html_of(output: Output, *, inline: bool = False, alt: str = "") -> Markup:
    kind, content = output
    if kind in converters:
        return Markup(converters[kind](content, inline))
    if kind == "text/html":
        return Markup(content)
    if kind == "text/latex":
        return _with_maths(content, inline)
    if kind == "image/svg+xml":  # As an image, its scripts and styles reach nothing.
        content = binascii.b2a_base64(content.encode(errors="replace"), newline=False).decode()
    if kind.startswith("image/"):
        picture = Markup('<img class="plate" alt="{}" src="data:{};base64,{}">')
        return picture.format(alt, kind, "".join(content.split()))
    return escape(content)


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
