"""Counting models that differ only in their vocabulary, trained and scored on the same texts."""

from functools import cache, lru_cache
from typing import Annotated

from htpy import Renderable, div, p, table, tbody, td, th, thead, tr

import bpe
from figures.measuring.score import Score, measured
from figures.model.counting import CountingModel
from figures.shared import corpora
from figures.shared.layers import layer
from figures.shared.surprise_columns import surprise_columns
from figures.shared.surrogates import well_formed
from figures.shared.token_view import chip
from figures.shared.wording import counted
from site_builder.live import Choice, InputError, Slider, Text, Toggle, View, figure, progress

BYTES = 256
SIZES = (BYTES, 512, 1024, 2048)
MEMORY = 2
SENTENCE = "The captain looked at the whale."
TESTS = {"unseen": "Unseen chapters", "seen": "Its training text"}

_TRAINING_LENGTH = 100_000


def training_text() -> str:
    """As much of the novel as a browser can count in a few seconds."""
    return corpora.novel()[:_TRAINING_LENGTH]


def scored_text(test: str) -> str:
    unseen = corpora.unseen()
    return unseen if test == "unseen" else training_text()[: len(unseen)]


@cache
def _largest() -> bpe.Tokenizer:
    return bpe.train(training_text(), vocab_size=max(SIZES), progress=progress)


@cache
def tokenizer(size: int) -> bpe.Tokenizer:
    return _largest().with_merges(first=size - BYTES)


@cache
def _training_ids(size: int) -> list[int]:
    return tokenizer(size).encode(training_text())


@lru_cache(maxsize=len(SIZES))
def model(size: int, memory: int) -> CountingModel:
    return CountingModel(_training_ids(size), size, memory)


def surprises(text: str, size: int, memory: int = MEMORY) -> list[float]:
    return model(size, memory).surprises(tokenizer(size).encode(text))


@lru_cache(maxsize=32)
def score(size: int, memory: int = MEMORY, test: str = "unseen") -> Score:
    text = scored_text(test)
    return Score.of(text, surprises(text, size, memory))


def _columns(text: str, size: int, title: str, totals: bool) -> tuple[Renderable, str]:
    each = surprises(text, size)
    chips = [chip(tokenizer(size).token_bytes(id)) for id in tokenizer(size).encode(text)]
    whole = Score.of(text, each)
    note = f"{counted(whole.tokens, 'token')}, {whole.bits / whole.tokens:.1f} bits each on average"
    if totals:
        note = (
            f"{whole.bits:.1f} bits in {counted(whole.bytes, 'byte')}: "
            f"{whole.bits_per_byte:.2f} bits per byte, perplexity {whole.perplexity:,.1f}"
        )
    drawn = layer(title, note, surprise_columns(chips, each, title))
    return drawn, f"{title}: {note}."


@figure(
    title="Two models read one text",
    data=corpora.NOVEL,
    presets={
        "at sea": {"text": SENTENCE},
        "at the office": {"text": "Please reboot your laptop."},
    },
)
def two_models(
    text: Annotated[str, Text(lines=1, max_length=100)] = SENTENCE,
    totals: Annotated[bool, Toggle(label="Add up the bits")] = False,
) -> View:
    if not text:
        raise InputError("Type something for the models to read.")
    titles = {BYTES: "The byte model", max(SIZES): "The BPE model"}
    layers = []
    for done, (size, title) in enumerate(titles.items()):
        progress(done, len(titles))
        layers.append(_columns(well_formed(text), size, title, totals))
    return View([drawn for drawn, _ in layers], summary=" ".join(said for _, said in layers))


@figure(title="Four vocabularies, two scores", data=[*corpora.NOVEL, *corpora.UNSEEN], record=4)
def scoreboard(
    memory: Annotated[int, Slider(0, 3, label="Memory, in tokens")] = MEMORY,
    test: Annotated[str, Choice(TESTS, buttons=True, label="Score each model on")] = "unseen",
) -> View:
    scores = {}
    for done, size in enumerate(SIZES):
        progress(done, len(SIZES))
        scores[size] = score(size, memory, test)
    perplexities = [one.perplexity for one in scores.values()]
    rates = [one.bits_per_byte for one in scores.values()]
    headings = ("Vocab\xadulary", "Tokens", "Total bits", "Per\xadplexity", "Bits per byte")
    rows = [
        tr[
            th(scope="row")[f"{size:,}"],
            td[f"{one.tokens:,}"],
            td[f"{one.bits:,.0f}"],
            measured(one.perplexity, perplexities, 1),
            measured(one.bits_per_byte, rates, 2),
        ]
        for size, one in scores.items()
    ]
    return View(
        div(".score-table")[
            table[thead[tr[[th(scope="col")[name] for name in headings]]], tbody[rows]],
            p(".aside")[
                f"Every row scores the same {scores[BYTES].bytes:,} bytes. "
                "The lowest of each score is marked."
            ],
        ],
        summary=" ".join(
            f"Vocabulary {size:,}: perplexity {one.perplexity:.1f}, "
            f"{one.bits_per_byte:.2f} bits per byte."
            for size, one in scores.items()
        ),
    )
