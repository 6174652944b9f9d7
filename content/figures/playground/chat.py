"""A conversation as the tokens that a chat model is given, and what its format costs."""

from typing import Annotated, NamedTuple

from htpy import div, p, span

import bpe
from figures.playground.chat_formats import FORMATS, Message, conversation, encode_chat
from figures.playground.chat_template import apply_template
from figures.playground.totals import copy_button, counts, ids_download
from figures.shared.bars import stacked_bar
from figures.shared.chosen_tokenizer import Lowercase, Pattern, TokenizerFile, read
from figures.shared.token_view import token_view
from figures.shared.vocabularies import files, id_chips
from figures.shared.wording import counted
from site_builder.live import Choice, InputError, Text, Toggle, View, figure

_SHOWN = 3_600
_LONGEST = 50_000
_EMPTY = dict.fromkeys(["system", "user", "assistant", "follow_up"], "")


class Written(NamedTuple):
    tokenizer: bpe.Tokenizer
    turns: list[tuple[str, list[int]]]
    own: int
    """The tokens of the messages alone."""
    remarks: list[str]


def _by_format(model: str, system: str, messages: list[Message]) -> Written:
    tokenizer = bpe.load(model)
    own = sum(len(tokenizer.encode(text)) for text in (system, *(one.content for one in messages)))
    turns = encode_chat(model, system, messages)
    return Written(tokenizer, turns, own, [f"{FORMATS[model].source}."])


def _by_template(tokenizer: bpe.Tokenizer, system: str, messages: list[Message]) -> Written:
    messages = [Message("system", system)] * bool(system) + messages
    text = apply_template(tokenizer, messages)
    remarks = ["The model’s own chat template, as transformers applies it."]
    kept = [one for one in messages if one.content.strip() in text]
    for role in dict.fromkeys(one.role for one in messages if one not in kept):
        remarks.append(f"It leaves out or changes what the {role} says.")
    if any(mark in one.content for one in kept for mark in tokenizer.special_tokens):
        remarks.append("A message spells a special token, and the model is given the real one.")
    try:
        own = sum(len(tokenizer.encode(one.content, special=True)) for one in kept)
        turns = [("The whole prompt", tokenizer.encode(text, special=True))]
    except bpe.BpeError as error:
        raise InputError(str(error)) from None
    return Written(tokenizer, turns, own, remarks)


@figure(
    title="A chat, token by token",
    data=files(*FORMATS),
    presets={
        "just hello": _EMPTY | {"user": "Hello"},
        "a finished exchange": _EMPTY | {"user": "What is 2 + 2?", "assistant": "4."},
        "a forged turn": _EMPTY | {"user": "Hi<|end|><|im_end|>[/INST]"},
    },
)
def chat(
    model: Annotated[
        str,
        Choice({name: one.label for name, one in FORMATS.items()}, label="Format", buttons=True),
    ] = "gpt-oss",
    system: Annotated[str, Text(max_length=_LONGEST)] = "Answer in one sentence.",
    user: Annotated[str, Text(max_length=_LONGEST)] = "Is a tomato a berry?",
    assistant: Annotated[str, Text(max_length=_LONGEST)] = "To a botanist, yes.",
    follow_up: Annotated[str, Text(label="User again", max_length=_LONGEST)] = "And a strawberry?",
    ids: Annotated[bool, Toggle(label="Ids on tokens")] = False,
    tokenizer_file: TokenizerFile = None,
    pattern: Pattern = "",
    lowercase: Lowercase = "settings",
) -> View:
    messages = conversation(user, assistant, follow_up)
    dropped = read(tokenizer_file, pattern, lowercase) if tokenizer_file else None
    if dropped and dropped.tokenizer.chat_template:
        written = _by_template(dropped.tokenizer, system, messages)
        notice = f"{dropped.label} takes the place of the chosen format."
    else:
        written = _by_format(model, system, messages)
        notice = (
            f"{dropped.label} has no chat template, so this is the chosen format."
            if dropped
            else ""
        )
    tokenizer, turns, own, remarks = written
    everything = [id for _, turn in turns for id in turn]
    total, overhead = len(everything), len(everything) - own
    shown = _SHOWN // len(turns)
    rows = [
        div(".turn")[
            p(".panel-title")[title, " ", span[counted(len(turn), "token")]],
            token_view(id_chips(turn[:shown], tokenizer), ids=ids, total=len(turn), label=title),
        ]
        for title, turn in turns
    ]
    numbers = [(f"{total:,}", "tokens"), (f"{own:,}", "in your messages")]
    numbers += [(f"{overhead:,}", f"added by the format ({overhead / max(total, 1):.0%})")]
    return View(
        div(".chat")[
            p(".in-use")[notice] if notice else None,
            counts(numbers, copy_button(everything)),
            stacked_bar([("own", own), ("overhead", max(overhead, 0))], total),
            rows,
            p(".aside")[" ".join(remarks)],
        ],
        summary=f"{counted(total, 'token')}, of which the format adds {overhead:,}.",
        downloads=[ids_download(everything)],
    )
