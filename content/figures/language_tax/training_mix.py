"""One vocabulary shared by two languages: the mix of the corpus decides who gets the merges."""

from functools import cache
from typing import Annotated

from htpy import div, p

import bpe
from figures.language_tax.language_tax import ARTICLE_3, TOKENIZERS
from figures.shared import corpora, vocabularies
from figures.shared.token_view import WINDOW, token_view
from figures.shared.wording import counted
from site_builder.live import Choice, Slider, Text, View, figure, line_chart, progress

MERGES = 300
HELD_OUT = 5
"""The articles up to this one are never trained on."""

_STEP = 5
_SPLITS = vocabularies.labels(*TOKENIZERS)


def corpus(hindi: int) -> list[str]:
    """The training articles: the first `hindi` per cent in Hindi, and the rest in English."""
    first, rest = ("\n".join(corpora.declaration()[one][HELD_OUT:]) for one in ("Hindi", "English"))
    return [first[: len(first) * hindi // 100], rest[len(rest) * hindi // 100 :]]


@cache
def trained(hindi: int, split: str) -> bpe.Tokenizer:
    progress(hindi, 100)
    return bpe.train(corpus(hindi), merges=MERGES, split=split)


@cache
def unseen_length(language: str, hindi: int, split: str) -> int:
    return len(trained(hindi, split).encode("\n".join(corpora.declaration()[language][:HELD_OUT])))


@figure(
    title="Mix Hindi into the corpus",
    data=corpora.DECLARATION,
    presets={language: {"text": ARTICLE_3[language]} for language in ("Hindi", "English")},
    record=10,
)
def training_mix(
    hindi: Annotated[int, Slider(0, 100, step=_STEP, label="Hindi in the corpus, %")] = 10,
    split: Annotated[str, Choice(_SPLITS, buttons=True, label="Split pattern")] = "o200k",
    text: Annotated[str, Text(label="Your text", max_length=50_000)] = ARTICLE_3["Hindi"],
) -> View:
    shares = sorted({*range(0, 101, _STEP), hindi})
    lines = {
        language: [(share, unseen_length(language, share, split)) for share in shares]
        for language in ("English", "Hindi")
    }
    english, in_hindi = (unseen_length(language, hindi, split) for language in lines)
    tokenizer = trained(hindi, split)
    tokens = tokenizer.tokens(text)
    reading = f"Hindi {in_hindi:,}, English {english:,}: a tax of {in_hindi / english:.1f}×."
    made = len(tokenizer.merges)
    return View(
        div(".training-mix.panels")[
            div[
                line_chart(
                    lines,
                    x_label="Hindi in the corpus, %",
                    y_label=f"Tokens in {HELD_OUT} unseen articles",
                    mark_x=hindi,
                ),
                p(".reading")[reading],
                p(".aside")[f"{made} merges", made < MERGES and ", and then no pair repeats", "."],
            ],
            div[
                p(".panel-title")[f"Your text: {counted(len(tokens), 'token')}"],
                token_view(
                    vocabularies.chips(tokens[:WINDOW]), total=len(tokens), label="Your text"
                ),
            ],
        ],
        summary=f"With {hindi}% Hindi, unseen tokens: {reading} Your text: {len(tokens):,}.",
    )
