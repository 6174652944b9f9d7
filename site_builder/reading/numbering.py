"""MyST's `numbering`, for a book or for one page."""

import re
from collections.abc import Iterable

from site_builder.reading.yaml_text import Option, is_on

Numbering = dict[str, str]
"""By `title`, `enumerator`, and `1` to `6` for the levels of heading."""

_READ = re.compile(
    r"(?:project\.)?numbering(?:\.(?:(?P<title>titles?)|all|headings|sections"
    r"|(?:h|heading_?)(?P<level>[1-6])|(?P<form>enumerator)))?(?:\.enabled)?"
)
_ALREADY = re.compile(r".*\.(?:figure|table|code)s?(?:\.enabled)?")


def read_numbering(options: Iterable[Option]) -> tuple[Numbering, list[Option]]:
    """And the options that it does not account for."""
    every_level: Numbering = {}
    found: Numbering = {}
    others = []
    for option in options:
        key, is_switch = _READ.fullmatch(option.name), option.value.lower() in ("true", "false")
        if key and (key["form"] or is_switch):
            name = key["level"] or key["form"] or (key["title"] and "title")
            if name:
                found[name] = option.value
            else:
                every_level = dict.fromkeys("123456", option.value)
        elif "numbering" not in option.name:
            others.append(option)
        elif not (_ALREADY.fullmatch(option.name) and is_switch and is_on(option.value)):
            others.append(option._replace(value="set"))
    return every_level | found, others
