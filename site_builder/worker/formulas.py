"""Finds the maths in an output, as MathJax does in Jupyter, and marks it as `tex` would."""

import re

from markupsafe import Markup

_MATHS = re.compile(
    r"\\(?P<dollar>\$)|\$\$(?P<display>.+?)\$\$|\\\[(?P<bracketed>.+?)\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z*]+)\}.+?\\end\{(?P=name)\})"
    # Unlike MathJax, it leaves prices alone: "$5 to $10", "5$ or 6$".
    r"|(?<!\d)\$(?!\d[^$]*\s\$)(?P<inline>(?:\\.|[^$\\])+)\$(?!\d)|\\\((?P<rounded>.+?)\\\)",
    re.DOTALL,
)
_TEXT_OR_NOT = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(?P<verbatim>script|style|textarea|pre|code|math|svg|select)\b.*?(?:</(?P=verbatim)>|\Z)"
    r"|<\w+ data-tex=[^>]*>[^<]*"
    r"""|</?[a-z](?:"[^"]*"|'[^']*'|[^>"'])*+>|(?P<text>.(?:[^<]|<(?![a-z/!]))*)""",
    re.DOTALL | re.IGNORECASE,
)


def formula(latex: str, written: str, *, block: bool) -> Markup:
    """It stays as it was written if it cannot be drawn."""
    return Markup('<{0} data-tex="{1}">{2}</{0}>').format(
        "div" if block else "span", latex.strip(), written
    )


def in_text(text: str, *, inline: bool = False) -> Markup:
    parts, end = [], 0
    for found in _MATHS.finditer(text):
        block = not (inline or found["inline"] or found["rounded"])
        drawn = formula(next(filter(None, found.groups())), found[0], block=block)
        parts += [text[end : found.start()], found["dollar"] or drawn]
        end = found.end()
    return Markup().join([*parts, text[end:]])


def in_html(html: str, *, inline: bool = False) -> Markup:
    def marked(part: re.Match[str]) -> str:
        if not (part["text"] and _MATHS.search(part[0])):
            return part[0]
        return in_text(Markup(part[0]).unescape(), inline=inline)

    if not re.search(r"\$|\\[(\[b]", html) or re.search("(tex2jax|mathjax)_ignore", html):
        return Markup(html)
    return Markup(_TEXT_OR_NOT.sub(marked, html))
