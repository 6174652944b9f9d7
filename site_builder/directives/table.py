"""`{table}` gives a table a caption, and `{list-table}` makes one from a list of lists."""

from collections.abc import Iterator
from itertools import chain

from markdown_it.token import Token

from site_builder.directives.picture import length, placement
from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun, names_in
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import split_blocks


def _items(blocks: list[Token], directive: Directive) -> list[list[Token]]:
    lists = split_blocks(blocks)
    if len(lists) != 1 or lists[0][0].type != "bullet_list_open":
        line = blocks[0].map[0] + 1 if blocks and blocks[0].map else directive.place.line
        raise directive.place._replace(line=line).error(
            "a {list-table} is one list of rows, each a list of cells: `* - one`, then `  - two`."
        )
    return [item[1:-1] for item in split_blocks(blocks[1:-1])]


def _count(directive: Directive, option: str) -> int:
    if not (text := directive.options.get(option, "0")).isdecimal():
        raise directive.option_places[option].error(f"`:{option}:` is a whole number, such as 1.")
    return int(text[:9])


def _wrapped(name: str, inside: list[Token], **attributes: str) -> list[Token]:
    opening = Token(f"{name}_open", name, 1, attrs=dict(attributes), block=True)
    return [opening, *inside, Token(f"{name}_close", name, -1, block=True)]


def _shares(directive: Directive, columns: int) -> list[dict[str, str]]:
    widths = [
        int(one[:6]) for one in names_in(directive.options.get("widths", "")) if one.isdecimal()
    ]
    if len(widths) != columns or not sum(widths):
        return [{}] * columns
    return [{"style": f"width:{one / sum(widths):.0%}"} for one in widths]


def _rows(directive: Directive) -> Iterator[list[Token]]:
    rows = [_items(row, directive) for row in _items(directive.children, directive)]
    headers, stubs = _count(directive, "header-rows"), _count(directive, "stub-columns")
    shares = _shares(directive, len(rows[0]))
    for number, cells in enumerate(rows):
        if len(cells) != len(rows[0]):
            raise directive.place.error(
                f"row {number + 1} has {len(cells)} cells, and the first has {len(rows[0])}. "
                "Give each the same number."
            )
        row = []
        for column, cell in enumerate(cells):
            row += _wrapped(
                "th" if number < headers or column < stubs else "td", cell, **shares[column]
            )
        yield _wrapped("tr", row)


def table(directive: Directive, run: LessonRun) -> Html:
    is_wanted = directive.labels or (run.settings.dialect.numbered_captions and directive.argument)
    number = run.describe(directive, "table", directive.title, numbered=bool(is_wanted))
    classes, width = placement(directive), length(directive, "width")
    return Part("table.html", directive=directive, number=number, classes=classes, width=width)


def list_table(directive: Directive, run: LessonRun) -> Html:
    rows, count = list(_rows(directive)), _count(directive, "header-rows")
    parts = (("thead", rows[:count]), ("tbody", rows[count:]))
    inside = [one for name, its in parts if its for one in _wrapped(name, list(chain(*its)))]
    directive.children = _wrapped("table", inside)
    return table(directive, run)


_OPTIONS = ("align", "width", "widths")
KINDS = {
    "table": Kind(table, _OPTIONS, holds_prose=True),
    "list-table": Kind(list_table, (*_OPTIONS, "header-rows", "stub-columns"), holds_prose=True),
}
