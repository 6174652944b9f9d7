"""What the pencil problems share. Each draws from `random`, which `export --seed` steers."""

from collections.abc import Iterable, Sequence

from htpy import Node, table, tbody, td, th, thead, tr
from markupsafe import Markup

from figures.shared.token_view import chip


def row(tokens: Iterable[bytes | str]) -> Markup:
    return Markup('<span dir="ltr">{}</span>').format(Markup().join(map(chip, tokens)))


def pair(left: bytes | str, right: bytes | str) -> Markup:
    return Markup('<span dir="ltr">{}&nbsp;+&nbsp;{}</span>').format(chip(left), chip(right))


def numbered(rules: Iterable[tuple[bytes, bytes]]) -> Markup:
    entry = Markup("({})&nbsp;{}")
    return Markup("&ensp; ").join(entry.format(n, pair(*one)) for n, one in enumerate(rules, 1))


def working(headings: Sequence[str], rows: Iterable[Sequence[Node]]) -> Node:
    return table[
        thead[tr[[th(scope="col")[heading] for heading in headings]]],
        tbody[[tr[[td[cell] for cell in cells]] for cells in rows]],
    ]
