"""Tokens as chips. Every figure of the course shows tokens through this module."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from typing import NamedTuple
from zlib import crc32

from htpy import Renderable, div, fragment, p
from markupsafe import Markup, escape

from figures.shared.token_clusters import clusters
from figures.shared.token_order import Unit, direction, has_right_to_left, in_reading_order
from figures.shared.wording import counted
from site_builder.live import moves

WINDOW = 2500
"""How many tokens are drawn, unless a figure asks for fewer."""

_TINTS = 6
_LONG = 18
_SELF_MARKING = {" ": "space", "\t": "tab", "\n": "newline"}
_ESCAPED = {character: str(escape(character)) for character in "&<>'\""}
_NAMES = {
    "\0": "NUL",
    "\r": "CR",
    "\xa0": "NBSP",
    "\xad": "SHY",
    "\u200b": "ZWSP",
    "\u200c": "ZWNJ",
    "\u200d": "ZWJ",
    "\u200e": "LRM",
    "\u200f": "RLM",
    "\u202f": "NNBSP",
    "\ufe0e": "VS15",
    "\ufe0f": "VS16",
    "\ufeff": "BOM",
}
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Co", "Zs", "Zl", "Zp")
# Letters, marks and symbols by their category, which nevertheless print nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# These are left to do their work where it shows: in an emoji, or between letters that join.
_JOINERS = "\u200c\u200d"
_EMOJI_STYLE = "\ufe0f"
# From Hebrew to Myanmar, and Khmer: scripts that a fixed width would cramp.
_FLOWING = re.compile("[\u0590-\u109f\u1780-\u17ff]")
_ORPHAN = re.compile("◌[^\x00-\x7f]{1,8}")
_TAG = re.compile("<[^>]*>")
_ENTITY = re.compile("&[^;]*;")
_NOTHING = Markup()
_CHIP_MARK = 'data-token-id="'
_MOST_MOVING_BYTES = 4000


class Chip(NamedTuple):
    data: bytes
    id: int | None = None
    style: str = ""
    """Classes from token_view.css: `plain`, `marked`, `special`, `unknown`, or a figure's own."""
    attributes: Markup = _NOTHING
    """More of them, each after a space, such as `keyed(...)`."""


@lru_cache(maxsize=8192)
def keyed(*keys: object) -> Markup:
    """Pointing at the chip lights up all that has its first key."""
    return Markup(' data-key="{}"').format(" ".join(map(str, keys)))


@lru_cache(maxsize=8192)
def gliding(*keys: str) -> Markup:
    """`moves`, for a chip or other markup."""
    return Markup(' data-move="{}"').format(moves(*keys)["data-move"])


def _is_byte(character: str) -> bool:
    return "\udc80" <= character <= "\udcff"


def _name(character: str) -> str:
    return _NAMES.get(character) or f"U+{ord(character):04X}"


def _shown(before: str, character: str, after: str) -> str:
    if "!" <= character <= "~":
        return _ESCAPED.get(character, character)
    if character in _SELF_MARKING:
        return f'<i class="{_SELF_MARKING[character]}">{character}</i>'
    if _is_byte(character):
        return f'<i class="byte">{ord(character) - 0xDC00:02X}</i>'
    category = unicodedata.category(character)
    if character == _EMOJI_STYLE and before and unicodedata.category(before) == "So":
        return character
    if character in _JOINERS and all(
        one > "\u05ff" and not _is_byte(one) for one in (before, after)
    ):
        return character
    if category in _UNSEEN_CATEGORIES or _BLANK.match(character):
        return f'<i class="unseen">{_name(character)}</i>'
    # A mark with no letter to sit on would climb onto whatever is drawn before it.
    if category[0] == "M" and (before in " #▁" or before.isspace() or _is_byte(before)):
        return f"◌{character}"
    return character


@lru_cache(maxsize=8192)
def visible(data: bytes) -> Markup:
    """The text with nothing invisible in it. Bytes that are no whole character appear in hex."""
    text = data.decode(errors="surrogateescape")
    html = "".join(map(_shown, ["", *text], text, [*text[1:], ""]))
    return Markup(_ORPHAN.sub(r'<i class="orphan">\g<0></i>', html))


@lru_cache(maxsize=8192)
def _classes(data: bytes, style: str) -> str:
    drawn = _ENTITY.sub("&", _TAG.sub("", visible(data)))
    classes = (
        f"chip t{crc32(data) % _TINTS}",
        "long" * (len(drawn) > _LONG),
        "multiline" * (b"\n" in data.rstrip()),
        "flowing" * bool(_FLOWING.search(drawn)),
        style,
    )
    return " ".join(filter(None, classes))


@lru_cache(maxsize=8192)
def chip(token: bytes | str, style: str = "", attributes: Markup = _NOTHING) -> Markup:
    """One token, for a sentence, a table or a list."""
    data = token.encode(errors="surrogatepass") if isinstance(token, str) else token
    # Not <bdi>, which makes Chromium parse the whole figure three times more slowly.
    classes = escape(_classes(data, style))
    return Markup(f'<b class="{classes}" dir="auto"{escape(attributes)}>{visible(data)}</b>')


@lru_cache(maxsize=8192)
def _token(one: Chip, ids: bool) -> str:
    style = one.style or ("unknown" if ids and one.id is None else "")
    shown: str = visible(one.data)
    if ids:
        shown = f'<span class="text">{shown}</span>'
    # Not a Markup format string, which is several times slower; each part is already escaped.
    return (
        f'<span class="{escape(_classes(one.data, style))}" '
        f'data-token-id="{"" if one.id is None else one.id}"{one.attributes}>{shown}</span>'
    )


def _whole(text: str) -> str:
    """What stands above a cluster: its characters, or their names if they print nothing."""
    # In an attribute, a browser would turn NUL into U+FFFD.
    kept = "".join(one for one in text if unicodedata.category(one) != "Cc").strip(" ")
    if any(one.isprintable() and not _BLANK.match(one) for one in kept):
        return kept
    return " ".join(map(_name, kept))


def _cluster(chips: Sequence[Chip], ids: bool) -> Unit:
    html = "".join([_token(one, ids) for one in chips])
    text = b"".join([one.data for one in chips]).decode(errors="ignore")
    way = direction(text)
    attributes = f'data-whole="{escape(_whole(text))}"' + f' dir="{way}"' * bool(way)
    breaks = "<br>" * text.count("\n")
    return Unit(f'<span class="cluster" {attributes}>{html}</span>{breaks}', text)


@lru_cache(maxsize=8192)
def _alone(one: Chip, ids: bool) -> Unit:
    # Lines break after a chip, so that one token never looks like two, unless text follows in it.
    breaks_inside = not ids and b"\n" in one.data.rstrip()
    breaks = "" if breaks_inside else "<br>" * one.data.count(b"\n")
    return Unit(_token(one, ids) + breaks, one.data.decode(errors="ignore"))


@lru_cache(maxsize=8192)
def _covering(name: str, start: int, length: int) -> str:
    keys = moves(*(f"{name}{at}" for at in range(start, start + length)))["data-move"]
    return f'data-move="{escape(keys)}" {_CHIP_MARK}'


def _moving(html: str, chips: Sequence[Chip], name: str) -> str:
    """With a key for each of its bytes, a chip fuses from or splits into any that had those."""
    lengths = [len(one.data) for one in chips]
    if sum(lengths) > _MOST_MOVING_BYTES:
        return html
    # Afterwards, so that each kind of chip is still made only once.
    first, *rest = html.split(_CHIP_MARK)
    marks = map(_covering, repeat(name), accumulate(lengths, initial=0), lengths)
    return first + "".join([mark + after for mark, after in zip(marks, rest, strict=True)])


def _laid_out(chips: Sequence[Chip], ids: bool) -> str:
    if b"".join([one.data for one in chips]).isascii():
        return "".join([_alone(one, ids).html for one in chips])
    units = [
        _alone(chips[start], ids) if end == start + 1 else _cluster(chips[start:end], ids)
        for start, end in clusters([one.data for one in chips])
    ]
    if has_right_to_left("".join([unit.text for unit in units])):
        return in_reading_order(units)
    return "".join([unit.html for unit in units])


def token_view(
    chips: Sequence[Chip],
    *,
    ids: bool = False,
    total: int | None = None,
    start: int = 0,
    window: int = WINDOW,
    label: str = "",
    noun: str = "token",
    interactive: bool = False,
    moving: str = "",
) -> Renderable:
    """A text as its tokens, with each id beneath its chip if `ids`.

    Of a long text, `window` tokens are drawn. To spare making chips for the others, pass only
    those from `start` on, and the true `total`. `interactive` lets the arrow keys reach chips that
    have keys or set inputs; otherwise a screen reader hears only the label and the count of
    `noun`s. `moving` names the text, and its chips then glide from one cut of it to the next.
    """
    total = len(chips) + start if total is None else total
    shown = chips[:window]
    count, html = counted(total, noun), _laid_out(shown, ids)
    return fragment[
        div(
            class_=["tokens", {"with-ids": ids}],
            role="group" if interactive else "img",
            aria_label=f"{label}: {count}" if label else count,
            tabindex="0",
            data_parts=True,
        )[Markup(_moving(html, shown, moving) if moving else html)],
        len(shown) < total
        and p(".window")[f"Showing {noun}s {start + 1:,} to {start + len(shown):,} of {total:,}."],
    ]
