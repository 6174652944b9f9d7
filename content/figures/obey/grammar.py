"""A form such as `{"age": <number>}`, as an automaton that reads one byte at a time."""

import re
from functools import lru_cache
from itertools import groupby
from string import ascii_letters, digits
from unicodedata import normalize

from figures.shared.surrogates import well_formed
from site_builder.live import InputError

START = 0
MOST_BYTES = 150
MOST_LETTERS = 10
MOST_DIGITS = 6

Spelling = tuple[bytes, ...]
"""For each place in turn, the bytes that may stand there."""

_LETTER, _DIGIT, _NOT_ZERO = ascii_letters.encode(), digits.encode(), digits[1:].encode()
_BLANKS: dict[str, list[Spelling]] = {
    "<word>": [(_LETTER,) * length for length in range(1, MOST_LETTERS + 1)],
    "<number>": [(b"0",), *((_NOT_ZERO, *(_DIGIT,) * more) for more in range(MOST_DIGITS))],
}
_BLANK = re.compile("(<[^<>]*>)")
_HALF_A_BLANK = re.compile(r"<[^\W\d]|[^\W\d]>|<.*\||\|.*>")


def as_bytes(text: str) -> bytes:
    """In NFC, as Pythia's tokenizer reads it."""
    return normalize("NFC", well_formed(text)).encode()


def _exactly(text: str) -> Spelling:
    return tuple(bytes([byte]) for byte in as_bytes(text))


def _spellings(part: str) -> list[Spelling]:
    if part in _BLANKS:
        return _BLANKS[part]
    if not _BLANK.fullmatch(part):
        if _HALF_A_BLANK.search(part):
            raise InputError("A blank needs both of its brackets, as in <number>.")
        return [_exactly(part)]
    options = part[1:-1].split("|")
    if len(options) < 2 or "" in options:
        raise InputError("A blank is <word>, <number>, or a choice such as <yes|no>.")
    return [_exactly(option) for option in options]


class Grammar:
    """A form's parts are its blanks and the fixed text between them. A line break ends it."""

    def __init__(self, form: str) -> None:
        self.parts = [part for part in _BLANK.split(form + "\n") if part]
        spellings = [_spellings(part) for part in self.parts]
        if sum(max(map(len, part)) for part in spellings) > MOST_BYTES:
            raise InputError(
                f"An answer could be over {MOST_BYTES} bytes long. Shorten the schema."
            )
        self.moves: list[dict[int, int]] = [{}]
        """For each state, the state to which each allowed byte leads."""
        self.part_of = [-1]
        """For each state, the part in which the last byte was."""
        ends = [START]
        for number, part in enumerate(spellings):
            ends = self._add(number, part, ends)

    def _add(self, number: int, part: list[Spelling], starts: list[int]) -> list[int]:
        """Gives each beginning of a spelling a state. Returns those in which the part can end."""
        states: dict[Spelling, list[int]] = {(): starts}
        for begun in (one[:end] for one in part for end in range(1, len(one) + 1)):
            if begun in states:
                continue
            new = len(self.moves)
            states[begun] = [new]
            self.moves.append({})
            self.part_of.append(number)
            for before in states[begun[:-1]]:
                if any(byte in self.moves[before] for byte in begun[-1]):
                    raise InputError(
                        f"It is not clear where {self.parts[number - 1]} ends. "
                        "Put a space or a comma after it."
                    )
                self.moves[before].update(dict.fromkeys(begun[-1], new))
        return [states[one][0] for one in dict.fromkeys(part)]

    def walk(self, state: int, data: bytes) -> list[int] | None:
        """The state after each byte, or None if a byte has no move."""
        path = []
        for byte in data:
            if byte not in self.moves[state]:
                return None
            state = self.moves[state][byte]
            path.append(state)
        return path

    def is_finished(self, state: int) -> bool:
        return not self.moves[state]

    def pieces(self, answer: str) -> list[str]:
        """A whole answer, cut at the edges of the parts."""
        data = as_bytes(answer + "\n")
        path = self.walk(START, data)
        if not path or not self.is_finished(path[-1]):
            raise InputError("That answer does not fit the schema. Spaces count too.")
        runs = groupby(zip(path, data, strict=True), lambda one: self.part_of[one[0]])
        return [bytes(byte for _, byte in run).decode() for _, run in runs]


@lru_cache(maxsize=16)
def grammar_of(form: str) -> Grammar:
    return Grammar(form)
