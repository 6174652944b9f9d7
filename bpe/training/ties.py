"""The four ways of choosing among equally good pairs, each as a key on which the least wins."""

from collections.abc import Callable, Sequence
from typing import Any

from bpe.spelling import HIDDEN
from bpe.training.pair_index import IdPair, PairIndex

TIE_RULES = ("first", "lowest-id", "greatest", "shortest")

_INVERTED = bytes(range(255, -1, -1))


def tie_key(
    rule: str, index: PairIndex, vocabulary: Sequence[bytes], *, byte_level: bool
) -> Callable[[IdPair], Any]:
    """The rule's key. It reads the index and the vocabulary as they are when it is called."""

    def lowest_id(pair: IdPair) -> IdPair:
        return pair

    def lowest_byte_level_id(pair: IdPair) -> IdPair:
        return _hugging_face_order(pair[0]), _hugging_face_order(pair[1])

    def greatest(pair: IdPair) -> tuple[str, str]:
        return _descending(vocabulary[pair[0]]), _descending(vocabulary[pair[1]])

    def shortest(pair: IdPair) -> tuple[int, bytes]:
        joined = vocabulary[pair[0]] + vocabulary[pair[1]]
        return len(joined if byte_level else joined.decode()), joined

    keys: dict[str, Callable[[IdPair], Any]] = {
        "first": index.first_seam,
        "lowest-id": lowest_byte_level_id if byte_level else lowest_id,
        "greatest": greatest,
        "shortest": shortest,
    }
    return keys[rule]


def _hugging_face_order(token_id: int) -> int:
    """Hugging Face numbers the bytes that print before those that do not, such as the space."""
    return token_id - 256 if token_id < 256 and token_id not in HIDDEN else token_id


def _descending(token: bytes) -> str:
    """Sorts as the token does, backwards. The last character puts `ab` before `a`."""
    return token.translate(_INVERTED).decode("latin-1") + "\u0100"
