"""LaTeX as MathML, which browsers draw without a script."""

import html
import re
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from site_builder.mistakes import Place, unknown

_ENVIRONMENT = re.compile(r"(?<=\\begin\{)[^{}]*|(?<=\\end\{)[^{}]*")
# The converter runs the lines of any other together, which changes what they say.
_ENVIRONMENTS = {
    **{name: name for name in ("align", "align*", "split", "cases", "array", "smallmatrix")},
    **{f"{kind}matrix": f"{kind}matrix" for kind in ("", "p", "b", "B", "v", "V")},
    **dict.fromkeys(("gather", "gather*", "gathered"), "displaylines"),
    **dict.fromkeys(("equation", "equation*"), "equation"),
    "aligned": "align*",
}
# Chromium has no <menclose>.
_ENCLOSURES = {
    "box": "border:1px solid;padding:0.2em",
    "updiagonalstrike": (
        "background:linear-gradient(to top left,#0000 47%,currentColor 0 53%,#0000 0) no-repeat"
    ),
}


def _with_known_environments(latex: str, place: Place) -> str:
    def known(name: re.Match[str]) -> str:
        if name[0] not in _ENVIRONMENTS:
            raise place.error(f"in the maths, {unknown('environment', name[0], _ENVIRONMENTS)}")
        return _ENVIRONMENTS[name[0]]

    return _ENVIRONMENT.sub(known, latex)


def _space_around_functions(row: Element) -> None:
    """The converter runs `\\ln x` together."""
    for at, (item, following) in enumerate(pairwise(row)):
        base = item[0] if item.tag in ("msub", "msup", "msubsup") else item
        name = base.text or ""
        if base.tag == "mi" and len(name) > 1 and name.isalpha() and following.tag != "mo":
            sides = "inline" if at and row[at - 1].tag != "mo" else "inline-end"
            item.set("style", f"padding-{sides}:0.17em")


def mathml(latex: str, place: Place, *, block: bool) -> str:
    # Imported late: it loads a large symbol table that most sites never use.
    from latex2mathml.converter import convert_to_element

    braces = re.sub(r"\\.", "", latex)
    source = _with_known_environments(latex.strip(), place)
    try:
        if braces.count("{") != braces.count("}"):
            raise ValueError  # The converter lets some of these through.
        root = convert_to_element(source, display="block" if block else "inline")
        if any(len(fraction) != 2 for fraction in root.iter("mfrac")):
            raise ValueError
    except Exception:
        raise place.error(
            f"cannot read the maths `{latex.strip()}`. Check its braces, and that every ^ and _ "
            r"has something after it, or write \$ for a dollar sign."
        ) from None
    for element in root.iter():
        if element.tag in ("mrow", "mtd"):
            _space_around_functions(element)
        if element.tag == "menclose" and element.get("notation") in _ENCLOSURES:
            element.tag, element.attrib = "mrow", {"style": _ENCLOSURES[element.attrib["notation"]]}
        text = element.text or ""
        if element.tag == "mi" and text.startswith("\\") and text[1:].isalpha():
            raise place.error(f"unknown command `{text}` in the maths. Correct it or remove it.")
        # The converter's own output unescapes everything, so `\text{<b>}` would become markup.
        element.text = html.unescape(text)
    formula = tostring(root, encoding="unicode", short_empty_elements=False)
    # A span, since `$$` may stand inside a paragraph.
    return f'<span class="maths" tabindex="0">{formula}</span>\n' if block else formula
