"""What a tokenizer's ids no longer say. A count that leaves text out is no fair count."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import bpe
from figures.shared.surrogates import well_formed
from figures.shared.wording import counted, listed

_EXAMPLES = 5


def lost(tokenizer: bpe.Tokenizer, text: str, ids: Sequence[int | None]) -> str:
    """Such as "Loses capitals and spacing.", or nothing if the ids decode to the text."""
    back = tokenizer.decode([id for id in ids if id is not None])
    if back == text:
        return ""
    # Unicode counts é and e with a combining accent as one text.
    text, back = (unicodedata.normalize("NFC", one) for one in (well_formed(text), back))
    if back == text:
        return ""
    kept, gaps = set(back), sum(map(ids.count, {None, tokenizer.unknown_id}))
    kinds: dict[str, list[str]] = {}
    for character in Counter(text) - Counter(back):
        if not character.isspace():
            kinds.setdefault(_kind(character, kept), []).append(character)
    gone = kinds.pop("", [])
    what = f"the text of {counted(gaps, 'unknown token')}" if gaps else "some characters"
    parts = [what + _examples(gone)] * bool(gone or gaps) + sorted(kinds)
    if re.findall(r"\s+", text) != re.findall(r"\s+", back) or not parts:
        parts.append("spacing")
    return f"Loses {listed(parts)}."


def _kind(character: str, kept: set[str]) -> str:
    """How a character was changed, or nothing if no trace of it is left."""
    small = character.lower()
    if small != character and small in kept:
        return "capitals"
    if (bare := unicodedata.normalize("NFD", small)[0]) != small and bare in kept:
        return "accents"
    plain = unicodedata.normalize("NFKC", character)
    return "variant forms" if plain != character and kept.issuperset(plain) else ""


def _examples(characters: list[str]) -> str:
    # A mark or a control character cannot be read alone.
    legible = [one for one in characters if unicodedata.category(one)[0] not in "MC"]
    more = " …" * (len(characters) > len(legible[:_EXAMPLES]))
    return f" ({' '.join(legible[:_EXAMPLES])}{more})" if legible else ""
