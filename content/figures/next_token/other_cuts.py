"""The model's surprise at one text, cut in the usual way and in others."""

from itertools import pairwise
from typing import Annotated
from zlib import crc32

from htpy import Renderable, button, div, span

import bpe
from figures.model.prediction import DATA
from figures.model.tokens import Ids, encoded, tokenizer, within_limit
from figures.model.views import cost, surprise_view
from figures.shared import vocabularies
from figures.shared.layers import layer
from figures.shared.token_view import visible
from site_builder.live import Choice, Hidden, Text, View, figure, sets

SENTENCE = "Thank you very much for your help."
CUTS = {"letters": "Letter by letter", "gpt2": "With GPT-2’s ids"}

Sentence = Annotated[str, Text(label="Text", lines=1, max_length=80)]


def cut_at(text: str, places: list[int]) -> Ids:
    """A part that is no token is cut further, in the usual way."""
    parts = [text[start:end] for start, end in pairwise([0, *places, len(text)])]
    return within_limit([id for part in parts for id in tokenizer().encode(part)], "That cut")


def recut(text: str, cut: str) -> Ids:
    if cut == "letters":
        return cut_at(text, list(range(1, len(text))))
    return within_limit(bpe.load(cut).encode(text), "That cut")


def _cut_view(title: str, ids: Ids) -> Renderable:
    return layer(title, cost(ids), surprise_view(ids, title))


@figure(title="Surprise, token by token", data=DATA)
def surprise(text: Sentence = SENTENCE) -> View:
    ids = encoded(text)
    return View(_cut_view("Surprise", ids), summary=cost(ids))


@figure(title="The same text, cut another way", data=[*DATA, *vocabularies.files("gpt2")])
def other_cuts(
    text: Sentence = SENTENCE,
    cut: Annotated[str, Choice(CUTS, buttons=True, label="The other cut")] = "letters",
) -> View:
    usual, other = encoded(text), recut(text, cut)
    return View(
        [_cut_view("The usual cut", usual), _cut_view(CUTS[cut], other)],
        summary=f"The usual cut costs {cost(usual)}, and the other {cost(other)}.",
    )


def _stamp(text: str) -> str:
    """Cuts that were made in another text are forgotten."""
    return f"{crc32(text.encode(errors='replace')):x}"


def _places(text: str, cuts: str) -> set[int]:
    stamp, *chosen = cuts.split(" ")
    if stamp != _stamp(text):
        # A cut inside a character has no place between two letters, and is made again anyway.
        tokens = tokenizer().tokens(text)
        return {token.start for token in tokens if token.bytes[0] & 0xC0 != 0x80} - {0}
    return {place for place in range(1, len(text)) if str(place) in chosen}


def _letter(text: str, at: int, places: set[int]) -> Renderable:
    shown = visible(text[at].encode(errors="replace"))
    if at == 0:
        return span(".chip.plain")[shown]
    return button(
        ".chip.plain",
        sets(cuts=" ".join([_stamp(text), *map(str, sorted(places ^ {at}))])),
        id=f"cut-{at}",
        type="button",
        tabindex="-1",
        aria_pressed=str(at in places).lower(),
    )[span(".visually-hidden")["Cut before "], shown]


@figure(title="Move the cuts", data=DATA, record=len(SENTENCE))
def move_the_cuts(text: Sentence = SENTENCE, cuts: Annotated[str, Hidden()] = "") -> View:
    places = _places(text, cuts)
    usual, mine = encoded(text), cut_at(text, sorted(places))
    letters = div(".cut-letters", role="group", aria_label="Cuts", tabindex="0", data_parts=True)
    return View(
        [
            layer(
                "Your cuts",
                "press a letter to cut before it, or to join it again",
                letters[[_letter(text, at, places) for at in range(len(text))]],
            ),
            layer(
                "Surprise",
                f"{cost(mine)}, against {cost(usual)} for the usual cut",
                surprise_view(mine, "Your cut"),
            ),
        ],
        summary=f"Your cut costs {cost(mine)}, and the usual one {cost(usual)}.",
    )
