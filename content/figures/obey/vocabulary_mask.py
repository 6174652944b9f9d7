"""The mask over the whole vocabulary, while the reader picks the tokens. It needs no model."""

from typing import Annotated

from htpy import Renderable, button, div, p, path, span, svg

from figures.model.tokens import VOCABULARY, id_chip, spelt, tokenizer
from figures.obey.allowed import mask
from figures.obey.forms import CHOICE, JSON, NUMBER, Form, parts_view
from figures.obey.grammar import START, as_bytes, grammar_of
from figures.shared.layers import layer
from figures.shared.wording import counted
from site_builder.live import InputError, Text, View, figure, sets

IDS_IN_A_ROW = 400
_FEW = 100
_LISTED = 12


def _map(allowed: list[int], size: int) -> Renderable:
    """A dot is a line of no length, with caps."""
    dots = "".join([f"M{id % IDS_IN_A_ROW} {id // IDS_IN_A_ROW}h0" for id in allowed])
    is_few = len(allowed) <= _FEW
    return svg(
        class_=["map", {"few": is_few}],
        viewBox=f"-4 -4 {IDS_IN_A_ROW + 7} {size // IDS_IN_A_ROW + 8}",
        role="img",
        aria_label="A map of the vocabulary, with a dot for each allowed token",
    )[path(d=dots)]


def _picks(title: str, ids: list[int], written: str) -> Renderable | None:
    def pick(id: int) -> Renderable:
        # A text box can hold neither part of a character nor the closing line break.
        text = spelt(id).removesuffix("\n")
        if not text or "\ufffd" in text:
            return span[id_chip(id)]
        pressing = sets(written=written + text)
        return button(pressing, id=f"allowed-{id}", type="button", tabindex="-1")[id_chip(id)]

    if not ids:
        return None
    note = counted(len(ids), "token") + f", {_LISTED} shown" * (len(ids) > _LISTED)
    picks = div(".picks", role="group", aria_label=title, tabindex="0", data_parts=True)
    return layer(title, note, picks[map(pick, ids[:_LISTED])])


@figure(
    title="The mask over the vocabulary",
    data=VOCABULARY,
    presets={
        "a choice": {"form": CHOICE, "written": ""},
        "a number": {"form": NUMBER, "written": ""},
        "JSON, at the name": {"form": JSON, "written": '{"name": "'},
        "JSON, at the age": {"form": JSON, "written": '{"name": "Ada", "age":'},
    },
)
def vocabulary_mask(
    form: Form = JSON,
    written: Annotated[str, Text(label="Written so far", lines=1, max_length=200)] = "",
) -> View:
    grammar = grammar_of(form)
    states = grammar.walk(START, as_bytes(written))
    if states is None:
        raise InputError(
            "No answer in this schema begins that way. Delete some of what is written."
        )
    state = states[-1] if states else START
    allowed, straddling = mask(grammar, state)
    size = tokenizer().vocab_size
    count = f"{len(allowed):,} of {size:,} tokens allowed"
    return View(
        div(".obey")[
            layer(
                "The schema",
                f"the next byte belongs to a highlighted part (state {state})",
                parts_view(grammar, state),
            ),
            layer("The mask", count, _map(allowed, size)),
            _picks("Inside one part", [id for id in allowed if id not in straddling], written),
            _picks("Straddling an edge", sorted(straddling), written),
            ord("\n") in grammar.moves[state]
            and p(".aside")["This is a whole answer, so the line break may end it."],
        ],
        summary=f"{count}.",
    )
