"""The hosted site: a page for each lesson and for each figure, and what they refer to."""

import json
import re
from functools import partial
from xml.sax.saxutils import escape

from site_builder.assets import Assets, Files, fingerprint
from site_builder.bundled import built
from site_builder.lesson import Lesson
from site_builder.mistakes import Place
from site_builder.reading.files import read_bytes
from site_builder.site import MOST_IN_MENU, Site
from site_builder.writers.notices import notices
from site_builder.writers.page import Page, neighbours
from site_builder.writers.runtime import Runtime
from site_builder.writers.single_file import single_file
from site_builder.writers.templates import Templates

_DEEPEST_404 = 5
_NEEDS_MANUSCRIPT_STYLES = re.compile('<math|<plotly-chart|class="(plate|matplotlib|output-gap)')


def _menu(lessons: list[Lesson], index: int) -> list[Lesson]:
    """The lessons nearby. Every lesson on every page would make a large site grow as a square."""
    first = max(0, min(index - MOST_IN_MENU // 2, len(lessons) - MOST_IN_MENU))
    return lessons[first : first + MOST_IN_MENU]


def _sitemap(site: Site) -> bytes:
    addresses = (escape(site.settings.address(one.url)) for one in site.lessons.values())
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
        + "".join(f"<url><loc>{address}</loc></url>\n" for address in addresses)
        + "</urlset>\n"
    ).encode()


def _ways_home(assets: Assets) -> list[tuple[str, str]]:
    """For each depth that the 404 page may be served at, the way up and a stylesheet there.

    Only a stylesheet whose way is right can load, and it shows the link that goes the same way.
    """
    css = ".home {{ display: none }} .home-{} {{ display: inline }}\n"
    return [
        ("../" * depth, assets.add("home.css", css.format(depth).encode()))
        for depth in range(_DEEPEST_404 + 1)
    ]


def site_files(site: Site) -> Files:
    templates, runtime = Templates(site), Runtime(site)
    lessons = list(site.lessons.values())
    head = {
        "stylesheet": runtime.stylesheet,
        "early_script": runtime.theme("early.js"),
        "script": runtime.theme("site.js"),
        "icon": runtime.theme("icon.svg"),
        "font": runtime.theme("serif.woff2"),
    }
    guest = {name: runtime.theme(f"{name}.js") for name in ("guest", "framed") if site.embeds}
    ways_home = [] if site.settings.url else _ways_home(runtime.assets)

    def lesson_page(lesson: Lesson, url: str, index: int | None) -> bytes:
        page = Page(runtime, templates, url, lesson)
        python = runtime.python(lesson.needs, lesson.figures.values())
        lookups = runtime.search | practice | charts
        config = page.config(python, recorded[lesson.name], lookups, build=build)
        around = neighbours(lessons, index)
        menu = _menu(lessons, index or 0)
        return page.file("page.html", config=config, menu=menu, **around, **head)

    def embed_page(name: str) -> bytes:
        use, lesson = site.embeds[name]
        page = Page(runtime, templates, f"embed/{name}.html", lesson)
        python = runtime.python(use.needs, [use], apart=True)
        scripts = {":framed": guest["framed"]} | charts
        own = {"build": build, "embed": True, "words": runtime.embeds_words}
        config = page.config(python, embedded[name], scripts, **own)
        own_head = head | {"script": guest["guest"]}
        if not _NEEDS_MANUSCRIPT_STYLES.search(page.render("figure-alone.html", use=use.alone())):
            own_head["stylesheet"] = runtime.embeds_stylesheet
        return page.file("embed.html", config=config, use=use.alone(), **own_head)

    def oembed(name: str) -> bytes:
        use, lesson = site.embeds[name]
        return Page(runtime, templates, f"embed/{name}.html", lesson).file("oembed.html", use=use)

    def missing_page() -> bytes:
        page = Page(runtime, templates, "404.html", lessons[0])
        return page.file("404.html", ways_home=ways_home)

    # Asking for them publishes the assets that the pages will refer to.
    _ = runtime.search, site.embeds and runtime.embeds_stylesheet
    practice = runtime.practice_file(site.pages)
    charts = runtime.charts(site.pages)
    recorded = {lesson.name: runtime.recorded([lesson]) for lesson in site.pages}
    embedded = {name: runtime.recorded([home], name) for name, (_, home) in site.embeds.items()}
    python = runtime.python(site.needs())
    # Pages that agree on this can share one Python, and one whose files are gone can tell why.
    build = fingerprint(json.dumps([sorted(runtime.assets.files), python.modules]).encode())
    files: Files = {
        ".nojekyll": bytes,
        "404.html": missing_page,
        "embed.js": partial(built, "embed.js"),
        "notices.txt": lambda: notices(site).encode(),
        **{
            url: partial(lesson_page, lesson, url, index if lesson.chapter.listed else None)
            for index, lesson in enumerate(site.pages)
            for url in (f"{name}.html" for name in (lesson.name, lesson.chapter.also_at) if name)
        },
        **{f"embed/{name}.html": partial(embed_page, name) for name in site.embeds},
        **runtime.assets.files,
    }
    if site.settings.url:
        files["sitemap.xml"] = partial(_sitemap, site)
        files |= {f"embed/{name}.json": partial(oembed, name) for name in site.embeds}
    if site.settings.download:
        files[site.settings.download] = partial(single_file, site)
    return files | {
        name: partial(read_bytes, path, Place(f"static/{name}"))
        for name, path in site.static.items()
    }
