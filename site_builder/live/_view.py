"""What a figure can say besides its HTML."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

from htpy import Node

from site_builder.live._numbers import built_in
from site_builder.live.controls.base import spell

progress_listener: ContextVar[Callable[[float, float], None] | None] = ContextVar(
    "progress_listener", default=None
)
more_dice: list[Any] = []
"""Sources of chance besides `random` and NumPy, which a simulation must rewind too."""


class Download(NamedTuple):
    """A file to save. Give a function as `content`, and it runs only when the reader asks."""

    name: str
    content: str | bytes | Callable[[], str | bytes]


class View:
    """A figure's HTML, with a line for screen readers, the ranges of its controls, and files."""

    def __init__(
        self,
        html: Node,
        *,
        summary: str = "",
        ranges: Mapping[str, tuple[float, float]] | None = None,
        downloads: Sequence[Download] = (),
    ) -> None:
        self.html = html
        self.summary = summary
        self.ranges = dict(ranges or {})
        self.downloads = tuple(downloads)


def progress(done: float, total: float) -> None:
    """Tell the reader how far long work has come. Each call also renews the figure's deadline."""
    if listener := progress_listener.get():
        listener(built_in(done), built_in(total))


def sets(**inputs: object) -> dict[str, str]:
    """Attributes that make an element set inputs when pressed: `button(sets(step=3))["Go"]`."""
    spelled = {name: spell(value) for name, value in inputs.items()}
    return {"data-set": json.dumps(spelled), "role": "button", "tabindex": "0"}


def moves(*keys: object) -> dict[str, str]:
    """Attributes for an element, which then glides to wherever the next picture has its key.

    With several keys it is made of several things, and fuses from or splits into those.
    """
    return {"data-move": " ".join("_".join(str(key).split(" ")) for key in keys)}


def linked(*keys: object) -> dict[str, str]:
    """Attributes for an element. Pointing at it lights up all that have its first key."""
    return {"data-key": " ".join("_".join(str(key).split()) for key in keys), "tabindex": "0"}
