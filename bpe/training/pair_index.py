"""Where every pair stands and how often, kept true while merges are made.

The distinct words lie end to end, and a *seam* is a place between two of their starting symbols.
Each seam knows the token that ends there and the token that starts there:

    seam      0    1    2    3           after merging (l, o)    0    1    2    3
    before    -    l    o    w                                   -    -    lo   w
    after     l    o    w    -                                   lo   -    w    -

A merge closes the winner's seams and relabels the two beside each. Its cost is the number of
those seams, however long the words are and however many others there are.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise

IdPair = tuple[int, int]
Groups = defaultdict[int, list[int]]

_NOTHING = -1


class PairIndex:
    """The words as now segmented. `counts` holds each pair that occurs at least `floor` times.

    Only a new token's pairs are ever added, so a pair's count never rises, and one that falls
    below the floor can be forgotten.
    """

    def __init__(
        self, words: Iterable[tuple[Sequence[int], int]], alphabet_size: int, floor: int
    ) -> None:
        self._after: list[int] = []
        self._weights: list[int] = []
        self._word_starts = [0]
        for ids, count in words:
            self._after += ids
            self._after.append(_NOTHING)
            self._weights += [count] * (len(ids) + 1)
            self._word_starts.append(len(self._after))
        self._before = [_NOTHING, *self._after]
        each_once = max(self._weights, default=1) == 1
        self._weigh = len if each_once else partial(_total, self._weights)
        self._widths = [1] * alphabet_size
        self._floor = floor
        self.counts: dict[IdPair, int] = {}
        # In ascending order. A seam that a merge relabels stays listed, and is skipped when met.
        self._seams: dict[IdPair, list[int]] = {}

        found: defaultdict[int, Groups] = defaultdict(lambda: defaultdict(list))
        left = _NOTHING
        for seam, right in enumerate(self._after):
            found[left][right].append(seam)
            left = right
        for left, groups in found.items():
            for right, seams in groups.items():
                if _NOTHING not in (left, right) and (count := self._weigh(seams)) >= floor:
                    self.counts[left, right], self._seams[left, right] = count, seams

    def merge(self, pair: IdPair) -> tuple[int, list[IdPair]]:
        """Join the pair into the next id. Returns how often it was joined, and the new pairs."""
        left, right = pair
        before, after = self._before, self._after
        left_width, right_width = self._widths[left], self._widths[right]
        new = len(self._widths)
        self._widths.append(left_width + right_width)
        joined = self.counts.pop(pair)

        # The seams beside the new tokens, grouped by the token on their other side.
        preceding: Groups = defaultdict(list)
        following: Groups = defaultdict(list)
        for seam in self._seams.pop(pair):
            if before[seam] == left and after[seam] == right:
                start, end = seam - left_width, seam + right_width
                before[seam] = after[seam] = _NOTHING
                after[start] = before[end] = new
                preceding[before[start]].append(start)
                following[after[end]].append(end)
        if left == right:  # `aaa` holds the pair twice, and is joined once.
            joined = sum(map(self._weigh, following.values()))

        # In `abab` the middle seam goes from (b, a) to (ab, a) and then to (ab, ab): in that order.
        added = self._recount(following, right, new, other_is_right=True)
        added += self._recount(preceding, left, new, other_is_right=False)
        return joined, added

    def first_seam(self, pair: IdPair) -> int:
        """Where the pair first occurs."""
        left, right = pair
        seams = self._seams[pair]
        stale = 0
        while self._before[seams[stale]] != left or self._after[seams[stale]] != right:
            stale += 1
        del seams[:stale]
        return seams[0]

    def words(self) -> Iterator[tuple[list[int], int]]:
        """Each word's ids and its count, in the order given."""
        for start, end in pairwise(self._word_starts):
            yield [id for id in self._after[start:end] if id != _NOTHING], self._weights[start]

    def _recount(self, groups: Groups, old: int, new: int, *, other_is_right: bool) -> list[IdPair]:
        """Move seams from their pairs with the old token to pairs with the new one."""
        counts, weights, floor = self.counts, self._weights, self._floor
        groups.pop(_NOTHING, None)
        added = []
        for other, seams in groups.items():
            # Most groups are one seam, and a call would cost more than all the rest.
            moved = weights[seams[0]] if len(seams) == 1 else self._weigh(seams)
            pair = (old, other) if other_is_right else (other, old)
            if count := counts.get(pair):
                if count - moved >= floor:
                    counts[pair] = count - moved
                else:
                    del counts[pair], self._seams[pair]
            if moved >= floor:
                pair = (new, other) if other_is_right else (other, new)
                counts[pair], self._seams[pair] = moved, seams
                added.append(pair)
        return added


def _total(weights: list[int], seams: list[int]) -> int:
    total = 0
    for seam in seams:
        total += weights[seam]
    return total
