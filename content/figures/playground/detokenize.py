"""The playground's way back: from ids to text."""

from typing import Annotated
from zlib import crc32

from htpy import button, div, p

import bpe
from figures.playground.chat_formats import FORMATS, format_of
from figures.playground.pager import PAGE, page_start, paged, pager
from figures.shared.chosen_tokenizer import Lowercase, Model, Pattern, TokenizerFile, choose
from figures.shared.token_view import token_view
from figures.shared.vocabularies import LABELS, files, id_chips
from figures.shared.wording import counted
from site_builder.live import Download, Hidden, InputError, Text, View, figure, sets

_SHOWN_CHARACTERS = 20_000


@figure(title="From ids back to text", data=files(*LABELS))
def detokenize(
    ids: Annotated[str, Text(max_length=1_000_000)] = "[13225, 11, 2375, 0]",
    model: Model = "gpt-oss",
    tokenizer_file: TokenizerFile = None,
    start: Annotated[int, Hidden()] = 0,
    pattern: Pattern = "",
    lowercase: Lowercase = "settings",
    as_chosen: Annotated[int, Hidden()] = 0,
) -> View:
    """`as_chosen` is the checksum of a chat's ids that the reader wants decoded by another."""
    try:
        numbers = bpe.parse_ids(ids)
    except bpe.BpeError as error:
        raise InputError(str(error)) from None
    label, tokenizer = choose(model, tokenizer_file, pattern, lowercase)
    checksum, notice = crc32(ids.encode(errors="replace")) // 2, None
    # The chat above uses a dropped tokenizer that has a template, and else one of its own.
    writer = None if tokenizer.chat_template or as_chosen == checksum else format_of(numbers)
    if writer and (tokenizer_file or writer != model):
        notice = p(".in-use")[
            f"These ids are a chat in the format of {FORMATS[writer].label}. ",
            button(sets(as_chosen=checksum), type="button")[f"Decode with {label} anyway"],
        ]
        label, tokenizer = choose(writer)
    try:
        data = tokenizer.decode_bytes(numbers)
    except bpe.BpeError as error:
        raise InputError(f"{label}: {error}") from None
    text = data.decode(errors="backslashreplace")
    start = page_start(start, len(numbers))
    chips = id_chips(numbers[start : start + PAGE], tokenizer)
    return View(
        div(".detokenize")[
            notice,
            p(".panel-title")[f"The text, according to {label}"],
            div(".decoded.scrolls", role="group", aria_label="The text", tabindex="0")[
                text[:_SHOWN_CHARACTERS]
            ],
            len(text) > _SHOWN_CHARACTERS
            and p(".aside")[f"These are its first {_SHOWN_CHARACTERS:,} characters."],
            paged(
                "detokenize",
                start,
                token_view(chips, ids=True, total=len(numbers), start=start),
            ),
            pager(start, len(numbers)),
            text.encode() != data
            and p(".aside")[
                "Some bytes make no whole character. The text shows each as \\x and hex."
            ],
        ],
        summary=f"{counted(len(numbers), 'id')}: {text[:200]}",
        downloads=[Download("decoded.txt", data)],
    )
