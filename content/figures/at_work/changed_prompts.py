"""Pythia's prediction, before and after its prompt is padded, cut short or given a new token."""

from functools import cache, lru_cache
from random import Random
from typing import Annotated

import numpy as np
from htpy import Renderable, p

import bpe
from figures.model import transformer
from figures.model.prediction import DATA, END, chances, chances_after, moved
from figures.model.tokens import MOST_TOKENS, Ids, encoded, tokenizer, within_limit
from figures.model.views import two_predictions, whole_percent
from figures.model.weights import Array, rows, weights
from figures.shared import vocabularies
from figures.shared.layers import finding
from figures.shared.surrogates import well_formed
from figures.shared.token_view import Chip, token_view
from site_builder.live import Choice, InputError, Slider, Text, Toggle, View, figure

COUNTRY = "The United States of"
FLIGHT = "We had a long flight, and at last we landed in the United States of"
BOWL, WORD = "She ate a bowl of blueberries and", "blueberries"
SIDES = {"right": "Right", "left": "Left"}
ROWS = {
    "random": "Random",
    "table": "The table’s mean",
    "pieces": "The mean of its pieces",
    "last": "Its last piece",
}

Prompt = Annotated[str, Text(label="Prompt", lines=1, max_length=300)]


def _prompt(text: str) -> Ids:
    if not text:
        raise InputError("Type a prompt.")
    return encoded(text)


def _shift(chips: list[Chip], before: Array, after: Array, title: str) -> View:
    apart = moved(before, after)
    amount = whole_percent(apart)
    said = f"The prediction has moved by {amount}." if apart else "The prediction is unchanged."
    shown: list[Renderable] = [
        token_view(chips, label="What the model reads"),
        p(".at-work-finding")[finding(not apart, said)],
        two_predictions({"As it was": before, title: after}),
    ]
    return View(shown, summary=said)


def padded(ids: Ids, count: int, side: str, masked: bool) -> Array:
    """The chances at the last place, which is where a batch is continued from."""
    pads = [-1] * count
    places = np.array([*pads, END, *ids] if side == "left" else [END, *ids, *pads])
    x = rows("embed_in", [END if id < 0 else id for id in places.tolist()])
    hidden = np.tile(places < 0, (len(places), 1)) if masked else None
    return chances_after(transformer.through_layers(x, hidden=hidden))


@figure(
    title="Pad a prompt",
    data=DATA,
    presets={
        side + ", masked" * masked: {"count": 4, "side": side, "masked": masked}
        for side in SIDES
        for masked in (False, True)
    },
)
def padded_prompt(
    text: Prompt = COUNTRY,
    count: Annotated[int, Slider(0, 8, label="Padding tokens")] = 0,
    side: Annotated[str, Choice(SIDES, buttons=True, label="Pad on the")] = "right",
    masked: Annotated[bool, Toggle(label="Attention mask")] = False,
) -> View:
    ids = _prompt(text)
    own = vocabularies.id_chips(ids, tokenizer())
    pads = [Chip(b"pad", END, "plain" if masked else "special")] * count
    chips = pads + own if side == "left" else own + pads
    return _shift(chips, chances(ids), padded(ids, count, side, masked), "Padded")


@figure(
    title="Cut a prompt short",
    data=DATA,
    presets={
        "lose the end": {"limit": 12, "side": "right"},
        "lose the start": {"limit": 12, "side": "left"},
    },
)
def truncated_prompt(
    text: Annotated[str, Text(label="Prompt", max_length=300)] = FLIGHT,
    limit: Annotated[int, Slider(1, MOST_TOKENS, label="Most tokens")] = MOST_TOKENS,
    side: Annotated[str, Choice(SIDES, buttons=True, label="Drop from the")] = "right",
) -> View:
    ids = _prompt(text)
    places = range(len(ids))[:limit] if side == "right" else range(len(ids))[-limit:]
    chips = [
        one if at in places else one._replace(style="plain dropped")
        for at, one in enumerate(vocabularies.id_chips(ids, tokenizer()))
    ]
    shift = _shift(chips, chances(ids), chances(tuple(ids[at] for at in places)), "Cut short")
    return View(shift.html, summary=shift.summary, ranges={"limit": (1, len(ids))})


@cache
def _random_row() -> Array:
    """With the spread of the table's own columns."""
    random = Random(1)
    return np.array([random.gauss(0, spread) for spread in weights()["embed_in.by_column"]])


def new_row(pieces: Ids, row: str) -> Array:
    if row == "random":
        return _random_row()
    if row == "table":
        return weights()["embed_in.centre"]
    mean: Array = rows("embed_in", list(pieces if row == "pieces" else pieces[-1:])).mean(0)
    return mean


def with_new_row(ids: Ids, row: Array) -> Array:
    """The chances after `ids`, of which any that the table lacks has this row."""
    size = tokenizer().vocab_size
    x = np.array([rows("embed_in", [id])[0] if id < size else row for id in (END, *ids)])
    return chances_after(transformer.through_layers(x))


@lru_cache(maxsize=2)
def _extended(token: str) -> bpe.Tokenizer:
    return tokenizer().with_tokens(added=[token])


@figure(title="Add a token", data=DATA)
def new_token(
    text: Prompt = BOWL,
    word: Annotated[str, Text(label="The word to add", lines=1, max_length=30)] = WORD,
    row: Annotated[str, Choice(ROWS, label="Its row")] = "random",
) -> View:
    token, new = " " + well_formed(word).strip(), tokenizer().vocab_size
    ids = within_limit(_extended(token).encode(text)) if token.strip() else ()
    if new not in ids:
        raise InputError("Choose a word that stands in the prompt, after a space.")
    chips = [
        one._replace(style="marked" if one.id == new else "plain")
        for one in vocabularies.id_chips(ids, _extended(token))
    ]
    after = with_new_row(ids, new_row(encoded(token), row))
    return _shift(chips, chances(encoded(text)), after, "With the new token")
