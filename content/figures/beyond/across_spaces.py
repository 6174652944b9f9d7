"""Two tokenizers of one size, of which one may merge across words late in its training."""

from functools import lru_cache
from typing import Annotated

from htpy import div, p, strong

import bpe
from figures.shared import corpora
from figures.shared.side_by_side import Column, side_by_side, spoken_counts
from figures.shared.token_view import Chip, token_view
from figures.shared.vocabularies import id_chips
from site_builder.live import Slider, Text, View, figure, progress

MERGES = 1500
SWITCH = 1000
SENTENCE = "It was one of the men in the boat, and he had been at sea."
_SHOWN = 12


@lru_cache(maxsize=16)
def trained(switch: int) -> bpe.Tokenizer:
    """Each paragraph is a text of its own, so no token runs from one into the next."""
    paragraphs = corpora.opening().splitlines()
    return bpe.train(paragraphs, merges=MERGES, across_words_after=switch, progress=progress)


@lru_cache(maxsize=16)
def unseen_length(switch: int) -> int:
    return len(trained(switch).encode(corpora.unseen(), progress=progress))


def spans_a_space(token: bytes) -> bool:
    return b" " in token.strip()


def _cut(label: str, text: str, tokenizer: bpe.Tokenizer) -> Column:
    chips = [
        one._replace(style="marked" if spans_a_space(one.data) else "plain")
        for one in id_chips(tokenizer.encode(text), tokenizer)
    ]
    return Column(label, len(chips), token_view(chips, label=label))


def _finding(switch: int) -> str:
    ordinary, crossing = unseen_length(MERGES), unseen_length(switch)
    change = f"{abs(crossing / ordinary - 1):.1%} {'fewer' if crossing < ordinary else 'more'}"
    return (
        f"Four unseen chapters take {ordinary:,} tokens inside words, and {crossing:,} across "
        f"words. That is {'the same' if crossing == ordinary else change}."
    )


@figure(title="Merges across spaces", data=[*corpora.OPENING, *corpora.UNSEEN], record=6)
def across_spaces(
    text: Annotated[str, Text(max_length=400)] = SENTENCE,
    switch: Annotated[int, Slider(0, MERGES, step=100, label="Merges before the switch")] = SWITCH,
) -> View:
    columns = [
        _cut("Inside words", text, trained(MERGES)),
        _cut("Across words", text, trained(switch)),
    ]
    late = [Chip(left + right) for left, right in trained(switch).merges[switch:][:_SHOWN]]
    title, finding = "The first tokens learned after the switch", _finding(switch)
    return View(
        div[
            side_by_side(columns),
            p[strong[finding]],
            [p(".panel-title")[title], token_view(late, label=title)] if late else None,
        ],
        summary=f"{spoken_counts(columns)} {finding}",
    )
