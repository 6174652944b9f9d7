"""The model's candidates for the next token, to pick from by hand or by chance."""

from typing import Annotated

from htpy import div, p

from figures.model.prediction import DATA, END, chances, continued, likeliest
from figures.model.tokens import encoded, id_view, spelt, tokenizer
from figures.model.views import SHOWN, candidates, percent
from figures.shared import vocabularies
from figures.shared.layers import layer
from figures.shared.token_view import token_view
from figures.shared.wording import counted
from site_builder.live import Number, Slider, Stepper, Text, View, figure, sets

THANKS = "Thank you very"
OPENING = "The best way to learn is"
MOST_WRITTEN = 40
_UNPRESSABLE = (
    "The end of a document, or a part of a character, cannot be pressed: a text box cannot hold it."
)

Prompt = Annotated[str, Text(label="Prompt", max_length=1000)]


@figure(
    title="What comes next?",
    data=DATA,
    presets={
        "a country": {"text": "The United States of"},
        "a paper": {"text": "The results of this"},
        "a fairy tale": {"text": "Once upon a"},
        "a fact": {"text": "The capital of France is"},
    },
)
def next_token(text: Prompt = THANKS) -> View:
    ids = encoded(text)
    shares = chances(ids)
    [best] = likeliest(shares, 1)

    def adding(id: int) -> dict[str, str]:
        is_text = id != END and "\ufffd" not in spelt(id)
        return sets(text=text + spelt(id)) if is_text else {}

    return View(
        [
            layer("The model reads", counted(len(ids), "token"), id_view(ids, "The prompt")),
            layer("It expects", "press one to add it", candidates(shares, pressing=adding)),
            not all(map(adding, likeliest(shares, SHOWN))) and p(".aside")[_UNPRESSABLE],
        ],
        summary=f"The likeliest next token is “{spelt(best)}”, at {percent(shares[best])}.",
    )


@figure(
    title="Let chance choose",
    data=DATA,
    presets={
        "cold": {"temperature": 0, "step": MOST_WRITTEN},
        "warm": {"temperature": 0.7, "step": MOST_WRITTEN},
        "hot": {"temperature": 2, "step": MOST_WRITTEN},
    },
    record=45,
)
def sampling(
    text: Prompt = OPENING,
    temperature: Annotated[float, Slider(0, 2, step=0.1)] = 0.7,
    seed: Annotated[int, Number(1, 9999)] = 1,
    step: Annotated[int, Stepper(1, MOST_WRITTEN, fps=8, label="Tokens")] = 1,
) -> View:
    prompt = encoded(text)
    written = continued(prompt, step, temperature, seed)
    shares = chances(prompt + written[:-1], temperature)
    given = [one._replace(style="plain") for one in vocabularies.id_chips(prompt, tokenizer())]
    chips = vocabularies.id_chips(written, tokenizer())
    has_ended = written[-1] == END
    return View(
        [
            layer(
                "The last draw",
                "it ended the document" if has_ended else "",
                candidates(shares, also=written[-1], count=5),
            ),
            layer(
                "The text so far",
                "the coloured tokens are the model’s unfiltered output",
                div(".text-so-far")[token_view(given + chips, label="The text so far")],
            ),
        ],
        summary=f"The model wrote: {tokenizer().decode(written)}",
        ranges={"step": (1, len(written) if has_ended else MOST_WRITTEN)},
    )
