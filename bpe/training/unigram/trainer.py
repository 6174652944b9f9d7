"""Unigram training: estimate the pieces' probabilities, prune the least useful, and repeat."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from bpe.training.options import Progress, Stop
from bpe.training.records import CorpusWord
from bpe.training.unigram.lattices import Lattices, log_scores, normalized

Action = Literal["estimate", "prune"]

# Both as in SentencePiece.
_ESTIMATES_A_ROUND = 2
_KEPT_A_ROUND = 0.75


class Step(NamedTuple):
    """Training after `number` actions, and the action that comes next.

    "estimate" is one step of EM: the expected counts, normalized, become the probabilities.
    "prune" drops the `removed` pieces. The last step has no action, and `stopped` says why.
    """

    number: int
    #: The vocabulary, most probable first. A piece's id is its place here.
    probabilities: dict[str, float]
    #: How often each piece is used, with every cut of every word weighed by its probability.
    expected_counts: dict[str, float]
    #: Of the whole corpus, summed over every cut.
    log_likelihood: float
    #: Each word's most probable cut.
    words: tuple[CorpusWord[str], ...]
    action: Action | None
    #: Before a prune: the log probability lost without each piece, the first to go first.
    losses: dict[str, float]
    removed: tuple[str, ...]
    stopped: Stop | None

    @property
    def length(self) -> int:
        """The length of the corpus in tokens, as `words` has it."""
        return sum(len(word.ids) * word.frequency for word in self.words)


class Trainer:
    """One training run, from a seed's counts down to `room` pieces beside the characters."""

    def __init__(self, words: Mapping[str, int], seed: Mapping[str, int], room: int) -> None:
        self.probabilities = normalized(seed)
        self._lattices = Lattices(words, seed)
        self._done = 0
        learned = sum(len(piece) > 1 for piece in seed)
        self._stop: Stop = "vocab_size" if learned >= room else "min_count"
        # For each action, how many pieces it removes. An estimate removes none.
        self._plan = [0] * _ESTIMATES_A_ROUND
        while learned > room:
            kept = max(int(learned * _KEPT_A_ROUND), room)
            self._plan += [learned - kept] + [0] * _ESTIMATES_A_ROUND
            learned = kept

    def run(self, *, until: int | None = None, progress: Progress | None = None) -> None:
        """Act until training is over, or until this many actions are done."""
        while self._done not in (until, len(self._plan)):
            if progress:
                progress(self._done, len(self._plan))
            if surplus := self._plan[self._done]:
                self._prune(tuple(self._losses())[:surplus])
            else:
                self._estimate(self._lattices.expect(self.probabilities)[0])
        if progress:
            progress(self._done, len(self._plan))

    def step(self) -> Step:
        """Report where training stands, and take the next action if there is one."""
        expected, log_likelihood = self._lattices.expect(self.probabilities)
        ids = {piece: number for number, piece in enumerate(self.probabilities)}
        words = tuple(
            CorpusWord(tuple(pieces), tuple(ids[piece] for piece in pieces), count)
            for pieces, count in self._lattices.best_cuts(log_scores(self.probabilities))
        )
        step = Step(
            number=self._done,
            probabilities=dict(self.probabilities),
            expected_counts=expected,
            log_likelihood=round(log_likelihood, 6),
            words=words,
            action=None,
            losses={},
            removed=(),
            stopped=None,
        )
        if self._done == len(self._plan):
            return step._replace(stopped=self._stop)
        if surplus := self._plan[self._done]:
            losses = self._losses()
            removed = tuple(losses)[:surplus]
            self._prune(removed)
            return step._replace(action="prune", losses=losses, removed=removed)
        self._estimate(expected)
        return step._replace(action="estimate")

    def _losses(self) -> dict[str, float]:
        probabilities = self.probabilities
        losses = self._lattices.removal_losses(log_scores(probabilities))
        order = sorted(losses, key=lambda piece: (losses[piece], probabilities[piece], piece))
        return {piece: losses[piece] for piece in order}

    def _estimate(self, expected_counts: Mapping[str, float]) -> None:
        self.probabilities = normalized(expected_counts)
        self._done += 1

    def _prune(self, removed: tuple[str, ...]) -> None:
        for piece in removed:
            del self.probabilities[piece]
        self.probabilities = normalized(self.probabilities)
        self._lattices.keep_only(self.probabilities)
        self._done += 1
