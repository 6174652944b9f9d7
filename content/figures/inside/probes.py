"""What a probe reads of a token's spelling from GPT-2's row. See tools/fit_probes.py."""

import gzip
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated, NamedTuple

from htpy import Renderable, div, p, span, table, tbody, td, th, thead, tr

import bpe
from figures.shared import vocabularies
from figures.shared.layers import finding, layer
from site_builder.live import InputError, Text, View, figure

FILE = "data/gpt2-probes.gz"
_PLANES = 6


class Reading(NamedTuple):
    first: str
    letters: str
    """In the alphabet's order."""
    rs: float


@cache
def _planes() -> bytes:
    return gzip.decompress(Path(FILE).read_bytes()).partition(b"\n")[2]


def reading(id: int) -> Reading | None:
    """None for a token that is not all letters."""
    first, tenths, *bits = _planes()[id :: len(_planes()) // _PLANES]
    has = int.from_bytes(bytes(bits), "little")
    letters = "".join(letter for at, letter in enumerate(ascii_lowercase) if has >> at & 1)
    return Reading(ascii_lowercase[first - 1], letters, tenths / 10) if first else None


def spelling(id: int) -> str:
    return bpe.load("gpt2").decode([id]).strip().lower()


def whole(count: float) -> int:
    return int(count + 0.5)


def _x_ray(id: int) -> Renderable:
    title, read = [vocabularies.id_chip(id, bpe.load("gpt2")), f" is row {id}"], reading(id)
    if read is None:
        return layer(title, "", p(".aside")["The probes read only tokens of the letters A to Z."])
    word = spelling(id)
    letters = "".join(sorted(set(word)))
    facts = [
        ("First letter", read.first, word[0], read.first == word[0]),
        ("Letters", " ".join(read.letters) or "none", " ".join(letters), read.letters == letters),
        ("r’s", f"{read.rs:.1f}", str(word.count("r")), whole(read.rs) == word.count("r")),
    ]
    found = {word.find(letter) for letter in read.letters} | {0 if read.first == word[0] else -1}
    tiles = [span(class_={"found": at in found})[letter] for at, letter in enumerate(word)]
    return layer(
        title,
        "",
        div(".letter-tiles", aria_hidden="true")[tiles],
        table[
            thead[tr[td, [th(scope="col")[name] for name in ("Probe", "Truth")]]],
            tbody[
                [
                    tr[th(scope="row")[fact], td[finding(is_right, guess)], td[truth]]
                    for fact, guess, truth, is_right in facts
                ]
            ],
        ],
    )


@figure(
    title="X-ray a token",
    data=[FILE, *vocabularies.files("gpt2")],
    presets={word: {"word": word} for word in ("banana", "mirror", "harpooneer")},
)
def x_ray(word: Annotated[str, Text(lines=1, max_length=30)] = "strawberry") -> View:
    if not word.strip():
        raise InputError("Type a word.")
    ids = bpe.load("gpt2").encode(" " + word.strip())
    said = [
        f"In “{spelling(id)}”, the probes read {read.first} first, and {read.rs:.1f} r’s."
        for id in ids
        if (read := reading(id))
    ]
    return View(div(".x-ray")[map(_x_ray, ids)], summary=" ".join(said) or "No token is a word.")
