"""The front door: byte pair encoding trains on the reader's text, one merge at a time."""

from functools import cache, lru_cache
from itertools import islice, pairwise
from typing import Annotated

from htpy import Node, div, p, span, strong

import bpe
from figures.shared.bars import bar
from figures.shared.token_view import Chip, keyed, token_view
from figures.shared.training_view import (
    Step,
    pair_bars,
    pair_key,
    rule_list,
    spoken_step,
    token_key,
    trained_chip,
)
from figures.shared.wording import counted
from site_builder.live import Stepper, Text, View, figure, moves, progress

_BARS = 7
_WINDOW = 600  # A few screenfuls. More would slow each key press.


@lru_cache(maxsize=8)
def _merge_count(text: str) -> int:
    return len(bpe.train(text, base="chars", split="none", ties="first", progress=progress).merges)


def _chips(now: Step) -> list[Chip]:
    ids = now.words[0].ids[: _WINDOW + 1] if now.words else ()
    id_of = {token: id for id, token in enumerate(now.vocabulary)}
    barred = [(id_of[left], id_of[right]) for left, right in islice(now.pairs, _BARS)]
    ranks = {pair: rank for rank, pair in enumerate(barred)}
    # The rank of the pair on each side of each token, where that pair has a bar.
    gaps = [None, *map(ranks.get, pairwise(ids)), None]
    for index in range(1, len(gaps)):
        if gaps[index] == 0 == gaps[index - 1]:
            gaps[index] = None  # In "aaa" the first two merge, and the third is left over.

    @cache
    def chip(id: int, before: int | None, after: int | None) -> Chip:
        style = "plain" * (id < len(now.alphabet)) + " marked" * bool(
            now.winner and 0 in (before, after)
        )
        pairs = [pair_key(rank) for rank in (before, after) if rank is not None]
        return Chip(now.vocabulary[id], id, style, keyed(token_key(id), *pairs))

    return list(map(chip, ids, gaps, gaps[1:]))


def _what_is_next(now: Step) -> Node:
    if now.winner is None or now.token is None:
        if now.number:
            return [strong["Training stops."], " No pair repeats any more."]
        reason = "No pair of neighbours repeats." if now.pairs else "It takes two to make a pair."
        return [strong["Nothing to merge."], f" {reason}"]
    left, right = (trained_chip(token, now, "marked") for token in now.winner)
    others = len(now.tied)
    return [
        strong["Next: "],
        span(".sum")[left, " + ", right, " → ", trained_chip(now.token, now)],
        f" It occurs {now.pairs[now.winner]:,} times",
        f", tied with {counted(others, 'other pair')}; the first in the text wins."
        if others
        else ", more than any other pair.",
    ]


def _meter(name: str, value: int, most: int, note: str) -> Node:
    return div(".meter")[
        p(".panel-title")[name],
        p[strong[f"{value:,}"], span[note]],
        bar(value, most),
    ]


@figure(
    title="Byte pair encoding, step by step",
    presets={
        "woodchuck": {
            "text": "how much wood would a woodchuck chuck if a woodchuck could chuck wood"
        },
        "code": {"text": "for row in rows:\n    for cell in row:\n        print(row, cell)"},
        "すもも": {"text": "すもももももももものうち"},
        "xyz": {"text": "xyz"},
    },
)
def merges(
    text: Annotated[str, Text(label="Type anything")] = (
        "how much wood would a woodchuck chuck if a woodchuck could chuck wood"
    ),
    step: Annotated[int, Stepper(label="Merges made")] = 3,
) -> View:
    last = _merge_count(text)
    now = next(bpe.steps(text, base="chars", split="none", ties="first", start=min(step, last)))
    characters, size = len(now.alphabet), len(now.vocabulary)
    return View(
        div(".merges")[
            token_view(_chips(now), total=now.length, window=_WINDOW, label="The text", moving="t"),
            p(".next", moves(f"next{now.number}"))[_what_is_next(now)],
            div(".panels", moves("panels"))[
                pair_bars(now, _BARS),
                rule_list(now),
                div(".meters", moves("meters"))[
                    _meter("Tokens in the text", now.length, len(text), f"from {len(text):,}"),
                    _meter("Vocabulary", size, characters + last, f"from {characters:,}"),
                    div(
                        ".vocabulary.scrolls", role="img", aria_label=f"{size} tokens", tabindex="0"
                    )[div[[trained_chip(token, now) for token in now.vocabulary[-80:]]]],
                ],
            ],
        ],
        summary=spoken_step(now, "No pair repeats, so training stops."),
        ranges={"step": (0, last)},
    )
