"""A model fills in a form, one draw at a time, and each draw is shown before and after the mask."""

from math import fsum
from typing import Annotated

from htpy import Renderable, div, li, ol, p, span

from figures.model.prediction import DATA, chances, likeliest
from figures.model.tokens import encoded, id_view, tokenizer
from figures.model.views import candidates, chance_cells, percent
from figures.model.weights import Array
from figures.obey.forms import CHOICE, JSON, NUMBER, SEA, SPIDER, TOM, Form, Prompt, parts_view
from figures.obey.grammar import MOST_BYTES, START, grammar_of
from figures.obey.masking import masked, obeying
from figures.shared.layers import layer
from figures.shared.wording import counted
from site_builder.live import Number, Slider, Stepper, Toggle, View, figure

_SHOWN = 5


def _wishes(shares: Array, allowed: list[int]) -> Renderable:
    def row(id: int) -> Renderable:
        sign, verdict = ("✓", "allowed") if id in allowed else ("✗", "forbidden")
        mark = span(".sign", role="img", aria_label=verdict)[sign]
        return li(class_=verdict)[div[chance_cells(id, shares[id], mark)]]

    kept = percent(fsum(shares[allowed]))
    return div(".token-chances")[
        ol[map(row, likeliest(shares, _SHOWN))],
        p(".aside")[f"The mask allows {counted(len(allowed), 'token')}, with {kept} in all."],
    ]


@figure(
    title="Fill in a schema",
    data=DATA,
    presets={
        "a choice": {"prompt": SEA, "form": CHOICE, "step": 1, "straddle": True},
        "a number": {"prompt": SPIDER, "form": NUMBER, "step": 1, "straddle": True},
        "JSON": {"prompt": TOM, "form": JSON, "step": 1, "straddle": True},
    },
)
def obey(
    prompt: Prompt = SEA,
    form: Form = CHOICE,
    step: Annotated[int, Stepper(1, MOST_BYTES, fps=2, label="Tokens")] = 1,
    temperature: Annotated[float, Slider(0, 2, step=0.1)] = 0.7,
    seed: Annotated[int, Number(1, 9999)] = 1,
    straddle: Annotated[bool, Toggle(label="Tokens may straddle edges")] = True,
) -> View:
    grammar, ids = grammar_of(form), encoded(prompt)
    whole = obeying(ids, grammar, temperature, seed, straddle)
    *earlier, last = draws = whole[:step]
    written = tuple(draw.id for draw in draws)
    shares = chances(ids + written[:-1])
    after = masked(shares, last.allowed, temperature)
    return View(
        div(".obey")[
            layer(
                "The schema",
                "the newest token begins in a highlighted part",
                parts_view(grammar, earlier[-1].state if earlier else START),
            ),
            layer(
                "The answer" if len(draws) == len(whole) else "The answer so far",
                "a model’s output, checked only against the schema",
                id_view(written, "The answer", marked=1),
            ),
            div(".before-and-after")[
                layer("The model wants", "", _wishes(shares, last.allowed)),
                layer(
                    "The draw",
                    "after the mask and the temperature",
                    candidates(after, also=last.id, count=_SHOWN),
                ),
            ],
        ],
        summary=f"The model wrote: {tokenizer().decode(written)}",
        ranges={"step": (1, len(whole))},
    )
