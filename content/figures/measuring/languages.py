"""Pythia's surprise at one article of the Declaration, in several languages."""

from functools import cache
from typing import Annotated

from htpy import div, p, table, tbody, th, thead, tr

from figures.measuring.score import Score, measured
from figures.model.prediction import DATA, surprises
from figures.model.tokens import encoded
from figures.model.views import surprise_view
from figures.shared import corpora
from figures.shared.language_rows import check_listed, language_heading
from figures.shared.layers import layer
from site_builder.live import Choice, Hidden, View, figure, progress

LANGUAGES = ("English", "Spanish", "Swahili", "Russian", "Chinese", "Hindi")
ARTICLES = (3, 5, 6, 9)
"""All those that are short enough for the model in each of the languages."""


def wording(language: str, article: int) -> str:
    return corpora.declaration()[language][article - 1]


@cache
def score(language: str, article: int) -> Score:
    text = wording(language, article)
    return Score.of(text, surprises(encoded(text)))


@figure(
    title="One article, three scores",
    data=[*DATA, *corpora.DECLARATION],
    record=len(LANGUAGES) + len(ARTICLES) - 1,
)
def scores_by_language(
    article: Annotated[int, Choice(ARTICLES, buttons=True)] = 3,
    language: Annotated[str, Hidden(max_length=40)] = "Hindi",
) -> View:
    check_listed(language, LANGUAGES)
    scores = {}
    for done, name in enumerate(LANGUAGES):
        progress(done, len(LANGUAGES))
        scores[name] = score(name, article)
    every = scores.values()
    rows = [
        tr[
            language_heading(name, language),
            measured(one.perplexity, [other.perplexity for other in every], 0),
            measured(one.bits_per_byte, [other.bits_per_byte for other in every], 2),
            measured(one.bits, [other.bits for other in every], 0),
        ]
        for name, one in scores.items()
    ]
    headings = ("Language", "Per\xadplexity", "Bits per byte", "Total bits")
    chosen = scores[language]
    note = f"{chosen.bits:.0f} bits in {chosen.tokens} tokens and {chosen.bytes} bytes"
    return View(
        div(".score-table")[
            table[thead[tr[[th(scope="col")[name] for name in headings]]], tbody[rows]],
            p(".aside")["The lowest of each score is marked. Press a language to see its tokens."],
            layer(language, note, surprise_view(encoded(wording(language, article)), language)),
        ],
        summary=f"Article {article} in {language}: {note}. English takes "
        f"{scores['English'].bits:.0f} bits.",
    )
