"""A game: the reader picks the merges, and tries to leave fewer tokens than greedy BPE does."""

from itertools import islice
from typing import Annotated
from zlib import crc32

from htpy import Node, Renderable, button, div, p, span, strong, table, tbody, td, th, thead, tr

import bpe
from figures.shared.training_view import Step, pair_key, trained_chip, word_rows
from figures.shared.word_list import SEVEN_WORDS, WordList, read_words, training_steps
from figures.shared.wording import counted
from site_builder.live import Hidden, Slider, View, figure, sets

_MOST_PAIRS = 30


def _stamp(words: str) -> str:
    """Picks begin with this, so that they are never played on other words. Old links lack it."""
    return f"words:{crc32(ascii(read_words(words)).encode()):x}"


def _play(words: str, picks: str, turns: int) -> list[Step]:
    """The position after each pick, up to the first that cannot be played."""
    corpus = read_words(words)

    def after(chosen: list[tuple[bytes, bytes]]) -> Step:
        return next(
            bpe.steps(corpus, len(chosen), base="chars", split="none", chosen=chosen, start=turns)
        )

    positions = [after([])]
    tokens = picks.encode(errors="replace").split(b" ")
    if tokens[0].startswith(b"words:") and tokens.pop(0).decode() != _stamp(words):
        return positions
    for pair in islice(zip(tokens[::2], tokens[1::2], strict=False), turns):
        if pair not in positions[-1].pairs:
            break
        positions.append(after([*positions[-1].merges, pair]))
    return positions


def _picking(stamp: str, *pairs: tuple[bytes, bytes]) -> dict[str, str]:
    return sets(picks=" ".join([stamp, *(token.decode() for pair in pairs for token in pair)]))


def _choices(now: Step, over: bool, stamp: str) -> Renderable:
    buttons = [
        button(
            {"aria-disabled": "true"} if over else _picking(stamp, *now.merges, (left, right)),
            id=f"pick-{left.hex()}-{right.hex()}",
            type="button",
            tabindex="-1",
            data_key=pair_key(rank),
        )[
            trained_chip(left, now),
            span(".visually-hidden")[" and "],
            trained_chip(right, now),
            span(".visually-hidden")[", count "],
            span(".count")[f"{count:,}"],
        ]
        for rank, ((left, right), count) in enumerate(islice(now.pairs.items(), _MOST_PAIRS))
    ]
    rest = len(now.pairs) - len(buttons)
    return div[
        p(".panel-title")["Pairs, with their counts"],
        div(".offered", role="group", aria_label="Pairs", tabindex="0", data_parts=True)[buttons],
        rest > 0 and p(".aside")[f"and {rest:,} rarer ones"],
    ]


def _move(positions: list[Step], turn: int) -> Node:
    if turn >= len(positions):
        return [td, td(".left")]
    now = positions[turn]
    pair = [trained_chip(token, now) for token in now.merges[-1]] if turn else "Start"
    return [td[pair], td(".left")[f"{now.length:,}"]]


def _scores(mine: list[Step], greedy: list[Step], turns: int) -> Renderable:
    heads = [
        [th(scope="col")[player], th(".left", scope="col")["Tokens"]]
        for player in ("You", "Greedy")
    ]
    rows = [tr[_move(mine, turn), _move(greedy, turn)] for turn in range(turns + 1)]
    return table[thead[tr[heads]], tbody[rows]]


def _verdict(mine: int, greedy: int) -> tuple[str, str]:
    score = f"You leave {counted(mine, 'token')}, and greedy BPE leaves {greedy:,}."
    if mine == greedy:
        return "A draw.", score
    return "You win!" if mine < greedy else "Greedy wins.", score


@figure(title="Be the trainer")
def be_the_trainer(
    words: WordList = SEVEN_WORDS,
    turns: Annotated[int, Slider(1, 8, label="Merges each")] = 3,
    picks: Annotated[str, Hidden()] = "",
) -> View:
    mine, greedy = _play(words, picks, turns), training_steps(words, turns, "first", 1)
    now, target, stamp = mine[-1], greedy[-1].length, _stamp(words)
    over = now.number == turns or not now.pairs
    if over:
        headline, detail = _verdict(now.length, target)
    else:
        headline = f"Pick merge {now.number + 1} of {turns}."
        detail = f"You have {counted(now.length, 'token')}. Get below {target:,} to win."
    idle = {} if now.number else {"aria-disabled": "true"}
    return View(
        div(".be-the-trainer")[
            p(".next-step")[span[strong[headline]], span[detail]],
            div(".panels")[
                _choices(now, over, stamp),
                word_rows(now, pairs=_MOST_PAIRS),
                div(".scores")[
                    _scores(mine, greedy, turns),
                    button(_picking(stamp, *now.merges[:-1]), idle, type="button")["Undo"],
                    button(sets(picks=""), idle, type="button")["Start again"],
                ],
            ],
        ],
        summary=f"{headline} {detail}",
    )
