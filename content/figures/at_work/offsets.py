"""From a token back to its place in the text."""

from typing import Annotated

from htpy import div, mark, p

import bpe
from figures.shared import vocabularies
from figures.shared.layers import finding, layer
from figures.shared.surrogates import well_formed
from figures.shared.token_view import token_view
from site_builder.live import Choice, InputError, Slider, Text, View, figure

PLAIN, EMOJI = "We met in Paris last May", "We 🍓🍓 met in Paris last May"
METHODS = {"lengths": "Adding up lengths", "offsets": "Offsets"}
_MODELS = vocabularies.labels("gpt2", "bert")


def by_lengths(tokenizer: bpe.Tokenizer, ids: list[int], at: int) -> tuple[int, int]:
    """The tempting way, which takes the text to be its tokens laid end to end."""
    *before, own = (len(tokenizer.decode([id])) for id in ids[: at + 1])
    return sum(before), sum(before) + own


@figure(
    title="Find a token",
    data=vocabularies.files(*_MODELS),
    presets={
        "emoji": {"text": EMOJI, "model": "gpt2", "token": 10},
        "BERT": {"text": PLAIN, "model": "bert", "token": 4},
    },
)
def token_offsets(
    text: Annotated[str, Text(lines=1, max_length=200)] = PLAIN,
    model: Annotated[str, Choice(_MODELS, label="Tokenizer")] = "gpt2",
    token: Annotated[int, Slider(1, 1000, label="Token to find")] = 4,
    method: Annotated[str, Choice(METHODS, buttons=True, label="Find it by")] = "lengths",
) -> View:
    text, tokenizer = well_formed(text), bpe.load(model)
    tokens, ids = tokenizer.tokens(text), tokenizer.encode(text)
    if not tokens:
        raise InputError("Type a few words.")
    at = min(token, len(tokens)) - 1
    true = tokens[at].start, tokens[at].end
    start, end = found = true if method == "offsets" else by_lengths(tokenizer, ids, at)
    said = f"text[{start}:{end}] is {'where it came from' if found == true else 'the wrong place'}."
    chips = [
        one._replace(style="marked" if place == at else "plain")
        for place, one in enumerate(vocabularies.chips(tokens))
    ]
    shown = div(".verbatim", role="group", aria_label="The text", tabindex="0")
    return View(
        [
            layer("The tokens", "", token_view(chips, label="The tokens")),
            layer("The text", "", shown[text[:start], mark[text[start:end]], text[end:]]),
            p(".at-work-finding")[finding(found == true, said)],
        ],
        summary=said,
        ranges={"token": (1, len(tokens))},
    )
