"""Drops what a tag or `:hidden:` keeps off the page, before anything can link to it or index it."""

import re
import sys
from collections.abc import Iterator, Mapping

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_builder.markdown.directive import Directive, Syntax, opening
from site_builder.markdown.manuscript import Manuscript, manuscript_of
from site_builder.reading.cell_tags import tags_in
from site_builder.reading.yaml_text import read_yaml

_STILL_RUN = {"code-cell": "withheld", "setup": "build-only"}
"""Later code may need their names. With each is the option that keeps it at home."""
_FOOTNOTE = re.compile(r"\[\^([^\s\]]+)\]")


def _tags(block_break: Token, manuscript: Manuscript) -> set[str]:
    if "tags" in block_break.content:
        with manuscript.mistakes.collecting():
            about = read_yaml(block_break.content, manuscript.place(block_break), "this")
            return tags_in(" ".join(one.text for one in about.at("tags").items()))
    return set()


def tagged_blocks(tokens: list[Token], manuscript: Manuscript) -> Iterator[Token]:
    """The block after a `+++` ends at the next, at a code cell, or with whatever holds it."""
    end: Token | None = None
    for token in tokens:
        is_next = token.type == "break" or token.info.strip().startswith("{code-cell}")
        if end and token.level < end.level + is_next:
            yield end.copy(map=token.map or end.map)
            end = None
        if token.type != "break":
            if end and token.map and end.map:
                end.map = [max(end.map[0], token.map[1])] * 2
            yield token
        elif end is None and "remove-cell" in (tags := _tags(token, manuscript)):
            yield token.copy(type="removed")
            end = token.copy(type="removed_end")
        elif end is None and "hide-cell" in tags:
            title = manuscript.settings.words["show_cell"]
            yield from opening(Directive("dropdown", title, manuscript.place(token)), token.map)
            end = token.copy(type="directive_end")
    yield from [end] if end else []


def _is_hidden(directive: Directive, kinds: Mapping[str, Syntax], manuscript: Manuscript) -> bool:
    if directive.name == "solution":
        if manuscript.settings.hides_solutions:
            directive.options["hidden"] = ""
        return "hidden" in directive.options and not manuscript.settings.for_paper
    kind = kinds.get(directive.name)
    return "hidden" in directive.options and bool(kind and "hidden" in (kind.options or ()))


def _shown(state: StateCore, kinds: Mapping[str, Syntax]) -> Iterator[Token]:
    """A hidden directive stays, empty, so that it keeps its number and its label."""
    manuscript, lines = manuscript_of(state.env), state.env.setdefault("withheld", [])
    hiding: list[Token] = []
    opened: list[tuple[Token, bool]] = []
    in_footnote = 0  # Its text belongs wherever it is referred to.
    for token in state.tokens:
        is_shown = not hiding or in_footnote > 0
        if token.type.startswith("footnote_reference_"):
            in_footnote += token.nesting
            yield token
        elif token.type == "removed":
            hiding.append(token)
        elif token.type == "directive":
            directive = token.meta["directive"]
            if not is_shown and directive.name in _STILL_RUN:
                directive.options[_STILL_RUN[directive.name]], is_shown = "", True
            elif not is_shown:
                state.env.setdefault("withheld_directives", []).append(directive)
            opened.append((token, is_shown))
            yield from [token] * is_shown
            if is_shown and _is_hidden(directive, kinds, manuscript):
                directive.argument = ""
                hiding.append(token)
        elif token.type in ("removed_end", "directive_end"):
            is_block = token.type == "removed_end"
            first, is_shown = (
                (next(one for one in reversed(hiding) if one.type == "removed"), False)
                if is_block
                else opened.pop()
            )
            if any(one is first for one in hiding):
                hiding = [one for one in hiding if one is not first]
                if first.map and manuscript.place(first).file == manuscript.file:
                    lines.append(range(first.map[0], (token.map or [0, sys.maxsize])[not is_block]))
            yield from [token] * is_shown
        elif is_shown:
            yield token


def _without_orphaned_footnotes(state: StateCore) -> Iterator[Token]:
    """The plugin would show a footnote that only an unused one refers to."""
    owners: list[str | None] = []
    named: dict[str | None, set[str]] = {None: set()}
    inside: list[str | None] = [None]
    for token in state.tokens:
        if token.type == "footnote_reference_open":
            inside.append(token.meta["label"])
        owners.append(inside[-1])
        named.setdefault(inside[-1], set()).update(_FOOTNOTE.findall(token.content))
        if token.type == "footnote_reference_close":
            inside.pop()
    used: list[str | None] = [None]
    for label in used:
        used += named.pop(label, ())
    for token, owner in zip(state.tokens, owners, strict=True):
        if owner not in named:
            yield token
        elif token.map and "file" not in token.meta:
            state.env["withheld"].append(range(*token.map))


def withhold(state: StateCore, kinds: Mapping[str, Syntax]) -> None:
    """Notes the lines that it drops in `env["withheld"]`."""
    state.tokens = list(_shown(state, kinds))
    if "footnotes" in state.env:
        state.tokens = list(_without_orphaned_footnotes(state))
