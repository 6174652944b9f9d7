"""Draws the formulas that `tex` leaves in a picture. theme/runtime/figure/maths.js is its twin."""

import re
from html import unescape

from site_builder.maths.temml import Converter
from site_builder.mistakes import BuildError, Place

_FORMULA = re.compile(
    r'(?P<opens><(?P<tag>span|div) data-tex="(?P<latex>[^"]*)">)(?P<text>[^<]*)</(?P=tag)>'
)


def typeset(html: str, converter: Converter, place: Place, *, forgiving: bool = False) -> str:
    """What the page could not draw is a mistake.

    `forgiving` is for TeX that a library wrote, which the author cannot mend. It may have the rarer
    forms that prose may, and what cannot be read stays as it is typed.
    """

    def drawn(formula: re.Match[str]) -> str:
        latex, tag = unescape(formula["latex"]), formula["tag"]
        # One that still has its dollars was found in a library's output.
        is_forgiven = forgiving or formula["text"] != formula["latex"]
        convert = converter.mathml if is_forgiven else converter.convert
        try:
            mathml = convert(latex, place, block=tag == "div")
        except BuildError as error:
            if is_forgiven:
                return formula[0]
            raise BuildError(*error.mistakes) from None
        return f"{formula['opens']}{mathml}</{tag}>"

    return _FORMULA.sub(drawn, html)
