"""Draws the formulas that `tex` leaves in a picture. theme/runtime/figure/maths.js is its twin."""

import re
from html import unescape

from site_builder.maths.temml import Converter
from site_builder.mistakes import BuildError, Place

_FORMULA = re.compile(r'(?P<opens><(?P<tag>span|div) data-tex="(?P<latex>[^"]*)">)[^<]*</(?P=tag)>')


def typeset(html: str, converter: Converter, place: Place, *, forgiving: bool = False) -> str:
    """What the page could not draw is a mistake.

    `forgiving` is for TeX that a library wrote, which the author cannot mend. It may have the rarer
    forms that prose may, and what cannot be read stays as it is typed.
    """
    convert = converter.mathml if forgiving else converter.convert

    def drawn(formula: re.Match[str]) -> str:
        latex, tag = unescape(formula["latex"]), formula["tag"]
        try:
            mathml = convert(latex, place, block=tag == "div")
        except BuildError as error:
            if forgiving:
                return formula[0]
            raise BuildError(*error.mistakes) from None
        return f"{formula['opens']}{mathml}</{tag}>"

    return _FORMULA.sub(drawn, html)
