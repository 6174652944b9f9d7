"""Added tokens: spellings that are found in the text first, and never reach the model.

A special token is an added token that is recognised only on request.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from bpe import limits
from bpe.characters import WHITESPACE, contains, named
from bpe.errors import BpeError


class AddedToken(NamedTuple):
    id: int
    content: str
    special: bool = True
    normalized: bool = False  # It is looked for after normalizing, not before.
    lstrip: bool = False  # It swallows the whitespace on its left.
    rstrip: bool = False
    single_word: bool = False


def checked_spellings(name: str, spellings: Iterable[str]) -> tuple[str, ...]:
    if isinstance(spellings, str) or not isinstance(spellings, Iterable):
        example = spellings if isinstance(spellings, str) else "<|end|>"
        raise BpeError(f"{name} must be a list of texts, as in [{example!r}].")
    spellings = tuple(spellings)
    for spelling in spellings:
        check_spelling(spelling)
    return spellings


def check_spelling(spelling: object) -> None:
    if not isinstance(spelling, str) or not spelling:
        raise BpeError(f"A token must be a text that is not empty, not {spelling!r}.")
    if re.search("[\ud800-\udfff]", spelling):
        raise BpeError(f"The token {spelling!r} holds a surrogate, which is not text.")
    if len(spelling) > limits.TOKEN_CHARACTERS:
        raise BpeError(f"A token may have {limits.TOKEN_CHARACTERS:,} characters at most.")


class Finder:
    """Finds the leftmost spelling, and of those that start there the longest."""

    def __init__(self, spellings: Iterable[tuple[str, AddedToken]]) -> None:
        self._tokens = {spelling: token for spelling, token in spellings if spelling}
        self._all_special = all(token.special for token in self._tokens.values())

    def split(self, text: str, special: bool) -> Iterator[tuple[int, int, AddedToken | None]]:
        """Cut the text into added tokens and the stretches between them."""
        done = 0
        if self._tokens and (special or not self._all_special):
            for start, end, token in self._matches(text):
                if token.special and not special:
                    continue
                if token.single_word and _has_word_part(
                    text[start - 1 : start] + text[end : end + 1]
                ):
                    continue
                while token.lstrip and start > done and text[start - 1] in WHITESPACE:
                    start -= 1
                if token.rstrip:
                    end = max(end, done)  # Do not walk the same whitespace again.
                while token.rstrip and end < len(text) and text[end] in WHITESPACE:
                    end += 1
                if token.lstrip:
                    start = max(start, done)
                if done < start:
                    yield done, start, None
                if start < end:
                    yield start, end, token
                done = end
        if done < len(text):
            yield done, len(text), None

    def at(self, text: str, start: int) -> AddedToken | None:
        """The longest that starts here."""
        for length in self._lengths.get(text[start], ()):
            if token := self._tokens.get(text[start : start + length]):
                return token
        return None

    def _matches(self, text: str) -> Iterator[tuple[int, int, AddedToken]]:
        # One alternation of thousands of spellings would be slow both to compile and to run.
        at = 0
        while match := self._first_character.search(text, at):
            start, at = match.span()
            for length in self._lengths[match[0]]:
                if token := self._tokens.get(spelling := text[start : start + length]):
                    at = start + len(spelling)
                    yield start, at, token
                    break

    @cached_property
    def _lengths(self) -> dict[str, list[int]]:
        """Of the spellings that start with each character, longest first."""
        lengths: dict[str, list[int]] = {}
        for first, length in sorted({(s[0], len(s)) for s in self._tokens}, reverse=True):
            lengths.setdefault(first, []).append(length)
        return lengths

    @cached_property
    def _first_character(self) -> re.Pattern[str]:
        return re.compile(f"[{re.escape(''.join(self._lengths))}]")


def _has_word_part(text: str) -> bool:
    return any(contains(named("word"), character) for character in text)
