"""All that a run can depend on, as questions. A result is good while their answers stay."""

import hashlib
import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from site_builder.cache import Cache, digest
from site_builder.mistakes import NOWHERE, BuildError, Place
from site_builder.reading.files import is_lesson, list_files, read_text
from site_builder.reading.names import Chapter, chapter_by_name
from site_builder.reading.settings import Settings
from site_builder.shipping.data import declared_files
from site_builder.shipping.packages import ShippedFiles

Topic = Literal[
    "text",
    "chapter",
    "content",
    "status",
    "names",
    "entries",
    "variable",
    "seed",
    "records",
    "plan",
    "module",
    "figure",
    "figure modules",
    "data",
    "any file",
]
Question = tuple[Topic, str]
Answers = dict[Question, object]


def still_hold(answers: Answers, answer: Callable[[Question], object]) -> bool:
    return all(answer(question) == then for question, then in answers.items())


class FigureLocation(NamedTuple):
    module: str
    place: Place


class Catalogue(NamedTuple):
    """What figures/ offers. With it, a lesson imports only the modules that it uses."""

    figures: dict[str, FigureLocation]
    broken: set[str]
    """The names that were to be defined by the modules that failed to import."""


def _status(path: str | Path) -> object:
    status = os.stat(path)  # noqa: PTH116
    is_plain = stat.S_ISREG(status.st_mode)
    return (status.st_size, status.st_mtime_ns) if is_plain else stat.S_IFMT(status.st_mode)


def _content(path: Path) -> object:
    if not path.is_file():  # A pipe or a device may never end.
        return _status(path)
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


class BuildContext(NamedTuple):
    folder: Path
    settings: Settings
    shipped: ShippedFiles
    cache: Cache
    catalogue: Catalogue
    chapters: dict[str, Chapter]
    """Of a book."""
    runs_cells: bool
    records: bool
    plans: dict[str, tuple[bytes, bytes]]
    """For each page that is to be recorded, its plan's digest and pickle."""

    def chapter(self, source: str) -> Chapter:
        return self.chapters.get(source) or chapter_by_name(source)

    def setting(self) -> bytes:
        """What every result depends on. Which files are large decides which must be declared."""
        sent = (self.shipped.large_files, list(self.shipped.wheels))
        whole = (self.folder, self.settings, sent, self.cache.versions, self.runs_cells)
        return digest(ascii(whole).encode())

    def answer(self, question: Question) -> object:
        try:
            return self._answer(*question)
        except (OSError, ValueError, BuildError) as error:
            return type(error).__name__

    def _answer(self, topic: Topic, subject: str) -> object:
        match topic:
            case "text":  # Unlike "content", it gives up at once on a huge file.
                return digest(read_text(self.folder / subject, subject).encode())
            case "chapter":
                return self.chapter(subject)
            case "content":
                return _content(Path(subject))
            case "status":
                return _status(subject)
            case "names":
                return sorted(one.name for one in Path(subject).iterdir())
            case "entries":
                entries = Path(subject).iterdir()
                return {one.name: self.answer(("status", str(one))) for one in entries}
            case "variable":  # It may be a secret.
                return subject in os.environ and digest(os.fsencode(os.environ[subject]))
            case "seed":
                return self.shipped.seed
            case "records":
                return self.records
            case "plan":
                return self.plans[subject][0]
            case "module":
                file = self.shipped.source_file(subject)
                source = file and digest(self.shipped.sources[file].encode())
                return self.shipped.locations.get(subject), source
            case "figure":
                location = self.catalogue.figures.get(subject)
                return location.module if location else subject in self.catalogue.broken
            case "figure modules":
                return self.shipped.figure_modules()
            case "data":
                return declared_files(subject, NOWHERE, self.folder, self.shipped)
            case "any file":
                return {
                    name: self.answer(("status", str(self.folder / name)))
                    for name in list_files(self.folder)
                    if not is_lesson(name) and not name.endswith(".css")
                }
