"""Press any boundary between two real tokens, and learn why it is there."""

from functools import lru_cache
from typing import Annotated

from htpy import Node, div, p, span, strong
from markupsafe import Markup

import bpe
from bpe.explain import Explanation, Rule, Word
from figures.shared.chosen_tokenizer import Model
from figures.shared.token_view import Chip, chip, token_view
from figures.shared.vocabularies import LABELS, chips, files
from site_builder.live import Hidden, Text, View, figure

_SHOWN = 200
_QUOTED_CHARACTERS = 30
_HEADLINES = {
    "special": "A special token stands alone.",
    "split": "The text was split here first.",
    "unknown": "The vocabulary has a gap.",
    "no-merge": "No merge reaches across.",
    "lower-rank": "Another merge got there first.",
    "longest-match": "Nothing longer matched.",
    "best-path": "The likeliest path cuts here.",
}
_BEFORE_THE_MODEL = ("special", "split")
_HANDLE = Markup(
    """ role="button" aria-pressed="{pressed}" data-set='{{"boundary": "{number}"}}'"""
    ' title="The boundary before this token"'
)


@lru_cache(maxsize=4)
def _explain(model: str, text: str) -> Explanation:
    return bpe.load(model).explain(text, special=True)


def _chips(explanation: Explanation, model: str, chosen: int) -> list[Chip]:
    """Every chip but the first is the button for the boundary at its front."""
    row = chips(explanation.tokens[:_SHOWN], bpe.load(model))
    for number, (one, boundary) in enumerate(zip(row[1:], explanation.boundaries, strict=False), 1):
        line = "cut-early" if boundary.cause in _BEFORE_THE_MODEL else "cut-late"
        handle = _HANDLE.format(pressed=str(number == chosen).lower(), number=number)
        row[number] = one._replace(style=f"{one.style} {line}", attributes=handle)
    return row


def _quoted(word: Word) -> Node:
    return [
        chip(word.text[:_QUOTED_CHARACTERS], "plain"),
        "…" * (len(word.text) > _QUOTED_CHARACTERS),
    ]


def _rule(rule: Rule, style: str) -> Node:
    return span(".rule")[
        chip(rule.left, style), " + ", chip(rule.right, style), f" (rank {rule.rank:,})"
    ]


def _reason(explanation: Explanation, number: int) -> Node:
    cause, blocked, winner = explanation.boundaries[number - 1]
    words = [word for word in explanation.words for _ in word.tokens]
    left, right = (chip(token.bytes) for token in explanation.tokens[number - 1 : number + 1])
    before, word = words[number - 1 : number + 1]
    if blocked and winner:
        lead = "has a lower rank" if winner.rank < blocked.rank else "is further left"
        return [
            ["The merge ", _rule(blocked, "plain"), " would have joined across here. But "],
            [_rule(winner, "marked"), f" {lead}, and took one of its parts. "],
            ["No merge joins what was left, ", left, " and ", right, "."],
        ]
    if cause == "split":
        return [
            ["Before any token was looked up, the text was cut into words. ", _quoted(before)],
            [" and ", _quoted(word), " are different words, and no token spans two."],
        ]
    if cause == "no-merge":
        return [
            [left, " and ", right, " are in one word, but no merge joins them, "],
            "or any of the smaller pieces that met here on the way.",
        ]
    if cause == "longest-match":
        return [
            ["WordPiece tries all that is left of ", _quoted(word), ", then drops a character "],
            ["at a time from its end. The first that it found in the vocabulary was ", left, "."],
        ]
    if cause == "best-path":
        return [
            ["Unigram gives every token a probability. Of all the ways to cut ", _quoted(word)],
            [", the one with the highest product has ", left, " and then ", right, "."],
        ]
    if cause == "unknown":
        return "One side stands in for text that has no token, and nothing can join it."
    return "Special tokens are picked out before anything else, and never join their neighbours."


@figure(
    title="Why is the cut here?",
    data=files(*LABELS),
    presets={
        "unhappiness": {"text": "Such unhappiness, said the runner.", "boundary": 2},
        "el mago": {"text": "El mago dividió la oración", "boundary": 2},
        "Berners-Lee": {"text": "Tim Berners-Lee", "boundary": 3},
        "1234567": {"text": "1234567", "boundary": 1},
    },
)
def boundaries(
    text: Annotated[str, Text(lines=1, max_length=10_000)] = "Such unhappiness, said the runner.",
    model: Model = "gpt-oss",
    boundary: Annotated[int, Hidden()] = 2,
) -> View:
    explanation = _explain(model, text)
    last = min(len(explanation.tokens), _SHOWN) - 1
    number = max(1, min(boundary, last))
    if last < 1:
        headline = "There is no boundary."
        reason: Node = "It takes two tokens to make one. Type some more."
    else:
        headline = _HEADLINES[explanation.boundaries[number - 1].cause]
        reason = _reason(explanation, number)
    row = _chips(explanation, model, number)
    return View(
        div(".boundaries")[
            token_view(row, ids=True, total=len(explanation.tokens), interactive=True),
            p(".aside.key")[
                span["Press a line."],
                span(".cut-early")["between words"],
                span(".cut-late")["inside a word"],
            ],
            p(".cause")[strong[headline], " ", reason],
        ],
        summary=headline,
    )
