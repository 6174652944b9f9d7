"""The model's answers, drawn: its candidates for the next token, and its surprise at a text."""

from collections.abc import Callable, Mapping
from math import fsum

from htpy import Node, Renderable, button, div, li, ol, p, span

from figures.model.prediction import likeliest, surprises
from figures.model.tokens import Ids, id_chip
from figures.model.weights import Array
from figures.shared.bars import bar
from figures.shared.layers import layer
from figures.shared.surprise_columns import surprise_columns
from figures.shared.wording import counted

SHOWN = 8


def percent(share: float) -> str:
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}"


def whole_percent(share: float) -> str:
    """It never rounds to none or to all."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def chance_cells(id: int, share: float, mark: Node = None) -> Node:
    """One row of a `.token-chances` list."""
    return [span[mark, id_chip(id)], bar(share, 1), span(".share")[percent(share)]]


def candidates(
    shares: Array,
    *,
    also: int | None = None,
    pressing: Callable[[int], Mapping[str, str]] | None = None,
    count: int = SHOWN,
) -> Renderable:
    """The likeliest tokens. `also` is marked, and is shown however unlikely it is."""
    ids = [id for id in likeliest(shares, count) if shares[id] > 0]
    if also is not None and also not in ids:
        ids[-1] = also

    def row(id: int) -> Renderable:
        sets = pressing(id) if pressing else {}
        inner = button(sets, id=f"token-{id}", type="button") if sets else div
        return li(class_={"chosen": id == also})[inner[chance_cells(id, shares[id])]]

    rest = 1 - fsum(shares[ids])
    return div(".token-chances")[
        ol[map(row, ids)],
        p(".aside")[f"All the other tokens together: {percent(rest if rest > 1e-12 else 0)}"],
    ]


def two_predictions(titled: Mapping[str, Array], count: int = 3) -> Renderable:
    """Side by side, even on a phone."""
    return div(".two-predictions")[
        [layer(title, "", candidates(shares, count=count)) for title, shares in titled.items()]
    ]


def surprise_view(ids: Ids, label: str, *, after: Ids = ()) -> Renderable:
    """The model has read `after` first."""
    return surprise_columns(map(id_chip, ids), surprises(after + ids)[len(after) :], label)


def cost(ids: Ids) -> str:
    return f"{fsum(surprises(ids)):,.0f} bits in {counted(len(ids), 'token')}"
