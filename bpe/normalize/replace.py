"""Normalizers that add, remove or replace whole stretches of text."""

from collections.abc import Iterable

from bpe.characters import WHITESPACE
from bpe.passage import Edit
from bpe.split.pattern import Pattern
from bpe.stages import Rewrite


class Replace(Rewrite):
    def __init__(self, pattern: Pattern, replacement: str, *, may_be_empty: bool) -> None:
        self._pattern, self._replacement = pattern, replacement
        self.growth = len(replacement) + may_be_empty

    def edits(self, text: str) -> Iterable[Edit]:
        return ((start, end, self._replacement) for start, end in self._pattern.spans(text))


class Prepend(Rewrite):
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self.growth = len(prefix) + 1

    def edits(self, text: str) -> Iterable[Edit]:
        yield 0, 0, self._prefix


class Strip(Rewrite):
    def __init__(self, left: bool, right: bool) -> None:
        self._left, self._right = left, right

    def edits(self, text: str) -> Iterable[Edit]:
        start = len(text) - len(text.lstrip(WHITESPACE)) if self._left else 0
        end = max(start, len(text.rstrip(WHITESPACE))) if self._right else len(text)
        if start > 0:
            yield 0, start, ""
        if end < len(text):
            yield end, len(text), ""
