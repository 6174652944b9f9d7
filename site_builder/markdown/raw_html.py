"""An author's own HTML: the places in it that links can lead to, and the files that it names."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser

from markdown_it.token import Token
from markupsafe import Markup

from site_builder.markdown.tokens import finished

_PARTS = re.compile(
    r"""<!--.*?(?:-->|\Z)|(?P<tag><(?:a|img|source|video|audio|iframe)\b[^<>]*?\s(?:src|href)\s*=\s*)"""
    r"""(?P<address>"[^"]*"|'[^']*'|[^\s"'<>]+)(?P<rest>[^<>]*)"""
    r"""|(?P<kept><(?P<code>script|style|pre|code|textarea)\b.*?</(?P=code)|<[a-z][^<>]*>)"""
    r"""|\$\$(?P<display>[^$]+)\$\$|(?<![\w\\])\$(?!\s)(?P<maths>[^$<>]+)(?<!\s)\$(?!\d)""",
    re.DOTALL | re.IGNORECASE,
)
_UNSEEN = re.compile(r"(?is)<(script|style)\b.*?</\1>|<!--.*?(?:-->|\Z)")
_UNCLOSED = re.compile(r"(?is)\s*<(script|style|textarea|pre)\b(?!.*</\1).*\n")


class _Ids(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = ("id", "name") if tag == "a" else ("id",)
        self.found.update(value for name, value in attrs if name in names and value)


def ids_in(html: str) -> set[str]:
    parser = _Ids()
    parser.feed(html)
    return parser.found


def in_parts(html: str) -> Iterator[Token]:
    """With a token for each address and formula, and without the author's comments."""
    if unclosed := _UNCLOSED.match(html):  # It would take in the rest of the page.
        html += f"</{unclosed[1]}>"
    yield finished("", Markup(_UNSEEN.sub("", html)).striptags())
    copied = 0
    for found in (one for one in _PARTS.finditer(html) if not one["kept"]):
        yield finished(html[copied : found.start()] + (found["tag"] or ""))
        copied = found.start("rest") if found["tag"] else found.end()
        if found["tag"]:
            yield Token("address", "", 0, content=unescape(found["address"].strip("\"'")))
        elif latex := found["display"] or found["maths"]:
            kind = "math_inline_double" if found["display"] else "math_inline"
            yield Token(kind, "", 0, content=unescape(latex))
    yield finished(html[copied:])
