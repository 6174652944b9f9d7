"""The YAML between two `---` lines at the top of a lesson."""

import re
from dataclasses import dataclass, field

from site_builder.mistakes import Mistakes, Place, nearest, odd_space_advice
from site_builder.reading.cell_tags import Switches, switches
from site_builder.reading.languages import LANGUAGE_ADVICE, is_language
from site_builder.reading.numbering import Numbering, read_numbering
from site_builder.reading.yaml_text import QUOTE_IT, Node, is_on, read_macros, read_yaml

_TEXTS = ("title", "summary", "language", "part", "date", "label")
_LISTS = ("outcomes", "prerequisites")
_AUTHORS = ("author", "authors")
_KEYS = (*_TEXTS, *_LISTS, *_AUTHORS, "draft")
_SUMMARIES = ("subtitle", "description", "abstract")
_OTHER_TOOLS = ("jupytext", "kernelspec", "language_info", "parts", *_SUMMARIES)
_BLOCK = re.compile(r"\s*?^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*\n", re.DOTALL | re.MULTILINE)
_OPENING = re.compile(r"\s*?^---[ \t]*\n\w+:", re.MULTILINE)


@dataclass
class FrontMatter:
    title: str = ""
    summary: str = ""
    language: str = ""
    part: str = ""
    date: str = ""
    label: str = ""
    draft: bool = False
    switches: Switches = field(default_factory=dict)
    numbering: Numbering = field(default_factory=dict)
    authors: list[str] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    outcomes: list[tuple[str, Place]] = field(default_factory=list)
    prerequisites: list[tuple[str, Place]] = field(default_factory=list)


def _text(node: Node, key: str) -> str:
    if not node.is_text:
        raise node.place.error(f"expected plain text in `{key}`. {QUOTE_IT}")
    return " ".join(node.text.split())


def _author(node: Node) -> str:
    name = node.at("name") if node.is_table else node
    parts = " ".join(name.at(part).text for part in ("given", "family")).strip()
    return parts or node.at("id").text * (not name.node) or _text(name, "author")


def _read(front: FrontMatter, name: Node, value: Node, mistakes: Mistakes) -> None:
    key = _text(name, "the front matter")
    if key in _LISTS:
        items = (item for item in value.items() if item.text or not item.is_text)
        setattr(front, key, [(_text(item, key), item.place) for item in items])
    elif key in _TEXTS:
        if key == "language" and not is_language(_text(value, key)):
            raise name.place.error(LANGUAGE_ADVICE)
        setattr(front, key, _text(value, key))
    elif key in _AUTHORS:
        front.authors = [_author(one) for one in value.items()]
    elif key.lower() == "draft":
        front.draft = is_on(_text(value, key))
    elif key == "math":
        front.macros = read_macros(value)
    elif key not in _OTHER_TOOLS and (near := nearest(key.lower(), _KEYS, 75)):
        mistakes.warn(name.place, f"`{key}` is not read here. Did you mean `{near}`?")


def split_front_matter(text: str, file: str, mistakes: Mistakes) -> tuple[FrontMatter, str]:
    front = FrontMatter()
    block = _BLOCK.match(text)
    if not block:
        if _OPENING.match(text):
            mistakes.add(Place(file), "the front matter never ends. Close it with a line of ---.")
        return front, text
    top = Place(file, text.count("\n", 0, block.start(1)) + 1)
    with mistakes.collecting():
        root = read_yaml(block[1], top, "the front matter")
        if root.node and not root.is_table:
            what = "the front matter must be lines such as `title: My lesson`."
            raise top.error(f"{what} {odd_space_advice(block[1])}".strip())
        front.summary = next(filter(None, (root.at(key).text for key in _SUMMARIES)), "")
        front.numbering, others = read_numbering(root.options())
        front.switches = switches(others)
        for name, value in root.pairs():
            with mistakes.collecting():
                _read(front, name, value, mistakes)
    return front, without_front_matter(text)


def without_front_matter(text: str) -> str:
    """With blank lines in its place, so that line numbers hold."""
    block = _BLOCK.match(text)
    return "\n" * block[0].count("\n") + text[block.end() :] if block else text
