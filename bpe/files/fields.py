"""JSON from a stranger: bounded, typed on the way out, and with errors that name the field."""

import json
import re
from collections.abc import Collection
from itertools import accumulate
from typing import Any, NoReturn, TypeVar

from bpe import limits
from bpe.errors import BpeError
from bpe.scores import read_score

T = TypeVar("T")

_KINDS = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class Fields:
    """A JSON object, and the path that leads to it."""

    def __init__(self, values: object, path: str) -> None:
        if not isinstance(values, dict):
            raise BpeError(f"{path or 'The file'} should be an object, and is {shown(values)}.")
        self.values: dict[str, Any] = values
        self.path = path

    def name(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def fail(self, key: str, problem: str) -> NoReturn:
        raise BpeError(f"{self.name(key)} {problem}.")

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(key)
        if value is None:
            return self.fail(key, "is missing") if default is None else default
        if type(value) is not kind:
            self.fail(key, f"should be {_KINDS[kind]}, and is {shown(value)}")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self.get(key, str, default)
        if len(value) > limits.TOKEN_CHARACTERS:
            self.fail(key, f"is longer than {limits.TOKEN_CHARACTERS:,} characters")
        return value

    def character(self, key: str) -> str:
        value = self.get(key, str)
        return value if len(value) == 1 else self.fail(key, "should be one character")

    def number(self, key: str, limit: int, default: int | None = None) -> int:
        value = self.get(key, int, default)
        return value if 0 <= value <= limit else self.fail(key, f"should be from 0 to {limit:,}")

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.get(key, str, default)
        if value not in choices:
            self.fail(
                key, f"is {shown(value)}, which is not supported. We read {', '.join(choices)}"
            )
        return value

    def child(self, key: str) -> "Fields":
        return Fields(self.get(key, dict), self.name(key))

    def children(self, key: str, limit: int) -> list["Fields"]:
        items = self.get(key, list)
        if len(items) > limit:
            self.fail(key, f"has more than {limit:,} entries")
        return [Fields(item, f"{self.name(key)}[{index}]") for index, item in enumerate(items)]

    def steps(self, key: str, list_key: str) -> list["Fields"]:
        """A section's steps in order, with every Sequence opened out."""
        steps, waiting = [], [self.child(key)] if self.has(key) else []
        while waiting:
            step = waiting.pop()
            if step.get("type", str) == "Sequence":
                waiting += reversed(step.children(list_key, limits.STEPS))
            else:
                steps.append(step)
            if len(steps) > limits.STEPS:
                self.fail(key, f"has more than {limits.STEPS} steps")
        return steps


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return _KINDS[type(value)]
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else text[:40] + "…"


def parse_json(text: str) -> Fields:
    brackets = re.sub(r'(?s)(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++', "", text)
    if max(accumulate(1 if c in "[{" else -1 for c in brackets), default=0) > limits.NESTING:
        raise BpeError(f"The JSON is nested more than {limits.NESTING} deep.")
    try:
        values = json.loads(text, parse_float=read_score)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(values, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        # What is left at the fault could be the start of a string, a number or a word.
        if error.msg.startswith("Unterminated") or re.fullmatch(
            r"[\w.+\\-]{0,6}\s*", text[error.pos :]
        ):
            raise BpeError("The JSON is cut short. Download the file again.") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise BpeError(f"The JSON is broken at {where}: {error.msg.removesuffix(' at')}.") from None
    except UnicodeEncodeError as error:
        half = ord(error.object[error.start])
        raise BpeError(f"The JSON has \\u{half:04x}, which is half of a character.") from None
    except ValueError:
        raise BpeError("The JSON has a number with too many digits.") from None
    return Fields(values, "")
