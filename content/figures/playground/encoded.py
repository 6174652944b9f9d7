"""A text of any length as ids, worked out once, with a report of progress."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import bpe
from figures.shared.losses import lost
from figures.shared.vocabularies import LABELS
from site_builder.live import InputError, progress

LONGEST_RUN = 100_000
"""A run of letters, of spaces or of symbols is one word to merge, and long words are slow."""

_LONG_RUN = re.compile(
    "|".join(f"(?<!{kind}){kind}{{{LONGEST_RUN + 1}}}" for kind in (r"\w", r"\s", r"[^\w\s]"))
)
_QUICK = 20_000


class Encoded(NamedTuple):
    tokenizer: bpe.Tokenizer
    ids: Sequence[int | None]
    missing: dict[int, bytes]
    """By position, the characters that the vocabulary has no id for."""

    def window(self, start: int, end: int) -> list[bpe.Token]:
        bytes_of = self.tokenizer.token_bytes
        return [
            bpe.Token(id, self.missing[index] if id is None else bytes_of(id), 0, 0)
            for index, id in enumerate(self.ids[start:end], start)
        ]


def encode(
    tokenizer: bpe.Tokenizer, text: str, special: bool, template: bool, done: int = 0, of: int = 1
) -> Encoded:
    """For the progress bar, this is one `of` several encodings, and some are `done`."""
    kept = _kept(tokenizer, text, special, template)
    if kept:
        return kept[0]
    _check_runs(text)

    def report(characters: int, total: int) -> None:
        progress(done + characters / max(total, 1), of)

    report(0, 1)
    try:
        # Many times quicker than `tokens`, which also works out each token's place.
        listener = report if len(text) > _QUICK else None
        ids = tokenizer.encode(text, special=special, template=template, progress=listener)
        kept.append(Encoded(tokenizer, ids, {}))
    except bpe.BpeError:
        kept.append(_with_gaps(tokenizer, text, special, template))
    return kept[0]


@lru_cache(maxsize=len(LABELS) + 1)
def loss(tokenizer: bpe.Tokenizer, text: str, special: bool) -> str:
    return lost(tokenizer, text, encode(tokenizer, text, special, False).ids)


@lru_cache(maxsize=2 * len(LABELS) + 2)
def _kept(*_: object) -> list[Encoded]:
    """A place for a result, so that the progress bar's arguments are no part of its key."""
    return []


@lru_cache(maxsize=1)
def _check_runs(text: str) -> None:
    if len(text) > LONGEST_RUN and _LONG_RUN.search(text):
        raise InputError(
            f"The text has an unbroken run of over {LONGEST_RUN:,} letters, spaces or symbols, "
            "which would take too long here. Break it up."
        )


def _with_gaps(tokenizer: bpe.Tokenizer, text: str, special: bool, template: bool) -> Encoded:
    try:
        tokens = tokenizer.tokens(text, special=special, template=template)
    except bpe.BpeError as error:
        raise InputError(str(error)) from None
    missing = {index: token.bytes for index, token in enumerate(tokens) if token.id is None}
    return Encoded(tokenizer, [token.id for token in tokens], missing)
