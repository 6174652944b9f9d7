"""WordPiece's two ways of ranking pairs, as variations on the fast trainer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from bpe.training.pair_index import IdPair
from bpe.training.trainer import Heap, Trainer

CONTINUES = b"##"


class ByFrequency(Trainer):
    """As BPE, except that `##u` and `##g` make `##ug`."""

    def join(self, left: bytes, right: bytes) -> bytes:
        return left + right.removeprefix(CONTINUES)


class ByLikelihood(ByFrequency):
    """The pair with the highest count(ab) / (count(a) × count(b)) wins.

    A merge makes its two tokens rarer, which raises the score of every pair with either, and a
    common token is in thousands. But they all rise alike. So each pair is *hosted* by its commoner
    token, in a heap whose scores leave the host's count out, and only each host's best pair is
    in the main heap. A merge then requeues just the few pairs in which its tokens are *guests*.
    """

    def score(self, pair: IdPair, count: int) -> float:
        # Division of whole numbers is correctly rounded, so equal fractions are equal here too.
        return count / (self._token_counts[pair[0]] * self._token_counts[pair[1]])

    def merits(self, counts: Mapping[IdPair, int]) -> Mapping[IdPair, tuple[bool, float]]:
        # A pair that is too rare to be picked may score highest.
        return {pair: (n >= self.min_count, self.score(pair, n)) for pair, n in counts.items()}

    def _score_at_host(self, host: int, pair: IdPair, count: int) -> float:
        return count / self._token_counts[pair[1] if pair[0] == host else pair[0]]

    def _refill(self) -> None:
        # The bar stays at its lowest, since rare pairs win here.
        self._token_counts: Counter[int] = Counter()
        for ids, count in self.index.words():
            for token in ids:
                self._token_counts[token] += count
        self._hosted: defaultdict[int, Heap] = defaultdict(list)
        self._visits: defaultdict[int, list[tuple[int, IdPair]]] = defaultdict(list)
        self._queue([self._lodge(pair) for pair in self.index.counts])

    def _requeue(self, winner: IdPair, joined: int, added: list[IdPair]) -> None:
        self._token_counts[len(self.vocabulary) - 1] = joined
        changed = [self._lodge(pair) for pair in added]
        for token in winner:
            self._token_counts[token] -= joined
            changed += self._visits[token]
            self._visits[token] = [v for v in self._visits[token] if v[1] in self.index.counts]
        self._queue(changed, also_hosts=winner)

    def _lodge(self, pair: IdPair) -> tuple[int, IdPair]:
        guest, host = sorted(pair, key=self._token_counts.__getitem__)
        self._visits[guest].append((host, pair))
        return host, pair

    def _queue(self, visits: list[tuple[int, IdPair]], also_hosts: Iterable[int] = ()) -> None:
        pairs_at: dict[int, list[IdPair]] = {host: [] for host in also_hosts}
        for host, pair in visits:
            pairs_at.setdefault(host, []).append(pair)
        for host, pairs in pairs_at.items():
            heap, score = self._hosted[host], partial(self._score_at_host, host)
            self._push(heap, pairs, score)
            if best := self._best(heap, score):
                self._push(self._heap, [best], self.score)
