"""Byte pair encoding: start from bytes or characters, and replay the merges by rank."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, repeat
from operator import add
from typing import Any

from bpe.errors import BpeError
from bpe.models import Model, Piece, fallback_token
from bpe.models.apart import Apart
from bpe.models.merging import NO_RULE, Drops, Merged, RankOf, merge, merge_ranked
from bpe.spelling import unspell

Pair = tuple[bytes, bytes]
Symbol = tuple[bytes, int, int]  # With its first and last character in the word.

END_OF_WORD = b"</w>"
SPACE_MARK = "▁".encode()
_BYTES = [bytes([byte]) for byte in range(256)]


class Bpe(Model):
    """A vocabulary and a list of merges, as trainers and tokenizer.json give them."""

    algorithm = "bpe"

    def __init__(
        self,
        vocabulary: Sequence[bytes | None],
        ids: Mapping[bytes, int],
        ranks: Mapping[Pair, int],
        *,
        byte_level: bool,
        end_of_word: str | None = None,
        mark: bytes = END_OF_WORD,
        whole_words: bool = False,
        unknown: int | None = None,
        fuse_unknown: bool = False,
        byte_fallback: bool = False,
        spelled: bool = False,
    ) -> None:
        super().__init__(vocabulary)
        self.ids, self.ranks = ids, ranks
        self.byte_level, self.byte_fallback = byte_level, byte_fallback
        self.end_of_word, self.mark = end_of_word, mark
        self.whole_words = whole_words  # A word that is itself a token is not merged at all.
        self.unknown, self.fuse_unknown = unknown, fuse_unknown
        self.spelled = spelled  # Words arrive with a stand-in character for each byte.
        self.rank_of: RankOf = lambda left, right: ranks.get((left, right), NO_RULE)
        self._just_bytes = byte_level and not end_of_word and all(byte in ids for byte in _BYTES)

    @cached_property
    def merges(self) -> list[Pair]:
        return sorted(self.ranks, key=self.ranks.__getitem__)

    def id_of(self, spelling: str) -> int | None:
        token = unspell(spelling) if self.byte_level else spelling.encode()
        return self.ids.get(token) if token else None

    def encode(self, word: str) -> Sequence[int]:
        if self.spelled or not self._just_bytes:
            return super().encode(word)
        data, ids = word.encode(), self.ids
        if self.whole_words and (id := ids.get(data)) is not None:
            return (id,)
        symbols: list[Any] = memoryview(data).cast("c").tolist()  # Each byte as a `bytes`.
        tokens = merge_ranked(symbols, [*self._ranks_along(symbols), NO_RULE], self.rank_of)
        return tuple(map(ids.__getitem__, tokens))

    def apart(self, words: list[str]) -> list[str]:
        if self.byte_level or self.end_of_word or self.whole_words:
            return words
        return [part for word in words for part in self._apart.parts(word)]

    @cached_property
    def _apart(self) -> Apart:
        return Apart(self.ids.keys(), self.byte_fallback)

    def _bytes_of(self, text: str) -> bytes:
        return (unspell(text) or b"") if self.spelled else text.encode()

    def _ranks_along(self, symbols: list[bytes]) -> Iterable[int]:
        """`rank_of` each symbol and the next, with no call into Python."""
        return map(self.ranks.get, pairwise(symbols), repeat(NO_RULE))

    def pieces(self, word: str, drops: Drops | None = None) -> list[Piece]:
        whole = self.whole_words and not drops
        if whole and (id := self.ids.get(self._bytes_of(word))) is not None:
            return [(id, self.token_bytes(id), 0, len(word))]
        symbols = self.symbols(word)
        log: list[Merged] = []
        tokens = merge([symbol for symbol, _, _ in symbols], self.rank_of, log, drops)
        gone = {right for _, _, right in log}
        cuts = [at for at in range(len(symbols) + 1) if at not in gone]
        merged = [
            (token, symbols[first][1], symbols[after - 1][2])
            for token, (first, after) in zip(tokens, pairwise(cuts), strict=True)
        ]
        pieces: list[Piece] = []
        # A dropped merge can strand a character that has an id only as part of a longer piece.
        for token, start, end in self._substitute_missing(merged) if drops else merged:
            if (id := self.ids.get(token)) is not None and self.byte_fallback:
                token = self.token_bytes(id)
            pieces.append((id, token, start, end))
        return pieces

    def symbols(self, word: str) -> list[Symbol]:
        """What merging starts from."""
        if self.byte_level:
            each = enumerate(map(self._bytes_of if self.spelled else str.encode, word))
            symbols = [(_BYTES[byte], at, at + 1) for at, data in each for byte in data]
        else:
            symbols = [(c.encode(), at, at + 1) for at, c in enumerate(word)]
        if self.end_of_word == "separate":
            symbols.append((self.mark, len(word), len(word)))
        elif self.end_of_word == "attached":
            symbols[-1] = (symbols[-1][0] + self.mark, len(word) - 1, len(word))
        if self._just_bytes or all(symbol in self.ids for symbol, _, _ in symbols):
            return symbols
        return self._substitute_missing(symbols)

    def _substitute_missing(
        self, symbols: list[Symbol], keep: Collection[int] = ()
    ) -> list[Symbol]:
        known: list[Symbol] = []
        unknown = None if self.unknown is None else self.vocabulary[self.unknown]
        fusing = False
        for at, (symbol, start, end) in enumerate(symbols):
            was_fusing, fusing = fusing, False
            if symbol in self.ids or at in keep:
                known.append((symbol, start, end))
            elif self.byte_fallback and all(fallback_token(b) in self.ids for b in symbol):
                known += ((fallback_token(byte), start, end) for byte in symbol)
            elif unknown:
                known.append((unknown, known.pop()[1] if was_fusing else start, end))
                fusing = self.fuse_unknown
            elif not self.byte_level:
                known.append((symbol, start, end))  # Kept, so that it can be reported.
            # Some published byte vocabularies lack a few bytes. Their models never see those.
        return known

    def restricted(self, first: int | None, banned: Collection[Pair]) -> "Bpe":
        """The same vocabulary, with only the first merges, and without the banned ones."""
        self._check_merges(banned)
        return Bpe(
            self.vocabulary,
            self.ids,
            {pair: self.ranks[pair] for pair in self.merges[:first] if pair not in banned},
            byte_level=self.byte_level,
            end_of_word=self.end_of_word,
            mark=self.mark,
            unknown=self.unknown,
            fuse_unknown=self.fuse_unknown,
            byte_fallback=self.byte_fallback,
            spelled=self.spelled,
        )

    def _check_merges(self, pairs: Collection[Pair]) -> None:
        for pair in sorted(pairs):
            if self.rank_of(*pair) == NO_RULE:
                raise BpeError(f"There is no merge of {pair[0]!r} and {pair[1]!r} to ban.")

    def history(self, token: bytes) -> tuple[list[bytes], list[Merged]]:
        """A token's starting symbols, and the merges that run when it is encoded alone."""
        marked = self.end_of_word is not None and token.endswith(self.mark)
        body = token.removesuffix(self.mark) if marked else token
        symbols = (
            [_BYTES[b] for b in body] if self.byte_level else [c.encode() for c in body.decode()]
        )
        if marked:
            attach = symbols and self.end_of_word == "attached"
            symbols.append((symbols.pop() if attach else b"") + self.mark)
        log: list[Merged] = []
        merge(symbols, self.rank_of, log)
        return symbols, log

    def last_merge(self, token: bytes) -> Pair | None:
        """Wherever a token forms, it forms as it does alone. So its last merge is its only rule."""
        symbols, log = self.history(token)
        if not log or len(log) != len(symbols) - 1:
            return None
        return b"".join(symbols[: log[-1][2]]), b"".join(symbols[log[-1][2] :])


class RankedBpe(Bpe):
    """tiktoken's form. It lists no merges: neighbours merge if they spell a token, by its id."""

    def __init__(
        self,
        vocabulary: Sequence[bytes | None],
        ids: Mapping[bytes, int],
        mergeable: Mapping[bytes, int] | None = None,
    ) -> None:
        super().__init__(vocabulary, ids, {}, byte_level=True, whole_words=mergeable is None)
        self._mergeable = ids if mergeable is None else mergeable
        rank = self._mergeable.get
        self.rank_of = lambda left, right: rank(left + right, NO_RULE)

    @cached_property
    def merges(self) -> list[Pair]:
        return [pair for token in self.vocabulary if token and (pair := self.last_merge(token))]

    def _ranks_along(self, symbols: list[bytes]) -> Iterable[int]:
        return map(self._mergeable.get, map(add, symbols, symbols[1:]), repeat(NO_RULE))

    @cached_property
    def _made(self) -> list[bytes]:
        return [t for t in filter(None, self.vocabulary) if len(t) > 1 and t in self._mergeable]

    def restricted(self, first: int | None, banned: Collection[Pair]) -> "Bpe":
        self._check_merges(banned)
        mergeable = {token: self.ids[token] for token in self._made[:first]}
        for left, right in banned:
            mergeable.pop(left + right, None)
        return RankedBpe(self.vocabulary, self.ids, mergeable)
