"""One page being written: what its templates can ask for."""

import posixpath
from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import quote

from markdown_it.token import Token
from markupsafe import Markup, escape

from site_builder.lesson import Lesson
from site_builder.markdown.html import render_tokens
from site_builder.markdown.tokens import source_text, title_html
from site_builder.maths.temml import Converter
from site_builder.reading.languages import direction
from site_builder.writers.recordings import PageRecordings
from site_builder.writers.runtime import PagePython, Runtime
from site_builder.writers.templates import Templates


@lru_cache(maxsize=4096)  # Pages that follow each other have much the same menu.
def _relative_url(path: str, folder: str) -> str:
    return quote(posixpath.relpath(f"/{path}", f"/{folder}") if folder else path)


class Page:
    def __init__(self, runtime: Runtime, templates: Templates, url: str, lesson: Lesson) -> None:
        self.site = site = runtime.site
        self.runtime = runtime
        self.url = url
        self.lesson = lesson
        self.language = lesson.front.language or site.settings.language
        self.direction = direction(self.language)
        self.root = "../" * url.count("/") or "./"
        self._folder = posixpath.dirname(url)
        self._templates = templates
        self._terms_shown = 0
        self._in_definition = False

    def href(self, path: str, fragment: str = "") -> str:
        """A path from the site's root, as a URL relative to this page."""
        if fragment and path == self.url:
            return f"#{fragment}"
        return _relative_url(path, self._folder) + (f"#{fragment}" if fragment else "")

    def html(self, tokens: Sequence[Token]) -> Markup:
        return Markup(render_tokens(tokens, self))

    def text(self, tokens: Sequence[Token]) -> str:
        return source_text(tokens, self._title_of)

    def phrase(self, tokens: Sequence[Token]) -> Markup:
        """Its text and its maths, with no other markup."""
        return title_html(tokens, self._title_of)

    def _title_of(self, empty_link: Token) -> str:
        return self.site.title_of(empty_link.meta["link"])

    def _pieces(self, template: str, context: dict[str, object]) -> list[str]:
        shared = {"page": self, "site": self.site, "words": self.site.settings.words}
        return self._templates.pieces(template, shared | context)

    def render(self, template: str, /, **context: object) -> Markup:
        return Markup("".join(self._pieces(template, context)))

    def file(self, template: str, /, **context: object) -> bytes:
        """Piece by piece: joined, one emoji would make an offline file four bytes a letter."""
        # A figure may print a lone surrogate, which UTF-8 cannot hold.
        pieces = self._pieces(template, context)
        return b"".join([piece.encode("utf-8", "xmlcharrefreplace") for piece in pieces])

    def menu_rows(self, lessons: Sequence[Lesson]) -> Markup:
        """Each row is in forty menus, which would otherwise take half of the rendering."""
        rows, made, part = [], self._templates.menu_rows, ""
        for one in lessons:
            begins_part, part, is_current = one.part != part, one.part, one is self.lesson
            key = (one.name, self._folder, begins_part, is_current)
            if key not in made:
                row = {"begins_part": begins_part, "is_current": is_current}
                made[key] = self.render("menu-row.html", one=one, href=self.href(one.url), **row)
            rows.append(made[key])
        return Markup("".join(rows))

    def term(self, name: str, text: str) -> Markup:
        if self._in_definition or name.casefold() not in self.site.terms:
            return escape(text)  # Definitions may refer to each other in a circle.
        term, home = self.site.terms[name.casefold()]
        self._terms_shown += 1
        self._in_definition = True
        try:
            return self.render(
                "term.html", text=text, term=term, home=home, count=self._terms_shown
            )
        finally:
            self._in_definition = False

    def config(
        self,
        python: PagePython,
        recorded: PageRecordings,
        scripts: Mapping[str, str],
        **more: object,
    ) -> dict[str, object]:
        """What the page's script reads; see theme/runtime/config.js."""
        sizes, files = self.runtime.assets.sizes, {**scripts, **python.files, **recorded.files}
        macros = Converter(self.site.settings.macros | self.lesson.front.macros).macros
        return (
            {
                "root": self.root,
                "url": self.site.settings.url,
                "download": self.site.settings.download,
                "files": {name: [path, sizes.get(path, 0)] for name, path in files.items()},
                "packages": python.packages,
                "modules": python.modules,
                "words": self.runtime.words,
            }
            | ({"macros": macros} if macros and python.files else {})
            | ({"recordings": recorded.config} if recorded.config else {})
            | python.more
            | more
        )


def neighbours(lessons: Sequence[Lesson], index: int | None) -> dict[str, Lesson | None]:
    if index is None:
        return {"previous": None, "next": None}
    return {
        "previous": lessons[index - 1] if index else None,
        "next": lessons[index + 1] if index + 1 < len(lessons) else None,
    }
