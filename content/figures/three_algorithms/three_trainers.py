"""BPE, WordPiece and Unigram learn the same number of tokens from one corpus, side by side."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Annotated, NamedTuple, TypeVar

from htpy import Node, div, p, strong
from markupsafe import Markup

import bpe
from bpe.training import unigram, wordpiece
from figures.shared.surrogates import well_formed
from figures.shared.token_view import Chip, chip, token_view
from site_builder.live import Choice, InputError, Slider, Stepper, Text, View, figure, progress

CORPUS = (
    "the queen is walking and the king is talking and the queen talked "
    "and the king walked and the singer is singing"
)

_MARKS = {"space": "With a space, like Unigram", "hashes": "With ##, like WordPiece"}
_CANDIDATES = 3
_PIECES_DRAWN = 100
_WORDS_DRAWN = 40
_CANDIDATE = Markup("<li><span>{}</span><span>{}</span></li>")

Token = TypeVar("Token", str, bytes)


class Column(NamedTuple):
    """One trainer at one step."""

    verdict: str
    candidates: list[tuple[Markup, str]]
    learned: list[bytes]
    """Its tokens, without the single characters."""
    words: list[bytes]
    """The tokens of the first distinct words, one after another."""
    length: int


def _bytes(tokens: Iterable[str | bytes]) -> list[bytes]:
    return [token.encode() if isinstance(token, str) else token for token in tokens]


def _first_words(words: Sequence[bpe.CorpusWord[Token]]) -> list[bytes]:
    return _bytes(token for word in words[:_WORDS_DRAWN] for token in word.tokens)


def _merging(now: bpe.Step[Token], *, likelihood: bool) -> Column:
    candidates, alone = [], now.token_counts
    for (left, right), count in islice(now.pairs.items(), _CANDIDATES if now.winner else 0):
        apart = f" ÷ ({alone[left]:,} × {alone[right]:,})"
        if count > 1:
            candidates.append((chip(left) + chip(right), f"{count:,}{apart * likelihood}"))
    ending = "Done." if now.stopped == "merges" else "Done: no pair repeats."
    return Column(
        "Next, it merges the first of these." if now.winner else ending,
        candidates,
        _bytes(now.vocabulary[len(now.alphabet) :]),
        _first_words(now.words),
        now.length,
    )


def _pruning(now: unigram.Step) -> Column:
    losses = islice(now.losses.items(), _CANDIDATES)
    return Column(
        f"Next, it drops {len(now.removed):,}, starting with these." if now.removed else "Done.",
        [(chip(piece), f"{round(loss, 1) + 0.0:,.1f}") for piece, loss in losses],
        _bytes(sorted(piece for piece in now.probabilities if len(piece) > 1)),
        _first_words(now.words),
        now.length,
    )


@lru_cache(maxsize=4)
def _prunings(text: str, learn: int) -> list[Column]:
    """Unigram before each pruning, and at the end. Its estimates fall between those."""
    characters = {"▁", *text.replace(" ", "▁")}
    columns = []
    for now in unigram.steps(text, vocab_size=len(characters) + learn + 1):
        progress(now.number, now.number + 3)  # The steps do not say how many are to come.
        if now.action != "estimate":
            columns.append(_pruning(now))
    return columns


@lru_cache(maxsize=256)
def columns(text: str, learn: int, step: int, marks: str = "space") -> dict[str, Column]:
    if marks == "space":
        # The space gives BPE's first word the same start as the others.
        spaced = bpe.steps(" " + text, merges=learn, base="chars", start=step)
        by_count = _merging(next(spaced), likelihood=False)
    else:
        hashed = wordpiece.steps(text, merges=learn, score="frequency", start=step)
        by_count = _merging(next(hashed), likelihood=False)
    by_score = next(wordpiece.steps(text, merges=learn, start=step))
    prunings = _prunings(text, learn)
    return {
        "BPE": by_count,
        "WordPiece": _merging(by_score, likelihood=True),
        "Unigram": prunings[min(step, len(prunings) - 1)],
    }


def _last_step(text: str, learn: int, marks: str) -> int:
    ends = columns(text, learn, learn, marks)
    return max(
        len(ends["BPE"].learned), len(ends["WordPiece"].learned), len(_prunings(text, learn)) - 1
    )


_RULES = {
    "BPE": "The highest count wins",
    "WordPiece": "The highest score wins",
    "Unigram": "The least loss goes",
}


def _draw(name: str, column: Column) -> Node:
    learned = set(column.learned)
    words = [Chip(token, None, "plain" * (token not in learned)) for token in column.words]
    pieces = [Chip(token) for token in column.learned[:_PIECES_DRAWN]]
    return div(".trainer", data_trainer=name)[
        p(".name")[strong[name], f" {_RULES[name]}"],
        p(".aside")[column.verdict],
        Markup("<ol>{}</ol>").format(
            Markup().join(_CANDIDATE.format(*candidate) for candidate in column.candidates)
        ),
        div(".learned")[
            p(".panel-title")[f"Tokens beyond the alphabet: {len(column.learned):,}"],
            token_view(pieces, total=len(column.learned), label=f"{name}’s tokens"),
        ],
        div(".words")[
            p(".panel-title")[f"Tokens in the corpus: {column.length:,}"],
            token_view(words, window=400, label=f"The first distinct words, cut by {name}"),
        ],
    ]


@figure(
    title="Three trainers, one corpus",
    presets={
        "queen": {"corpus": CORPUS},
        "woodchuck": {
            "corpus": "how much wood would a woodchuck chuck if a woodchuck could chuck wood"
        },
        "Turkish": {"corpus": "ev evler evde evlerde el eller elde ellerde göz gözler gözlerde"},
    },
    record=30,
)
def three_trainers(
    corpus: Annotated[str, Text(label="Your corpus", max_length=15_000)] = CORPUS,
    learn: Annotated[int, Slider(1, 200, label="Tokens to learn")] = 10,
    step: Annotated[int, Stepper(label="Step")] = 0,
    marks: Annotated[str, Choice(_MARKS, label="BPE marks words")] = "space",
) -> View:
    # The three treat line ends and runs of spaces differently, which is not the point here.
    text = " ".join(well_formed(corpus).split())
    if not text:
        raise InputError("Type a few words for the three to learn from.")
    last = _last_step(text, learn, marks)
    now = columns(text, learn, min(step, last), marks)
    return View(
        div(".three-trainers")[
            div(".panels")[[_draw(name, column) for name, column in now.items()]],
            p(".aside")[
                f"Counts are of the whole corpus. Each word is drawn once, up to {_WORDS_DRAWN}."
            ],
        ],
        summary=" ".join(
            f"{name}: {len(column.learned):,} longer tokens, and {column.length:,} in the corpus."
            for name, column in now.items()
        ),
        ranges={"step": (0, last)},
    )
