"""A notebook's cells: each is parsed by itself, and has the tags that its settings amount to."""

import re
from contextlib import suppress
from itertools import pairwise

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore, block

from site_builder.markdown.directive import Directive
from site_builder.markdown.manuscript import Manuscript
from site_builder.mistakes import BuildError
from site_builder.reading.cell_tags import Switches, switches, tags_in
from site_builder.reading.yaml_text import Option, read_yaml

_COMMENTS = re.compile(r"(%%.*\n)?(?:\s*?^# ?\| .*\n?)+\n*", re.MULTILINE)


def blocks_by_cell(state: StateCore) -> None:
    """So a fence or a comment that is left open ends with its cell, as in Jupyter."""
    if state.inlineMode or not (starts := state.env.get("cell_starts")):
        return block(state)
    lines = StateBlock(state.src, state.md, state.env, state.tokens)
    for start, end in pairwise([*(line - 1 for line in starts), lines.lineMax]):
        lines.line, lines.lineMax = start, min(end, len(lines.bMarks) - 1)
        state.md.block.tokenize(lines, start, lines.lineMax)
    return None


def _read_comments(cell: Directive, manuscript: Manuscript) -> None:
    """Options as in `#| tags: [remove-input]`. Where they are only comments, tags still count."""
    if not (found := _COMMENTS.match(cell.body)):
        return
    with suppress(BuildError):
        text = re.sub(r"(?m)^(?:# ?\| |%%.*)", "", found[0])
        for name, value, place in read_yaml(text, cell.body_place, "this").options():
            if name == "tags":
                cell.options[name] = f"{cell.options.get(name, '')} {value}"
            elif manuscript.dialect.options_in_comments:
                cell.options[name], cell.option_places[name] = value, place
        if manuscript.dialect.options_in_comments and not found[1]:
            cell.body = cell.body[found.end() :]
            cell.body_offset += found[0].count("\n")


def settle_tags(cell: Directive, around: Switches, manuscript: Manuscript) -> None:
    _read_comments(cell, manuscript)
    own = switches(Option(*option, cell.place) for option in cell.options.items())
    tags = tags_in(cell.options.get("tags", "")) | {tag for tag, on in (around | own).items() if on}
    if "withheld" in cell.options:
        tags |= {"remove-cell", "build-only"}
    cell.options["tags"] = ", ".join(sorted(tags))
    cell.option_places.setdefault("tags", cell.place)
