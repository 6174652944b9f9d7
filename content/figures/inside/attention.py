"""Two texts end in the same token, and attention alone tells them apart."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from htpy import Renderable, div, p

from figures.model import transformer
from figures.model.prediction import DATA, END, chances, chances_after, moved
from figures.model.tokens import Ids, encoded, tokenizer
from figures.model.views import two_predictions, whole_percent
from figures.model.weights import Array, rows
from figures.shared import vocabularies
from figures.shared.layers import layer as titled
from figures.shared.token_view import token_view
from site_builder.live import InputError, Slider, Text, Toggle, View, figure, marks, plot

VERB, NOUN = "In May we will plant", "The leaves of this green plant"
PAIRS = {
    "plant": (VERB, NOUN),
    "book": ("She had to book", "I read a good book"),
    "watch": ("We will watch", "He looked at his watch"),
    "bank": ("I paid it into the bank", "We sat on the river bank"),
}
_TITLES = ("First text", "Second text")
_MOST_IN_A_MATRIX = 12

First = Annotated[str, Text(label=_TITLES[0], lines=1, max_length=200)]
Second = Annotated[str, Text(label=_TITLES[1], lines=1, max_length=200)]


def _both(first: str, second: str) -> list[Ids]:
    if not (first and second):
        raise InputError("Type two texts that end in the same word.")
    return [encoded(first), encoded(second)]


@lru_cache(maxsize=8)
def looked_into(ids: Ids, cut: bool) -> tuple[Array, Array]:
    """Each layer's attention, as the mean of its heads, and the chances of the next token."""
    others = ~np.eye(len(ids) + 1, dtype=np.bool_)
    done = transformer.through_layers(rows("embed_in", [END, *ids]), hidden=others if cut else None)
    return done.attention.mean(1), chances_after(done)


def _comparison(texts: list[Ids], shares: list[Array]) -> str:
    one, other = (ids[-1] for ids in texts)
    entry = f"Both end in row {one}." if one == other else "They end in different tokens."
    apart = moved(*shares)
    if not apart:
        return f"{entry} The predictions are the same."
    return f"{entry} The predictions differ by {whole_percent(apart)}."


def _tokens(title: str, ids: Ids) -> Renderable:
    *before, last = vocabularies.id_chips(ids, tokenizer())
    chips = [*(one._replace(style="plain") for one in before), last._replace(style="marked")]
    return div[token_view(chips, ids=True, label=title)]


def _matrix(title: str, ids: Ids, attention: Array) -> Renderable:
    names = ["(start)", *(vocabularies.id_name(id, tokenizer()) for id in ids)]
    shares = [
        [round(share, 2) if place <= token else None for place, share in enumerate(row)]
        for token, row in enumerate(attention.tolist())
    ]
    matrix = marks.heatmap(
        shares, x=names, y=names, value_range=(0, 1), value_format=lambda share: f"{share:.0%}"
    )
    return div[titled(title, "", plot(matrix, x_label="Draws on", y_label="Token"))]


def _predictions(shares: list[Array], count: int) -> Renderable:
    return two_predictions(
        {
            f"After the {title.split()[0].lower()}": one
            for title, one in zip(_TITLES, shares, strict=True)
        },
        count,
    )


@figure(
    title="One id, two meanings",
    data=DATA,
    presets={word: {"first": first, "second": second} for word, (first, second) in PAIRS.items()},
)
def two_meanings(first: First = VERB, second: Second = NOUN) -> View:
    texts = _both(first, second)
    shares = [chances(ids) for ids in texts]
    said = _comparison(texts, shares)
    return View(
        [div(".panels")[map(_tokens, _TITLES, texts)], _predictions(shares, 4), p[said]],
        summary=said,
    )


@figure(title="Cut the attention", data=DATA)
def cut_attention(
    first: First = VERB,
    second: Second = NOUN,
    cut: Annotated[bool, Toggle(label="Cut attention to earlier tokens")] = False,
    layer: Annotated[int, Slider(1, transformer.LAYERS, label="Layer shown")] = 3,
) -> View:
    texts = _both(first, second)
    if max(map(len, texts)) > _MOST_IN_A_MATRIX:
        raise InputError(f"There is room for {_MOST_IN_A_MATRIX} tokens here. Shorten the texts.")
    looks = [looked_into(ids, cut) for ids in texts]
    attention, shares = [one[layer - 1] for one, _ in looks], [one for _, one in looks]
    said = _comparison(texts, shares)
    return View(
        [p[said], _predictions(shares, 3), div(".panels")[map(_matrix, _TITLES, texts, attention)]],
        summary=said,
    )
