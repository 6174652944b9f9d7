"""Finds the words of a text that comes in chunks, and is too long to hold.

A chunk may end inside a word, and how a text is split can depend on what came before. So we stop
well short of the end, at a boundary between words, and start again from well before it. That is
done only where starting again is seen to give the same words.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bpe import limits
from bpe.word_cache import Words

MARGIN = 2 * limits.TOKEN_CHARACTERS
_TRIES = 8
# Before whitespace or punctuation: never inside a run, which a pattern might read to its end.
_LIKELY_BOUNDARIES = (r"(?<=\S)(?= )", r"(?<=\S)(?=\s)", r"(?<=\w)(?=\W)")


def words_of_chunks(chunks: Iterable[str], words_of: Callable[[str], Words]) -> Iterator[Words]:
    """Joined, the lists are the words of the whole text."""
    parts: list[str] = []
    size, wanted = 0, 8 * MARGIN
    given = 0  # How many of the first words in `parts` are there only as context.
    for chunk in chunks:
        if size >= wanted:
            text = "".join(parts)
            if restart := _restart(text, words_of):
                words, text, context = restart
                yield words[given:]
                given = context
            parts, size = [text], len(text)
            wanted = max(8 * MARGIN, 2 * size)  # With nowhere to stop, we look ever less often.
        parts.append(chunk)
        size += len(chunk)
    yield words_of("".join(parts))[given:]


def _restart(text: str, words_of: Callable[[str], Words]) -> tuple[Words, str, int] | None:
    """The words before a boundary, the text to go on from, and its number of words before it."""
    words = None
    for boundary in _LIKELY_BOUNDARIES:
        found = re.compile(boundary).finditer(text, len(text) - 4 * MARGIN, len(text) - MARGIN)
        for cut in (match.start() for match in islice(found, _TRIES)):
            rest = text[cut - MARGIN :]
            before, again = words_of(rest[:MARGIN]), words_of(rest)
            after = again[len(before) :]
            if before and after and again[: len(before)] == before:
                words = words or words_of(text)
                if words[-len(after) :] == after:
                    return words[: -len(after)], rest, len(before)
    return None
