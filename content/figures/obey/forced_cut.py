"""One answer, cut in the usual way and at the edges of its form's parts."""

from math import fsum
from typing import Annotated

from htpy import Renderable

from figures.model.prediction import DATA, surprises
from figures.model.tokens import Ids, encoded
from figures.model.views import surprise_view
from figures.obey.forms import CHOICE, JSON, NUMBER, SEA, SPIDER, TOM, Form, Prompt
from figures.obey.grammar import grammar_of
from figures.shared.layers import layer
from figures.shared.wording import counted
from site_builder.live import Text, View, figure

ADA = '{"name": "Ada", "age": 36}'


def both_cuts(form: str, answer: str) -> tuple[Ids, Ids]:
    pieces = grammar_of(form).pieces(answer)
    return encoded("".join(pieces)), tuple(id for piece in pieces for id in encoded(piece))


def bits_after(prompt: str, answer: Ids) -> list[float]:
    return surprises(encoded(prompt) + answer)[-len(answer) :]


def _cut_view(title: str, prompt: str, ids: Ids) -> Renderable:
    bits = bits_after(prompt, ids)
    note = f"{fsum(bits):.1f} bits in {counted(len(ids), 'token')}"
    return layer(title, note, surprise_view(ids, title, after=encoded(prompt)))


@figure(
    title="What a forced cut costs",
    data=DATA,
    presets={
        "a choice": {"prompt": SEA, "form": CHOICE, "answer": " Yes"},
        "a number": {"prompt": SPIDER, "form": NUMBER, "answer": " 8"},
        "JSON": {"prompt": TOM, "form": JSON, "answer": ADA},
    },
)
def forced_cut(
    prompt: Prompt = TOM,
    form: Form = JSON,
    answer: Annotated[str, Text(label="Answer", lines=1, max_length=200)] = ADA,
) -> View:
    usual, forced = both_cuts(form, answer)
    usual_bits, forced_bits = bits_after(prompt, usual), bits_after(prompt, forced)
    return View(
        [
            _cut_view("The usual cut", prompt, usual),
            _cut_view("Cut at every edge", prompt, forced),
        ],
        summary=f"The usual cut costs {fsum(usual_bits):.1f} bits, "
        f"and the forced one {fsum(forced_bits):.1f}.",
    )
