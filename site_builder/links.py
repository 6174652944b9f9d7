"""Checks each link, image and term against the whole site, and notes where it leads."""

import posixpath
import re
import unicodedata
from urllib.parse import parse_qsl, unquote

from markdown_it.token import Token

from site_builder.lesson import Lesson
from site_builder.live import InputError
from site_builder.mistakes import Mistakes, Place, suggestion, unknown
from site_builder.reading.files import is_file, read_bytes, walk
from site_builder.reading.names import page_name
from site_builder.site import Site

_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")


def _check_fragment(fragment: str, target: Lesson, place: Place) -> None:
    parts = parse_qsl(fragment, keep_blank_values=True) if "=" in fragment else []
    for key, value in parts or [("at", unquote(fragment))]:
        figure, _, control = key.partition(".")
        if key == "at":
            if value and value not in target.anchors:
                raise place.error(f"in {target.source}, {unknown('anchor', value, target.anchors)}")
        elif figure not in target.figures:
            raise place.error(f"in {target.source}, {unknown('figure', figure, target.figures)}")
        else:
            try:
                target.figures[figure].figure.parse({control: value})
            except InputError as error:
                raise place.error(f"{error} Mend the link.") from None


def local_file(site: Site, path: str, place: Place, kind: str) -> str:
    """Publish a file of the site's folder. Returns its path in the built site."""
    if path.startswith("../"):
        raise place.error(f"the {kind} `{path}` is outside the site's folder. Move it inside.")
    for static in (path, path.removeprefix("static/")):
        if static in site.static:
            return static
    for spelling in (path, *(unicodedata.normalize(form, path) for form in ("NFC", "NFD"))):
        if is_file(file := site.folder / spelling):
            return site.assets.add(path, read_bytes(file, place))
    names = (file.relative_to(site.folder).as_posix() for file in walk(site.folder))
    alike = [name for name in names if name.lower().endswith(path[-3:].lower())]
    raise place.error(f"broken {kind}: there is no `{path}`. {suggestion(path, alike)}")


def _lesson_at(path: str, site: Site) -> Lesson | None:
    if path.lower().endswith(".md"):
        return site.lessons.get(page_name(path))
    name = path.removesuffix(".html") or "."
    return site.lessons.get(name) or site.lessons.get(posixpath.normpath(f"{name}/index"))


def _is_other_page(path: str, site: Site) -> bool:
    return path.endswith(".html") and (path in site.static or is_file(site.folder / path))


def _is_made_by_the_build(url: str, site: Site) -> bool:
    embed = re.fullmatch(r"embed/(.+)\.html", url)
    return embed[1] in site.embeds if embed else bool(url) and url == site.settings.download


def _resolve(token: Token, place: Place, lesson: Lesson, site: Site) -> None:
    is_image = token.type == "image"
    address = str(token.attrs["src" if is_image else "href"])
    if _ELSEWHERE.match(address):
        return
    written, _, fragment = address.partition("#")
    written = unquote(written.partition("?")[0])
    if not written and is_image:
        raise place.error("this image has no address. Write its path between the brackets.")
    # The source's folders may be numbered and the URL's are not, so try the path beside each.
    path, url = (
        posixpath.normpath(posixpath.join(posixpath.dirname(beside), written)).lstrip("/")
        for beside in (lesson.source, lesson.name)
    )
    target = _lesson_at(path, site) or _lesson_at(url, site) if written else lesson
    if target and not is_image:
        if not target.mistakes and not target.lacks_figures:
            _check_fragment(fragment, target, place)
        token.meta["target"] = (target.url, fragment)
        if "untitled" in token.meta:
            token.meta["untitled"].content = target.title
    elif _is_made_by_the_build(url, site):
        token.meta["target"] = (url, fragment)
    elif path.lower().endswith((".md", ".html")) and not _is_other_page(path, site):
        sources = [one.source for one in site.lessons.values()]
        raise place.error(f"broken link: there is no lesson `{path}`. {suggestion(path, sources)}")
    else:
        kind = "image" if is_image else "link"
        token.meta["target"] = (local_file(site, path, place, kind), fragment)


def check_references(site: Site, mistakes: Mistakes) -> None:
    for lesson in site.lessons.values():
        for token, place in lesson.references:
            with mistakes.collecting():
                if "term" not in token.meta:
                    _resolve(token, place, lesson, site)
                elif (name := token.meta["term"]).casefold() not in site.terms:
                    advice = "Define it in a {glossary}."
                    raise place.error(unknown("term", name.casefold(), site.terms, advice))
