"""MyST's lines that show nothing: `(target)=`, `+++` and `% comment`."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_builder.markdown.manuscript import manuscript_of

_TARGET = re.compile(r"\(([^()\n]{1,200})\)=[ \t]*")
_HEADING_ID = re.compile(r" \{ ?#([\w:.-]+)(?: [^{}]*)?\}$")
_BREAK = re.compile(r"\+(?: ?\+){2,}[ \t]*(\{.*)?")
# Placeholders, escapes and magics, which prose may begin with, and whatever reads as a sentence.
_MAY_BE_PROSE = re.compile(r"%(?:[sdfrxi]\b|[\d%(.]|(?:time|matplotlib|pip)\w*\b)|.*[.!?:。]\s*$")
_SIGNS_OF_MYST = re.compile(r"(?m)^(?:\([^()\n]+\)=$|\+\+\+|[`:]+\{code-cell\})")


def _is_comment(state: StateBlock, line: int, end: int, text: str) -> tuple[bool, str]:
    """And the warning, where it may not be. Only a book can have one inside a paragraph."""
    start = state.bMarks[line]
    if manuscript_of(state.env).dialect.percent_comments:
        return True, ""
    if start and state.src[start - 1] != "\n":
        return False, ""
    if state.tShift[line] or text[1:2] in ("", " "):
        return not state.tShift[line], ""
    goes_on = line + 1 < end and not state.isEmpty(line + 1)
    is_prose = _MAY_BE_PROSE.match(text) or (goes_on and state.src[state.bMarks[line + 1]] != "%")
    advice = r"Begin a comment with `% `, and prose with `\%`."
    if "looks_like_myst" not in state.env:
        state.env["looks_like_myst"] = bool(_SIGNS_OF_MYST.search(state.src))
    if is_prose:
        return False, f"this line is shown. {advice}" * state.env["looks_like_myst"]
    return True, f"this line is left out as a comment. {advice}" * (
        not state.env["looks_like_myst"]
    )


def unseen_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith(("(", "+", "%"), start) or state.sCount[line] - state.blkIndent > 3:
        return False
    text, warning = state.src[start : state.eMarks[line]], ""
    target = _TARGET.fullmatch(text)
    if text.startswith("%"):
        is_unseen, warning = (
            _is_comment(state, line, end, text)
            if not silent or manuscript_of(state.env).dialect.percent_comments
            else (False, "")
        )
    elif block_break := _BREAK.fullmatch(text):
        is_unseen = True
        if not silent:
            token = state.push("break", "", 0)
            token.map, token.content = [line, line + 1], block_break[1] or ""
    else:
        is_unseen = bool(target)
    if not silent and (target or warning):
        token = state.push("target" if target else "warning", "", 0)
        token.map, token.content = [line, line + 1], target[1].strip() if target else warning
    if is_unseen and not silent:
        state.line = line + 1
    return is_unseen


def heading_ids(state: StateCore) -> None:
    """`## Title {#label}`, as mdBook, Quarto and MkDocs have it, is a target above the heading."""
    for index in reversed(
        [at for at, one in enumerate(state.tokens) if one.type == "heading_open"]
    ):
        heading, words = state.tokens[index : index + 2]
        if found := _HEADING_ID.search(words.content):
            words.content = words.content[: found.start()]
            target = Token(
                "target", "", 0, map=heading.map, content=found[1], meta=heading.meta, block=True
            )
            state.tokens.insert(index, target)
