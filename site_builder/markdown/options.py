"""A directive's options: lines such as `:name: value`, or YAML between two `---` lines."""

import re
from textwrap import dedent

from site_builder.mistakes import Place
from site_builder.reading.yaml_text import Option, read_yaml

COMMON_OPTIONS = ("name", "label", "class")
# A pasted line may have a no-break space, and would otherwise pass for the body.
_VERBATIM = re.compile(r":([\w-]+):(?:[ \t\xa0](.*))?\n")
_OPTION = re.compile(f" *{_VERBATIM.pattern}")
_GOES_ON = re.compile(r"(?::[ \t].*\n)+")
_INDENTED = re.compile(r"(?:[ \t]+\S.*\n)+")
_LEFT_OPEN = re.compile(r"""[|>][+-]?|"[^"]*|'[^']*""")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'""", re.DOTALL)
_BLOCK = re.compile(r"-{3,}[ \t]*\n((?:\s*[\w-]+:(?s:.*?)\n)??)-{3,}[ \t]*\n")


def _unquoted(value: str) -> str:
    if not (quoted := _QUOTED.fullmatch(value)):
        return value
    # Other backslashes stay, for they are more often LaTeX's than YAML's.
    return (
        re.sub(r'\\(["\\])', r"\1", quoted[1]) if quoted[1] else quoted[0][1:-1].replace("''", "'")
    )


def read_lines(content: str, top: Place, *, verbatim: bool) -> tuple[list[Option], int]:
    """The options, and where they end. A `verbatim` value keeps its quotes."""
    options, position = [], 0
    while line := (_VERBATIM if verbatim else _OPTION).match(content, position):
        value, place = (line[2] or "").strip(" \t"), top.down(content.count("\n", 0, position))
        is_open, position = _LEFT_OPEN.fullmatch(value), line.end()
        more = _GOES_ON.match(content, position) if is_open or not verbatim else None
        if is_open and (line[1] == "caption" or not verbatim):
            more = more or _INDENTED.match(content, position)
        if more:
            rest, position = dedent(re.sub(r"(?m)^:", "", more[0])).strip(), more.end()
            folded = rest if value.startswith("|") else rest.replace("\n", " ")
            value = folded if is_open and value[0] in "|>" else f"{value} {folded}".strip()
        options.append(Option(line[1], value if verbatim and not more else _unquoted(value), place))
    return options, position


def block_names(content: str) -> list[str] | None:
    """The names in the block of YAML that it begins with, if it does."""
    block = _BLOCK.match(content)
    return re.findall(r"(?m)^([\w-]+):", dedent(block[1])) if block else None


def read_block(content: str, top: Place) -> tuple[list[Option], int]:
    block = _BLOCK.match(content)
    assert block
    table = read_yaml(block[1], top.down(1), "this block of options")
    if table.node and not table.is_table:
        raise top.down(1).error("an option here is a name, a colon, a space and its value.")
    return table.options(), block.end()
