"""Joins the lessons into one `Site`. It changes none of them, so each can be kept for next time."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from markupsafe import escape

from site_builder.execution.context import BuildContext
from site_builder.foreign_scripts import warn_of_scripts
from site_builder.lesson import FigureUse, Import, Lesson, Part, Term
from site_builder.markdown.tokens import finished
from site_builder.mistakes import BuildError, Mistakes, Place, unknown
from site_builder.reading.files import read_text, walk
from site_builder.reading.names import Chapter, composed
from site_builder.reading.outline import Withheld
from site_builder.reading.settings import Settings
from site_builder.resolving.citations import Citations, resolve_citations
from site_builder.resolving.files import SiteFiles
from site_builder.resolving.links import Destinations, link_targets
from site_builder.resolving.styles import stylesheets
from site_builder.shipping.import_graph import follow_imports
from site_builder.site import MOST_IN_MENU, Site


def _list_page(name: str, title: str) -> Lesson:
    listing = [finished(Part("lessons.html"))]
    return Lesson(
        f"{name}.md", Chapter(name), title=title, title_html=escape(title), tokens=listing
    )


def _with_references(lesson: Lesson, citations: Citations) -> Lesson:
    index = len(lesson.listings)
    if len(citations.bibliographies[lesson.name]) == index:
        return lesson
    listing = finished(Part("bibliography.html", index=index, is_titled=True))
    return replace(lesson, tokens=[*lesson.tokens, listing])


def _pages(
    lessons: Iterable[Lesson], settings: Settings, static: Container[str], mistakes: Mistakes
) -> dict[str, Lesson]:
    found: dict[str, Lesson] = {}
    for lesson in lessons:
        place, other = Place(lesson.source), found.setdefault(lesson.name, lesson)
        if other is not lesson:
            mistakes.add(place, f"this and {other.source} would both be {lesson.url}. Rename one.")
        elif (
            lesson.url in ("404.html", settings.download)
            or lesson.url in static
            or lesson.name.startswith("embed/")
        ):
            mistakes.add(place, f"the site needs {lesson.url} for something else. Rename this.")
    pages = {"index": _list_page("index", settings.title or settings.words["lessons"])} | found
    if sum(one.chapter.listed for one in pages.values()) > MOST_IN_MENU:
        pages.setdefault("contents", _list_page("contents", settings.words["all_lessons"]))
    return pages


def _refuse_lookalikes(places: Mapping[str, Place], mistakes: Mistakes) -> None:
    firsts = {name: name for name in ("404.html", "embed.js", "notices.txt", "sitemap.xml")}
    for name, place in places.items():
        if (first := firsts.setdefault(composed(name).casefold(), name)) != name:
            what = f"{name} and {first} would be one file on macOS or Windows. Rename one."
            mistakes.add(place, what)


def _terms(pages: dict[str, Lesson], mistakes: Mistakes) -> dict[str, tuple[Term, Lesson]]:
    terms: dict[str, tuple[Term, Lesson]] = {}
    for lesson in pages.values():
        for term in lesson.terms:
            first, _ = terms.setdefault(term.name.casefold(), (term, lesson))
            if first is not term:
                where = f"{first.place.file}:{first.place.line}"
                mistakes.add(term.place, f"`{term.name}` is defined at {where} too. Remove one.")
    for lesson in pages.values():
        for name, place in lesson.term_uses:
            if name.casefold() not in terms:
                advice = "Define it in a {glossary}."
                mistakes.add(place, unknown("term", name.casefold(), terms, advice))
    return terms


def _embeds(
    pages: dict[str, Lesson], alone: Iterable[FigureUse], mistakes: Mistakes
) -> dict[str, tuple[FigureUse, Lesson]]:
    embeds: dict[str, tuple[FigureUse, Lesson]] = {}
    for lesson in pages.values():
        for use in (one for one in lesson.figures.values() if one.has_output):
            other, _ = embeds.setdefault(use.name, (use, lesson))
            if other.address != use.address:
                where = f"{other.place.file}:{other.place.line}"
                what = f"`{use.name}` names another figure at {where}. Rename one."
                mistakes.add(use.place, what)
    homes = {use.figure.name: lesson for use, lesson in reversed(embeds.values())}
    embeds |= {use.name: (use, homes.get(use.name, pages["index"])) for use in alone}
    return dict(sorted(embeds.items()))


def resolve(
    context: BuildContext,
    lessons: Sequence[Lesson],
    alone: Sequence[FigureUse],
    withheld: Mapping[str, Withheld],
    mistakes: Mistakes,
) -> Site:
    """`alone` has the figures that no lesson shows under their own name."""
    settings, files = context.settings, SiteFiles(context.folder, context.settings)
    pages = _pages(lessons, settings, files.static, mistakes)
    embeds = _embeds(pages, alone, mistakes)
    places = {one.url: Place(one.source) for one in pages.values()}
    places |= {f"embed/{name}.html": use.place for name, (use, _) in embeds.items()}
    _refuse_lookalikes(places | {one: Place(f"static/{one}") for one in files.static}, mistakes)
    for path in walk(context.folder / "templates"):
        name = path.relative_to(context.folder).as_posix()
        with suppress(BuildError):  # Using it reports that.
            warn_of_scripts(read_text(path, name), Place(name), settings, mistakes)
    other_pages = {f"embed/{name}.html" for name in (*embeds, *context.catalogue.figures)}
    other_pages |= {settings.download} - {""}
    image = ""
    if settings.image:
        with mistakes.collecting():
            image = files.address(settings.image, settings.place("image"), "image")
    needs = [one.needs for one in lessons] + [use.needs for use in alone]
    wanted = {name for one in needs for name in one.imports}
    imports = [
        Import(name, Place(file), "always", True)
        for file, name in context.shipped.figure_modules().items()
        if name in wanted or "figures" in settings.packages
    ]
    imports += (one for lesson in lessons for one in lesson.imports)
    known = Destinations(pages, other_pages, withheld, files, settings, mistakes)
    citations = resolve_citations(pages, context, mistakes)
    shown = {name: _with_references(lesson, citations) for name, lesson in pages.items()}
    return Site(
        folder=context.folder,
        settings=settings,
        shipped=context.shipped,
        lessons={name: one for name, one in shown.items() if one.chapter.listed},
        unlisted={name: one for name, one in shown.items() if not one.chapter.listed},
        embeds=embeds,
        terms=_terms(pages, mistakes),
        links=link_targets(pages.values(), known, citations.targets, mistakes),
        bibliographies=citations.bibliographies,
        imports=follow_imports(imports, context.shipped, context.cache, mistakes),
        stylesheets=stylesheets(settings, files, mistakes),
        static=files.static,
        assets=files.assets,
        image=image,
        cache=context.cache,
    )
