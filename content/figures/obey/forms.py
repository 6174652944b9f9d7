"""The forms that the lesson uses, and what its figures share."""

from typing import Annotated

from htpy import Renderable, div

from figures.obey.grammar import Grammar, as_bytes
from figures.shared.token_view import chip
from site_builder.live import Text

SEA = "Question: Is the sea salty?\nAnswer:"
SPIDER = "Question: How many legs has a spider?\nAnswer:"
TOM = '{"name": "Tom", "age": 31}\n'

CHOICE = " <Yes|No>"
NUMBER = " <number>"
JSON = '{"name": "<word>", "age": <number>}'

Prompt = Annotated[str, Text(label="Prompt", max_length=500)]
Form = Annotated[str, Text(label="Schema", lines=1, max_length=200)]


def parts_view(grammar: Grammar, state: int) -> Renderable:
    """The parts in which the next byte may be are marked."""
    open_parts = {grammar.part_of[after] for after in grammar.moves[state].values()}
    return div(".form-parts")[
        [
            chip(as_bytes(part), "marked" if number in open_parts else "plain")
            for number, part in enumerate(grammar.parts)
        ]
    ]
