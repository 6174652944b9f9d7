"""Classes of characters, from our own table, so that no result depends on Python's version.

A class is a sorted tuple of edges: (65, 91, 97, 123) holds A to Z and a to z.
"""

from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate, chain
from pathlib import Path

CharacterClass = tuple[int, ...]
Part = str | CharacterClass  # Of a pattern: syntax for `re`, or a class to spell out.
# The part for \G, which `re` lacks. It never matches, and is left out where \G would.
WHERE_LAST_ENDED = "(?!)"

END = 0x110000
# Unicode's White_Space. Python's own idea of whitespace adds U+001C to U+001F.
WHITESPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)


@cache
def table(file: str = "unicode.txt") -> dict[str, str]:
    """Each class by each of its names, as the file spells it."""
    lines = (Path(__file__).parent / "data" / file).read_text("ascii").splitlines()
    rows = (line.split(" ", 1) for line in lines[1:])
    return {name: lengths for names, lengths in rows for name in names.split(",")}


@cache
def named(name: str) -> CharacterClass:
    """A line of the table, or a whole general category such as L."""
    if name == "Cs":
        return 0xD800, 0xE000
    if name == "Cn":
        return complement(union(named("Cs"), *(named(key) for key in table() if len(key) == 2)))
    if len(name) == 1:
        keys = [key for key in (*table(), "Cs", "Cn") if len(key) == 2 and key[0] == name]
        return union(*map(named, keys))
    return from_run_lengths(table()[name])


def from_run_lengths(lengths: str) -> CharacterClass:
    return tuple(accumulate(int(length, 16) for length in lengths.split()))


def listed(characters: str) -> CharacterClass:
    return union(*((point, point + 1) for point in map(ord, characters)))


def ranges(members: CharacterClass) -> list[tuple[int, int]]:
    return list(zip(members[::2], members[1::2], strict=True))


def contains(members: CharacterClass, character: str) -> bool:
    return bisect_right(members, ord(character)) % 2 == 1


@lru_cache(maxsize=256)  # A pattern asks for the same large ones again and again.
def union(*classes: CharacterClass) -> CharacterClass:
    if len(classes := tuple(filter(None, classes))) == 1:
        return classes[0]
    edges: list[int] = []
    for start, end in sorted(chain.from_iterable(map(ranges, classes))):
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
    return tuple(edges)


def complement(members: CharacterClass) -> CharacterClass:
    return tuple(sorted({0, END}.symmetric_difference(members)))


def intersection(members: CharacterClass, others: CharacterClass) -> CharacterClass:
    edges: list[int] = []
    for start, end in ranges(others):
        first, last = bisect_right(members, start), bisect_right(members, end - 1)
        edges += [start] * (first % 2) + list(members[first:last]) + [end] * (last % 2)
    return tuple(edges)


def bracketed(members: CharacterClass) -> str:
    """The class in the syntax of `re`."""
    if not members:
        return r"[^\s\S]"

    def escaped(point: int) -> str:
        return f"\\x{point:02x}" if point < 0x80 else chr(point)

    spans = (
        escaped(start) if end - start == 1 else f"{escaped(start)}-{escaped(end - 1)}"
        for start, end in ranges(members)
    )
    return f"[{''.join(spans)}]"
