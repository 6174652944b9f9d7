"""Ways through LaTeX source that heed its braces and environments."""

import re
from collections.abc import Iterator

from site_builder.mistakes import Place

MAX_LENGTH, MAX_LINES = 50_000, 500
_STRUCTURE = re.compile(r"\\(?:begin|end)(?![A-Za-z])|\\.|[{}&]", re.DOTALL)
_COMMENT = re.compile(r"(\\(?:text|mbox)\{[^{}\n]*\}|\\.)|%[^\n]*", re.DOTALL)
_DEPTHS = {"{": 1, "}": -1, r"\begin": 1, r"\end": -1}


def check_size(latex: str, place: Place) -> None:
    if len(latex) > MAX_LENGTH:
        raise place.error(f"this formula has over {MAX_LENGTH:,} characters. Split it.")
    inside = latex.strip().removesuffix(r"\\")
    if max(inside.count("\n"), inside.count(r"\\")) >= MAX_LINES:
        raise place.error(f"this formula has over {MAX_LINES} lines. Split it.")


def without_comments(latex: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", latex)


def split(latex: str, separator: str) -> list[str]:
    r"""At each `\\` or `&` that is in no group and no environment."""
    parts, depth, start = [], 0, 0
    for mark in _STRUCTURE.finditer(latex):
        depth += _DEPTHS.get(mark[0], 0)
        if depth == 0 and mark[0] == separator:
            parts.append(latex[start : mark.start()])
            start = mark.end()
    return [*parts, latex[start:]]


def _group_end(latex: str, start: int) -> int | None:
    depth = 0
    for mark in _STRUCTURE.finditer(latex, start):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if depth == 0:
            return mark.end()
    return None


def calls(latex: str, head: str) -> Iterator[tuple[re.Match[str], str, int]]:
    """Each match of `head` that a group follows, with what the group holds and where it ends."""
    pattern, position = re.compile(rf"(?:{head})\s*(?=\{{)"), 0
    while (found := pattern.search(latex, position)) and (end := _group_end(latex, found.end())):
        yield found, latex[found.end() + 1 : end - 1], end
        position = end


def take(latex: str, head: str) -> tuple[str, list[tuple[re.Match[str], str]]]:
    """The source without those calls, and the calls."""
    rest, taken, copied = [], [], 0
    for found, inside, end in calls(latex, head):
        rest.append(latex[copied : found.start()])
        taken.append((found, inside))
        copied = end
    return " ".join([*rest, latex[copied:]]), taken
