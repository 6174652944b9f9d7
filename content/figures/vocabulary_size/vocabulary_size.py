"""What a bigger vocabulary saves: on the reader's text, on the corpus, and on unseen text."""

from collections import Counter
from functools import cache, lru_cache
from math import log2
from typing import Annotated

from htpy import Node, div, p, strong

import bpe
from figures.shared import corpora
from figures.shared.token_view import WINDOW, Chip, chip, token_view
from figures.shared.wording import counted
from site_builder.live import Slider, Text, View, figure, line_chart, progress

BYTES = 256
LARGEST = 8192
SENTENCE = "The harpooneer looked at the whale, and then at his unanswered emails."

_CORPORA = {"small": corpora.opening, "large": corpora.novel}
_FIRST_PLOTTED = 512
_PLOTTED = [round(_FIRST_PLOTTED * 2 ** (quarter / 4)) for quarter in range(17)]
_NEWEST = 6

YourText = Annotated[str, Text(label="Your text")]
Size = Annotated[int, Slider(BYTES, LARGEST, step=32, label="Vocabulary size")]


@cache
def trained(corpus: str) -> bpe.Tokenizer:
    return bpe.train(_CORPORA[corpus](), vocab_size=LARGEST, progress=progress)


@lru_cache(maxsize=4)
def stopped_at(size: int) -> bpe.Tokenizer:
    """What training on the large corpus would have made, had it stopped at this size."""
    return trained("large").with_merges(first=size - BYTES)


@lru_cache(maxsize=16)
def lengths(corpus: str, text: str) -> dict[int, int]:
    """The text's length in tokens at every size, from one encoding.

    Undoing the last merge splits each of its tokens in two, and leaves all else as it was.
    """
    tokenizer = trained(corpus)
    ids = tokenizer.encode(text)
    uses = Counter({tokenizer.token_bytes(id): count for id, count in Counter(ids).items()})
    length = len(ids)
    by_size = dict.fromkeys(range(tokenizer.vocab_size, LARGEST + 1), length)
    for rank, (left, right) in reversed(list(enumerate(tokenizer.merges))):
        if count := uses.pop(left + right, 0):
            uses[left] += count
            uses[right] += count
            length += count
        by_size[BYTES + rank] = length
    return by_size


def rate(corpus: str, text: str, size: int) -> float:
    """Tokens for every 1,000 bytes."""
    by_size = lengths(corpus, text)
    return 1000 * by_size[size] / by_size[BYTES]


def _newest(size: int) -> Node:
    tokenizer, made = trained("large"), size - BYTES
    if not made:
        return p(".newest")["No merges yet: every byte is a token."]
    return p(".newest")[
        "Learned last: ",
        [(chip(left + right), " ") for left, right in tokenizer.merges[:made][-_NEWEST:]],
        f"The final pair occurred {tokenizer.merge_counts[made - 1]:,} times in the corpus.",
    ]


@figure(
    title="From bytes to words",
    data=corpora.NOVEL,
    presets={
        "bytes": {"size": BYTES},
        "512": {"size": 512},
        "2,048": {"size": 2048},
        "8,192": {"size": LARGEST},
    },
    record=40,
)
def vocabulary_size(text: YourText = SENTENCE, size: Size = 1024) -> View:
    tokens = stopped_at(size).tokens(text)
    length = sum(len(token.bytes) for token in tokens)
    chips = [
        Chip(token.bytes, token.id, "plain" * (len(token.bytes) == 1)) for token in tokens[:WINDOW]
    ]
    count = counted(len(tokens), "token")
    return View(
        div(".vocabulary-size")[
            token_view(chips, total=len(tokens), label="Your text"),
            p[strong[count], f" for {counted(length, 'byte')}."],
            _newest(size),
        ],
        summary=f"With a vocabulary of {size:,}, the text is {count}.",
    )


def _size_tick(power: float) -> str:
    size = round(2**power)
    return f"{size // 1024}K" if size >= 1024 else str(size)


def _texts(corpus: str, text: str) -> dict[str, str]:
    texts = {"Seen": _CORPORA[corpus](), "Unseen": corpora.unseen(), "Yours": text}
    return {name: one for name, one in texts.items() if one}


def _panel(corpus: str, text: str, size: int) -> Node:
    texts = _texts(corpus, text)
    # The two panels are compared by eye, so both have the same axis.
    highest = max(
        rate(name, one, _FIRST_PLOTTED) for name in _CORPORA for one in _texts(name, text).values()
    )
    sizes = sorted({*_PLOTTED, max(size, _FIRST_PLOTTED)})
    reached = trained(corpus).vocab_size
    kilobytes = lengths(corpus, texts["Seen"])[BYTES] / 1000
    return div(data_corpus=corpus)[
        p(".panel-title")[f"Trained on {kilobytes:.0f} KB"],
        line_chart(
            {
                name: [(log2(x), round(rate(corpus, one, x), 1)) for x in sizes]
                for name, one in texts.items()
            },
            x_label="Vocabulary size",
            y_label="Tokens per 1,000 bytes",
            y_range=(0, round(highest, 1)),
            mark_x=log2(size),
            x_format=_size_tick,
        ),
        p(".readings")[
            f"At {size:,}: ",
            ", ".join(f"{name.lower()} {rate(corpus, texts[name], size):,.0f}" for name in texts),
            ".",
        ],
        reached < LARGEST and p(".aside")[f"No pair repeats after {reached:,}, so training stops."],
    ]


@figure(title="Seen and unseen text", data=[*corpora.NOVEL, *corpora.UNSEEN], record=12)
def size_curve(text: YourText = SENTENCE, size: Size = 2048) -> View:
    small, large = (rate(corpus, corpora.unseen(), size) for corpus in _CORPORA)
    return View(
        div(".size-curve.panels")[[_panel(corpus, text, size) for corpus in _CORPORA]],
        summary=f"At {size:,}, 1,000 bytes of unseen text take {small:.0f} tokens after the small "
        f"corpus, and {large:.0f} after the large one.",
    )
