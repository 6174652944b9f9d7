"""Warns of a page that would run another host's script, which that host may change or withdraw."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markupsafe import Markup

from site_builder.lesson import Lesson, Part
from site_builder.markdown.tokens import walk
from site_builder.mistakes import Mistakes, Place
from site_builder.reading.settings import Settings

_SCRIPT = re.compile(r"(?is)<script\b([^<>]*)(.*?)(?:</script|\Z)")
_HOST = r"""(?:https?:)?//([\w-]+(?:\.[\w-]+)+)"""
_SOURCE = re.compile(rf"""(?i)\s(?:src|href)\s*=\s*["']?\s*{_HOST}""")
_LOADED = re.compile(
    rf"""(?:\bimport\s*\(?|\bfrom|\.src\s*=)\s*["'`]{_HOST}"""
    rf"""|["'`]{_HOST}(?:/npm/|/ajax/libs/|/[^\s"'`]*\.(?:m?js|min)\b)"""
)


def warn_of_scripts(html: str, place: Place, settings: Settings, mistakes: Mistakes) -> None:
    for tag, code in _SCRIPT.findall(html):
        is_data = re.search(r"""(?i)type\s*=\s*["']?application/[\w.+-]*json""", tag)
        loaded = () if is_data else ("".join(one) for one in _LOADED.findall(code))
        for host in {*_SOURCE.findall(tag), *loaded}:
            if f"//{host}/" not in settings.url:
                what = f"this page would fetch a script from {host}, and fail without it."
                mistakes.warn(place, f"{what} Put a copy in static/, and use that.")


def _html_in(value: object) -> Iterator[str]:
    match value:
        case Markup():
            yield value
        case Token(meta={"html": str(html)}):
            yield html
        case Token(meta={"html": Part(values=values)}) | Part(values=values):
            yield from _html_in(list(values.values()))
        case list():
            yield from (html for one in value for html in _html_in(one))


def check_scripts(lesson: Lesson, settings: Settings) -> None:
    file = lesson.source
    for token, line in walk(lesson.tokens):
        file = token.meta.get("file", lesson.source) if token.map else file
        if "html" in token.meta:
            for html in _html_in(token):
                warn_of_scripts(html, Place(file, line), settings, lesson.mistakes)
    for use in lesson.figures.values():
        warn_of_scripts(use.drawing["html"], use.place, settings, lesson.mistakes)
