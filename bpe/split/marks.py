"""Splits that BERT and SentencePiece use, and the marks that stand for a space."""

from collections.abc import Iterable
from functools import cache

from bpe.characters import WHITESPACE, complement, listed, named, union
from bpe.passage import Edit, Passage
from bpe.split.cuts import Matches
from bpe.split.pattern import Pattern
from bpe.stages import Rewrite, Step


@cache
def bert_split() -> Matches:
    """Each punctuation mark is a word, and so is each run of anything else but whitespace."""
    punctuation = named("bert-punctuation")
    rest = complement(union(punctuation, listed(WHITESPACE)))
    return Matches(Pattern.of(rest, "+|", punctuation))


class MarkSpaces(Rewrite):
    def __init__(self, mark: str) -> None:
        self.mark = mark

    def edits(self, text: str) -> Iterable[Edit]:
        return ((at, at + 1, self.mark) for at, character in enumerate(text) if character == " ")

    def apply(self, text: str) -> str:
        return text.replace(" ", self.mark)


class Lead(Rewrite):
    """Begin with the mark, so that a first word is spelled like any other."""

    growth = 2

    def __init__(self, mark: str) -> None:
        self.mark = mark

    def edits(self, text: str) -> Iterable[Edit]:
        return () if text.startswith(self.mark) else ((0, 0, self.mark),)


class LeadFirst(Lead):
    """The same, but only at the very start of the original text: not after a special token."""

    needs_places = True

    def follow(self, passage: Passage) -> Passage:
        return super().follow(passage) if passage.text and passage.starts[0] == 0 else passage


def metaspace(mark: str, prepend_scheme: str, split: bool) -> list[Step]:
    """SentencePiece's way: "a b" becomes "▁a▁b", and then perhaps "▁a" and "▁b"."""
    steps: list[Step] = [MarkSpaces(mark)]
    if prepend_scheme != "never":
        steps.append(LeadFirst(mark) if prepend_scheme == "first" else Lead(mark))
    if split:
        others = complement(listed(mark))
        steps.append(Matches(Pattern.of(listed(mark), others, "*|", others, "+")))
    return steps
