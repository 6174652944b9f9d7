"""The ways in which other tools read Markdown, where they would change a lesson of ours."""

from typing import NamedTuple


class Dialect(NamedTuple):
    lenient: bool = False
    """An unknown directive or option, or a dead link, is only a warning, as in the book's tool."""
    title_anywhere: bool = False
    """The first `#` heading is the title even if something stands above it."""
    images_on_paper: bool = False
    """They were drawn for a white page."""
    loose_anchors: bool = False
    """A link to a heading need not match its case or its punctuation."""
    heading_titles: bool = False
    """A link without text, to another page's heading, shows that and not the page's title."""
    markdown_downloads: bool = False
    """A link may lead to a Markdown file that is no page."""
    any_dollars: bool = False
    """Or else maths has no space inside its dollars, and no digit outside."""
    jupyters_maths: bool = False
    r"""`\\(…\\)` is maths too, and a formula's lines may look like a list or a heading."""
    bare_table_rules: bool = False
    """A cell of the rule under a table's heading may have no dash."""
    typographer: bool = False
    percent_comments: bool = False
    """Any line that begins with `%` is one."""
    option_blocks: bool = False
    """YAML at the top of a directive is its options, even above code."""
    numbered_captions: bool = False
    """A figure or a table has a number without having a label."""
    figures_of_anything: bool = False
    """A figure may hold blocks in place of an image, and an image may name a label."""
    myst_references: bool = False
    """`[Figure %s](#label)`, `xref:` addresses, and `text<term>` with no space."""
    untitled_notes: bool = False
    """What follows `{note}` is its first line."""
    substitutions: bool = False
    """`{{ name }}` means something, so it gets a warning."""
    at_citations: bool = False
    """So does `@key`, and a DOI can be cited without an entry."""
    options_in_comments: bool = False
    """A cell may begin with lines such as `#| label: waves`."""
    hidden_rust_lines: bool = False
    safe_html: bool = False
    """Without `html = true`, HTML is cleaned, and not shown as text."""

    def in_a_notebook(self) -> "Dialect":
        return self._replace(
            any_dollars=True,
            jupyters_maths=True,
            bare_table_rules=True,
            typographer=True,
            loose_anchors=True,
            safe_html=True,
        )


OURS = Dialect()
_ANY_BOOK = Dialect(
    lenient=True,
    title_anywhere=True,
    images_on_paper=True,
    loose_anchors=True,
    heading_titles=True,
    markdown_downloads=True,
)
_ANY_MYST = _ANY_BOOK._replace(
    any_dollars=True,
    typographer=True,
    percent_comments=True,
    option_blocks=True,
    numbered_captions=True,
    figures_of_anything=True,
    myst_references=True,
    substitutions=True,
)
SPHINX = _ANY_MYST._replace(untitled_notes=True)
"""Jupyter Book 1 too."""
MYST = _ANY_MYST._replace(at_citations=True, options_in_comments=True)
MDBOOK = _ANY_BOOK._replace(hidden_rust_lines=True)
