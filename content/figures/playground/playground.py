"""The playground's main tool: a text as tokens, ids and bytes, by any tokenizer."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from htpy import Node, div, p
from markupsafe import Markup

import bpe
from figures.playground.comparison import VERSUS, comparison, rival_tokens, rivals
from figures.playground.encoded import encode, loss
from figures.playground.pager import PAGE, page_start, paged, pager
from figures.playground.totals import copy_button, counts, ids_download
from figures.shared.chosen_tokenizer import Lowercase, Model, Pattern, TokenizerFile, choose
from figures.shared.side_by_side import Column, spoken_counts
from figures.shared.token_view import Chip, token_view
from figures.shared.vocabularies import LABELS, files, styles
from figures.shared.wording import counted
from site_builder.live import Choice, File, Hidden, Text, Toggle, Upload, View, figure

LONGEST_TEXT = 1_500_000

_SURROGATE = re.compile("[\ud800-\udfff]")
_OPENING = "Tokenizers cut text into pieces.\nnaïve 12345 नमस्ते 🦜"
_CHAT = "<|start|>user<|message|>What is a token?<|end|><|start|>assistant"
_EXAMPLES: dict[str, dict[str, object]] = {
    "code": {"text": "def mean(values):\n    return sum(values) / len(values)  # 3.14159"},
    "languages": {"text": "Good morning\nBuenos días\nおはよう\nصباح الخير\nसुप्रभात"},
    "chat": {"text": _CHAT, "model": "gpt-oss", "special": True},
    "whitespace": {"text": "one two  three\tfour\u00a0five\u200bsix \n\nseven"},
}


class Drawn(NamedTuple):
    """One token in each of the three views. They share a key, and so light up together."""

    chip: Chip
    id: str
    bytes: str


@lru_cache(maxsize=8192)
def _drawn(data: bytes, id: int | None, style: str) -> Drawn:
    # Keyed by id and not by position, so that typing redraws only the tokens that change.
    key = f' data-key="{f"x{data.hex()}" if id is None else id}"'
    name = "none" if id is None else str(id)
    return Drawn(
        Chip(data, id, style, Markup(f'{key} title="id {name}"')),
        f"<span{key}>{name}</span>",
        f"<span{key}>{data.hex(' ').upper()}</span>",
    )


def _numbers(text: str, tokens: int) -> list[tuple[str, str]]:
    sizes = {"token": tokens, "character": len(text)}
    sizes["byte"] = len(text.encode(errors="surrogatepass"))
    return [
        *((f"{size:,}", noun + "s" * (size != 1)) for noun, size in sizes.items()),
        (f"{len(text) / tokens:.1f}" if tokens else "–", "characters a token"),
    ]


@lru_cache(maxsize=1)
def _round_trip(tokenizer: bpe.Tokenizer, text: str, special: bool) -> str:
    _, ids, missing = encode(tokenizer, text, special, False)
    if missing:
        return f"It has no id for {counted(len(missing), 'character')} here."
    if _SURROGATE.search(text):
        return "Your text holds a lone surrogate, which UTF-8 cannot store. It is read as U+FFFD."
    if tokenizer.decode_bytes([id for id in ids if id is not None]) == text.encode():
        return "The ids decode to exactly your text."
    return "The ids do not decode to exactly your text."


def _pane(title: str, cells: list[str]) -> Node:
    return div[
        p(".panel-title")[title],
        div(".cells.scrolls", role="img", aria_label=title, tabindex="0", data_parts=True)[
            Markup("".join(cells))
        ],
    ]


@figure(
    title="Tokenize anything",
    data=files(*LABELS),
    presets={label: inputs | {"text_file": None} for label, inputs in _EXAMPLES.items()},
    record=16,
)
def tokenize(
    text: Annotated[str, Text(lines=3, max_length=LONGEST_TEXT)] = _OPENING,
    model: Model = "gpt-oss",
    versus: Annotated[str, Choice(VERSUS, label="Compare with")] = "none",
    ids: Annotated[bool, Toggle(label="Ids on tokens")] = False,
    special: Annotated[bool, Toggle(label="Special tokens")] = True,
    template: Annotated[bool, Toggle(label="Start and end marks")] = False,
    text_file: Annotated[
        Upload | None, File(label="Your text file", max_bytes=2_000_000, replaces="text")
    ] = None,
    tokenizer_file: TokenizerFile = None,
    start: Annotated[int, Hidden()] = 0,
    pattern: Pattern = "",
    lowercase: Lowercase = "settings",
) -> View:
    text = text_file.text() if text_file else text
    label, tokenizer = choose(model, tokenizer_file, pattern, lowercase)
    others = rivals(versus, None if tokenizer_file else model)
    encoded = encode(tokenizer, text, special, template, 0, 1 + len(others))
    total = len(encoded.ids)
    start = page_start(start, total)
    style = styles(tokenizer)
    drawn = [
        _drawn(token.bytes, token.id, style.get(token.id, ""))
        for token in encoded.window(start, start + PAGE)
    ]
    view = token_view([one.chip for one in drawn], ids=ids, total=total, start=start, label=label)
    columns = [Column(label, total, view, loss(tokenizer, text, special))]
    for done, name in enumerate(others, 1):
        theirs = encode(bpe.load(name), text, special, template, done, 1 + len(others))
        tokens = rival_tokens(LABELS[name], theirs, start, total, ids)
        lost = loss(theirs.tokenizer, text, special)
        columns.append(Column(LABELS[name], len(theirs.ids), tokens, lost))
    whose = f" of {label}" * bool(others)
    panes = div(".panels")[
        _pane(f"Ids{whose}", [one.id for one in drawn]),
        _pane(f"Bytes{whose}", [one.bytes for one in drawn]),
    ]
    return View(
        div(".tokenize")[
            text_file
            and p(".in-use.text-file")[f"{text_file.name} takes the place of the text box."],
            tokenizer_file and p(".in-use")[f"{label} takes the place of the menu’s tokenizer."],
            counts(_numbers(text, total), copy_button(encoded.ids)),
            p(".lost")[columns[0].lost] if columns[0].lost and not others else None,
            paged("tokenize-tokens", start, comparison(columns) if others else view),
            pager(start, total),
            paged("tokenize-panes", start, panes),
            p(".aside")[
                f"{label} has a vocabulary of {tokenizer.vocab_size:,}. ",
                _round_trip(tokenizer, text, special),
            ],
        ],
        summary=f"{spoken_counts(columns)} {counted(len(text), 'character')}.",
        downloads=[ids_download(encoded.ids)],
    )
