"""YAML as nodes, not values: nodes know their lines, and `no` and `007` stay text."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import yaml

from site_builder.mistakes import Place, odd_space_advice

QUOTE_IT = "Put quotes around a value that has a colon or begins with a symbol."
_DEEPEST = 3
_MOST_OPTIONS = 2000  # Aliases can make a short text hold any number.


class Option(NamedTuple):
    name: str
    value: str
    place: Place


def is_on(switch: str) -> bool:
    return switch.lower() not in ("", "false", "no", "off", "0", "null", "~")


class Node(NamedTuple):
    """It answers any question, with nothing if it is of another shape."""

    node: yaml.Node | None
    top: Place

    @property
    def place(self) -> Place:
        return self.top.down(self.node.start_mark.line if self.node else 0)

    @property
    def is_text(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode)

    @property
    def is_table(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def text(self) -> str:
        text = str(self.node.value).strip() if self.node and self.is_text else ""
        # JSON escapes an emoji as two halves, which PyYAML leaves apart.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        for key, value in self.node.value if self.node and self.is_table else ():
            yield Node(key, self.top), Node(value, self.top)

    def items(self) -> list["Node"]:
        """One thing stands for a list of it."""
        if isinstance(self.node, yaml.SequenceNode):
            return [Node(one, self.top) for one in self.node.value]
        return [self] if self.node and self.node.value else []

    def at(self, *path: str) -> "Node":
        found = self
        for name in path:
            values = [value for key, value in found.pairs() if key.text == name]
            found = values[-1] if values else Node(None, self.top)
        return found

    def texts(self, *path: str) -> list[str]:
        return [one.text for one in self.at(*path).items() if one.text]

    def options(self) -> list[Option]:
        """A list's items are joined by commas, and an inner table's names by dots."""
        return list(islice(self._flattened(""), _MOST_OPTIONS))

    def _flattened(self, prefix: str) -> Iterator[Option]:
        for key, value in self.pairs():
            if value.is_table and prefix.count(".") < _DEEPEST:
                yield from value._flattened(f"{prefix}{key.text}.")
            else:
                items = ", ".join(one.text or "…" * one.is_table for one in value.items())
                yield Option(prefix + key.text, items, key.place)


def read_yaml(text: str, top: Place, what: str) -> Node:
    try:
        return Node(yaml.compose(text, Loader=yaml.BaseLoader), top)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "too deeply nested")
        place = top.down(mark.line if mark else 0)
        advice = "Indent with spaces, not tabs." if "\\t" in str(problem) else QUOTE_IT
        advice = odd_space_advice(text) or advice
        raise place.error(f"{what} is not YAML: {problem}. {advice}") from None


def read_macros(table: Node) -> dict[str, str]:
    """MathJax lists a macro with its count of arguments, and MyST may give it a description."""
    forms = ((name, [one.at("macro"), *one.items()]) for name, one in table.pairs())
    return {name.text: next((one.text for one in its if one.text), "") for name, its in forms}
