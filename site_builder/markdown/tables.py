"""Warns where a table's bars and the bars of its contents have been confused."""

import re

from markdown_it.rules_block import StateBlock, table

from site_builder.markdown.manuscript import manuscript_of

_BARE_RULE = re.compile(r"(?=.*-)(?=.*\| +\|)[-:| ]+")
_BAR = re.compile(r"(?<!\\)\|")
_ESCAPED_IN_MATHS = re.compile(r"\$[^$\s][^$]*\\\|[^$]*\$|\$\\\|[^$]*\$")


def _count_cells(row: str) -> int:
    return len(_BAR.split(row.strip().removeprefix("|").rstrip("| \t")))


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    source, start, stop = state.src, state.bMarks[line + 1], state.eMarks[line + 1]
    if (
        _BARE_RULE.fullmatch(source, start, stop)
        and manuscript_of(state.env).dialect.bare_table_rules
    ):
        rule = re.sub(r"(?<=\|) (?= *\|)", "-", source[start:stop])
        state.src = source[:start] + rule + source[stop:]
    is_table = table(state, line, end, silent)
    state.src = source
    return is_table


def checked_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    is_table = _table(state, line, end, silent)
    if not is_table or silent:
        return is_table
    rows = {at: state.src[state.bMarks[at] : state.eMarks[at]] for at in range(line, state.line)}
    for at, row in rows.items():
        what = ""
        if _count_cells(row) > max(_count_cells(rows[line]), _count_cells(rows[line + 1])):
            what = r"this row's last cells are left out. For a bar, write \|, or \vert in maths."
        elif _ESCAPED_IN_MATHS.search(row):
            what = r"in a table, \| is a single bar. In maths, write \vert, or \Vert for two."
        if what:
            warning = state.push("warning", "", 0)
            warning.map, warning.content = [at, at + 1], what
    return True
