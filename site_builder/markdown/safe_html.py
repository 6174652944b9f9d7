"""The HTML of a notebook that is not trusted, cleaned much as JupyterLab cleans it."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

# None of these can fetch anything, or move an element out of its place.
STYLES = {
    *("color", "background-color", "opacity", "width", "max-width", "min-width", "height"),
    *("font-family", "font-size", "font-style", "font-weight", "line-height", "white-space"),
    *("text-align", "text-decoration", "vertical-align", "display", "flex", "gap", "overflow-x"),
    *("border", "border-left", "border-top", "border-bottom", "border-radius", "float"),
    *("padding", "padding-left", "padding-right", "padding-top", "padding-bottom"),
}
MORE_TAGS = {"audio", "video", "source", "font", "tfoot", "progress"}
"""Than nh3 allows."""
ATTRIBUTES = {
    *("align", "alt", "color", "colspan", "controls", "dir", "height", "href", "lang", "loop"),
    *("max", "open", "rowspan", "size", "src", "start", "style", "title", "type", "value", "width"),
    "hidden",
}
_VOID = {"area", "br", "col", "hr", "img", "source", "wbr"}
_ACTIVE = re.compile(r"(?is)<(script|style|iframe|svg|object|form)\b.*?(?:</\1\s*>|\Z)")
_INLINE = re.compile(r"\s*<(?:img|b|i|em|strong|font|span|br|a href)\b")
_COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_TAG = re.compile(
    r"""<(?P<end>/?)(?P<name>[A-Za-z]\w*)(?P<rest>[\s/](?:"[^"]*"|'[^']*'|[^<>"'])*+)?>|<"""
)


def _cleaned_tag(tag: re.Match[str], opened: list[str]) -> str:
    """Markdown may stand between two tags, so each is cleaned alone."""
    import nh3  # Here, so that a site without a notebook never loads it.

    name = (tag["name"] or "").lower()
    # <s> is a token as often as it is a tag.
    if name not in (nh3.ALLOWED_TAGS | MORE_TAGS) - {"s"}:
        return tag[0].replace("<", "&lt;")
    if tag["end"]:
        return _closed(opened, len(opened) - 1 - opened[::-1].index(name)) if name in opened else ""
    alone = nh3.clean(
        f"<div{tag['rest'] or ''}>",
        attributes={"div": {*ATTRIBUTES, "id", "name"}},
        allowed_classes={"div": {"alert"}},
        filter_style_properties=STYLES,
        url_schemes={*nh3.ALLOWED_URL_SCHEMES, *["data"] * (name != "a")},
    )
    opened += [name] * (name not in _VOID)
    attributes = alone.removeprefix("<div").removesuffix("></div>")
    return f"<{name}{attributes.replace('<', '&lt;').replace('>', '&gt;')}>"


def _closed(opened: list[str], down_to: int = 0) -> str:
    return "".join(f"</{opened.pop()}>" for _ in opened[down_to:])


def _cleaned(html: str, opened: list[str]) -> str:
    return _TAG.sub(lambda tag: _cleaned_tag(tag, opened), _COMMENT.sub("", html))


def _clean_inline(inline: Token) -> None:
    opened: list[str] = []
    for token in inline.children or ():
        if token.type == "html_inline" and (html := _cleaned(token.content, opened))[:1] != "&":
            token.info, token.content = token.content, html
        elif token.type == "html_inline":
            token.type = "text"
    if opened and inline.children:
        inline.children.append(Token("html_inline", "", 0, content=_closed(opened)))


def _clean_blocks(tokens: list[Token], starts: list[int]) -> Iterator[Token]:
    opened: list[str] = []
    cell = 0
    for token in [*tokens, Token("end", "", 0)]:
        before = cell
        cell = bisect_right(starts, token.map[0] + 1) if token.map and not token.level else cell
        if opened and (cell != before or token.type in ("end", "footnote_block_open")):
            yield Token("html_block", "", 0, content=_closed(opened), block=True)
        if token.type == "html_block":
            for name in dict.fromkeys(_ACTIVE.findall(_COMMENT.sub("", token.content))):
                what = f"this <{name}> is left out. To keep it, set html = true in site.toml."
                yield Token("warning", "", 0, content=what, map=token.map)
            was_outermost = not opened
            token.content = _cleaned(_ACTIVE.sub("", _COMMENT.sub("", token.content)), opened)
            if was_outermost and not opened and _INLINE.match(token.content):
                token.content = f"<div>{token.content}</div>"  # Only blocks keep to the column.
        elif token.type == "inline":
            _clean_inline(token)
        if token.type != "end":
            yield token


def clean_html(state: StateCore) -> None:
    """What a cell leaves open ends with it."""
    state.tokens = list(_clean_blocks(state.tokens, state.env.get("cell_starts") or []))
