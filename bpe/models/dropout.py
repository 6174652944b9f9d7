"""BPE-dropout (Provilkov, Emelianenko and Voita, 2020): merging that misses some of its chances."""

from random import Random

from bpe.errors import BpeError
from bpe.models import Model, Piece
from bpe.models.bpe import Bpe


class Dropout(Model):
    """A BPE model for one text. Each word takes the next numbers of one seeded stream."""

    algorithm = "bpe"
    repeatable = False

    def __init__(self, model: Bpe, rate: float, seed: int) -> None:
        if isinstance(rate, bool) or not isinstance(rate, int | float) or not 0 <= rate <= 1:
            raise BpeError(f"dropout must be a number from 0 to 1, and not {rate!r}.")
        if isinstance(seed, bool) or not isinstance(seed, int) or seed < 0:
            raise BpeError(f"seed must be a whole number, 0 or more, and not {seed!r}.")
        super().__init__(model.vocabulary)
        self._model = model
        draw = Random(seed).random
        self._drops = (lambda: draw() < rate) if rate else None

    def apart(self, words: list[str]) -> list[str]:
        return self._model.apart(words)

    def pieces(self, word: str) -> list[Piece]:
        if not self._drops:
            return self._model.pieces(word)
        # Merging ends only when every pair is dropped at once, which in a whole text is never.
        pieces: list[Piece] = []
        at = 0
        for part in self._model.apart([word]):
            found = self._model.pieces(part, self._drops)
            pieces += ((id, token, at + start, at + end) for id, token, start, end in found)
            at += len(part)
        return pieces
