"""A matplotlib figure as SVG whose ink and paper are the page's, in light and in dark."""

import binascii
import hashlib
import io
import re
import sys
from typing import Any
from xml.etree import ElementTree

from markupsafe import Markup

MOST_SVG_BYTES = 600_000
_PIXELS_PER_POINT = 4 / 3
_COLOUR = re.compile(r"(fill|stroke): #([0-9a-f]{6})")
# In these a colour stands for a value, and a grey among them must stay that grey.
_COLOUR_MAPPED = "colour-mapped"


def _for_the_page(found: re.Match[str]) -> str:
    channels = bytes.fromhex(found[2])
    red, green, blue = channels
    light = (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255
    if max(channels) - min(channels) <= 16:
        ink = round(100 * (1 - light))
        return f"{found[1]}: color-mix(in srgb, var(--ink) {ink}%, var(--paper))"
    if light < 0.55:
        lighter = f"color-mix(in srgb, #{found[2]} {round(50 + light * 50)}%, white)"
        return f"{found[1]}: light-dark(#{found[2]}, {lighter})"
    return found[0]


def _adapt(element: ElementTree.Element, *, recolours: bool) -> None:
    element.tag = element.tag.rpartition("}")[2]
    if element.tag == "g" and element.attrib.pop("id", "").startswith(_COLOUR_MAPPED):
        recolours = False
        element.set("style", "fill: #000000")  # What is black names no fill, and would be ink.
    for name in list(element.attrib):
        value = element.attrib.pop(name)
        is_recoloured = recolours and name == "style"
        value = _COLOUR.sub(_for_the_page, value) if is_recoloured else value
        element.set(name.rpartition("}")[2], " ".join(value.split()))
    element.text, element.tail = (element.text or "").strip(), None
    # Its style sheet would reach every element of the page.
    element[:] = [one for one in element if not one.tag.endswith(("}style", "}metadata"))]
    for child in element:
        _adapt(child, recolours=recolours)


def _description(figure: Any) -> str:
    sentences = [figure.get_suptitle()]
    for axes in figure.axes:
        labels = " by ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))
        sentences += [axes.get_title(), labels]
    return ". ".join(dict.fromkeys(filter(None, sentences))) or "A plot"


def _saved(figure: Any, **options: object) -> bytes:
    file = io.BytesIO()
    with sys.modules["matplotlib"].rc_context({"svg.hashsalt": "the same at each build"}):
        figure.savefig(file, bbox_inches="tight", **options)
    return file.getvalue()


def _inline(svg: bytes, figure: Any) -> str:
    root = ElementTree.fromstring(svg)
    width = float(root.attrib.pop("width").removesuffix("pt")) * _PIXELS_PER_POINT
    *paper, opacity = figure.get_facecolor()
    is_on_white = min(paper) > 0.9 or opacity == 0
    _adapt(root, recolours=is_on_white)
    root.attrib = {
        "class": "matplotlib" if is_on_white else "matplotlib as-drawn",
        "viewBox": root.attrib["viewBox"],
        "width": f"{width:.0f}",
        "role": "img",
        "aria-label": _description(figure),
    }
    # Two plots of a page have the same ids for their letters.
    own = f"m{hashlib.sha256(svg).hexdigest()[:6]}-"
    text = ElementTree.tostring(root, encoding="unicode")
    return re.sub(r'( id="| href="#|"url\(#)', rf"\g<1>{own}", text)


def take_plot(figure: Any) -> str:
    """It is then closed, so that it is shown once."""
    for index, drawn in enumerate(figure.findobj(lambda one: hasattr(one, "get_cmap"))):
        if drawn.get_array() is not None:
            drawn.set_gid(f"{_COLOUR_MAPPED}-{index}")
    svg = _saved(figure, format="svg", metadata={"Date": None}, dpi=150)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    if len(svg) <= MOST_SVG_BYTES:
        return _inline(svg, figure)
    png = _saved(figure, format="png", dpi=144)
    width = int.from_bytes(png[16:20]) * 2 // 3
    picture = Markup('<img class="plate" width="{}" alt="{}" src="data:image/png;base64,{}">')
    return picture.format(width, _description(figure), binascii.b2a_base64(png).decode().strip())
