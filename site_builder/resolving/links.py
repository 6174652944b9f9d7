"""Says where each link and image leads."""

import posixpath
import re
from collections.abc import Container, Iterable, Mapping
from urllib.parse import parse_qsl, quote, unquote

from markupsafe import escape

from site_builder.lesson import Lesson, Link
from site_builder.live import InputError
from site_builder.mistakes import BuildError, Mistakes, Place, nearest, suggestion, unknown
from site_builder.reading.files import LESSON_SUFFIXES, is_file, is_notebook
from site_builder.reading.names import beside, composed, page_name
from site_builder.reading.outline import Withheld
from site_builder.reading.settings import Settings
from site_builder.resolving.files import SiteFiles
from site_builder.resolving.labels import Labels
from site_builder.site import Target

_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_INVENTORY = re.compile(r"(?:inv|xref|wiki|doi|rrid|ror):", re.IGNORECASE)
_DEAD_ENDS = {
    "javascript:": "`{}` is a script, so it makes no link. Give a page's address.",
    "attachment:": "this cell has no `{}`, so it is left out. Attach it again.",
}
_MYSTS_SCHEMES = re.compile(r"^(?:project|path):")


def _check_fragment(fragment: str, target: Lesson, place: Place, labels: Labels) -> None:
    parts = parse_qsl(fragment, keep_blank_values=True) if "=" in fragment else []
    for key, value in parts or [("at", unquote(fragment))]:
        figure, _, control = key.partition(".")
        if key == "at":
            if value and value not in target.anchors:
                known = [*target.anchors, *labels.similar(value)]
                raise place.error(f"in {target.source}, {unknown('anchor', value, known)}")
        elif figure not in target.figures:
            raise place.error(f"in {target.source}, {unknown('figure', figure, target.figures)}")
        elif control not in (parameters := target.figures[figure].figure.parameters):
            raise place.error(f"in the figure `{figure}`, {unknown('input', control, parameters)}")
        else:
            try:
                parameters[control].parse(value)
            except InputError as error:
                raise place.error(f"{error} Mend the link.") from None


def _letters(anchor: str) -> str:
    return re.sub(r"[\W_]", "", anchor.casefold())


def _stem(path: str) -> str:
    return composed(re.sub(r"(?i)\.(md|ipynb|html)$", "", path)).casefold()


class Destinations:
    def __init__(
        self,
        pages: Mapping[str, Lesson],
        other_pages: Container[str],
        withheld: Mapping[str, Withheld],
        files: SiteFiles,
        settings: Settings,
        mistakes: Mistakes,
    ) -> None:
        """`other_pages` are those that the build makes: embeds, and the offline file."""
        self._pages, self._other_pages, self._files = pages, other_pages, files
        self._by_file = {composed(posixpath.splitext(one.source)[0]): one for one in pages.values()}
        self._is_jupyters = not (settings.contents or is_file(files.folder / "site.toml"))
        """A folder of notebooks as Jupyter left it, which minds no dead link."""
        self._withheld_names = withheld
        self._withheld_files = set(map(_stem, withheld))
        self._withheld = {
            key: why for name, why in withheld.items() for key in (_stem(name), page_name(name))
        }
        self.labels = Labels(pages.values(), settings, mistakes)
        self._settings, self._dialect, self._mistakes = settings, settings.dialect, mistakes

    def _lesson_at(self, path: str) -> Lesson | None:
        stem, suffix = posixpath.splitext(composed(path))
        if suffix.lower() in LESSON_SUFFIXES:
            if stem not in self._by_file and _stem(path) in self._withheld_files:
                return None  # Another lesson may have its name, under another number.
            page = self._by_file.get(stem) or self._pages.get(page_name(f"{stem}.md"))
            is_page = page and is_notebook(page.source)
            return None if is_notebook(path) and not is_page and self._files.has(path) else page
        name = path.removesuffix(".html") or "."
        found = self._pages.get(name) or self._pages.get(posixpath.normpath(f"{name}/index"))
        return found or (None if is_file(self._files.folder / path) else self._by_file.get(name))

    def _no_lesson(self, path: str, place: Place) -> BuildError:
        advice = suggestion(path, [one.source for one in self._pages.values()])
        return place.error(f"broken link: there is no lesson `{path}`. {advice}")

    def _is_withheld(self, paths: list[str], link: Link) -> bool:
        """A book may exclude a notebook from its pages in order to offer it as a file."""
        names = (name for path in paths for name in (_stem(path), page_name(path)))
        why = next(filter(None, map(self._withheld.get, names)), None)
        if not why or (why != "a draft" and link.kind == "download"):
            return False
        self._mistakes.warn(link.place, f"`{link.address}` is {why}, so this makes no link.")
        return True

    def _in_lesson(self, target: Lesson, fragment: str, link: Link, *, is_own: bool) -> Target:
        name = unquote(fragment)
        is_label = self.labels.is_in(name, target) or (is_own and name not in target.anchors)
        if name and is_label and (labelled := self.labels.find(name, link, target)):
            return labelled
        if self._settings.dialect_of(target.source).loose_anchors and name not in target.anchors:
            alike = (
                one.anchor for one in target.headings if _letters(one.anchor) == _letters(name)
            )
            name = next(alike, name)
            fragment = fragment if "=" in fragment else quote(name)
        if not target.mistakes and not target.lacks_figures:
            try:
                _check_fragment(fragment, target, link.place, self.labels)
            except BuildError as error:
                if "=" in fragment or not is_notebook(link.source):
                    raise
                self._mistakes.warn(link.place, error.mistakes[0].what)  # Jupyter stays put.
        heading = next((one for one in target.headings if one.anchor == name), None)
        if heading and (is_own or self._dialect.heading_titles):
            return Target(target.url, fragment, heading.text, heading.html)
        return Target(target.url, fragment, target.title, target.title_html)

    def _addressed(self, link: Link, lesson: Lesson) -> Target:
        written, _, fragment = _MYSTS_SCHEMES.sub("", link.address).partition("#")
        written, place, is_image = (
            unquote(written.partition("?")[0]),
            link.place,
            link.kind == "image",
        )
        if not written and is_image and fragment and self._dialect.figures_of_anything:
            what = f"`#{fragment}` is not copied here. Refer to it with [](#{fragment})."
            self._mistakes.warn(place, what)
            return Target("")
        if not written and is_image:
            raise place.error("this image has no address. Write its path between the brackets.")
        # The source's folders may be numbered and the URL's are not, so try the path beside each.
        paths = [beside(file, written) for file in (place.file, lesson.source, lesson.name)]
        target = next(filter(None, map(self._lesson_at, paths)), None) if written else lesson
        is_download = link.kind == "download" and any(map(self._files.has, paths[:2]))
        is_listed = is_download and paths[0] in self._withheld_names
        if (is_listed or not target) and self._is_withheld(paths, link):
            return Target("")
        if target and not is_image and not is_download:
            return self._in_lesson(target, fragment, link, is_own=not written)
        if paths[-1] in self._other_pages:
            return Target(paths[-1], fragment)
        path = next((one for one in paths[:2] if self._files.has(one)), paths[0])
        is_there = self._files.has(path)
        if not (is_there or is_image) and (labelled := self.labels.find(written, link, lesson)):
            return labelled
        may_download = is_download or (is_there and self._dialect.markdown_downloads)
        is_text = path.lower().endswith(".md") and not may_download
        if is_text or (path.lower().endswith(".html") and not is_there):
            raise self._no_lesson(path, place)
        return Target(self._files.address(path, place, "image" if is_image else "link"), fragment)

    def _plain(self, link: Link) -> Target:
        what = f"`{link.address}` is taken to be in another project, and is shown as plain text."
        near = "".join(f", or write `{one}`" for one in self.labels.similar(link.address, 85))
        self._mistakes.warn(link.place, f"{what} Link to its web address{near}.")
        name = link.address.rpartition("#")[2].split(":", 1)[-1]
        return Target("", title=name, html=escape(name))

    def _referred(self, link: Link, lesson: Lesson) -> Target:
        name = link.address
        if link.kind != "doc" and (labelled := self.labels.find(name, link, lesson)):
            return labelled
        path = beside(link.source, name)
        page = self._lesson_at(path) or self._lesson_at(f"{path}.md")
        if page and link.kind in ("doc", "ref"):
            return Target(page.url, "", page.title, page.title_html, "point")
        if not page and self._is_withheld([path], link):
            return Target("")
        is_ours = not self._settings.inventories or nearest(path, self._by_file, 85)
        if link.kind == "doc" and ":" not in name and is_ours:
            raise self._no_lesson(f"{path}.md", link.place)
        if link.kind == "doc" or (link.kind != "eq" and self.labels.is_elsewhere(name)):
            return self._plain(link)
        raise link.place.error(self.labels.unknown(name))

    def target(self, link: Link, lesson: Lesson) -> Target | None:
        """Nothing for a link to another site."""
        if link.kind == "external" or (
            self._dialect.myst_references and _INVENTORY.match(link.address)
        ):
            return self._plain(link)
        if link.kind not in ("link", "download", "image", "html"):
            return self._referred(link, lesson)
        scheme = "".join(link.address.lower().partition(":")[:2])
        if scheme in _DEAD_ENDS and link.kind != "html":
            self._mistakes.warn(link.place, _DEAD_ENDS[scheme].format(link.address))
            return Target("")
        if _ELSEWHERE.match(link.address) and not _MYSTS_SCHEMES.match(link.address):
            # A label may have a colon too.
            return self.labels.find(link.address, link, lesson) if link.kind == "link" else None
        try:
            return self._addressed(link, lesson)
        except BuildError as error:
            is_jupyters = self._is_jupyters and is_notebook(link.source)
            if not (link.kind == "html" or is_jupyters or self._dialect.lenient):
                raise
            self._mistakes.warn(link.place, error.mistakes[0].what)
            return None if link.kind == "html" else Target("")  # A script may mean to use it.


def link_targets(
    lessons: Iterable[Lesson], known: Destinations, cited: Mapping[Link, Target], mistakes: Mistakes
) -> dict[Link, Target]:
    targets = known.labels.resolved = dict(cited)
    links = [(link, lesson) for lesson in lessons for link in lesson.links if not link.is_citation]
    # Numbers first, since the titles that other references show may hold them.
    for link, lesson in sorted(links, key=lambda pair: pair[0].kind not in ("eq", "numref")):
        with mistakes.collecting():
            if target := known.target(link, lesson):
                targets[link] = target
    return targets
