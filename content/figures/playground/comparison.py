"""One text by several tokenizers: a row each, with the counts in one column to read down."""

from collections.abc import Sequence

from htpy import Node, div, p

from figures.playground.encoded import Encoded
from figures.playground.pager import PAGE
from figures.shared.side_by_side import Column, count_of
from figures.shared.token_view import token_view
from figures.shared.vocabularies import LABELS, chips

_OPEN = ("olmo", "qwen", "mistral")
VERSUS = {"none": "Nothing", **LABELS, "open": "OLMo, Qwen, Mistral", "all": "All the others"}


def rivals(versus: str, chosen: str | None) -> list[str]:
    """A group leaves out the tokenizer that is `chosen` from the menu."""
    if versus in LABELS:
        return [versus]
    group = {"open": _OPEN, "all": tuple(LABELS)}.get(versus, ())
    return [name for name in group if name != chosen]


def rival_tokens(label: str, encoded: Encoded, start: int, total: int, ids: bool) -> Node:
    """Its window covers the same share of its tokens as the main one does."""
    count = len(encoded.ids)
    first, last = (edge * count // max(total, 1) for edge in (start, start + PAGE))
    shown = chips(encoded.window(first, min(last, first + 2 * PAGE)), encoded.tokenizer)
    return token_view(shown, ids=ids, total=count, start=first, label=label)


def _difference(column: Column, first: Column) -> str:
    """Counts are compared only if both are of the whole text."""
    if column is first or column.lost or first.lost:
        return ""
    if column.total == first.total or not first.total:
        return "the same" if column.total == first.total else ""
    share = column.total / first.total - 1
    return f"{abs(share):.0%} {'more' if share > 0 else 'fewer'}"


def comparison(columns: Sequence[Column]) -> Node:
    most = max(column.total for column in columns)
    return div(".comparison")[
        [
            div(".rival")[
                div[count_of(column, most), p(".aside")[_difference(column, columns[0])]],
                div[column.tokens],
            ]
            for column in columns
        ]
    ]
