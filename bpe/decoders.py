"""Decoders: each undoes one of the marks that splitting or a model left in the tokens.

They run in turn, and what is left is joined. Tokens may come all at once or a few at a time, so a
decoder passes on what no later token can change, and holds the rest.
"""

import codecs
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from itertools import pairwise
from typing import Self

from bpe.spelling import spell, unspell
from bpe.stages import Rewrite

_TIDIED = [(b" " + text, text) for text in (b".", b"?", b"!", b",")]
_TIDIED += [(b" ' ", b"'"), (b" n't", b"n't"), (b" 'm", b"'m"), (b" do not", b" don't")]
_TIDIED += [(b" " + text, text) for text in (b"'s", b"'ve", b"'re")]
_KEEP = "surrogateescape"  # A token may hold part of a character.


class Decoder(ABC):
    held: bytearray
    before_joining: bool

    def started(self, before_joining: bool) -> Self:
        """A copy for one run. If only joining comes next, a token may be passed on in parts."""
        run = copy(self)
        run.held, run.before_joining = bytearray(), before_joining
        return run

    @abstractmethod
    def feed(self, tokens: list[bytes], last: bool) -> list[bytes]: ...

    def feed_text(self, text: bytes, last: bool) -> bytes:
        """After `Fuse` there is one token, which comes in parts. By default, wait for all of it."""
        self.held += text
        return b"".join(self.started(True).feed([bytes(self.held)], True)) if last else b""

    def _take(self) -> bytes:
        held, self.held = bytes(self.held), bytearray()
        return held


class Decoding:
    """One run of a list of decoders."""

    def __init__(self, decoders: Sequence[Decoder]) -> None:
        neighbours = pairwise([*decoders, Fuse()])
        steps = [step.started(isinstance(following, Fuse)) for step, following in neighbours]
        fused = next((at for at, step in enumerate(steps) if isinstance(step, Fuse)), len(steps))
        self._of_tokens, self._of_text = steps[:fused], steps[fused:]

    def feed(self, tokens: list[bytes], last: bool) -> bytes:
        for step in self._of_tokens:
            tokens = step.feed(tokens, last)
        text = b"".join(tokens)
        for step in self._of_text:
            text = step.feed_text(text, last)
        return text


class Fuse(Decoder):
    def feed(self, tokens: list[bytes], last: bool) -> list[bytes]:
        return [b"".join(tokens)]

    def feed_text(self, text: bytes, last: bool) -> bytes:
        """Later decoders get whole characters."""
        text = self._take() + text
        whole = len(text) if last else codecs.utf_8_decode(text, _KEEP)[1]
        self.held += text[whole:]
        return text[:whole]


class EachToken(Decoder):
    def __init__(
        self, edit: Callable[[bytes], bytes], first: Callable[[bytes], bytes] | None = None
    ) -> None:
        """`first` takes the place of `edit` for the first token."""
        self._edit, self._next = edit, first or edit

    def feed(self, tokens: list[bytes], last: bool) -> list[bytes]:
        if not tokens:
            return []
        first, self._next = self._next, self._edit
        return [first(tokens[0]), *map(self._edit, tokens[1:])]


def to_spelling() -> Decoder:
    return EachToken(lambda token: spell(token).encode())


def from_spelling() -> Decoder:
    return EachToken(lambda token: unspell(token.decode(errors="replace")) or token)


def spaced() -> Decoder:
    return EachToken(lambda token: b" " + token, first=bytes)


def wordpiece(prefix: bytes, cleanup: bool) -> Decoder:
    def tidied(token: bytes) -> bytes:
        for before, after in _TIDIED if cleanup else ():
            token = token.replace(before, after)
        return token

    def later(token: bytes) -> bytes:
        return tidied(token.removeprefix(prefix) if token.startswith(prefix) else b" " + token)

    return EachToken(later, first=tidied)


def rewrite(step: Rewrite) -> Decoder:
    return EachToken(lambda token: step.apply(token.decode(errors=_KEEP)).encode(errors=_KEEP))


class Replace(EachToken):
    def __init__(self, old: bytes, new: bytes, in_first: bytes | None = None) -> None:
        """`in_first` takes the place of `new` in the first token."""
        first = new if in_first is None else in_first
        super().__init__(lambda t: t.replace(old, new), lambda t: t.replace(old, first))
        self._old, self._in_text = old, first

    def feed_text(self, text: bytes, last: bool) -> bytes:
        *before, end = (self._take() + text).split(self._old)
        starts = () if last else range(max(len(end) - len(self._old) + 1, 0), len(end))
        cut = next((at for at in starts if self._old.startswith(end[at:])), len(end))
        self.held += end[cut:]
        return self._in_text.join([*before, end[:cut]])


def metaspace(mark: bytes, prepended: bool) -> Decoder:
    return Replace(mark, b" ", in_first=b"" if prepended else b" ")


class Strip(Decoder):
    """Takes a character off each end, up to so many times."""

    def __init__(self, character: bytes, left: int, right: int) -> None:
        self._character, self._left, self._right = character, left, right

    def feed(self, tokens: list[bytes], last: bool) -> list[bytes]:
        return [self.started(True).feed_text(token, True) for token in tokens]

    def feed_text(self, text: bytes, last: bool) -> bytes:
        while self._left and text:
            self._left = self._left - 1 if text.startswith(self._character) else 0
            text = text.removeprefix(self._character)
        kept = text = self._take() + text
        for _ in range(self._right):
            kept = kept.removesuffix(self._character)
        self.held += text[len(kept) :]
        return kept


class EndOfWord(Decoder):
    """The mark becomes what stands between words, unless the text ends there."""

    def __init__(self, mark: bytes, between: bytes) -> None:
        self._mark, self._between = mark, between
        self._gap: bytes | None = None  # What the token before gets if another follows.

    def feed(self, tokens: list[bytes], last: bool) -> list[bytes]:
        done = []
        for token in tokens:
            if self._gap is not None:
                done.append(self._take() + self._gap)
            self.held += token.removesuffix(self._mark)
            self._gap = self._between if token.endswith(self._mark) else b""
        if self._gap is not None and (last or self.before_joining):
            done.append(self._take())
        return done


class ByteFallback(Decoder):
    """A run of tokens such as <0xE2> becomes one token of those bytes."""

    def feed(self, tokens: list[bytes], last: bool) -> list[bytes]:
        is_byte = re.compile(rb"<0x[0-9A-Fa-f]{2}>").fullmatch
        done: list[bytes] = []
        for token in tokens:
            if is_byte(token):
                self.held.append(int(token[3:5], 16))
            else:
                done += (self._take(), token) if self.held else (token,)
        if self.held and (last or self.before_joining):
            done.append(self._take())
        return done
