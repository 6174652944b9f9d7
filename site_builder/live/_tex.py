"""Maths in a picture. maths/typeset.py draws it in the builder, and maths.js in the page."""

import re

from markupsafe import Markup

FORMULA = re.compile(r'<span data-tex="([^"]*)">[^<]*</span>')


def tex(latex: str, *, display: bool = False) -> Markup:
    """A formula, for wherever text may stand. Join it to words with `+`."""
    tag = "div" if display else "span"
    return Markup(f'<{tag} data-tex="{{0}}">{{0}}</{tag}>').format(str(latex))


def is_markup(words: object) -> bool:
    return hasattr(words, "__html__")


def as_label(words: object) -> str:
    """Any value as a string, which is still markup if the value was."""
    return Markup(words) if is_markup(words) else str(words)


def spoken(words: object) -> str:
    """Plain text, for a description. A formula reads as its source."""
    return Markup(words).striptags() if is_markup(words) else str(words)


def with_dollars(words: str) -> str:
    """A title or a control's label, which spell their maths as prose does."""
    return Markup(FORMULA.sub(r"$\1$", words)).unescape() if "data-tex" in words else words
