"""The cuts that BPE-dropout gives one word, and how often it gives each."""

from collections import Counter
from typing import Annotated

from htpy import div, li, ol, p, span, strong

import bpe
from figures.shared.bars import bar
from figures.shared.token_view import token_view
from figures.shared.vocabularies import files, id_chips
from figures.shared.wording import counted
from site_builder.live import InputError, Number, Slider, Text, View, figure

DRAWS = 200
_SHOWN = 6


def drawn_cuts(text: str, percent: int, seed: int = 0) -> Counter[tuple[int, ...]]:
    gpt2 = bpe.load("gpt2")
    seeds = range(seed * DRAWS, (seed + 1) * DRAWS)
    return Counter(tuple(gpt2.encode(text, dropout=percent / 100, seed=one)) for one in seeds)


@figure(title="One word, many cuts", data=files("gpt2"), record=30)
def dropout_cuts(
    text: Annotated[str, Text(lines=1, max_length=40, label="A word or two")] = "unbelievable",
    percent: Annotated[int, Slider(0, 100, step=5, label="Chance of a skip, in %")] = 10,
    seed: Annotated[int, Number(0, 999)] = 0,
) -> View:
    if not text:
        raise InputError("Type a word to cut.")
    gpt2, cuts = bpe.load("gpt2"), drawn_cuts(text, percent, seed)
    usual = tuple(gpt2.encode(text))
    finding = (
        f"{DRAWS} draws gave {counted(len(cuts), 'different cut')}. "
        f"The usual cut came up {counted(cuts[usual], 'time')}."
    )
    rows = [
        li[
            token_view(id_chips(ids, gpt2)),
            div[span[counted(count, "time"), ids == usual and ", usual"], bar(count, DRAWS)],
        ]
        for ids, count in cuts.most_common(_SHOWN)
    ]
    rest = len(cuts) > _SHOWN and p(".aside")[f"These are the {_SHOWN} most common."]
    return View(div(".dropout-cuts")[p[strong[finding]], ol[rows], rest], summary=finding)
