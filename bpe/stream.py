"""Decoding while the ids are still arriving."""

import codecs
from collections.abc import Callable, Sequence

from bpe.decoders import Decoder, Decoding
from bpe.errors import BpeError


class Stream:
    """What `feed` and `finish` return joins to exactly the text that `decode` gives for the ids."""

    def __init__(self, entry: Callable[[int], bytes], decoders: Sequence[Decoder]) -> None:
        self._entry, self._decoding = entry, Decoding(decoders)
        self._characters = codecs.getincrementaldecoder("utf-8")("replace")
        self._finished = False

    def feed(self, id: int) -> str:
        """The text that this id makes certain, which may be none."""
        if self._finished:
            raise BpeError("This stream is finished. Start another with stream().")
        return self._characters.decode(self._decoding.feed([self._entry(id)], last=False))

    def finish(self) -> str:
        """Whatever was held back. An unfinished character becomes U+FFFD."""
        if self._finished:
            return ""
        self._finished = True
        return self._characters.decode(self._decoding.feed([], last=True), final=True)
