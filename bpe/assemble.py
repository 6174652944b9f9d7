"""Make a tokenizer from what a trainer learned."""

from collections.abc import Sequence
from typing import Any

from bpe import decoders
from bpe.added import AddedToken
from bpe.models.bpe import END_OF_WORD, Bpe, Pair
from bpe.pipeline import Pipeline
from bpe.split import between_words, named_split
from bpe.tokenizer import Parts, Tokenizer

SPACE_MARK = "▁"
WORDPIECE_UNKNOWN = "[UNK]"
UNIGRAM_UNKNOWN = "<unk>"


def bpe_tokenizer(
    vocabulary: list[bytes],
    merges: list[Pair],
    *,
    base: str,
    split: str,
    end_of_word: str | None,
    special_tokens: Sequence[str] = (),
    merge_counts: Sequence[int] = (),
) -> Tokenizer:
    """`vocabulary` is in id order. The special tokens take the ids after it."""
    ids = {token: id for id, token in enumerate(vocabulary)}
    # A pair can be learned twice, if one of its tokens is later made by a second route.
    ranks = {pair: rank for rank, pair in reversed(list(enumerate(merges)))}
    model = Bpe(vocabulary, ids, ranks, byte_level=base == "bytes", end_of_word=end_of_word)
    model.merges = list(merges)
    added = _reserve(special_tokens, {}, len(vocabulary))
    undo = [decoders.EndOfWord(END_OF_WORD, between_words(split))] if end_of_word else []

    def document() -> dict[str, Any]:
        from bpe.saving.documents import bpe_document

        return bpe_document(model, added, split)

    pipeline = Pipeline(added, splitters=[named_split(split)])
    return Tokenizer(Parts(pipeline, model, undo, document, merge_counts=tuple(merge_counts)))


def wordpiece_tokenizer(vocabulary: list[str], *, special_tokens: Sequence[str] = ()) -> Tokenizer:
    """The pieces keep their order. [UNK] comes after them, and then the special tokens."""
    from bpe.models.wordpiece import WordPiece
    from bpe.split.marks import bert_split

    pieces = list(dict.fromkeys([*vocabulary, WORDPIECE_UNKNOWN]))
    model = WordPiece(pieces, pieces.index(WORDPIECE_UNKNOWN))
    added = _reserve(special_tokens, model.ids, len(pieces), unknown=WORDPIECE_UNKNOWN)

    def document() -> dict[str, Any]:
        from bpe.saving.documents import wordpiece_document

        return wordpiece_document(model, added)

    pipeline = Pipeline(added, splitters=[bert_split()])
    return Tokenizer(Parts(pipeline, model, [decoders.wordpiece(b"##", False)], document))


def unigram_tokenizer(
    pieces: list[tuple[str, float]], *, split_on_space: bool, special_tokens: Sequence[str] = ()
) -> Tokenizer:
    """The pieces keep their order. <unk> comes after them, and then the special tokens."""
    from bpe.models.unigram import Unigram

    # Hugging Face misreads the last bit of a longer number, which can turn a tie the other way.
    scored = [(piece, round(score, 10)) for piece, score in pieces]
    if all(piece != UNIGRAM_UNKNOWN for piece, _ in scored):
        scored.append((UNIGRAM_UNKNOWN, 0.0))
    model = Unigram(scored, [piece for piece, _ in scored].index(UNIGRAM_UNKNOWN))
    added = _reserve(special_tokens, model.ids, len(scored), unknown=UNIGRAM_UNKNOWN)

    def document() -> dict[str, Any]:
        from bpe.saving.documents import unigram_document

        return unigram_document(model, added, SPACE_MARK, split_on_space)

    # Not the Metaspace decoder, which would drop both spaces from a first piece such as ▁of▁the.
    spaces = decoders.metaspace(SPACE_MARK.encode(), prepended=False)
    undo = [spaces, decoders.Fuse(), decoders.Strip(b" ", 1, 0)]
    return Tokenizer(Parts(unigram_pipeline(split_on_space, added), model, undo, document))


def unigram_pipeline(split_on_space: bool, added: Sequence[AddedToken] = ()) -> Pipeline:
    from bpe.split.marks import metaspace

    return Pipeline(added, splitters=metaspace(SPACE_MARK, "always", split_on_space))


def _reserve(
    spellings: Sequence[str], known: dict[str, int], size: int, unknown: str | None = None
) -> list[AddedToken]:
    added: dict[str, AddedToken] = {}
    if unknown:
        added[unknown] = AddedToken(known[unknown], unknown)
    for spelling in spellings:
        added[spelling] = AddedToken(known.get(spelling, size), spelling)
        size += spelling not in known
    return list(added.values())
