"""Checks on the options that all three algorithms share, and the stopping rule that they set."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal, NamedTuple

from bpe.added import checked_spellings
from bpe.errors import BpeError

Progress = Callable[[int, int], object]
Stop = Literal["merges", "vocab_size", "min_count", "no_pairs"]


class Limit(NamedTuple):
    """How many merges may be made, and the option that says so."""

    merges: int
    reason: Stop


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in tuple(choices):
        *others, last = map(repr, choices)
        raise BpeError(f"{name} must be {', '.join(others)} or {last}, not {value!r}.")


def check_number(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise BpeError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def check_sizes(merges: int | None, vocab_size: int | None, min_count: int) -> None:
    check_number("min_count", min_count, 1)
    if merges is not None and vocab_size is not None:
        raise BpeError("Give merges or vocab_size, not both: each one sets the other.")
    if merges is not None:
        check_number("merges", merges, 0)
    if vocab_size is not None:
        check_number("vocab_size", vocab_size, 0)


def checked_special_tokens(special_tokens: Iterable[str]) -> tuple[str, ...]:
    tokens = checked_spellings("special_tokens", special_tokens)
    seen = set()
    for token in tokens:
        if token in seen:
            raise BpeError(f"The special token {token!r} is given twice.")
        seen.add(token)
    return tokens


def room_to_learn(vocab_size: int, alphabet: int, reserved: int) -> int:
    """How many tokens a vocabulary of this size holds beyond those that it must."""
    if vocab_size < alphabet + reserved:
        also = f" and special tokens take {reserved:,}" if reserved else ""
        raise BpeError(
            f"A vocabulary of {vocab_size:,} is too small: the alphabet takes {alphabet:,} "
            f"ids{also}. Ask for {alphabet + reserved:,} or more."
        )
    return vocab_size - alphabet - reserved


def merge_limit(
    merges: int | None, vocab_size: int | None, alphabet: int, reserved: int
) -> Limit | None:
    if vocab_size is not None:
        return Limit(room_to_learn(vocab_size, alphabet, reserved), "vocab_size")
    return None if merges is None else Limit(merges, "merges")
