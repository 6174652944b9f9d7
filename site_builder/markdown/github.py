"""GitHub's forms: `> [!NOTE]`, and lists of tasks."""

import re
from collections.abc import Iterator

from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup

from site_builder.markdown.directive import Directive, opening
from site_builder.markdown.manuscript import manuscript_of
from site_builder.markdown.tokens import finished, plain_text

_ALERT = re.compile(r"\[!(note|tip|important|warning|caution)\][ \t]*(.*)\n?", re.IGNORECASE)
_TICK = Markup('<input type="checkbox" disabled{} aria-label="{}"> ')
_BOX = re.compile(r"\[([ xX])\] ")


def _with_alerts(state: StateCore) -> Iterator[Token]:
    tokens, quotes, skipped = state.tokens, list[bool](), range(0)
    for index, token in enumerate(tokens):
        if token.type == "blockquote_open":
            is_prose = tokens[index + 1].type == "paragraph_open"
            alert = _ALERT.match(tokens[index + 2].content) if is_prose else None
            quotes.append(bool(alert))
            if alert:
                first, place = tokens[index + 2], manuscript_of(state.env).place(token)
                first.content = first.content[alert.end() :]
                first.map = [place.line, place.line + 1]
                skipped = range(0) if first.content else range(index + 1, index + 4)
                yield from opening(Directive(alert[1].lower(), alert[2], place), token.map)
                continue
        if token.type == "blockquote_close" and quotes.pop():
            yield Token("directive_end", "", 0)
        elif index not in skipped:
            yield token


def alerts(state: StateCore) -> None:
    if any(token.type == "blockquote_open" for token in state.tokens):
        state.tokens = list(_with_alerts(state))


def tick_boxes(blocks: list[Token]) -> None:
    """After the directives have run, since a quiz reads the same boxes in its own way."""
    for item, _, inline in zip(blocks, blocks[1:], blocks[2:], strict=False):
        first = inline.children[0] if item.type == "list_item_open" and inline.children else None
        if first and first.type == "text" and (box := _BOX.match(first.content)):
            first.content = first.content[box.end() :]
            html = _TICK.format(" checked" * (box[1] != " "), plain_text([inline]))
            inline.children = [finished(html), *(inline.children or ())]
            item.attrJoin("class", "task")
