"""Encoding one word, a rule at a time, with the tree that the merges grow."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from htpy import Node, Renderable, div, li, ol, p, span, strong

import bpe
from bpe.explain import Merge, MergeTree, Word
from bpe.training import plain
from figures.shared.surrogates import well_formed
from figures.shared.token_view import Chip, chip, gliding, keyed, token_view
from figures.shared.training_view import self_check, spoken
from figures.shared.word_list import SEVEN_WORDS, WordList, trained
from figures.shared.wording import counted
from site_builder.live import InputError, Stepper, Text, View, figure


def _rule_key(rank: int) -> str:
    return f"rule{rank}"


def _style(token: bytes, known: bool = True) -> str:
    return "plain" * (len(token.decode()) == 1) if known else "unknown"


def rule_parts(rank: int, left: bytes, right: bytes) -> Node:
    """`bpe` counts ranks from 0, and the lessons count rules from 1."""
    parts = chip(left, _style(left)), span(".visually-hidden")[" and "], chip(right, _style(right))
    return [span(".rank")[rank + 1], " ", span[parts], " "]


@lru_cache(maxsize=16)
def _explained(words: str, word: str) -> Word:
    return trained(words).explain(word).words[0]


@lru_cache(maxsize=16)
def _check(words: str, word: str) -> Renderable:
    shown = tuple(token.bytes.decode() for token in _explained(words, word).tokens)
    replayed = tuple(word)
    for left, right in trained(words).merges:
        replayed = plain.merge(replayed, (left.decode(), right.decode()))
    other = "A second encoder, which tries every rule once from first to last,"
    if replayed == shown:
        return self_check(True, f"{other} ends with the same cut.")
    return self_check(False, f"{other} ends with {' '.join(replayed)}, not {' '.join(shown)}.")


def _tree(node: MergeTree, made: Counter[int]) -> Renderable:
    """`made` counts each rule's merges so far. They run from the left, as this walk does."""
    if node.rank is None:
        return div(".tree")[chip(node.bytes, _style(node.bytes, node.id is not None))]
    children = [_tree(child, made) for child in node.children]
    made[node.rank] -= 1
    appears = gliding(f"made{node.rank}") if made[node.rank] >= 0 else ""
    return div(class_=["tree", {"to-come": made[node.rank] < 0}])[
        div(".parts")[children],
        span(".rank")[node.rank + 1],
        span(".made")[chip(node.bytes, "", keyed(_rule_key(node.rank)) + appears)],
    ]


def _rules(tokenizer: bpe.Tokenizer, coming: Merge | None, made: Counter[int]) -> Renderable:
    states = dict.fromkeys(made, "used")
    if coming:
        states |= {rival.rank: "fits" for rival in coming.rivals} | {coming.rank: "next"}
    rules = [
        li(class_=states.get(rank), data_key=_rule_key(rank))[
            rule_parts(rank, *pair), span(".state")[states.get(rank)]
        ]
        for rank, pair in enumerate(tokenizer.merges)
    ]
    return div[
        p(".panel-title")["The rules, by rank"],
        ol(".rule-grid")[rules] if rules else p(".aside")["These words teach no rule."],
    ]


def _chips(tokenizer: bpe.Tokenizer, tokens: Sequence[bytes], coming: Merge | None) -> list[Chip]:
    ids = {token: id for id, token in tokenizer.vocabulary.items()}
    row = [Chip(token, ids.get(token), _style(token, token in ids)) for token in tokens]
    if coming is None:
        return row
    fitting = {coming.at: coming.rank} | {rival.at: rival.rank for rival in coming.rivals}
    for index, one in enumerate(row):
        keys = [_rule_key(rank) for at, rank in fitting.items() if index in (at, at + 1)]
        if keys:
            style = one.style + " marked" * (index in (coming.at, coming.at + 1))
            row[index] = one._replace(style=style, attributes=keyed(*keys))
    return row


def _why_this_rule(coming: Merge) -> str:
    later = sorted({rival.rank + 1 for rival in coming.rivals if rival.rank != coming.rank})
    if len(later) > 1:
        return f"{len(later)} other rules fit too, but they were learned later."
    if later:
        return f"Rule {later[0]} fits too, but it was learned later."
    return (
        "Where it fits more than once, the leftmost goes first."
        if coming.rivals
        else "No other rule fits."
    )


def _ending(word: Word) -> tuple[str, str]:
    missing = list(dict.fromkeys(token.bytes for token in word.tokens if token.id is None))
    if missing:
        named = ", ".join(map(spoken, missing[:4])) + " and others" * (len(missing) > 4)
        return "It cannot be encoded.", f"The vocabulary has no id for {named}."
    return "Done: no rule fits.", f"The word is {counted(len(word.tokens), 'token')}."


@figure(
    title="Replay the rules",
    presets={word: {"word": word, "step": 0} for word in ("bearberry", "blueberry", "every")},
)
def replay(
    word: Annotated[str, Text(label="A word to encode", lines=1, max_length=200)] = "bearberry",
    words: WordList = SEVEN_WORDS,
    step: Annotated[int, Stepper(label="Merges made")] = 0,
) -> View:
    word = well_formed(word).strip()
    if not word:
        raise InputError("Type a word to encode.")
    tokenizer, explained = trained(words), _explained(words, word)
    merges = explained.merges
    coming = merges[step] if step < len(merges) else None
    made = Counter(merge.rank for merge in merges[:step])
    rule: Node = None
    if coming:
        tokens, joined = coming.before, coming.left + coming.right
        headline, reason = f"Next, rule {coming.rank + 1}:", _why_this_rule(coming)
        left, right = chip(coming.left, "marked"), chip(coming.right, "marked")
        rule = [" ", left, " + ", right, " → ", chip(joined)]
        summary = f"{headline} {spoken(coming.left)} and {spoken(coming.right)}. {reason}"
    else:
        tokens = [token.bytes for token in explained.tokens]
        headline, reason = _ending(explained)
        summary = f"{headline} {reason}"
    to_draw = made.copy()
    return View(
        div(".replay")[
            token_view(_chips(tokenizer, tokens, coming), ids=True, label="The word", moving="t"),
            p(".next-step")[span[strong[headline], rule], span[reason]],
            div(".panels")[
                div[
                    p(".panel-title")["The merge tree"],
                    div(".forest.scrolls", role="img", aria_label="The merge tree", tabindex="0")[
                        [_tree(tree, to_draw) for tree in explained.trees]
                    ],
                ],
                _rules(tokenizer, coming, made),
            ],
            _check(words, word),
        ],
        summary=summary,
        ranges={"step": (0, len(merges))},
    )
