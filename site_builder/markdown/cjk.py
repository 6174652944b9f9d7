"""Emphasis beside Chinese, Japanese and Korean, which put no space between words.

CommonMark lets `**` open before punctuation only after a space, so `これは**「大事」**な` has none.
The plugin for this needs markdown-it-py below 4, and makes `_` inside a word emphasis.
"""

from unicodedata import east_asian_width

from markdown_it.rules_inline import StateInline, emphasis


def emphasis_beside_cjk(state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.delimiters)
    is_marker = emphasis.tokenize(state, silent)
    if not is_marker or state.src.isascii():
        return is_marker
    before, after = (
        state.src[start - 1 : start],
        state.src[state.pos : min(state.pos + 1, state.posMax)],
    )
    # Not `_`, which stays a letter inside a word.
    if state.src[start] == "*" and any(
        east_asian_width(one) in ("W", "F", "H") for one in before + after
    ):
        for delimiter in state.delimiters[count:]:
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
    return True
