"""What a vocabulary costs a transformer: rows in its tables, and arithmetic on a document."""

from functools import cache
from typing import Annotated, NamedTuple

from htpy import Node, div, p, span, table, tbody, td, th, thead, tr

import bpe
from figures.shared import corpora, vocabularies
from figures.shared.bars import legend, stacked_bar
from site_builder.live import Choice, Slider, View, figure, progress

SIZES = (256, 1024, 4096, 16_384, 65_536, 199_998)


class Shape(NamedTuple):
    layers: int
    width: int

    @property
    def weights(self) -> int:
        """Those of the layers: in each, 4 squares for attention and 8 for the feed-forward part."""
        return 12 * self.layers * self.width**2


class Work(NamedTuple):
    """Multiplications."""

    layers: int
    attention: int
    output: int


SHAPES = {"tiny": Shape(4, 128), "small": Shape(12, 768), "large": Shape(32, 4096)}
_PARTS = {"layers": "Layers", "attention": "Attention", "output": "Scoring the next token"}


@cache
def _sample_length(size: int) -> int:
    stopped = bpe.load("o200k").with_merges(first=size - SIZES[0])
    progress(SIZES.index(size), len(SIZES))
    return len(stopped.encode(corpora.unseen()))


def tokens(size: int, kilobytes: int) -> int:
    """The length of that much English, at the rate of the sample."""
    return round(1000 * kilobytes * _sample_length(size) / len(corpora.unseen().encode()))


def work(shape: Shape, size: int, length: int) -> Work:
    pairs = length * (length + 1) // 2
    return Work(
        layers=length * shape.weights,
        # In each layer a pair is compared, and then one token's vector is added to the other's.
        attention=pairs * shape.layers * 2 * shape.width,
        output=length * size * shape.width,
    )


def cheapest(model: str, kilobytes: int) -> int:
    return min(SIZES, key=lambda size: sum(work(SHAPES[model], size, tokens(size, kilobytes))))


def _millions(count: int) -> str:
    return f"{count / 1e6:,.{0 if count >= 1e7 else 1 if count >= 1e5 else 2}f}M"


def _bar(parts: Work, least: int, most: int) -> Node:
    return div(".work")[
        stacked_bar(zip(_PARTS, parts, strict=True), most),
        span(".times")[f"{sum(parts) / least:.2f}×"],
    ]


@figure(
    title="The cost of a vocabulary",
    data=[*corpora.UNSEEN, *vocabularies.files("o200k")],
    record=40,
)
def size_costs(
    model: Annotated[
        str,
        Choice({"tiny": "Tiny", "small": "GPT-2 small", "large": "Large"}, buttons=True),
    ] = "small",
    kilobytes: Annotated[int, Slider(1, 200, label="Document, in KB")] = 4,
) -> View:
    shape, best = SHAPES[model], cheapest(model, kilobytes)
    works = {size: work(shape, size, tokens(size, kilobytes)) for size in SIZES}
    least, most = sum(works[best]), max(map(sum, works.values()))
    rows = [
        tr(class_={"best": size == best})[
            th(scope="row")[f"{size:,}"],
            td[_millions(size * shape.width)],
            td[f"{tokens(size, kilobytes):,}"],
            td[_bar(parts, least, most)],
        ]
        for size, parts in works.items()
    ]
    headings = ("Size", "Table", "Tokens", "Work to read it")
    return View(
        div(".size-costs")[
            table[thead[tr[[th(scope="col")[name] for name in headings]]], tbody[rows]],
            legend(_PARTS),
            p(".aside")[
                f"{shape.layers} layers, {shape.width:,} numbers wide, with "
                f"{_millions(shape.weights)} weights in them. “Table” counts the numbers in the "
                "embedding table, in millions."
            ],
        ],
        summary=f"The least work is with a vocabulary of {best:,}, whose embedding table has "
        f"{best * shape.width:,} numbers.",
    )
