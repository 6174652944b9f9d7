"""From a folder to a `Site`: read it, parse and run each lesson, and resolve them together."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Literal

from site_builder.cache import NO_CACHE, open_cache
from site_builder.execution.context import BuildContext, Catalogue
from site_builder.execution.figure_jobs import draw_alone, find_figures
from site_builder.execution.processes import Status, Watch
from site_builder.execution.runner import Runner
from site_builder.lesson import Lesson
from site_builder.mistakes import NOWHERE, BuildError, Mistake, Mistakes, Place
from site_builder.reading.drafts import figures_named
from site_builder.reading.notebook import Locator
from site_builder.reading.outline import lone_outline, read_outline
from site_builder.reading.settings import Settings
from site_builder.record_site import record_site
from site_builder.resolving.resolve import resolve
from site_builder.run_lesson import run_lesson
from site_builder.shipping.packages import gather, locate
from site_builder.site import Site

Purpose = Literal["site", "preview", "paper"]
"""A preview has the drafts too, and a worksheet or its key the hidden solutions."""


class Unfinished(BuildError):
    """The build came to its end, and the pages without a mistake can be shown."""

    def __init__(self, site: Site, mistakes: Iterable[Mistake]) -> None:
        super().__init__(*mistakes)
        self.site = site


class Builder:
    def __init__(
        self,
        folder: Path,
        *,
        cached: bool = True,
        runs_cells: bool = True,
        seed: int = 0,
        purpose: Purpose = "site",
        lone: str = "",
    ) -> None:
        """`lone` names the one lesson of a folder that is no site."""
        self.folder = folder.resolve()
        if self.folder.is_file():
            raise NOWHERE.error(f"{folder} is a file. Give the folder of its site.")
        if not self.folder.is_dir():
            raise NOWHERE.error(
                f"{folder} is not a folder. `tokenlore new {folder}` starts a site."
            )
        self.settings = Settings()
        self.package_roots: list[Path] = []
        self.warnings: list[Mistake] = []
        """Of the last build, whether or not it failed."""
        self._cached = cached
        self._runs_cells = runs_cells
        self._seed = seed
        self._purpose = purpose
        self._lone = lone
        self._runner = Runner()
        self._last: tuple[BuildContext, Mistakes] | None = None

    def written(self) -> set[Path]:
        """The files that the lessons' code was seen to write."""
        return set(map(Path, self._runner.written()))

    def build(self, watch: Watch = lambda _: None, *, records: bool = True) -> Site:
        """The site, or a BuildError with every mistake in it. Without `records`, it is quicker."""
        records &= self._purpose != "paper"
        return self._reporting(partial(self._build, records), watch, Mistakes())

    def record(self, site: Site, watch: Watch) -> Site:
        """What `build` gave without `records`, with them."""
        if site.awaits_recordings:
            return self.build(watch)
        assert self._last
        context, mistakes = self._last
        step = partial(record_site, site, context._replace(records=True), self._runner)
        return self._reporting(step, watch, mistakes)

    def _reporting(
        self, step: Callable[[Mistakes, Watch], Site], watch: Watch, mistakes: Mistakes
    ) -> Site:
        locator = Locator(self.folder)

        def watch_cells(status: Status) -> None:
            # Locating reads the notebook, and only a slow one is named.
            running = {
                locator.place(at) if time > 1 else at: time for at, time in status.running.items()
            }
            recorded = {locator.place(at): count for at, count in status.recorded.items()}
            watch(status._replace(running=running, recorded=recorded))

        try:
            site = step(mistakes, watch_cells)
        finally:
            self.warnings = list(map(locator.mistake, sorted(mistakes.warnings)))
        if mistakes:
            raise Unfinished(site, map(locator.mistake, mistakes))
        return site

    def _build(self, records: bool, mistakes: Mistakes, watch: Watch) -> Site:
        if self._lone:
            outline = lone_outline(self.folder / self._lone)
        else:
            outline = read_outline(self.folder, mistakes, drafts=self._purpose == "preview")
        self.settings, sources, chapters, withheld = outline
        self.settings.for_paper = self._purpose == "paper"
        if not sources:
            mistakes.raise_any()
            if "a draft" in withheld.values():
                raise NOWHERE.error("Every lesson is a draft. Remove `draft: true` from one.")
            if contents := self.settings.contents:
                raise Place(contents).error("this lists no page that exists. Add one.")
            raise NOWHERE.error(f"{self.folder} has no lessons. Add one, such as index.md.")
        self._runner = self._runner if self._cached else Runner()
        run = self._runner.run
        cache = open_cache() if self._cached else NO_CACHE
        shipped = gather(self.folder, self.settings, self._seed, cache, mistakes)
        packages = [name for name in self.settings.packages if name not in shipped.wheels]
        self.package_roots = [root for name in packages for root in locate(name, self.folder)]
        context = BuildContext(
            self.folder,
            self.settings,
            shipped,
            cache,
            Catalogue({}, set()),
            chapters,
            self._runs_cells and self.settings.run_cells,
            records,
            {},
        )

        # Beside a lone lesson, figures/ may hold a paper's scripts, which must not be run.
        if shipped.figure_modules() and (not self._lone or shipped.has_figures()):
            [catalogue] = run(find_figures, ["figures"], context, watch, mistakes)
            if catalogue is None:  # A module crashed Python, as it would in every lesson.
                raise mistakes.error()
            context = context._replace(catalogue=catalogue)
        ran = run(run_lesson, sources, context, watch, mistakes)
        lessons = [
            lesson or Lesson(source, context.chapter(source), lacks_figures=True)
            for source, lesson in zip(sources, ran, strict=True)
        ]
        # A figure that no lesson shows under its own name still gets its page.
        shown = {name for lesson in lessons for name in lesson.figures}
        unseen = {name for lesson in lessons for name in lesson.withheld_figures}
        rest = (
            set() if mistakes or self._lone else context.catalogue.figures.keys() - shown - unseen
        )
        rest -= {name for one in withheld if rest for name in figures_named(self.folder, one)}
        alone = [use for use in run(draw_alone, sorted(rest), context, watch, mistakes) if use]
        self._last = context, mistakes
        site = resolve(context, lessons, alone, withheld, mistakes)
        return record_site(site, context, self._runner, mistakes, watch)
