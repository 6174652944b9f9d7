"""A tokenizer's regular expression, run by `re`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from bpe.characters import (
    END,
    WHERE_LAST_ENDED,
    CharacterClass,
    Part,
    bracketed,
    complement,
    contains,
    intersection,
    union,
)

# `re` has no \p{L}, so classes are spelled out. In full they are slow to compile, and slow to
# match too, because `re` tries their ranges above U+FFFF one by one. So a pattern is compiled
# for the smallest of these repertoires that holds the text.
_ASCII = (0, 0x80)
_EMOJI = (0x1F000, 0x20000)
_LATIN = (0, 0x250, 0x2000, 0x2C00, 0xFE00, 0xFE10, *_EMOJI)
_COMMON = (0, 0x10000, *_EMOJI)
_ALL = (0, END)
# A text in a rarer script adds only that script's blocks to the common ones.
_BLOCK, _MOST_BLOCKS = 0x100, 4
_RARE_HAN = (0x20000, 0x40000)  # Its few ranges make one block.
_MOST_COMPILED = 16
_ONLY_LATIN = bracketed(_LATIN) + "*+"
_RARE = bracketed(complement(_COMMON))


class Pattern:
    """A pattern in the syntax of tokenizer.json. It is translated when first used."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._compiled: dict[CharacterClass, re.Pattern[str]] = {}

    @classmethod
    def of(cls, *parts: Part) -> "Pattern":
        """A pattern of our own, which needs no translation."""
        pattern = cls("")
        pattern.parts = parts
        return pattern

    @cached_property
    def parts(self) -> Sequence[Part]:
        from bpe.split.syntax import translate

        return translate(self.source).parts

    def suiting(self, text: str) -> re.Pattern[str]:
        repertoire = _repertoire(text)
        if len(self._compiled) >= _MOST_COMPILED and repertoire not in self._compiled:
            repertoire = _ALL  # Compiling is slow, and each text might bring a new block.
        if repertoire not in self._compiled:
            spelled = (
                part if isinstance(part, str) else bracketed(intersection(part, repertoire))
                for part in self.parts
            )
            self._compiled[repertoire] = re.compile("".join(spelled))
        return self._compiled[repertoire]

    @cached_property
    def resumes(self) -> bool:
        r"""Whether it has `\G`, which only `spans` obeys."""
        return WHERE_LAST_ENDED in self.parts

    def _searcher(self, text: str) -> Callable[[str, int], re.Match[str] | None]:
        search = self.suiting(text).search
        if not self.resumes:
            return search
        match = self._resumed.suiting(text).match
        return lambda text, at: match(text, at) or search(text, at)

    @cached_property
    def _resumed(self) -> "Pattern":
        return Pattern.of(*(part for part in self.parts if part != WHERE_LAST_ENDED))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Each match. Unlike `finditer`, and like the references, an empty one moves us on."""
        search = self._searcher(text)
        at, last_end = 0, -1
        while at <= len(text) and (match := search(text, at)):
            start, end = match.span()
            if end != last_end:
                yield start, end
            at, last_end = end + (start == end), end


def _repertoire(text: str) -> CharacterClass:
    if text.isascii():
        return _ASCII
    if re.fullmatch(_ONLY_LATIN, text):
        return _LATIN
    blocks = {_block(ord(rare)) for rare in set(re.findall(_RARE, text))}
    if len(blocks) > _MOST_BLOCKS:
        return _ALL
    return union(_COMMON, *blocks)


def _block(point: int) -> CharacterClass:
    start = point // _BLOCK * _BLOCK
    return _RARE_HAN if contains(_RARE_HAN, chr(point)) else (start, start + _BLOCK)
