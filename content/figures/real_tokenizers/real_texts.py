"""Two texts through one real tokenizer, and one text through several."""

from typing import Annotated

import bpe
from figures.shared.chosen_tokenizer import Model
from figures.shared.losses import lost
from figures.shared.side_by_side import Column, side_by_side, spoken_counts
from figures.shared.token_view import token_view
from figures.shared.vocabularies import LABELS, files, id_chips, labels
from site_builder.live import Choices, InputError, Text, View, figure

ENGLISH = "The wizard split the sentence with a spell."
SPANISH = "El mago dividió la oración con un hechizo."
QUIRKS = {
    "numbers": "1234567 + 54321 = 1288888",
    "code": "def area(r):\n    if r > 0:\n        return pi * r**2",
    "paths": "/usr/local/bin/python3\nC:\\Users\\ada\\notes.txt",
    "a name": "Tim Berners-Lee",
    "a domain": "en.wikipedia.org",
    "こんにちは": "こんにちは",
    "stray spaces": "The capital of  France is ",
    "a glitch": " SolidGoldMagikarp",
}

_SHOWN = 300
# On ordinary text, GPT-4o would only repeat gpt-oss.
_COMPARED = ("gpt2", "cl100k", "gpt-oss", "olmo", "qwen", "mistral", "bert", "t5")


def _column(label: str, model: str, text: str) -> Column:
    tokenizer = bpe.load(model)
    ids = tokenizer.encode(text)
    shown = id_chips(ids[:_SHOWN], tokenizer)
    view = token_view(shown, ids=True, total=len(ids), label=label)
    return Column(label, len(ids), view, lost(tokenizer, text, ids))


@figure(
    title="Two texts, one tokenizer",
    data=files(*LABELS),
    presets={
        "the wizard": {"first": ENGLISH, "second": SPANISH},
        "running, runner": {"first": "running", "second": "runner"},
        "unhappiness": {"first": "happiness", "second": "unhappiness"},
        "capitals": {"first": "Please be quiet", "second": "PLEASE BE QUIET"},
        "a typo": {"first": "a definite answer", "second": "a definate answer"},
    },
)
def two_texts(
    first: Annotated[str, Text(label="First text", lines=1, max_length=20_000)] = ENGLISH,
    second: Annotated[str, Text(label="Second text", lines=1, max_length=20_000)] = SPANISH,
    model: Model = "gpt-oss",
) -> View:
    columns = [_column("First", model, first), _column("Second", model, second)]
    return View(side_by_side(columns), summary=spoken_counts(columns))


@figure(
    title="One text, several tokenizers",
    data=files(*_COMPARED),
    presets={name: {"text": text} for name, text in QUIRKS.items()},
    record=30,
)
def quirks(
    text: Annotated[str, Text(max_length=20_000)] = QUIRKS["numbers"],
    models: Annotated[
        tuple[str, ...],
        Choices(labels(*_COMPARED), label="Tokenizers"),
    ] = ("gpt2", "gpt-oss"),
) -> View:
    if not models:
        raise InputError("Tick at least one tokenizer.")
    columns = [_column(LABELS[model], model, text) for model in models]
    return View(side_by_side(columns), summary=spoken_counts(columns))
