"""One text as several tokenizers cut it, each under its count."""

from collections.abc import Sequence
from typing import NamedTuple

from htpy import Node, div, p, span, strong

from figures.shared.bars import bar
from figures.shared.wording import counted


class Column(NamedTuple):
    label: str
    total: int
    tokens: Node
    lost: str = ""
    """What `losses.lost` says, for a tokenizer that may lose text."""


def count_of(column: Column, most: int) -> Node:
    """A count that leaves out text gets no bar, which would look like the best."""
    return [
        p(".heading")[strong[column.label], " ", span[counted(column.total, "token")]],
        p(".lost")[column.lost] if column.lost else bar(column.total, most),
    ]


def side_by_side(columns: Sequence[Column]) -> Node:
    most = max(column.total for column in columns)
    return div(".side-by-side")[[div[count_of(column, most), column.tokens] for column in columns]]


def spoken_counts(columns: Sequence[Column]) -> str:
    counts = (f"{one.label}: {counted(one.total, 'token')}. {one.lost}" for one in columns)
    return " ".join(map(str.strip, counts))
