"""What is to be recorded: a page's figures and live values, and the inputs that join them."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from site_builder.execution.recording.values import Input
from site_builder.lesson import Data, FigureUse, ValueUse

Inputs = dict[str, str]
Reply = dict[str, Any]
"""As the worker gives it."""

MOST_VALUES = 2000
"""For a live value, which must keep up with all the figures that share its inputs."""


class Subject(NamedTuple):
    """A figure or a live value."""

    name: str
    request: dict[str, Any]
    """To the worker, but for its inputs."""
    keys: dict[str, str]
    """The page's name for each of its inputs."""
    most: int
    data: Data
    is_separable: bool = False
    """It only checks each input by itself, as the owner of `{inputs}` does."""


@dataclass
class Plan:
    subjects: list[Subject] = field(default_factory=list)
    opening: Inputs = field(default_factory=dict)
    controls: dict[str, list[Input]] = field(default_factory=dict)
    presets: list[Inputs] = field(default_factory=list)
    jumps: list[Inputs] = field(default_factory=list)
    """What stops and links set."""
    unbounded: set[str] = field(default_factory=set)
    """The inputs that are typed in a sentence, or that come from another page."""
    modules: dict[str, str] = field(default_factory=dict)
    """The files of the page's program."""
    macros: dict[str, str] = field(default_factory=dict)

    def add_controls(self, use: FigureUse, only: Iterable[str] | None = None) -> dict[str, str]:
        keys = {name: use.key_of(name) for name in (use.inputs if only is None else only)}
        for name, key in keys.items():
            self.opening.setdefault(key, use.inputs[name])
            control = Input(use.figure.parameters[name], use.drawing["ranges"].get(name))
            self.controls.setdefault(key, []).append(control)
        for sets, into in ((use.figure.presets.values(), self.presets), (use.stops, self.jumps)):
            into += ({keys[name]: one[name] for name in one if name in keys} for one in sets)
        return keys

    def add_figure(self, use: FigureUse) -> None:
        request = {"do": "draw", "figure": use.address}
        keys, most = self.add_controls(use), use.figure.record if use.has_output else MOST_VALUES
        self.subjects.append(
            Subject(use.name, request, keys, most, use.needs.data, not use.has_output)
        )

    def add_value(self, use: ValueUse) -> None:
        keys = {name: name for name in use.call["inputs"]}
        request = use.call | {"do": "evaluate"}
        self.subjects.append(Subject(use.name, request, keys, MOST_VALUES, use.needs.data))

    def digest(self) -> bytes:
        """Unlike its pickle, this is the same wherever its parts were made."""

        def plain(value: object) -> object:
            if isinstance(value, set):
                return sorted(value)
            return str(value) if isinstance(value, type) else getattr(value, "__dict__", str(value))

        return hashlib.sha256(json.dumps(vars(self), default=plain).encode()).digest()
