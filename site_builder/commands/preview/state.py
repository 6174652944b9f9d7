"""The last good build, the mistakes of the last attempt, and a way to wait for either to change."""

import threading
import time

from site_builder.assets import Files
from site_builder.build import Builder, Unfinished
from site_builder.execution.processes import Watch
from site_builder.mistakes import BuildError
from site_builder.site import Site
from site_builder.writers.pages import site_files


class Preview:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.files: Files = {}
        self.error = ""
        self.version = ""
        self.changed = threading.Condition()
        self._has_been_good = False
        self._site_shown: Site | None = None

    def _site(self, watch: Watch) -> tuple[Site, str]:
        """Until there has been a good build, as with a book just moved here, a faulty one shows."""
        try:
            return self.builder.build(watch, records=False), ""
        except Unfinished as error:
            if self._has_been_good:
                raise
            return error.site, str(error)

    def rebuild(self, watch: Watch = lambda _: None) -> None:
        try:
            site, mistakes = self._site(watch)
            files = site_files(site)
            files["index.html"]()  # Pages are made on request; this tries the templates now.
        except BuildError as error:
            self.fail(error)
            return
        with self.changed:
            # A time, not a count, so that open pages also notice a restarted server.
            self.files, self.error, self.version = files, mistakes, str(time.time_ns())
            self._has_been_good |= not mistakes
            self._site_shown = site
            self.changed.notify_all()

    def record(self, watch: Watch) -> None:
        """After a save has been shown. Open pages reload only if a figure was waiting for this."""
        if self.error or not (shown := self._site_shown):
            return
        try:
            files = site_files(self.builder.record(shown, watch))
        except BuildError as error:
            self.fail(error)
            return
        with self.changed:
            self.files = files
            self.version = str(time.time_ns()) if shown.awaits_recordings else self.version
            self.changed.notify_all()

    def fail(self, error: BuildError) -> None:
        with self.changed:
            self.error = str(error)
            self.changed.notify_all()
