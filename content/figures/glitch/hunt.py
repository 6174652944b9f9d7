"""All of GPT-2's rows in one plot, and the rows of a text's tokens."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from htpy import Renderable, div, li, span, table, tbody, td, th, thead, tr, ul

import bpe
from figures.glitch.distances import DATA, distances, shown, under
from figures.shared import vocabularies
from figures.shared.layers import layer
from figures.shared.wording import counted
from site_builder.live import InputError, Slider, Text, View, drags, figure, marks, plot

FILES = [*DATA, *vocabularies.files("gpt2")]
TOP = 1.12
STRAY = 0.3
LISTED = 16
_COLUMNS, _BANDS = 36, 28
_MOST_BYTES = 48
"""The floor's bytes are all listed. Higher up, so many would bury the figure."""


@cache
def grid() -> list[list[int]]:
    """How many rows fall in each cell of the plot, from the bottom left."""
    cells = [[0] * _COLUMNS for _ in range(_BANDS)]
    height = len(distances())
    for id, distance in enumerate(distances()):
        cells[int(distance / TOP * _BANDS)][id * _COLUMNS // height] += 1
    return cells


def _all_rows(line: float) -> Renderable:
    strays = [(id, round(distances()[id], 3)) for id in under(STRAY)]
    names = [vocabularies.id_name(id, bpe.load("gpt2")) for id in under(STRAY)]
    return plot(
        # Logarithmic shades have no zero, so each count gains a half, which its label drops.
        marks.heatmap(
            [[count + 0.5 for count in band] for band in grid()],
            x=(0, len(distances())),
            y=(0, TOP),
            log=True,
            label="Rows",
            value_format=lambda count: f"{int(count):,}",
        ),
        marks.dots(strays, names=names, color=1, label=f"A row under {STRAY}"),
        marks.rule(drags("line", axis="y"), y=line, color="var(--ink)"),
        x_label="Id",
        y_label="Distance from unused rows",
        height=280,
        description=f"GPT-2’s {len(distances()):,} rows. Most lie in a cloud around 0.5, "
        f"and {len(under(0.05))} lie apart from it, under 0.05.",
    )


def _catch(noun: str, ids: Sequence[int], most: int, *, measured: bool) -> Renderable:
    gpt2 = bpe.load("gpt2")
    items = [
        li[vocabularies.id_chip(id, gpt2), measured and span(".distance")[shown(distances()[id])]]
        for id in reversed(ids[-most:])
    ]
    return layer(
        f"{counted(len(ids), noun)} under the line",
        f"the {most} nearest to it" * (len(ids) > most),
        ul(".catch")[items],
    )


@figure(
    title="Fish in GPT-2’s table",
    data=FILES,
    presets={"the top": {"line": TOP}, "the strays": {"line": 0.25}, "the floor": {"line": 0.05}},
    record=20,
)
def glitch_hunt(line: Annotated[float, Slider(0.01, TOP, step=0.01)] = 0.5) -> View:
    gpt2 = bpe.load("gpt2")
    ids = under(line)
    single = [id for id in ids if id < 256]
    longer = [id for id in ids if id >= 256]
    most_bytes = _MOST_BYTES if len(single) <= _MOST_BYTES else LISTED
    return View(
        div(".glitch-hunt")[
            _all_rows(line),
            _catch("longer token", longer, LISTED, measured=True),
            _catch("single byte", single, most_bytes, measured=False),
        ],
        summary=f"{counted(len(ids), 'row')} under {line:.2f}. "
        f"The nearest longer token is “{gpt2.decode(longer[-1:])}”.",
    )


@figure(
    title="Look up a suspect",
    data=FILES,
    presets={
        "a fan": {"text": " TheNitrome TheNitromeFan"},
        "a fish": {"text": " SolidGoldMagikarp"},
        "half a word": {"text": " volunte volunteer"},
    },
)
def glitch_lookup(
    text: Annotated[str, Text(lines=1, max_length=200)] = "Ask the whale TheNitrome",
) -> View:
    gpt2 = bpe.load("gpt2")
    ids = list(dict.fromkeys(gpt2.encode(text)))
    if not ids:
        raise InputError("Type a word to look up.")
    rows = [
        tr[
            td[vocabularies.id_chip(id, gpt2)],
            td[shown(distances()[id])],
            td[f"{len(under(distances()[id])):,}"],
        ]
        for id in ids
    ]
    heads = [th(scope="col")[name] for name in ("Token", "Distance", "Rows below")]
    return View(
        div(".glitch-table", role="group", aria_label="The tokens’ rows", tabindex="0")[
            table[thead[tr[heads]], tbody[rows]]
        ],
        summary=f"The least distance is {shown(min(distances()[id] for id in ids))}.",
    )
