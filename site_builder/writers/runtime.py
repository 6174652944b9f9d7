"""The files that a page's script may ask for, by the names that it knows them by."""

import json
import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from site_builder.assets import Assets, fingerprint
from site_builder.bundled import browser_stdlib, built
from site_builder.css import compact
from site_builder.lesson import BrowserNeeds, FigureUse, Lesson
from site_builder.maths import temml
from site_builder.mistakes import Place
from site_builder.reading.files import read_bytes
from site_builder.search import search_index
from site_builder.shipping.archives import CODE, Archive, archive_of, archives
from site_builder.shipping.import_graph import reached_from
from site_builder.shipping.payload import pack
from site_builder.shipping.plotly import plotly_script
from site_builder.site import MANUSCRIPT_STYLES, THEME_STYLES, Site
from site_builder.worker.late_files import DOCSTRINGS, PACKAGE, READERS, STDLIB_REST, WITH_READERS
from site_builder.writers.questions import practice_in
from site_builder.writers.recordings import PageRecordings, recordings_for

_GZIP_LEVEL = 6  # 9 takes over twice as long, to save under a hundredth.
_LARGE_BYTES = 500_000
_MOST_INLINE_CHARACTERS = 28_000  # Gzipped, a tenth of the 100 KB that a page may take.
_HEAVY_BYTES = 5_000_000  # As in theme/runtime/config.js.


class PagePython(NamedTuple):
    files: dict[str, str]
    """All that it may fetch."""
    packages: list[str]
    """The small archives among them that its figures import, which it fetches at once."""
    modules: dict[str, str]
    """Source that travels in the page itself."""
    more: dict[str, object]
    """For its config, where it has large packages or code to edit; see theme/runtime/config.js."""


@cache
def _names_in(script: str) -> frozenset[str]:
    """Those that could be a word's: the strings and the keys of a minified script."""
    code = built(f"{script}.js").decode()
    return frozenset(re.findall(r"""(?<=["'`{,])\w+(?=["'`$:])""", code))


class Runtime:
    def __init__(self, site: Site, needs: BrowserNeeds | None = None) -> None:
        """`needs` is that of the pages to be written, if they are not the whole site."""
        self.site = site
        self._needs = needs
        self.assets = Assets(site.assets)
        self._published: dict[str, str] = {}

    def pack(self, content: bytes) -> bytes:
        return self.site.cache.call(pack, content, _GZIP_LEVEL)

    def theme(self, name: str) -> str:
        if name not in self._published:
            self._published[name] = self.assets.add(name, built(name))
        return self._published[name]

    def _sheet(self, name: str, without: str = "") -> str:
        css = "\n".join(
            sheet if one in THEME_STYLES else self.site.cache.call(compact, sheet)
            for one, sheet in self.site.stylesheets.items()
            if one != without
        )
        return self.assets.add(name, css.encode())

    @cached_property
    def stylesheet(self) -> str:
        return self._sheet("site.css")

    @cached_property
    def embeds_stylesheet(self) -> str:
        return self._sheet("embed.css", without=MANUSCRIPT_STYLES)

    def _words_in(self, *scripts: str) -> dict[str, str]:
        """A script may also work a name out from its start, as in `verdict_${kind}`."""
        named = frozenset[str]().union(*map(_names_in, scripts))
        words = self.site.settings.words.items()
        return {name: one for name, one in words if {name, f"{name.split('_')[0]}_"} & named}

    @cached_property
    def words(self) -> dict[str, str]:
        """Those that scripts say. The others are for templates."""
        return self._words_in("site", "guest", "framed", "touch")

    @cached_property
    def embeds_words(self) -> dict[str, str]:
        return self._words_in("guest", "framed", "touch")

    @cached_property
    def _temml(self) -> str:
        return self.assets.add("temml.js", temml.script().encode())

    @cached_property
    def _plotly(self) -> str:
        return self.assets.add("plotly.js", plotly_script())

    def charts(self, lessons: Iterable[Lesson]) -> dict[str, str]:
        return {":plotly": self._plotly} if any(one.has_plotly for one in lessons) else {}

    @cached_property
    def search(self) -> dict[str, str]:
        return self.search_in(self.site.lessons.values())

    def search_in(self, lessons: Iterable[Lesson]) -> dict[str, str]:
        index = search_index(lessons, self.site.title_of)
        passages = self.assets.promise("passages.bin", fingerprint(index), lambda: self.pack(index))
        return {":search": self.theme("search.js"), ":passages": passages}

    @cached_property
    def practice(self) -> dict[str, list[object]]:
        """The ids of the quizzes and code exercises, for the lessons that have any."""
        found = {one.name: practice_in(one.tokens) for one in self.site.pages}
        ids = {name: [one.values["anchor"] for one in parts] for name, parts in found.items()}
        return {name: its for name, its in ids.items() if its}

    def practice_file(self, lessons: Iterable[Lesson]) -> dict[str, str]:
        """See theme/runtime/work/progress.js."""
        ids = {one.name: self.practice.get(one.name, []) for one in lessons}
        if not any(ids.values()):
            return {}
        content = json.dumps(
            {"title": self.site.title, "url": self.site.settings.url, "lessons": ids}
        )
        return {":practice": self.assets.add("practice.bin", self.pack(content.encode()))}

    @cached_property
    def _archives(self) -> dict[str, Archive]:
        site, needs = self.site, self._needs or self.site.needs()
        reached = reached_from(needs.imports | needs.readers_imports, site.imports.possible)
        is_listed = "figures" in site.settings.packages
        return archives(site.shipped, site.shipped.locations if is_listed else reached, self.pack)

    @cached_property
    def _archive_paths(self) -> dict[str, str]:
        return {
            name: self.assets.add(f"{name.removeprefix(PACKAGE).lstrip(':')}.bin", one.packed)
            for name, one in self._archives.items()
        }

    @cached_property
    def _requires(self) -> dict[str, set[str]]:
        return {name: one.requires for name, one in self._archives.items() if one.requires}

    def _is_large(self, name: str) -> bool:
        is_wheel = name.removeprefix(PACKAGE) in self.site.shipped.wheels
        return is_wheel or len(self._archives[name].packed) > _LARGE_BYTES

    def _archives_with(self, modules: set[str]) -> set[str]:
        names = {PACKAGE + module.partition(".")[0] for module in modules}
        return reached_from(names & self._archives.keys(), self._requires)

    def _large_for(self, needs: BrowserNeeds) -> list[str]:
        """These hold up only the figures that need them."""
        names = self._archives_with(reached_from(needs.imports, self.site.imports.likely))
        large = {one for one in names if one == STDLIB_REST or self._is_large(one)}
        heavy = [name for name, path in needs.data.items() if path.stat().st_size > _HEAVY_BYTES]
        # Of several, a figure may never open most, so each is left until it does.
        return sorted(large.union(heavy) if len(heavy) == 1 else large)

    def _spare(self, needs: BrowserNeeds) -> set[str]:
        """The large files that its code cannot come to ask for."""
        possible = reached_from(needs.imports | needs.readers_imports, self.site.imports.possible)
        wanted = self._archives_with(possible)
        # A reader may import anything, but a wheel is too large to take on chance.
        if needs.editor:
            return {PACKAGE + one for one in self.site.shipped.wheels} - wanted
        has_wheel = any(PACKAGE + one in wanted for one in self.site.shipped.wheels)
        if has_wheel or possible & browser_stdlib().late:
            wanted.add(STDLIB_REST)
        if has_wheel or not possible.isdisjoint(WITH_READERS):  # It also shows matplotlib's plots.
            wanted.add(READERS)
        return {STDLIB_REST, READERS, *filter(self._is_large, self._archives)} - wanted

    def recorded(self, lessons: Iterable[Lesson], figure: str | None = None) -> PageRecordings:
        """With the scripts that figures need whether or not they have Python."""
        recorded = recordings_for(lessons, self.site, self.assets, figure)
        if recorded.config or not recorded.is_complete:
            recorded.files.update(
                {f":{one}": self.theme(f"{one}.js") for one in ("touch", "glide")}
            )
        return recorded

    def python(
        self,
        needs: BrowserNeeds,
        figures: Iterable[FigureUse] = (),
        *,
        offline: bool = False,
        apart: bool = False,
    ) -> PagePython:
        """An offline file holds all that it may fetch, so it goes without what is only spare.

        With `apart`, the figures' source is fetched when Python starts, and not with the page.
        """
        if not needs.python:
            return PagePython({}, [], {}, {})
        shipped, graph = self.site.shipped, self.site.imports
        files = {f":{name}": self.theme(f"{name}.bin") for name in ("worker", "wasm", "stdlib")}
        files |= self._archive_paths | {":temml": self._temml}
        files[STDLIB_REST] = self.theme("stdlib-rest.bin")
        if needs.editor:
            files |= {":editor": self.theme("editor.js"), DOCSTRINGS: self.theme("docstrings.bin")}
        if offline:
            spare = self._spare(needs)
            files = {name: path for name, path in files.items() if name not in spare}
        for name, path in sorted(needs.data.items()):
            if name not in self._published:
                content = self.pack(read_bytes(path, Place(name)))
                self._published[name] = self.assets.add(f"{path.name}.bin", content)
            files[name] = self._published[name]
        sent = reached_from(needs.imports, graph.likely) & shipped.locations.keys()
        imported = {file for name in sent if (file := shipped.source_file(name))}
        # With the page they cost no further request, but many would hold up its first picture.
        inline = {file for file in imported if file.startswith("figures/")}
        are_many = sum(len(shipped.sources[file]) for file in inline) > _MOST_INLINE_CHARACTERS
        if apart or offline or are_many or "figures" in self.site.settings.packages:
            inline.clear()
        packages = {archive_of(file) for file in imported - inline} - {CODE, READERS}
        modules = {file: shipped.sources[file] for file in sorted(inline)}
        readers = self._archives_with(reached_from(needs.readers_imports, graph.likely))
        more = {
            "large": {
                one.address: large for one in figures if (large := self._large_for(one.needs))
            },
            "readersPackages": sorted(readers),
            "requires": {
                name: sorted(reached_from(others, self._requires))
                for name, others in self._requires.items()
                if name in files
            },
        }
        return PagePython(
            files,
            sorted(name for name in packages if not self._is_large(name)),
            modules | needs.modules,
            {key: value for key, value in more.items() if value},
        )
