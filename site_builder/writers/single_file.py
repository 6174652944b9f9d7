"""The site, some of its lessons or one figure as a single HTML file that needs no network."""

import base64
import posixpath
import re
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from site_builder.bundled import built
from site_builder.css import local_url, replace_urls
from site_builder.lesson import BrowserNeeds, Lesson
from site_builder.mistakes import NOWHERE, Place, unknown
from site_builder.reading.names import page_name
from site_builder.site import Site
from site_builder.writers.notices import notices
from site_builder.writers.page import Page, neighbours
from site_builder.writers.relocate import data_url, relocate
from site_builder.writers.runtime import Runtime
from site_builder.writers.templates import Templates


def _inline_script(name: str) -> Markup:
    return Markup(re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", built(name).decode()))


def inline_styles(runtime: Runtime, *, maths_font: bool, text_font: bool = True) -> Markup:
    def inline(sheet: str, url: str, line: int) -> str | None:
        if re.match("(?i)(https?:)?//", url):
            what = f"an offline file cannot fetch {url}. Put a copy in the site."
            raise Place(sheet, line).error(what)
        if not (local := local_url(url)):
            return None
        font = re.fullmatch(r"(maths|serif)[\w-]*\.\w+\.woff2", local.path)
        wanted = not font or (maths_font if font[1] == "maths" else text_font)
        content = wanted and data_url(posixpath.normpath(f"assets/{local.path}"), runtime)
        return (content or "data:,") + local.fragment

    sheets = runtime.site.stylesheets.items()
    css = "\n".join(
        replace_urls(css, partial(inline, name), runtime.site.cache) for name, css in sheets
    )
    return Markup(css.replace("</", r"<\/"))


def _payload(path: str, runtime: Runtime) -> Markup:
    content = runtime.assets.files[path]()
    return Markup(
        base64.b64encode(content if path.endswith(".bin") else runtime.pack(content)).decode()
    )


def _find(site: Site, wanted: str) -> tuple[Lesson, str | None]:
    """The lesson that a `--page` names, and the figure if it names only that."""
    name = wanted.removesuffix(".html")
    figure = name.removeprefix("embed/")
    if name.startswith("embed/") and figure in site.embeds:
        return site.embeds[figure][1], figure
    pages = {key: one for one in site.pages for key in (one.source, one.chapter.also_at, one.name)}
    if chosen := name and (pages.get(name) or pages.get(page_name(name))):
        return chosen, None
    known = [*site.lessons, *(f"embed/{figure}" for figure in site.embeds)]
    raise NOWHERE.error(f"--page: {unknown('page', wanted, known)}")


def choose_pages(site: Site, only: Sequence[str]) -> tuple[list[Lesson], BrowserNeeds, str | None]:
    """The lessons that go in, what they need, and the figure if that is all that is wanted."""
    found = [_find(site, wanted) for wanted in only]
    for lesson, figure in found:
        if not figure:
            continue
        if any(other != figure for _, other in found):
            raise NOWHERE.error(
                f"--page: embed/{figure} is one figure, which cannot share a file. "
                f"Export it alone, or name its lesson, `{lesson.name}`."
            )
        return [lesson], site.embeds[figure][0].needs, figure
    names = {lesson.name for lesson, _ in found}
    lessons = [one for one in site.pages if one.name in names or not only]
    needs = BrowserNeeds()
    for lesson in lessons:
        needs.include(lesson.needs)
    return lessons, needs, None


def single_file(site: Site, *only: str) -> bytes:
    """`only` names the pages that go in. With none, they all do."""
    lessons, needs, figure = choose_pages(site, only)
    whole, several = not only, bool(only) and len(lessons) > 1
    is_site = whole or several  # It has a header, with a menu and search.
    templates, runtime = Templates(site), Runtime(site, needs)
    included = set() if figure else {lesson.name for lesson in lessons}
    articles, listed = [], [one for one in lessons if one.chapter.listed]
    for index, lesson in enumerate(lessons):
        page = Page(runtime, templates, lesson.url, lesson)
        if figure:
            html = page.render("figure-alone.html", use=site.embeds[figure][0].alone())
        else:
            html = page.render(
                "lesson.html", **neighbours(listed, index if lesson.chapter.listed else None)
            )
        articles.append((page, Markup(relocate(html, page, included))))
    uses = (
        [site.embeds[figure][0]]
        if figure
        else [use for lesson in lessons for use in lesson.figures.values()]
    )
    recorded = runtime.recorded(lessons, figure)
    if recorded.is_complete and not needs.editor:
        needs = BrowserNeeds()
    python = runtime.python(needs, uses, offline=True)
    search = runtime.search if whole else runtime.search_in(lessons) if several else {}
    lookups = search | runtime.practice_file([] if figure else lessons) | runtime.charts(lessons)
    # The font is half a megabyte here, which one live page cannot spare.
    maths_font = (is_site or not (needs.python or uses)) and any(
        "<math" in html for _, html in articles
    )
    front = Page(runtime, templates, "index.html", lessons[0])
    menu = {"menu": lessons, "first_page": lessons[0]} if several else {"menu": listed}
    header = front.render("header.html", **menu) if is_site else ""
    return front.file(
        "single-file.html",
        title=site.title if is_site else lessons[0].title,
        header=Markup(relocate(header, front, included)),
        articles=articles,
        config=front.config(python, recorded, lookups, singleFile=True),
        styles=inline_styles(runtime, maths_font=maths_font, text_font=not figure),
        early_script=_inline_script("early.js"),
        script=_inline_script("site.js"),
        icon=data_url(runtime.theme("icon.svg"), runtime),
        notices=notices(site, python.files | recorded.files),
        payloads={
            name: _payload(path, runtime)
            for name, path in (python.files | recorded.files | lookups).items()
        },
    )
