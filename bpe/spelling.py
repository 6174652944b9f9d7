"""GPT-2's way to write any bytes as visible characters: a space is Ġ, and a newline is Ċ.

A byte that is a visible character in Latin-1 stands for itself. The other 68 take the code points
from 256 upwards, in order.
"""

__all__ = ["spell"]

HIDDEN = frozenset([*range(33), *range(127, 161), 173])
_SPELLED = {byte: 256 + index for index, byte in enumerate(sorted(HIDDEN))}
# A hidden byte's own character spells nothing, so it maps to one that Latin-1 rejects.
_READ = dict.fromkeys(HIDDEN, 0xFFFD) | {point: byte for byte, point in _SPELLED.items()}


def spell(token: bytes) -> str:
    return token.decode("latin-1").translate(_SPELLED)


def unspell(spelling: str) -> bytes | None:
    """The bytes, or None if a character is not of this alphabet."""
    try:
        return spelling.translate(_READ).encode("latin-1")
    except UnicodeEncodeError:
        return None
