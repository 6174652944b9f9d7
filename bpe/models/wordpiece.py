"""WordPiece: take the longest piece that the word starts with, and go on from there."""

from collections.abc import Iterator, Sequence

from bpe.models import Model, Piece


class WordPiece(Model):
    algorithm = "wordpiece"
    unknown: int

    def __init__(
        self,
        pieces: Sequence[str | None],
        unknown: int,
        prefix: str = "##",
        limit: int = 100,
    ) -> None:
        super().__init__([None if piece is None else piece.encode() for piece in pieces])
        self.ids = {piece: id for id, piece in enumerate(pieces) if piece is not None}
        self.unknown, self.prefix, self.limit = unknown, prefix, limit
        self._longest = max(map(len, self.ids))

    def tries(self, word: str) -> Iterator[tuple[int, int, str, int | None]]:
        """Each look-up in turn: its start and end, its spelling, and the id if there is one."""
        start = 0
        while start < len(word) <= self.limit:
            for end in range(min(len(word), start + self._longest), start, -1):
                piece = self.prefix + word[start:end] if start else word[:end]
                id = self.ids.get(piece)
                yield start, end, piece, id
                if id is not None:
                    start = end
                    break
            else:
                return

    def pieces(self, word: str) -> list[Piece]:
        found: list[Piece] = [
            (id, piece.encode(), start, end)
            for start, end, piece, id in self.tries(word)
            if id is not None
        ]
        if found and found[-1][3] == len(word):
            return found
        return [(self.unknown, self.token_bytes(self.unknown), 0, len(word))]
