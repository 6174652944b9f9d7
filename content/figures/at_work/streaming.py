"""A reply on its way to the screen, one token at a time."""

from collections.abc import Sequence
from typing import Annotated

from htpy import p

import bpe
from figures.shared import vocabularies
from figures.shared.layers import finding, layer, verbatim
from figures.shared.surrogates import well_formed
from figures.shared.token_view import Chip, token_view
from site_builder.live import Choice, InputError, Text, View, figure

PLAIN, EMOJI = "They are ripe now.", "They are ripe 🍓 now."
RAMBLE = "It is Paris. User: And Spain?"
DECODERS = {"alone": "Each id alone", "stream": "With a stream"}
SEARCHES = {"token": "In each token", "text": "In the text so far", "hold": "And hold back"}
_MODELS = vocabularies.labels("gpt2", "mistral-7b")

Reply = Annotated[str, Text(label="The model writes", lines=1, max_length=200)]


def streamed(tokenizer: bpe.Tokenizer, ids: Sequence[int]) -> list[str]:
    stream = tokenizer.stream()
    return [*map(stream.feed, ids), stream.finish()]


def until_stop(pieces: Sequence[str], stop: str, search: str) -> tuple[str, int]:
    """What reaches the screen, which cannot be taken back, and how many pieces were read."""
    text, sent = "", 0
    for read, piece in enumerate(pieces, 1):
        since = len(text) if search == "token" else 0
        text += piece
        if (at := text.find(stop, since)) >= 0:
            return text[: max(at, sent)], read
        begun = (size for size in range(1, len(stop)) if text.endswith(stop[:size]))
        sent = len(text) - (max(begun, default=0) if search == "hold" else 0)
    return text, len(pieces)


def _view(chips: list[Chip], screen: str, is_right: bool, said: str) -> View:
    return View(
        [
            layer("Its tokens", "", token_view(chips, label="The reply")),
            layer("The screen shows", "", verbatim(screen, "The screen")),
            p(".at-work-finding")[finding(is_right, said)],
        ],
        summary=said,
    )


@figure(
    title="Stream a reply",
    data=vocabularies.files(*_MODELS),
    presets={
        "emoji": {"text": EMOJI, "model": "gpt2"},
        "Mistral 7B": {"text": PLAIN, "model": "mistral-7b"},
    },
)
def streamed_reply(
    text: Reply = PLAIN,
    model: Annotated[str, Choice(_MODELS, label="Tokenizer")] = "gpt2",
    decoder: Annotated[str, Choice(DECODERS, buttons=True, label="Decode")] = "alone",
) -> View:
    tokenizer = bpe.load(model)
    ids = tokenizer.encode(text)
    alone = [tokenizer.decode([id]) for id in ids]
    screen = "".join(alone if decoder == "alone" else streamed(tokenizer, ids))
    is_right = screen == tokenizer.decode(ids)
    said = f"That is {'' if is_right else 'not '}what the model wrote."
    return _view(vocabularies.id_chips(ids, tokenizer), screen, is_right, said)


@figure(title="Stop at a string", data=vocabularies.files("gpt2"))
def stop_string(
    text: Reply = RAMBLE,
    stop: Annotated[str, Text(label="Stop at", lines=1, max_length=30)] = "User",
    search: Annotated[str, Choice(SEARCHES, buttons=True, label="Look for it")] = "token",
) -> View:
    if not stop:
        raise InputError("Type a string to stop at.")
    text, stop, gpt2 = well_formed(text), well_formed(stop), bpe.load("gpt2")
    ids = gpt2.encode(text)
    screen, read = until_stop(streamed(gpt2, ids), stop, search)
    is_right = screen == text.partition(stop)[0]
    if is_right:
        said = "It stops in the right place." if stop in text else "The string never comes."
    else:
        said = "It ran past the string." if stop in screen else "Part of the string got out."
    chips = [
        one if at < read else one._replace(style="plain dropped")
        for at, one in enumerate(vocabularies.id_chips(ids, gpt2))
    ]
    return _view(chips, screen, is_right, said)
