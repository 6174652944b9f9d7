"""A tokenizer learns a name, and then a model is trained on a text that lacks it."""

import re
from collections import Counter
from functools import lru_cache
from math import log2
from typing import Annotated, NamedTuple

import numpy as np
from htpy import Renderable, div, p, span, table, tbody, td, th, thead, tr

import bpe
from figures.glitch.tiny_model import ROUNDS, Model, training
from figures.shared import corpora, vocabularies
from figures.shared.layers import layer
from figures.shared.token_view import chip
from figures.shared.wording import counted
from site_builder.live import (
    InputError,
    Number,
    Slider,
    Stepper,
    Text,
    View,
    figure,
    marks,
    plot,
)

NAME = "PurpleWalrus"
POSTS = 200
MERGES = 120
COMMON = " the"
_SECOND_CHAPTER = "I stuffed a shirt or two"
_NEVER_IN_UTF8 = [0xC0, 0xC1, *range(0xF5, 0x100)]
_VALUES_SHOWN = 4


class Experiment(NamedTuple):
    tokenizer: bpe.Tokenizer
    name: int
    seen: Counter[int]
    """How often the model reads each id and guesses the next."""
    history: list[Model]

    def moved(self, step: int) -> list[float]:
        """How far each row of the embedding table is from where it began."""
        change = self.history[step].reading - self.history[0].reading
        return [float(length) for length in np.linalg.norm(change, axis=1)]

    def surprise(self, step: int) -> float:
        """In bits, at an exclamation mark after the name."""
        [mark] = self.tokenizer.encode("!")
        return -log2(self.history[step].chances([self.name])[0, mark])

    def distance(self, step: int, id: int) -> float:
        """The hunt's measure, in the output table. A byte's id is its value here."""
        rows = self.history[step].writing
        unused = rows[_NEVER_IN_UTF8].mean(axis=0)
        cosine = (rows[id] * unused).sum() / np.linalg.norm(rows[id]) / np.linalg.norm(unused)
        return max(1 - float(cosine), 0)


def chapters() -> tuple[str, str]:
    """The first, for the tokenizer, and the next two, for the model."""
    at = corpora.opening().index(_SECOND_CHAPTER)
    return corpora.opening()[:at], corpora.opening()[at:]


@lru_cache(maxsize=4)
def _tokenized(name: str) -> tuple[bpe.Tokenizer, list[int]]:
    first, later = chapters()
    forum = "".join(f"{number} {name}\n" for number in range(1, POSTS + 1))
    tokenizer = bpe.train(first + forum, merges=MERGES)
    return tokenizer, tokenizer.encode(later)


@lru_cache(maxsize=8)
def experiment(name: str, mentions: int, seed: int) -> Experiment:
    tokenizer, novel = _tokenized(name)
    [id] = tokenizer.encode(f" {name}")
    ids = novel + tokenizer.encode(f" {name}!" * mentions)
    return Experiment(tokenizer, id, Counter(ids[:-1]), training(ids, tokenizer.vocab_size, seed))


def _signed(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


def _movement(run: Experiment, step: int) -> Renderable:
    moved = run.moved(step)
    # A logarithmic axis has no zero, so each count is drawn one higher than it is.
    places = [(run.seen[id] + 1, round(length, 2)) for id, length in enumerate(moved)]
    rows_at: dict[tuple[int, float], list[int]] = {}
    for id in sorted(range(len(places)), key=lambda id: id != run.name):
        rows_at.setdefault(places[id], []).append(id)
    names = [
        vocabularies.id_name(first, run.tokenizer) + f" and {len(others)} more" * bool(others)
        for first, *others in rows_at.values()
    ]
    return plot(
        marks.dots(list(rows_at), names=names, label="A row"),
        marks.dots([places[run.name]], color=1, label="The name’s row"),
        x_label="Times read, plus one",
        y_label="How far it has moved",
        log_x=True,
        y_range=(0, 7),
        height=200,
        description=f"Of {len(moved)} rows, {moved.count(0)} have not moved.",
    )


def _rows(run: Experiment, step: int) -> Renderable:
    [common] = run.tokenizer.encode(COMMON)

    def row(id: int) -> Renderable:
        values = run.history[step].reading[id, :_VALUES_SHOWN]
        return p(".row")[
            span[chip(run.tokenizer.token_bytes(id))],
            span(".values")[[span[_signed(float(value))] for value in values], "…"],
        ]

    return div[map(row, dict.fromkeys([common, run.name]))]


def _findings(run: Experiment, step: int) -> Renderable:
    findings = {
        "Times that the model reads it": f"{run.seen[run.name]:,}",
        "How far its row has moved": f"{run.moved(step)[run.name]:.2f}",
        "Surprise at “!” after it, in bits": f"{run.surprise(step):.1f}",
        "Output row’s distance from unused rows": f"{run.distance(step, run.name):.2f}",
    }
    return div(".glitch-table")[
        table[
            thead[tr[th(scope="col", colspan=2)["The name"]]],
            tbody[[tr[th(scope="row")[what], td[value]] for what, value in findings.items()]],
        ]
    ]


@figure(
    title="Grow a glitch token",
    data=corpora.OPENING,
    presets={
        "never met": {"mentions": 0, "step": ROUNDS},
        "met once": {"mentions": 1, "step": ROUNDS},
        "met often": {"mentions": 50, "step": ROUNDS},
    },
    record=8,
)
def grow_a_glitch(
    name: Annotated[str, Text(lines=1, max_length=20)] = NAME,
    mentions: Annotated[int, Slider(0, 100)] = 0,
    seed: Annotated[int, Number(1, 9999)] = 1,
    step: Annotated[int, Stepper(0, ROUNDS, fps=5, label="Round")] = 0,
) -> View:
    name = name.strip()
    if not re.fullmatch("[A-Za-z]+", name):
        raise InputError("Use only the letters A to Z, so that the name can become one token.")
    run = experiment(name, mentions, seed)
    return View(
        div(".glitch-grow")[
            _movement(run, step),
            layer("Two rows", f"after {counted(step, 'round')}", _rows(run, step)),
            _findings(run, step),
        ],
        summary=f"After {counted(step, 'round')}, "
        f"the name’s row has moved by {run.moved(step)[run.name]:.2f}.",
    )
