"""`SUMMARY.md`, of mdBook and GitBook, and mdBook's `book.toml`."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from site_builder.mistakes import Place
from site_builder.reading.books.book import Book, Entry
from site_builder.reading.books.unread import warn_of_unread
from site_builder.reading.dialect import MDBOOK
from site_builder.reading.files import is_file, read_text
from site_builder.reading.settings import parse_toml
from site_builder.reading.yaml_text import Option

_CONTENTS = "SUMMARY.md"
_ELSEWHERE = re.compile(r"[a-z]+:|//|#|$")


def _words(inline: list[Token]) -> str:
    return "".join(one.content for one in inline if one.type != "html_inline").strip()


def _entries(text: str, name: str) -> tuple[list[tuple[Entry, Place]], bool]:
    """And whether the text has nothing besides them and headings."""
    tokens = MarkdownIt().parse(text)
    entries, part, depth, is_pure = [], "", 0, True
    for index, token in enumerate(tokens):
        inline, place = token.children or [], Place(name, (token.map or [0])[0] + 1)
        if token.tag in ("ul", "ol"):
            depth += token.nesting
        elif token.type == "hr":
            part = ""
        elif inline and tokens[index - 1].type == "heading_open":
            is_title = all(one.type == "html_block" for one in tokens[: index - 1])
            part = "" if is_title else _words(inline)
        elif inline:
            kinds, outside = [one.type for one in inline], inline
            for at in (at for at, kind in enumerate(kinds) if kind == "link_open"):
                inside = inline[at : kinds.index("link_close", at)]
                outside = [one for one in outside if all(one is not two for two in inside)]
                if not _ELSEWHERE.match(address := str(inside[0].attrs["href"])):
                    source = unquote(address.partition("#")[0])
                    entry = Entry(source, _words(inside), part, max(depth - 1, 0), depth > 0)
                    entries.append((entry, place))
            is_pure &= not _words(outside)
    return entries, is_pure


def _options(table: dict[str, object], prefix: str = "") -> Iterator[Option]:
    for key, value in table.items():
        is_table = isinstance(value, dict)
        yield Option(prefix + key, "set" * bool(value or is_table), Place("book.toml"))
        yield from _options(value, f"{prefix}{key}.") if isinstance(value, dict) else ()


def read(book: Book) -> None:
    settings, config = book.settings, book.folder / "book.toml"
    if is_file(config):
        table = parse_toml(read_text(config, config.name), config.name)
        warn_of_unread(_options(table), book.mistakes)
        about = table.get("book")
        texts = {k: v for k, v in (about.items() if isinstance(about, dict) else ()) if v == str(v)}
        for key in ("title", "description"):
            settings.adopt(key, texts.get(key), Place(config.name))
        book.adopt_language(texts.get("language", ""), Place(config.name))
        book.root = posixpath.normpath(texts.get("src", "src")).removesuffix(".")
    name = posixpath.join(book.root, _CONTENTS)
    entries, is_pure = _entries(read_text(book.folder / name, name), name)
    if is_file(config) or is_file(book.folder.parent / config.name):
        settings.dialect, settings.html = MDBOOK, True
        if not entries:
            book.mistakes.warn(Place(name), "this lists no chapter. Write `- [Title](NAME.md)`.")
    else:  # It may be a site of ours, which has a lesson of that name.
        book.unlisted_except = []
        entries = entries if is_pure or settings.contents else []
    for entry, place in entries:
        book.add(entry, place)
