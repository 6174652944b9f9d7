"""Characters, words or subwords: four vocabularies from one book, and what each does to a text."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Annotated, NamedTuple

from htpy import Node, div, span, strong

import bpe
from figures.shared import corpora
from figures.shared.bars import bar
from figures.shared.layers import layer
from figures.shared.token_view import Chip, keyed, token_view
from figures.shared.vocabularies import id_chips
from figures.shared.wording import counted
from site_builder.live import Slider, Text, View, figure, progress

SENTENCE = "The sailors were harpooning tirelessly, Ishmael!"
SUBWORDS = 2000
_WINDOW = 400
_UNKNOWN = Chip(b"[UNK]", None, "unknown")
_CUTTERS: dict[str, Callable[[str], list[str]]] = {
    "Characters": list,
    "Words": str.split,
    "Words and punctuation": re.compile(r"\w+|[^\w\s]").findall,
}


class Cut(NamedTuple):
    chips: list[Chip]
    """The first few hundred."""
    length: int
    unknown: int
    vocabulary_size: int


@cache
def listed(cutter: str) -> dict[str, int]:
    """Every different piece of the book, with its id. The commonest come first."""
    counts = Counter(_CUTTERS[cutter](corpora.novel()))
    return {piece: id for id, (piece, _) in enumerate(counts.most_common())}


@cache
def subwords() -> bpe.Tokenizer:
    return bpe.train(corpora.novel(), vocab_size=SUBWORDS, progress=progress)


def _look_up(text: str, cutter: str) -> Cut:
    ids, pieces = listed(cutter), _CUTTERS[cutter](text)
    chips = [Chip(one.encode(), ids[one]) if one in ids else _UNKNOWN for one in pieces[:_WINDOW]]
    # [UNK] takes an id too.
    return Cut(chips, len(pieces), sum(one not in ids for one in pieces), len(ids) + 1)


def cuts(text: str) -> dict[str, Cut]:
    tokenizer = subwords()
    ids = tokenizer.encode(text)
    chips = id_chips(ids[:_WINDOW], tokenizer)
    return {
        **{cutter: _look_up(text, cutter) for cutter in _CUTTERS},
        "Subwords": Cut(chips, len(ids), 0, tokenizer.vocab_size),
    }


def _measure(value: int, most: int, unit: str, kind: str) -> Node:
    return div(class_=kind)[
        strong[f"{value:,}"],
        span[f" {unit}"],
        bar(value, most),
    ]


@figure(
    title="Four ways to cut a sentence",
    data=corpora.NOVEL,
    presets={
        "common words": {"text": "The old man went down to the sea."},
        "a typo": {"text": "The captain saw the white whael."},
        "new words": {"text": "She unfollowed the podcast."},
    },
)
def four_cuts(text: Annotated[str, Text(label="Text")] = SENTENCE) -> View:
    results = cuts(text)
    longest = max(cut.length for cut in results.values())
    largest = max(cut.vocabulary_size for cut in results.values())
    rows = [
        div(".cut")[
            layer(
                name,
                cut.unknown > 0 and f"{cut.unknown:,} unknown",
                token_view(cut.chips, total=cut.length, label=name),
            ),
            _measure(cut.length, longest, "token" + "s" * (cut.length != 1), "length"),
            _measure(cut.vocabulary_size, largest, "in vocabulary", "size"),
        ]
        for name, cut in results.items()
    ]
    return View(
        div(".four-cuts")[rows],
        summary=" ".join(
            f"{name}: {counted(cut.length, 'token')}, {cut.unknown:,} unknown."
            for name, cut in results.items()
        ),
    )


@cache
def _unseen_ids() -> list[int | None]:
    ids = listed("Words and punctuation")
    return [ids.get(piece) for piece in _CUTTERS["Words and punctuation"](corpora.unseen())]


def unseen_loss(size: int) -> float:
    """The share of later chapters that a list of the `size` commonest entries has no id for."""
    ids = _unseen_ids()
    return sum(id is None or id >= size for id in ids) / len(ids)


@figure(
    title="What a word list loses",
    data=[*corpora.NOVEL, *corpora.UNSEEN],
    presets={
        "opposites": {"text": "The dinner was yummy. The dinner was inedible."},
        "Melville": {
            "text": "Some years ago, having little or no money in my purse, I went to sea."
        },
    },
    record=30,
)
def unknown_words(
    text: Annotated[str, Text(label="Text")] = "Priya saw the white whael from the deck.",
    size: Annotated[int, Slider(100, 11_200, step=100, label="Room in the list")] = 11_200,
) -> View:
    ids, pieces = listed("Words and punctuation"), _CUTTERS["Words and punctuation"](text)
    kept = {piece for piece in set(pieces) if ids.get(piece, size) < size}
    lost = sum(piece not in kept for piece in pieces)
    unknown_id = min(size, len(ids))
    written, received = [], []
    for index, piece in enumerate(pieces[:_WINDOW]):
        data, key = piece.encode(errors="replace"), keyed(index)
        written.append(Chip(data, None, "plain" if piece in kept else "marked", key))
        received.append(
            Chip(data, ids[piece], "", key)
            if piece in kept
            else _UNKNOWN._replace(id=unknown_id, attributes=key)
        )
    total, share = len(pieces), f"{unseen_loss(size):.1%}"
    return View(
        [
            layer("What you wrote", "", token_view(written, total=total, label="Words")),
            layer(
                "What gets through",
                f"{lost:,} of {total:,} lost",
                token_view(received, ids=True, total=total, label="Looked up", interactive=True),
            ),
            layer("On later chapters of the same book", f"{share} of the tokens are [UNK]"),
        ],
        summary=f"{lost:,} of {total:,} are unknown. In later chapters, {share} are.",
    )
