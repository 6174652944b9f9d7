"""Warns of what other tools would render and we show as it was typed, and names our way."""

import re
from functools import cache

from markdown_it.token import Token

from site_builder.markdown.manuscript import Manuscript
from site_builder.mistakes import Place
from site_builder.reading.dialect import Dialect

# Not <s>, <unk> and their like, which are tokens as often as they are tags.
_TAGS = (
    "a|abbr|audio|b|blockquote|br|center|code|details|div|em|figure|font|h[1-6]|hr|i|iframe|img|kbd"
    "|mark|ol|p|pre|script|small|span|strong|style|sub|summary|sup|svg|table|u|ul|video"
)
_HTML = [
    (
        rf"<(?:{_TAGS})(?:\s[^<>]*)?/?>",
        "To let your HTML through, set html = true in site.toml. To show it, use backticks",
    ),
    (r"<!--", "A comment is a line that begins with `% `. Or set html = true in site.toml"),
]
_FORMS = [
    (r"^(?:!!!|\?\?\?\+?) +\w+", "We write :::{note}, or :::{dropdown}, and ::: after its text"),
    (r'^===[+!]* +"', "We write ::::{tab-set} around a :::{tab-item} for each tab"),
    (r"^\|(?=.*-)[-:| ]+$", "A table's rule has dashes under each of its headings, and no more"),
    (r"^\.\. [\w:-]+::", "We write a directive as :::{name}"),
    (
        r"\{\{ ?#(?:rustdoc_)?(?:include|playground)\b|^--8<--",
        "We write {include} or {literalinclude}",
    ),
    (
        r"\{\{[<#] ?(?!include|rustdoc_|playground)\w+",
        "We have no shortcodes. A {setup} block and {eval} compute text",
    ),
    (r"^\{:? *[#.][\w-]+[^{}\n]*\}$", "To label a block, write (label)= on the line above it"),
    (
        r"[\])]\{:? *(?:[#.][a-z]|[\w-]+ ?=)[^{}\n]*\}",
        "{image} and {figure} take :width: and :class:",
    ),
    (r"\[@[\w:-]+(?:[,;][^\]\n]*)?\](?!\()", "We write {cite}`key`"),
    (r"\\(?:eq)?ref\{[^{}]*\}|\\cite[pt]?\{[^{}]*\}", "We write {eq}`label` and {cite}`key`"),
    (r"\\[(\[][^\n\\^_]*(?:[\^_]|\\[^)\]]).*?\\[)\]]", "We write maths between $ or $$"),
    (r"\$ [^$\n]*\\[a-zA-Z]+[^$\n]*\$|\$\\[a-zA-Z]+[^$\n]* \$", "Maths has no space inside its $"),
    (r"\d\$[\\^_][^$\n]*\$|\$ \w*[_^*][^$\n]* \$", "Put no digit before $, and no space after"),
    (r"\\\\[(\[].+?\\\\[)\]]|^\\(?:re)?newcommand\b", "We write maths between $ or $$"),
    (r"^ *\$\$(?=$|\S*[\\^_=])", "This $$ is never closed. Add another after the formula"),
    (r"^\\begin\{[\w*]+\}", "Close it with \\end if it is maths, and put other maths between $$"),
]
_SUBSTITUTION = (r"\{\{ ?[\w.|-]+ ?\}\}", "We have no substitutions. Use {include}, or {eval}")
_AT = (r"(?<![^\s(])@[A-Za-z][\w:-]*|<#[\w:-]+>", "We write {cite:t}`key`, or [](#label)")
# Nearly every paragraph has neither, and is spared all those patterns.
_SIGN, _SIGN_AT_THE_MARGIN = re.compile(r"[<{\\$@]"), re.compile(r"\n(?:[!?=.-]{2}|\|)")
_READ = ("code_inline", "myst_role", "math_inline", "math_inline_double", "html_inline")
_MDBOOK_INCLUDE = re.compile(r"(?<!\\)\{\{ ?#(?:rustdoc_)?(?:include|playground)\b")


@cache
def _patterns(dialect: Dialect, html: bool) -> list[tuple[re.Pattern[str], str]]:
    forms = _HTML * (not html) + _FORMS
    forms += [_SUBSTITUTION] * dialect.substitutions + [_AT] * dialect.at_citations
    return [(re.compile(rf"(?m)(?<!\\)(?:{form})"), ours) for form, ours in forms]


def _left_as_text(inline: Token) -> str:
    text, position = inline.content, 0
    for child in (one for one in inline.children or () if one.type in _READ):
        written = child.info if child.type == "html_inline" and child.info else child.content
        pattern = re.escape(written).replace(r"\ ", r"\s")
        if child.markup.startswith("\\"):
            pattern = re.escape(child.markup) + pattern
        elif child.type != "html_inline":
            pattern = rf"([`$]+)\s*{pattern}(?:\s?\1)?"
        if found := re.compile(pattern).search(text, position):
            text = text[: found.start()] + re.sub(".", "x", found[0]) + text[found.end() :]
            position = found.end()
    return text


def warn_of_prose(inline: Token, place: Place, manuscript: Manuscript) -> None:
    if not (_SIGN.search(inline.content) or _SIGN_AT_THE_MARGIN.search(f"\n{inline.content}")):
        return
    patterns = _patterns(manuscript.dialect, manuscript.settings.html)
    suspects = [one for one in patterns if one[0].search(inline.content)]
    text = _left_as_text(inline) if suspects else ""
    for pattern, ours in suspects:
        if found := pattern.search(text):
            line = place.down(text.count("\n", 0, found.start()))
            shown = " ".join(inline.content[found.start() : found.end()].split())[:50]
            manuscript.mistakes.warn(line, f"`{shown}` is shown as text. {ours}.")


def warn_of_code(code: Token, place: Place, manuscript: Manuscript) -> None:
    if manuscript.settings.contents and (found := _MDBOOK_INCLUDE.search(code.content)):
        line = place.down(1 + code.content.count("\n", 0, found.start()))
        manuscript.mistakes.warn(
            line, f"`{found[0]}` is shown as it is typed. We write {{literalinclude}}."
        )
