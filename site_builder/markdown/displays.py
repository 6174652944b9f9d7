"""Finds displays, between `$$` or as AMS environments, and what the `$` plugin misreads."""

import re
from collections.abc import Callable
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from site_builder.markdown.manuscript import manuscript_of
from site_builder.maths.latex import MAX_LINES

_DOLLARS = re.compile(r"(?<![\\$])\$\$")
_CODE = re.compile(r"(`+).*?\1")
_LABEL = r"[ \t]*(?:\(|\{#)(?P<label>[^(){}$\s]+)[)}][ \t]*"
_ENDING = re.compile(rf"(?P<stop>[.,;]?)(?:{_LABEL})?\s*")
_BEGIN = re.compile(
    r"\\begin\{((?:equation|multline|gather(?:ed)?|align(?:ed|at)?|flalign|eqnarray|split|cases"
    r"|array|displaymath|[pbBvV]?matrix)\*?)\}"
)
# After a blank line, these show that the formula was never closed.
_PROSE = re.compile(r"#+ |```|:::|[^\W\d_]{2,}(?:,? [^\W\d_]+){2}|[^\W\d_]{3,}[\w ,]*[.:]$")
_HOLE = r"\{\w+\}`[^`]+`"
_FORMULA = rf"(?P<latex>(?:{_HOLE}|\\(?:text|mbox)\{{[^{{}}]*\}}|[^`$\\]|\\[\s\S])++)"
_IN_A_LINE = re.compile(rf"\$\${_FORMULA}\$\$(?:{_LABEL}(?=\n|$))?")
_GITHUBS = re.compile(r"\$`([^`]+)`\$")
_WITH_INNER_DOLLARS = re.compile(
    r"\$((?:[^$\\]|\\.)*?\\(?:text|mbox)\{[^{}$]*\$[^$]+\$[^{}]*\}(?:[^$\\]|\\.)*+)\$"
)
_PAIRED = re.compile(r"(?s)\\.|(`+).*?\1|\$\$.*?\$\$|\$(?P<latex>(?:[^$`\\]|\\.)+)\$(?!\d)")
# Markdown takes one backslash away, so Jupyter has them doubled.
_BRACKETED = re.compile(r"(?s)\\\\\[(?P<display>.+?)\\\\\]|\\\\\((?P<inline>.+?)\\\\\)")


class _Display(NamedTuple):
    lead: str
    """The prose before it, on its first line."""
    latex: str
    last: int
    tail: str


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _closed(state: StateBlock, line: int, end: int, first: str, closer: str) -> _Display | None:
    lines, has_gap = [first], False
    for at in range(line, min(end, line + MAX_LINES + 2)):
        text = _text(state, at) if at > line else first
        if has_gap and _PROSE.match(text) and (not lines[-1] or text[0] in "#`:"):
            return None
        if found := re.search(rf"(?<!\\){re.escape(closer)}", text):
            opens_another = at > line and not lines[-1] and text == "$$" and at + 1 < end
            if opens_another and any(lines) and _continues_as_maths(state, at + 1, end):
                return None
            latex = "\n".join([*lines[: at - line], text[: found.start()]])
            return _Display("", latex, at, text[found.end() :])
        has_gap |= at > line and not text
        lines += [text] * (at > line)
    is_too_long = len(lines) > MAX_LINES + 1 and state.src.find(closer, state.eMarks[at]) >= 0
    if is_too_long:  # It is refused when it is drawn.
        last = state.src.count("\n", 0, state.src.find(closer, state.eMarks[at]))
        return _Display("", "\n".join([*lines, "…"]), min(last, end - 1), "")
    return None


def _continues_as_maths(state: StateBlock, line: int, end: int) -> bool:
    while line < end and (text := _text(state, line)):
        if "$$" in text:
            return True
        line += 1
    return False


def _find(state: StateBlock, line: int, end: int, *, after_prose: bool) -> _Display | None:
    text = _text(state, line)
    if not after_prose and (begin := _BEGIN.match(text)):
        closer = rf"\end{{{begin[1]}}}"
        found = _closed(state, line, end, text, closer)
        return found and found._replace(latex=found.latex + closer)
    marks = list(_DOLLARS.finditer(_CODE.sub(lambda code: "x" * len(code[0]), text)))
    if not marks or text.startswith("$$$"):
        return None
    if not after_prose:
        found = _closed(state, line, end, text[2:], "$$") if marks[0].start() == 0 else None
        # Prose that goes on after a formula of one line is a paragraph's.
        return found if found and (found.last > line or _ENDING.fullmatch(found.tail)) else None
    first = text[marks[-1].end() :]
    if len(marks) % 2 == 0 or re.match(r"[$.,;:)]| +[^\W\d_]{2}", first):
        return None
    found = _closed(state, line, end, first, "$$")
    if not found or "\n\n" in found.latex or found.tail.startswith("$"):
        return None
    if found.latex.endswith(" ") and not re.search(r"[\\^_=]", found.latex):  # Prices, perhaps.
        return None
    return found._replace(lead=text[: marks[-1].start()].rstrip())


def _add_lead(state: StateBlock, lead: str, line: int) -> None:
    before = state.tokens[-2] if state.tokens[-1:] and state.tokens[-1].tag == "p" else None
    if before and before.map and before.map[1] == line and before.level == state.level + 1:
        before.content += f"\n{lead}"
        return
    state.push("paragraph_open", "p", 1).map = [line, line + 1]
    inline = state.push("inline", "", 0)
    inline.content, inline.map, inline.children = lead, [line, line + 1], []
    state.push("paragraph_close", "p", -1)


def display(state: StateBlock, line: int, end: int, silent: bool, *, after_prose: bool) -> bool:
    start, stop = state.bMarks[line] + state.tShift[line], state.eMarks[line]
    may_open = state.src.find("$$", start, stop) >= 0 or state.src.startswith(r"\begin", start)
    if not may_open or state.sCount[line] - state.blkIndent >= 4:
        return False
    found = _find(state, line, end, after_prose=after_prose)
    ending = _ENDING.fullmatch(found.tail) if found else None
    if not found or not found.latex.strip() or (found.last == line and not ending):
        return False
    if silent:
        return True
    if found.lead:
        _add_lead(state, found.lead, line)
    token = state.push("math_block", "math", 0)
    token.map, token.content = [line, found.last + 1], found.latex
    state.line = found.last + bool(ending)
    if ending:
        token.info = ending["label"] or ""
        token.content += ending["stop"] * (r"\end" not in found.latex)
    else:  # The rest of that line begins a paragraph.
        state.bMarks[found.last] = state.eMarks[found.last] - len(found.tail.lstrip())
        state.tShift[found.last], state.sCount[found.last] = 0, state.blkIndent
    return True


def keep_formulas_whole(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """In Jupyter, no line inside `$…$` begins a block. This matches nothing: it indents them."""
    if "$" not in _text(state, line) and state.isEmpty(line + 1):
        return False
    last = next((at for at in range(line, end) if state.isEmpty(at)), end)
    text = "\n".join(_text(state, at) for at in range(line, min(last, line + MAX_LINES)))
    for found in _PAIRED.finditer(text):
        if found["latex"] and re.search(r"\\[A-Za-z]", found["latex"]):
            first = line + text.count("\n", 0, found.start()) + 1
            for at in range(first, first + found[0].count("\n")):
                state.sCount[at] = state.blkIndent + 4
    return False


def bracketed(state: StateInline, silent: bool) -> bool:
    if not (found := _BRACKETED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        kind = "math_inline_double" if found["display"] else "math_inline"
        token = state.push(kind, "math", 0)
        token.markup, token.content = found[0][:3], found["display"] or found["inline"]
    state.pos = found.end()
    return True


def _display_in_a_line(state: StateInline, silent: bool) -> bool:
    """A `$$` that opens no maths, as in "cheap is $$ and dear is $$$", is text."""
    if not state.src.startswith("$$", state.pos):
        return False
    found = _IN_A_LINE.match(state.src, state.pos, state.posMax)
    if found and found["latex"] != found["latex"].strip(" "):
        before = state.src[: state.pos].rpartition("\n")[2]
        is_alone = not (before + state.src[found.end() :].partition("\n")[0]).strip()
        is_meant = manuscript_of(state.env).dialect.any_dollars or re.search(r"[\\^_=]", found[0])
        found = found if is_alone or is_meant else None
    if found and not silent:
        token = state.push("math_inline_double", "math", 0)
        token.content, token.info = found["latex"], found["label"] or ""
    elif not silent:
        state.pending += "$$"
    state.pos = found.end() if found else state.pos + 2
    return True


def _awkward_maths(state: StateInline, silent: bool) -> bool:
    span = (state.src, state.pos, state.posMax)
    if not (found := _GITHUBS.match(*span) or _WITH_INNER_DOLLARS.match(*span)):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1]
    state.pos = found.end()
    return True


def dollars(
    state: StateInline, silent: bool, *, plugin: Callable[[StateInline, bool], bool]
) -> bool:
    return state.src[state.pos] == "$" and any(
        rule(state, silent) for rule in (_display_in_a_line, _awkward_maths, plugin)
    )
