"""The symbols that BPE starts from, and the words spelled in them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from bpe.errors import BpeError
from bpe.models.bpe import END_OF_WORD

_MARK = END_OF_WORD.decode()


def spell_words(
    words: Mapping[str, int], base: str, end_of_word: str | None
) -> tuple[list[bytes], Iterator[tuple[Sequence[int], int]]]:
    """The alphabet in id order, and each word's ids with its count.

    The bytes or characters come first. Then comes the mark, or each of them again with the mark
    attached, so that whatever can be spelled inside a word can also end one.
    """
    if end_of_word and (marked := next((word for word in words if _MARK in word), None)):
        at = marked.index(_MARK)
        raise BpeError(
            f"The corpus holds {_MARK} (in {marked[max(at - 20, 0) : at + 24]!r}), which could not "
            "be told from the end-of-word mark. Remove it, or train without the mark."
        )
    alphabet, spelled = _in_bytes(words) if base == "bytes" else _in_characters(words)
    unmarked = len(alphabet)
    if end_of_word == "separate":
        alphabet.append(END_OF_WORD)
        spelled = ([*ids, unmarked] for ids in spelled)
    elif end_of_word == "attached":
        alphabet += [symbol + END_OF_WORD for symbol in alphabet]
        spelled = ([*ids[:-1], unmarked + ids[-1]] for ids in spelled)
    return alphabet, zip(spelled, words.values(), strict=True)


def _in_bytes(words: Collection[str]) -> tuple[list[bytes], Iterator[Sequence[int]]]:
    return [bytes([byte]) for byte in range(256)], map(str.encode, words)


def _in_characters(words: Collection[str]) -> tuple[list[bytes], Iterator[Sequence[int]]]:
    # All at once, and then cut up again: twice as quick as a word at a time.
    text = "".join(words)
    id_of = {character: id for id, character in enumerate(sorted(set(text)))}
    ids = list(map(id_of.__getitem__, text))
    places = pairwise(accumulate(map(len, words), initial=0))
    return list(map(str.encode, id_of)), (ids[start:end] for start, end in places)
