"""A training step's words, its pair counts as bars, and its rules as a list."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise
from zlib import crc32

from htpy import Node, Renderable, div, p, span, strong
from markupsafe import Markup, escape

import bpe
from figures.shared.bars import bar
from figures.shared.token_view import Chip, chip, gliding, keyed, token_view
from figures.shared.wording import counted

Step = bpe.Step[bytes]
Pair = tuple[bytes, bytes]

_MOST_TOKENS = 60


def token_key(id: int) -> str:
    return f"token{id}"


def pair_key(rank: int) -> str:
    return f"pair{rank}"


@lru_cache(maxsize=1024)
def _of_pair(pair: Pair, part: str) -> Markup:
    """Each part of a pair's row has a key. Those of the winner go on to its rule."""
    return gliding(f"{part}-{len(pair[0])}-{crc32(b''.join(pair)):x}")


def _pair_chips(pair: Pair, now: Step) -> list[Markup]:
    return [
        chip(token, "plain" * (token in now.alphabet), _of_pair(pair, side))
        for token, side in zip(pair, ("left", "right"), strict=True)
    ]


def spoken(token: bytes) -> str:
    """For a screen reader, which passes over spaces in silence."""
    text = token.decode(errors="backslashreplace")[:40]
    return "“" + text.replace(" ", " space ").replace("\n", " newline ").strip() + "”"


def trained_chip(token: bytes, now: Step, style: str = "") -> Markup:
    """Grey if it was there from the start, and coloured if a merge made it."""
    return chip(token, style or "plain" * (token in now.alphabet))


def _word_chips(word: bpe.CorpusWord[bytes], now: Step, keys: dict[Pair, str]) -> list[Chip]:
    tokens = word.tokens[:_MOST_TOKENS]
    styles = ["plain" * (id < len(now.alphabet)) for id in word.ids[:_MOST_TOKENS]]
    lit_by = [[token_key(id)] for id in word.ids[:_MOST_TOKENS]]
    for index, pair in enumerate(pairwise(tokens)):
        if pair in keys:
            lit_by[index].append(keys[pair])
            lit_by[index + 1].append(keys[pair])
        # In "aaa" the first two merge, and the third is left over.
        if pair == now.winner and "marked" not in styles[index]:
            styles[index : index + 2] = (f"{one} marked" for one in styles[index : index + 2])
    return [
        Chip(token, id, style, keyed(*its_keys))
        for token, id, style, its_keys in zip(tokens, word.ids, styles, lit_by, strict=False)
    ]


def word_rows(now: Step, most: int = 12, pairs: int = 7) -> Renderable:
    """Each word as now cut. Pointing at one of the first `pairs` pairs lights it up in them."""
    keys = {pair: pair_key(rank) for rank, pair in enumerate(islice(now.pairs, pairs))}
    rest = len(now.words) - most
    return div[
        p(".panel-title")["The words"],
        div(".word-rows")[
            (
                [
                    span(".times")[f"{word.frequency:,} ×"],
                    div[
                        token_view(
                            _word_chips(word, now, keys),
                            total=len(word.ids),
                            label=b"".join(word.tokens[:_MOST_TOKENS]).decode(errors="replace"),
                            moving=f"word{row}.",
                        )
                    ],
                ]
                for row, word in enumerate(now.words[:most])
            )
        ],
        p(".aside.total")[
            rest > 0 and f"and {rest:,} more: ", strong[counted(now.length, "token")], " in all"
        ],
    ]


def self_check(agrees: bool, finding: Node) -> Renderable:
    verdict = "✓ Self-check: they agree." if agrees else "✗ Self-check: they disagree."
    return p(class_=["self-check", {"failed": not agrees}])[strong[verdict], " ", finding]


def _pair_row(now: Step, rank: int, pair: Pair, highest: int) -> str:
    # Here and below, f-strings of parts that are already escaped: `Markup.format` drops frames.
    left, right = _pair_chips(pair, now)
    wins, count = pair == now.winner, now.pairs[pair]
    flag = "next" if wins else "tie" * (pair in now.tied)
    return (
        f'<li class="{"winner" * wins}"{keyed(pair_key(rank))}>'
        f'<span class="pair">{left}{right}</span>{bar(count, highest, _of_pair(pair, "bar"))}'
        f'<span class="count"{_of_pair(pair, "count")}>{count:,}</span>'
        f'<span class="flag"{_of_pair(pair, flag)}>{flag}</span></li>'
    )


def pair_bars(now: Step, most: int = 7) -> Renderable:
    highest = max(now.pairs.values(), default=1)
    rows = [_pair_row(now, *ranked, highest) for ranked in enumerate(islice(now.pairs, most))]
    rest = len(now.pairs) - len(rows)
    return div[
        p(".panel-title")["Pair counts"],
        Markup(f'<ol class="pair-bars" style="--rows:{most}">{"".join(rows)}</ol>'),
        p(".aside")[f"and {rest:,} more" if rest else "No pairs." if not rows else "That is all."],
    ]


def _rule_row(now: Step, rank: int, notes: Sequence[str]) -> str:
    pair = now.merges[rank - 1]
    left, right = _pair_chips(pair, now)
    made = chip(b"".join(pair), "", _of_pair(pair, "bar"))
    key = keyed(token_key(len(now.alphabet) + rank - 1))
    note = f'<span class="note">{escape(notes[rank - 1])}</span>' if notes else ""
    return (
        f'<li{key}{gliding(f"rule{rank}")}><span class="rank">{rank}</span>'
        f"<span>{left} + {right} → {made}</span>{note}</li>"
    )


def rule_list(now: Step, most: int = 60, notes: Sequence[str] = ()) -> Renderable:
    """The latest `most` rules, scrolled to the newest. `notes` has a remark for each rule."""
    first = max(0, now.number - most)
    rows = [_rule_row(now, rank, notes) for rank in range(first + 1, now.number + 1)]
    listing = Markup(f"<ol>{''.join(rows)}</ol>") if rows else p(".aside")["None yet."]
    return div[
        p(".panel-title")["Rules learned, in order"],
        div(".rules.scrolls", role="group", aria_label="Rules", tabindex="0", data_parts=True)[
            listing
        ],
        first > 0 and p(".aside")[f"and {first:,} before these"],
    ]


def spoken_step(now: Step, ending: str) -> str:
    """For a screen reader. `ending` says why training stops, if it does here."""
    state = f"Merges: {now.number}. Tokens: {now.length}. Vocabulary: {len(now.vocabulary)}."
    if now.winner is None:
        return f"{state} {ending}"
    left, right = map(spoken, now.winner)
    seen = counted(now.pairs[now.winner], "time")
    return f"{state} Next, {left} and {right}, seen {seen}{', in a tie' * bool(now.tied)}."
