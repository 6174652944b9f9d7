"""The roles that refer to a label, a lesson or a file."""

import re

from markdown_it.token import Token

from site_builder.lesson import LinkKind
from site_builder.lesson_run import LessonRun, Role
from site_builder.markdown.directive import Directive

_KINDS: dict[str, LinkKind] = {
    **dict.fromkeys(("ref", "any"), "ref"),
    **dict.fromkeys(("numref", "prf:ref", "proof:ref"), "numref"),
    **dict.fromkeys(("eq", "math:numref"), "eq"),
    "doc": "doc",
    "download": "download",
}


def text_and_target(argument: str) -> tuple[str, str]:
    """`text <target>`, or the target alone."""
    aliased = re.fullmatch(r"(.*?)\s*<([^<>]+)>\s*", argument, re.DOTALL)
    return (aliased[1].strip(), aliased[2].strip()) if aliased else ("", argument.strip())


def reference(role: Directive, run: LessonRun) -> list[Token]:
    (text, target), kind = text_and_target(role.argument), _KINDS[role.name]
    if kind == "numref" and re.search(r"%s|\{(number|name)\}", text):
        return run.link(kind, target, role.place, wording=text)
    tokens = run.link(kind, target, role.place, text or target * (kind == "download"))
    if kind == "download":
        tokens[0].attrSet("download", target.rpartition("/")[2])
    return tokens


ROLES = dict.fromkeys(_KINDS, Role(reference))
