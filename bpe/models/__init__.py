"""Models: each turns one word into tokens. Read `plain.py` first."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from bpe.errors import BpeError

# An id (None if the vocabulary has none), its bytes, and its first and last character in the word.
Piece = tuple[int | None, bytes, int, int]
Report = Callable[[int], object]  # Told how many characters of a word are done.


class Model(ABC):
    algorithm: str
    byte_level = False
    byte_fallback = False  # A character with no id is spelled in tokens such as <0xE2>.
    unknown: int | None = None
    repeatable = True  # A word always gets the same tokens, so they can be remembered.

    def __init__(self, vocabulary: Sequence[bytes | None]) -> None:
        self.vocabulary = vocabulary  # By id. A file may leave ids unused.

    @abstractmethod
    def pieces(self, word: str) -> list[Piece]: ...

    def id_of(self, spelling: str) -> int | None:
        """Of the token that tokenizer.json writes in this way."""
        return self._ids_by_token.get(spelling.encode())

    @cached_property
    def _ids_by_token(self) -> dict[bytes | None, int]:
        return {token: id for id, token in enumerate(self.vocabulary)}

    def encode(self, word: str) -> Sequence[int]:
        return self._ids(word, self.pieces(word))

    def encode_long(self, word: str, report: Report) -> Sequence[int]:
        """`encode`, for a model that can say how far it has come."""
        return self.encode(word)

    def apart(self, words: list[str]) -> list[str]:
        """The words, cut further where that changes no id, so that more of them repeat."""
        return words

    def _ids(self, word: str, pieces: list[Piece]) -> list[int]:
        ids = []
        for id, _, start, end in pieces:
            if id is None:
                missing = word[start:end][:1]
                raise BpeError(
                    f"The vocabulary has no id for {missing!r} (U+{ord(missing or ' '):04X}) "
                    f"in {word[max(start - 20, 0) : start + 20]!r}. "
                    "Train on text that has it, or on bytes."
                )
            ids.append(id)
        return ids

    def without(self, special: Collection[str]) -> "Model":
        """The model for ordinary text, in which these spellings must not find their ids."""
        return self

    def token_bytes(self, id: int) -> bytes:
        token = self.vocabulary[id] or b""
        if self.byte_fallback and token in self._fallback_bytes:
            return self._fallback_bytes[token]
        return token

    def stands_in(self, id: int | None) -> bool:
        """Whether this is a stand-in for a character that the vocabulary lacks."""
        return id is None or id == self.unknown or self.token_bytes(id) != self.vocabulary[id]

    @cached_property
    def _fallback_bytes(self) -> dict[bytes, bytes]:
        return {fallback_token(byte): bytes([byte]) for byte in range(256)}


def fallback_token(byte: int) -> bytes:
    return b"<0x%02X>" % byte
