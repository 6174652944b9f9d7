"""An id is a row number: an excerpt of GPT-2's real embedding table."""

import gzip
import json
from array import array
from codecs import getincrementaldecoder
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from htpy import Node, div, i, li, ol, p, span, table, tbody, td, th, thead, tr
from markupsafe import Markup

import bpe
from figures.shared import vocabularies
from figures.shared.layers import layer
from figures.shared.token_view import Chip, chip, gliding, keyed, token_view
from figures.shared.wording import counted
from site_builder.live import Number, Stepper, Text, View, figure, moves, sets

VERB, NOUN = "We plant beans in May", "The plant needs water"
_FILE = "data/gpt2-embeddings.gz"
_DATA = [_FILE, *vocabularies.files("gpt2")]
_WINDOW = 60
_STAGES = {
    "Text": "A string of characters. The model can do nothing with it yet.",
    "Tokens": "The tokenizer cuts it into tokens from its vocabulary.",
    "Ids": "Each token is swapped for its number. The tokenizer’s work ends here.",
    "Rows": "Each id picks one row of the model’s table. These rows are its input.",
}
_ROW = Markup('<tr class="{}" data-key="{}"><td class="piece">{}</td><td class="id">{}</td>{}</tr>')


class Excerpt(NamedTuple):
    """What tools/excerpt_embeddings.py kept of the table."""

    height: int
    width: int
    columns: int
    scale: int
    nearest: dict[int, list[int]]
    values: "array[int]"

    def row(self, id: int) -> list[float]:
        start = id * self.columns
        return [value / self.scale for value in self.values[start : start + self.columns]]


@cache
def excerpt() -> Excerpt:
    line, values = gzip.decompress(Path(_FILE).read_bytes()).split(b"\n", 1)
    header = json.loads(line)
    return Excerpt(
        height=header["height"],
        width=header["width"],
        columns=header["columns"],
        scale=header["scale"],
        nearest={int(id): others for id, others in header["nearest"].items()},
        values=array("b", values),
    )


def _shade(value: float) -> str:
    return f"--hue:var(--series-{int(value < 0)});--depth:{min(35, round(abs(value) * 130))}%"


def _values(id: int) -> Markup:
    cells = (
        f'<td class="value" style="{_shade(value)}"{gliding(f"{id}.{column}")}>{value:.2f}</td>'
        for column, value in enumerate(excerpt().row(id))
    )
    return Markup("".join(cells).replace(">-", ">−") + '<td class="more">…</td>')


def _whole_table(ids: Sequence[int]) -> Node:
    """The model's table in its own order, folded up between the rows that are wanted."""
    rows = [
        div(data_key=id)[
            span[id],
            [
                i(moves(f"{id}.{column}", f"table{id}.{column}"), style=_shade(value))
                for column, value in enumerate(excerpt().row(id))
            ],
        ]
        for id in sorted(set(ids))
    ]
    return td(".whole-table", rowspan=len(ids), colspan=excerpt().columns)[
        div(moves("table"), aria_hidden="true")[rows]
    ]


def _table(ids: Sequence[int], *, stage: int | None = None, current: int | None = None) -> Node:
    """A row for each id. Before the last `stage` the later columns are blank, so nothing moves."""
    gpt2, kept = bpe.load("gpt2"), excerpt()

    def row(at: int, id: int) -> Markup:
        token, rest = gpt2.token_bytes(id), _values(id) if stage in (None, 3) else Markup()
        if stage is None:
            return _ROW.format("current" * (id == current), id, chip(token), id, rest)
        if stage == 2 and at == 0:
            rest = Markup(_whole_table(ids))
        piece = chip(token, "", gliding(f"token{at}")) if stage >= 1 else ""
        number = span(moves(f"token{at}", f"id{at}"))[id] if stage >= 2 else ""
        return _ROW.format("", id, piece, number, rest)

    rows = [row(at, id) for at, id in enumerate(ids)]
    heading = tr[
        th(".piece", scope="col")["Token"],
        th(".id", scope="col")["Id"],
        th(scope="colgroup", colspan=kept.columns)[
            f"The model’s {kept.height:,} rows"
            if stage == 2
            else f"Row: {kept.columns} of {kept.width} values"
        ],
        td(".more"),
    ]
    return div(".embedding-rows.scrolls", role="group", aria_label="Rows", tabindex="0")[
        table[thead[heading], tbody[rows]]
    ]


def _label(total: int = 0) -> Node:
    return p(".aside")[
        total > _WINDOW and f"Showing the first {_WINDOW} of {total:,} rows. ",
        "An excerpt of GPT-2’s published weights, rounded to two places.",
    ]


@figure(title="From text to rows", data=_DATA)
def embedding_lookup(
    text: Annotated[str, Text(label="Text", lines=1)] = "The dog saw another dog.",
    step: Annotated[int, Stepper(0, 3, label="Step")] = 3,
) -> View:
    ids = bpe.load("gpt2").encode(text)
    name, sentence = list(_STAGES.items())[step]
    stages = [
        li[div(sets(step=number), aria_current="step" if number == step else None)[one]]
        for number, one in enumerate(_STAGES)
    ]
    return View(
        div(".embedding-lookup")[
            ol(".stages")[stages],
            p(".told")[sentence],
            _table(ids[:_WINDOW], stage=step) if step else _text_in_place(text, ids),
            _label(len(ids)),
        ],
        summary=f"{name}. {sentence} {counted(len(ids), 'token')}.",
    )


def _text_in_place(text: str, ids: list[int]) -> Node:
    """The text, over the room that the table is about to take."""
    tokens = map(bpe.load("gpt2").token_bytes, ids[:_WINDOW])
    # Each character goes with the token that ends it.
    pieces = map(getincrementaldecoder("utf-8")().decode, tokens)
    start = [span(moves(f"token{at}"))[one] for at, one in enumerate(pieces)]
    shown = div(".verbatim", role="group", aria_label="The text", tabindex="0")[
        start, "…" * (len(ids) > _WINDOW)
    ]
    return div(".uncut")[
        layer("Text", counted(len(text), "character"), shown),
        _table(ids[:_WINDOW], stage=0),
    ]


@figure(
    title="Browse the table",
    data=_DATA,
    presets={"the first row": {"row": 0}, "the": {"row": 262}, "the last row": {"row": 50_256}},
)
def embedding_table(row: Annotated[int, Number(0, 50_256, label="Go to row")] = 4618) -> View:
    kept = excerpt()
    first = max(0, min(row - 2, kept.height - 5))
    piece, values = bpe.load("gpt2").decode([row]), ", ".join(map(str, kept.row(row)))
    return View(
        [_table(range(first, first + 5), current=row), _label()],
        summary=f"Row {row} is “{piece}”. It begins {values}.",
    )


@figure(
    title="Two meanings, one row",
    data=_DATA,
    presets={
        "bank": {"first": "Sit on the river bank", "second": "My bank is shut"},
        "a capital": {"first": VERB, "second": "Plant beans now!"},
    },
)
def shared_rows(
    first: Annotated[str, Text(label="One sentence", lines=1)] = VERB,
    second: Annotated[str, Text(label="Another", lines=1)] = NOUN,
) -> View:
    gpt2 = bpe.load("gpt2")
    sentences = {"One sentence": gpt2.encode(first), "Another": gpt2.encode(second)}
    in_both = set(sentences["One sentence"]) & set(sentences["Another"])
    shared = [id for id in dict.fromkeys(sentences["One sentence"]) if id in in_both]
    views = [
        token_view(
            [
                Chip(gpt2.token_bytes(id), id, "marked" if id in in_both else "plain", keyed(id))
                for id in ids[:_WINDOW]
            ],
            ids=True,
            total=len(ids),
            label=label,
            interactive=True,
        )
        for label, ids in sentences.items()
    ]
    outcome = f"{counted(len(shared), 'row')} in common"
    return View(
        div(".shared-rows")[
            div(".panels")[(div[view] for view in views)],
            layer(outcome, "", bool(shared) and [_table(shared[:_WINDOW]), _label(len(shared))]),
        ],
        summary=f"{outcome}.",
    )
