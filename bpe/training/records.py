"""What a training run looks like between merges, for BPE and WordPiece alike."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from typing import AnyStr, Generic, NamedTuple

from bpe.training.options import Stop
from bpe.training.pair_index import IdPair
from bpe.training.trainer import Trainer


class CorpusWord(NamedTuple, Generic[AnyStr]):
    """One distinct word of the corpus, as now segmented."""

    tokens: tuple[AnyStr, ...]
    ids: tuple[int, ...]
    frequency: int


class Step(NamedTuple, Generic[AnyStr]):
    """Training after `number` merges, and the merge that comes next.

    The last step has no next merge: its `winner`, `token` and `token_id` are None, and `stopped`
    says why.
    """

    number: int
    alphabet: tuple[AnyStr, ...]
    #: The alphabet and then each merge's token. A token's id is its place here.
    vocabulary: tuple[AnyStr, ...]
    merges: tuple[tuple[AnyStr, AnyStr], ...]
    merge_counts: tuple[int, ...]
    words: tuple[CorpusWord[AnyStr], ...]
    #: Every pair's count, in the order in which the trainer prefers them.
    pairs: dict[tuple[AnyStr, AnyStr], int]
    winner: tuple[AnyStr, AnyStr] | None
    #: The other pairs that were as good as the winner.
    tied: tuple[tuple[AnyStr, AnyStr], ...]
    token: AnyStr | None
    token_id: int | None
    words_after: tuple[CorpusWord[AnyStr], ...]
    stopped: Stop | None

    @property
    def length(self) -> int:
        """The length of the corpus in tokens, as `words` has it."""
        return sum(len(word.ids) * word.frequency for word in self.words)

    @property
    def token_counts(self) -> dict[AnyStr, int]:
        """How often each token of the vocabulary occurs in `words`."""
        counts = dict.fromkeys(self.vocabulary, 0)
        for word in self.words:
            for token in word.tokens:
                counts[token] += word.frequency
        return counts


def record_steps(
    trainer: Trainer, start: int, spell: Callable[[bytes], AnyStr]
) -> Iterator[Step[AnyStr]]:
    """Run the trainer, and report from step `start` on."""
    alphabet = tuple(map(spell, trainer.vocabulary))
    trainer.run(until=start)
    vocabulary = tuple(map(spell, trainer.vocabulary))
    merges = tuple((spell(left), spell(right)) for left, right in trainer.merges)
    words = _words(trainer, vocabulary)
    while True:
        counts = _count_pairs(words)
        merits = trainer.merits(counts)
        ranked = list(counts) if trainer.ties == "first" else sorted(counts, key=trainer.tie_key)
        ranked.sort(key=merits.__getitem__, reverse=True)
        spelled = [(vocabulary[left], vocabulary[right]) for left, right in ranked]
        step = Step(
            number=len(merges),
            alphabet=alphabet,
            vocabulary=vocabulary,
            merges=merges,
            merge_counts=tuple(trainer.merge_counts),
            words=words,
            pairs=dict(zip(spelled, map(counts.__getitem__, ranked), strict=True)),
            winner=None,
            tied=(),
            token=None,
            token_id=None,
            words_after=words,
            stopped=None,
        )
        winner = trainer.next_pair()
        if winner is None:
            yield step._replace(stopped=trainer.why_stopped())
            return
        winning = merits[winner]
        tied = [at for at, pair in enumerate(ranked) if merits[pair] == winning and pair != winner]
        trainer.merge(winner)
        vocabulary += (spell(trainer.vocabulary[-1]),)
        merges += (spelled[ranked.index(winner)],)
        words = _words(trainer, vocabulary)
        yield step._replace(
            winner=merges[-1],
            tied=tuple(spelled[at] for at in tied),
            token=vocabulary[-1],
            token_id=len(vocabulary) - 1,
            words_after=words,
        )


def _count_pairs(words: Sequence[CorpusWord[AnyStr]]) -> Counter[IdPair]:
    """In order of first appearance. The trainer's own counts leave out the rare pairs."""
    # `Counter` counts in C, but only by ones.
    counts = Counter(chain.from_iterable(pairwise(word.ids) for word in words))
    for word in words:
        for pair in pairwise(word.ids if word.frequency > 1 else ()):
            counts[pair] += word.frequency - 1
    return counts


def _words(trainer: Trainer, vocabulary: Sequence[AnyStr]) -> tuple[CorpusWord[AnyStr], ...]:
    return tuple(
        CorpusWord(tuple(map(vocabulary.__getitem__, ids)), tuple(ids), count)
        for ids, count in trainer.index.words()
    )
