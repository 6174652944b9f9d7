"""The dialect: CommonMark, plus tables, footnotes, maths, and MyST's and GitHub's forms."""

from collections.abc import Mapping
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.ruler import RuleOptionsType
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath.index import math_inline_dollar
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from site_builder.markdown.cells import blocks_by_cell
from site_builder.markdown.cjk import emphasis_beside_cjk
from site_builder.markdown.directive import Syntax
from site_builder.markdown.displays import bracketed, display, dollars, keep_formulas_whole
from site_builder.markdown.fences import fold_directives, open_directives
from site_builder.markdown.github import alerts
from site_builder.markdown.punctuation import dashes
from site_builder.markdown.safe_html import clean_html
from site_builder.markdown.tables import checked_table
from site_builder.markdown.unseen_lines import heading_ids, unseen_line
from site_builder.markdown.withheld import withhold
from site_builder.reading.dialect import OURS, Dialect

MAX_NESTING = 60
_INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """A notebook's attachment may be SVG, whose scripts never run in an image."""
        return url.startswith("data:image/svg+xml;base64,") or super().validateLink(url)


def make_parser(
    kinds: Mapping[str, Syntax], dialect: Dialect = OURS, *, html: bool = False
) -> MarkdownIt:
    options = {"html": html or dialect.safe_html, "xhtmlOut": False, "maxNesting": MAX_NESTING}
    parser = _Markdown("commonmark", options)
    parser.enable(["table", "strikethrough"])
    parser.use(colon_fence_plugin).use(deflist_plugin).use(myst_role_plugin)
    parser.use(footnote_plugin, inline=False, always_match_refs=True)
    blocks, inlines, core = parser.block.ruler, parser.inline.ruler, parser.core.ruler
    blocks.at("table", checked_table, {"alt": ["paragraph", "reference"]})
    blocks.before("table", "display", partial(display, after_prose=False), _INTERRUPTS)
    blocks.before("blockquote", "unseen_line", unseen_line, _INTERRUPTS)
    blocks.before(
        "lheading", "late_display", partial(display, after_prose=True), {"alt": ["paragraph"]}
    )
    single = math_inline_dollar(allow_space=dialect.any_dollars, allow_digits=dialect.any_dollars)
    inlines.before("html_inline", "dollars", partial(dollars, plugin=single))
    if dialect.jupyters_maths:
        blocks.before("late_display", "keep_formulas_whole", keep_formulas_whole)
        inlines.before("escape", "bracketed", bracketed)
    inlines.at("emphasis", emphasis_beside_cjk)
    core.at("block", blocks_by_cell)
    core.after("block", "open_directives", partial(open_directives, kinds=kinds))
    core.after("open_directives", "alerts", alerts)
    core.after("alerts", "withhold", partial(withhold, kinds=kinds))
    core.after("withhold", "heading_ids", heading_ids)
    if dialect.typographer:
        parser.enable("smartquotes").options["typographer"] = True
        core.after("inline", "dashes", dashes)
    if dialect.safe_html and not html:
        core.after("inline", "clean_html", clean_html)
    core.push("fold_directives", fold_directives)
    return parser
