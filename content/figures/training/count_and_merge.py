"""Training on a few words with counts, at a size that a pencil can follow."""

from functools import lru_cache
from itertools import zip_longest
from typing import Annotated

from htpy import Node, Renderable, div, p, span, strong

from bpe.training import plain
from figures.shared.token_view import Chip, keyed, token_view
from figures.shared.training_view import (
    Step,
    pair_bars,
    rule_list,
    self_check,
    spoken_step,
    token_key,
    trained_chip,
    word_rows,
)
from figures.shared.word_list import MERGES, SEVEN_WORDS, WordList, read_words, training_steps
from figures.shared.wording import counted
from figures.training.tie_rules import TIE_RULES
from site_builder.live import Choice, Number, Stepper, View, figure

_MOST_IDS = 200
_STOPS = {
    "merges": "It has made all the merges that you asked for.",
    "min_count": "Every pair that is left occurs only once.",
    "no_pairs": "Every word is a single token.",
}


@lru_cache(maxsize=16)
def _check(words: str, merges: int, ties: str, min_count: int) -> Renderable:
    last = training_steps(words, merges, ties, min_count)[-1]
    shown = [(left.decode(), right.decode()) for left, right in last.merges]
    recounted = plain.train(read_words(words), merges, ties=ties, min_count=min_count)
    other = "A second trainer, which recounts every pair from scratch,"
    for rank, rules in enumerate(zip_longest(shown, recounted), 1):
        if rules[0] != rules[1]:
            here, there = (" + ".join(rule) if rule else "nothing" for rule in rules)
            return self_check(False, f"Rule {rank} is {here} here. {other} finds {there}.")
    return self_check(True, f"{other} ends with the same {counted(len(shown), 'rule')}.")


def _what_is_next(now: Step, ties: str) -> Node:
    if now.winner is None or now.token is None:
        return [span[strong["Training stops."]], span[_STOPS[str(now.stopped)]]]
    left, right = (trained_chip(token, now, "marked") for token in now.winner)
    occurs = f"It occurs {counted(now.pairs[now.winner], 'time')}"
    reason: Node = f"{occurs}, more than any other pair."
    if now.tied:
        tie = f"A tie between {len(now.tied) + 1:,} pairs."
        reason = [strong[tie], f" {occurs}, and {TIE_RULES[ties].reason}."]
    rule = [left, " + ", right, " → ", trained_chip(now.token, now)]
    return [span[strong[f"Merge {now.number + 1}: "], rule], span[reason]]


def _vocabulary(now: Step) -> Renderable:
    letters, size = len(now.alphabet), len(now.vocabulary)
    start = max(0, size - _MOST_IDS)
    chips = [
        Chip(token, id, "plain" * (id < letters), keyed(token_key(id)))
        for id, token in enumerate(now.vocabulary[start:], start)
    ]
    title = f"Vocabulary: {counted(letters, 'character')} + {counted(now.number, 'merge')}"
    return div(".vocabulary")[
        p(".panel-title")[title], token_view(chips, ids=True, start=start, label="Vocabulary")
    ]


@figure(title="Count and merge", record=60)
def count_and_merge(
    words: WordList = SEVEN_WORDS,
    ties: Annotated[
        str, Choice({name: rule.label for name, rule in TIE_RULES.items()}, label="A tie goes to")
    ] = "first",
    merges: Annotated[int, Number(0, 100, label="Merges wanted")] = MERGES,
    min_count: Annotated[int, Choice({2: "Stop", 1: "Merge"}, label="At pairs seen once")] = 2,
    step: Annotated[int, Stepper(label="Merges made")] = 0,
) -> View:
    steps = training_steps(words, merges, ties, min_count)
    now = steps[min(step, len(steps) - 1)]
    notes = [
        f"{'tie, ' * bool(earlier.tied)}{count:,} ×"
        for earlier, count in zip(steps, now.merge_counts, strict=False)
    ]
    return View(
        div(".count-and-merge")[
            p(".next-step")[_what_is_next(now, ties)],
            div(".panels")[
                word_rows(now),
                pair_bars(now),
                div(".learned")[rule_list(now, most=merges, notes=notes)],
                _vocabulary(now),
            ],
            _check(words, merges, ties, min_count),
        ],
        summary=spoken_step(now, _STOPS.get(str(now.stopped), "")),
        ranges={"step": (0, len(steps) - 1)},
    )


@figure(title="The seven words, merge by merge")
def training_story(step: Annotated[int, Stepper(0, MERGES, label="Merges made")] = 0) -> View:
    now = training_steps(SEVEN_WORDS)[step]
    return View(
        div(".training-story")[
            p(".next-step")[_what_is_next(now, "first")],
            div(".panels")[word_rows(now, pairs=4), pair_bars(now, most=4)],
        ],
        summary=spoken_step(now, _STOPS.get(str(now.stopped), "")),
    )
