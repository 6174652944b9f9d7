"""From words to ids, through a model and a memory of its answers."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import iadd

from bpe.added import AddedToken
from bpe.models import Model

Words = list[str | AddedToken]

CACHED_WORDS = 100_000
CACHED_WORD_LENGTH = 64
REPORTED_CHARACTERS = 4096


class WordCache(dict[str | AddedToken, Sequence[int]]):
    """Most words of a text have been seen before, and cost one look-up."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._longest = CACHED_WORD_LENGTH if model.repeatable else 0

    def __missing__(self, word: str | AddedToken) -> Sequence[int]:
        ids = self.model.encode(word) if isinstance(word, str) else (word.id,)
        if len(word) <= self._longest:
            if len(self) >= CACHED_WORDS:
                self.clear()
            self[word] = ids
        return ids

    def ids(self, words: Words) -> list[int]:
        return reduce(iadd, map(self.__getitem__, words), [])  # `+=` for each word, but in C.

    def ids_reporting(self, words: Words, progress: Callable[[int, int], object]) -> list[int]:
        total = sum(len(word) for word in words if isinstance(word, str))
        ids: list[int] = []
        done = due = 0

        def report(within_word: int) -> None:
            progress(done + within_word, total)

        for word in words:
            if not isinstance(word, str):
                ids.append(word.id)
                continue
            if done >= due:
                report(0)
                due = done + REPORTED_CHARACTERS
            is_long = len(word) > REPORTED_CHARACTERS
            ids += self.model.encode_long(word, report) if is_long else self[word]
            done += len(word)
        report(0)
        return ids
