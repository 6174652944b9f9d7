"""The dialect: CommonMark without raw HTML, plus tables, footnotes, maths and MyST's forms."""

import re
from collections.abc import Container
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from site_builder.markdown.fences import fold_directives, open_directives

MAX_NESTING = 60
_FORMULA = r"(?:[^`$\\]|\\[\s\S])++"
# With no space inside the dollars, or else on lines of its own.
_DISPLAYED = re.compile(rf"\$\$(?! ){_FORMULA}(?<! )\$\$|(?m:^ *\$\${_FORMULA}\$\$ *$)")


def _plain_dollars(state: StateInline, silent: bool) -> bool:
    """A `$$` that opens no maths, as in "cheap is $$ and dear is $$$", is text."""
    if not state.src.startswith("$$", state.pos) or _DISPLAYED.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "$$"
    state.pos += 2
    return True


def _comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """MyST's `% comment`, but only at the margin and never inside a paragraph: "5 %" may wrap."""
    start = state.bMarks[line]
    at_margin = start == 0 or state.src[start - 1] == "\n"
    if not (at_margin and state.src.startswith(("% ", "%\n"), start)):
        return False
    state.line = line + 1
    return True


def make_parser(directives_with_prose: Container[str] = ()) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False, "maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    parser.use(colon_fence_plugin).use(deflist_plugin).use(myst_role_plugin)
    parser.use(footnote_plugin, inline=False, always_match_refs=True)
    # No space inside the dollars and no digit outside them: "$5 and $10" stays prose.
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    parser.inline.ruler.before("math_inline", "plain_dollars", _plain_dollars)
    parser.block.ruler.before("blockquote", "comment", _comment)
    opener = partial(open_directives, with_prose=directives_with_prose)
    parser.core.ruler.after("block", "open_directives", opener)
    parser.core.ruler.push("fold_directives", fold_directives)
    return parser
