"""Read, run and check a site. What is unchanged since the last time is kept."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from markdown_it.token import Token

from site_builder.directives.drawing import draw_figure
from site_builder.lesson import FigureUse, Lesson
from site_builder.links import check_references, local_file
from site_builder.mistakes import NOWHERE, Mistakes, Place
from site_builder.python.author import AuthorCode
from site_builder.python.packages import gather, locate
from site_builder.reading.files import find_lessons, is_lesson, walk
from site_builder.reading.settings import Settings, read_settings
from site_builder.run_lesson import run_lesson
from site_builder.site import Site
from site_builder.styles import stylesheets

Track = Callable[[Sequence[str]], Iterable[str]]
"""Wraps the lessons that are about to be run, to show progress."""

MOST_IN_MENU = 40


def _list_page(name: str, title: str) -> Lesson:
    listing = Token("finished", "", 0, meta={"html": lambda page: page.render("lessons.html")})
    return Lesson(f"{name}.md", name, title=title, tokens=[listing])


def _arrange(site: Site, lessons: Iterable[Lesson], mistakes: Mistakes) -> None:
    found: dict[str, Lesson] = {}
    for lesson in lessons:
        mistakes.extend(lesson.mistakes)
        place, other = Place(lesson.source), found.setdefault(lesson.name, lesson)
        if other is not lesson:
            mistakes.add(place, f"this and {other.source} would both be {lesson.url}. Rename one.")
        elif (
            lesson.url in ("404.html", site.settings.download)
            or lesson.url in site.static
            or lesson.name.startswith("embed/")
        ):
            mistakes.add(place, f"the site needs {lesson.url} for something else. Rename this.")
    home = _list_page("index", site.settings.title or site.settings.words["lessons"])
    site.lessons = {"index": home} | found
    if len(site.lessons) > MOST_IN_MENU:
        site.lessons.setdefault(
            "contents", _list_page("contents", site.settings.words["all_lessons"])
        )


def _index(site: Site, mistakes: Mistakes) -> None:
    for lesson in site.lessons.values():
        for term in lesson.terms:
            first, _ = site.terms.setdefault(term.name.casefold(), (term, lesson))
            if first is not term:
                where = f"{first.place.file}:{first.place.line}"
                mistakes.add(term.place, f"`{term.name}` is defined at {where} too. Remove one.")
        for use in lesson.figures.values():
            other, _ = site.embeds.setdefault(use.name, (use, lesson))
            if other.address != use.address:
                where = f"{other.place.file}:{other.place.line}"
                what = f"`{use.name}` names another figure at {where}. Rename one."
                mistakes.add(use.place, what)


def _is_for_pages_alone(name: str) -> bool:
    return name.endswith(".css") or name.startswith(("templates/", "static/"))


class Builder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        if self.folder.is_file():
            raise NOWHERE.error(f"{folder} is a file. Give the folder of its site.")
        if not self.folder.is_dir():
            raise NOWHERE.error(
                f"{folder} is not a folder. `tokenlore new {folder}` starts a site."
            )
        self.settings = Settings()
        self._code: AuthorCode | None = None
        self._code_mistakes = Mistakes()
        self._lessons: dict[str, Lesson] = {}
        self._unplaced: dict[str, FigureUse] = {}

    def package_roots(self) -> list[Path]:
        return [root for name in self.settings.packages for root in locate(name, self.folder)]

    def forget(self, changed: Iterable[Path]) -> None:
        """A lesson affects itself alone. Any other file may be read by any code."""
        for path in changed:
            inside = path.is_relative_to(self.folder)
            name = path.relative_to(self.folder).as_posix() if inside else ""
            if inside and is_lesson(name):
                self._lessons.pop(name, None)
            elif self._is_read_by_code(name) or not _is_for_pages_alone(name or path.name):
                self._code = None
                self._unimport_packages_with(path)

    def _is_read_by_code(self, name: str) -> bool:
        return self._code is not None and name in self._code.data.ever_read

    def _unimport_packages_with(self, path: Path) -> None:
        for package in self.settings.packages:
            if any(path.is_relative_to(root) for root in locate(package, self.folder)):
                for name in [one for one in sys.modules if f"{one}.".startswith(f"{package}.")]:
                    del sys.modules[name]

    def _author_code(self) -> AuthorCode:
        if self._code is None:
            self._lessons, self._unplaced, self._code_mistakes = {}, {}, Mistakes()
            self.settings = read_settings(self.folder, self._code_mistakes)
            code = AuthorCode(self.folder, gather(self.folder, self.settings, self._code_mistakes))
            with code.importable():
                code.import_figures(self._code_mistakes)
            self._code = code
        return self._code

    def _embed_the_rest(self, site: Site, code: AuthorCode, mistakes: Mistakes) -> None:
        """A figure that no lesson shows under its own name still gets its page."""
        homes = {use.figure.name: lesson for use, lesson in reversed(site.embeds.values())}
        for name in code.figures.keys() - site.embeds.keys():
            figure = code.figures[name]
            with mistakes.collecting():
                if name not in self._unplaced:
                    self._unplaced[name] = draw_figure(figure, {}, code.place_of(figure), code)
                site.embeds[name] = (self._unplaced[name], homes.get(name, site.lessons["index"]))
        site.embeds = dict(sorted(site.embeds.items()))

    def build(self, track: Track = iter) -> Site:
        """The site, or a BuildError with every mistake in it."""
        sources = find_lessons(self.folder)
        if not sources:
            raise NOWHERE.error(f"{self.folder} has no lessons. Add one, such as index.md.")
        code = self._author_code()
        mistakes = Mistakes(self._code_mistakes)
        site = Site(self.folder, self.settings, code.shipment)
        static = self.folder / "static"
        site.static = {path.relative_to(static).as_posix(): path for path in walk(static)}
        with code.importable():
            for source in track([source for source in sources if source not in self._lessons]):
                self._lessons[source] = run_lesson(source, code)
            self._lessons = {source: self._lessons[source] for source in sources}
            _arrange(site, self._lessons.values(), mistakes)
            _index(site, mistakes)
            if not mistakes:
                self._embed_the_rest(site, code, mistakes)
        check_references(site, mistakes)
        site.stylesheets = stylesheets(site, mistakes)
        if image := site.settings.image:
            with mistakes.collecting():
                site.image = local_file(site, image, site.settings.place("image"), "image")
        mistakes.raise_any()
        return site
