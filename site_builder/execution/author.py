"""Runs a site's Python for one job, in a process that no other job will use after it."""

import os
import sys
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from time import monotonic
from types import CodeType
from typing import Any, NamedTuple

from site_builder.execution.context import BuildContext, FigureLocation
from site_builder.execution.failures import author_error
from site_builder.execution.modules import SiteModules
from site_builder.execution.observer import Observer
from site_builder.lesson import Data, Import
from site_builder.live._figure import Figure, figure_of
from site_builder.maths.temml import Converter
from site_builder.maths.typeset import typeset
from site_builder.mistakes import NOWHERE, BuildError, Mistake, Mistakes, Place
from site_builder.reading.files import included_file, read_text
from site_builder.reading.names import Chapter, beside
from site_builder.shipping.data import declared_files, name_to_declare
from site_builder.shipping.import_graph import follow_imports
from site_builder.shipping.libraries import only_what_is_sent
from site_builder.worker.chance import seed_imports
from site_builder.worker.kernel.cells import choose_plot_backend

DEADLINE_SECONDS = 10


class Running(NamedTuple):
    """Word to the builder of where the code is, in case it hangs or crashes there."""

    place: Place
    timed: bool = False
    """Whether the builder should end the process when it is over its time."""
    recorded: tuple[int, int] | None = None
    """How many pictures so far, and of how many if that is known."""


def figures_in(names: Mapping[str, object], among: Iterable[str] | None = None) -> list[Figure]:
    """Those that a module, or the lesson, defines itself."""
    found = (figure_of(names.get(name)) for name in list(names if among is None else among))
    return [figure for figure in found if figure and figure.module == names["__name__"]]


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in sorted(names))


def undeclared(read: Iterable[str]) -> str:
    return f"reads {_listed(read)} without declaring it"


def refuse_undeclared(read: Collection[str], place: Place, advice: str) -> None:
    if read:
        raise place.error(f"this {undeclared(read)}. {advice.format(_listed(read))}")


class AuthorCode:
    def __init__(
        self, context: BuildContext, tell: Callable[[Running], None], overdue: Container[Place]
    ) -> None:
        self.context = context
        self.folder = context.folder
        self.overdue = overdue
        """Where an earlier try at this job was ended for its time."""
        self.mistakes = Mistakes()
        self.observer = Observer(context)
        self.modules = SiteModules(context, self.observer)
        self.namespace: dict[str, Any] = {}
        """That of all the lesson's code."""
        self.own_figures: dict[str, Figure] = {}
        """Those that the lesson defines."""
        self.maths = Converter(context.settings.macros)
        self.showed_markdown = False
        """Only the builder can convert it."""
        self.place = NOWHERE
        """Of the code whose output is being shown."""
        self.blocks_run: list[str] = []
        self.positions: dict[str, list[str]] = {}
        """For each input whose slider has been thinned."""
        self._tell, self._last_told = tell, 0.0

    def read_text(self, name: str) -> str:
        self.observer.note("text", name)
        return read_text(self.folder / name, name)

    def read_named(self, lesson: str, written: str, place: Place) -> tuple[str, str]:
        """The file that an include names, from the file that it stands in or from the lesson."""
        names = [beside(file, written) for file in (place.file, lesson)]
        for name in (one for one in names if not one.startswith("../")):
            self.observer.note("text", name)
        with self.observer.paused():
            name = included_file(names, place, self.folder)
            return name, read_text(self.folder / name, name)

    def chapter(self, source: str) -> Chapter:
        self.observer.note("chapter", source)
        return self.context.chapter(source)

    def _move_in(self) -> None:
        os.chdir(self.folder)
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, self.modules)
        seed_imports(*self.context.shipped.seeding())
        sys.path.append(str(self.folder))
        choose_plot_backend()
        self.observer.listen()

    @contextmanager
    def running(
        self,
        place: Place,
        data: Data | None = None,
        advice: str = "",
        *,
        timed: bool = False,
    ) -> Iterator[None]:
        """Around any call of the author's code. With `data`, it may read those files alone."""
        if not self.observer.is_listening:
            self._move_in()
        self._tell(Running(place, timed))
        self.place = place
        start = len(self.observer.opened)
        try:
            yield
        except BuildError:
            raise
        except BaseException as error:
            raise author_error(error, place, self.folder) from None
        finally:
            if timed:
                self._tell(Running(place))
            read = self.data_among(set(self.observer.opened[start:]))
            self.modules.current.read |= read
        if data is not None:
            refuse_undeclared(read - data.keys(), place, advice)

    def tell_progress(self, place: Place, done: int, total: int = 0) -> None:
        if monotonic() - self._last_told > 0.2:
            self._last_told = monotonic()
            self._tell(Running(place, recorded=(done, total)))

    def data_among(self, opened: set[str]) -> set[str]:
        with self.observer.paused():
            names = (name_to_declare(path, self.folder, self.context.shipped) for path in opened)
            return set(filter(None, names))

    @contextmanager
    def running_alone(
        self, place: Place, data: Data, advice: str, *, timed: bool = False
    ) -> Iterator[set[str]]:
        """As in an embed: the modules hold nothing that other code read from outside `data`.

        It gives a set, which gains the packages that libraries import meanwhile.
        """
        used: set[str] = set()
        with (
            self.modules.having_read_at_most(set(data)),
            self.running(place, data, advice, timed=timed),
            only_what_is_sent(self.context.shipped, used),
        ):
            yield used

    def objection_to(self, imports: Sequence[Import]) -> Mistake | None:
        """The first reason why these cannot work in the browser."""
        shipped, mistakes = self.context.shipped, Mistakes()
        with self.observer.paused():
            graph = follow_imports(imports, shipped, self.context.cache, mistakes)
        for module in graph.likely.keys() & shipped.locations.keys():
            self.observer.note("module", module)
        return min(mistakes, default=None)

    def typeset(self, html: str, place: Place, *, forgiving: bool = False) -> str:
        """A picture with its formulas drawn."""
        with self.observer.paused():
            return typeset(html, self.maths, place, forgiving=forgiving)

    def declared(self, patterns: Iterable[str], place: Place) -> Data:
        found: Data = {}
        for pattern in patterns:
            self.observer.note("data", pattern)
            with self.observer.paused():
                found |= declared_files(pattern, place, self.folder, self.context.shipped)
        return found

    def compile(self, source: str, place: Place, mode: str = "exec") -> CodeType:
        """Code from a lesson, which tracebacks then show at its own line of that lesson."""
        padded = "\n" * (place.line - 1) + source
        code: CodeType = compile(padded, self.folder / place.file, mode, dont_inherit=True)
        return code

    def locate_figure(self, name: str) -> FigureLocation | None:
        self.observer.note("figure", name)
        return self.context.catalogue.figures.get(name)

    def figure(self, name: str) -> Figure:
        """Call it within `running`, since it may import the figure's module."""
        if name in self.own_figures:
            return self.own_figures[name]
        location = self.locate_figure(name)
        found = location and figure_of(getattr(import_module(location.module), name, None))
        if not found:
            raise LookupError(f"the figure `{name}` is no longer where it was defined")
        return found

    def place_of(self, figure: Figure) -> Place:
        code = getattr(figure.function, "__wrapped__", figure.function).__code__
        file = Path(code.co_filename)
        name = file.relative_to(self.folder) if file.is_relative_to(self.folder) else file
        return Place(name.as_posix(), code.co_firstlineno)

    def new_location(self, figure: Figure, namesake: FigureLocation | None) -> FigureLocation:
        """For a figure that has just been defined."""
        location = FigureLocation(figure.module, self.place_of(figure))
        if namesake and namesake.module != location.module:
            file, line = namesake.place
            raise location.place.error(
                f"there is already a figure called `{figure.name}`, at {file}:{line}. Rename one."
            )
        if figure_of(getattr(sys.modules[figure.module], figure.name, None)) is not figure:
            raise location.place.error(
                f"figures are found by name. Define `{figure.name}` at the top of its file."
            )
        return location
