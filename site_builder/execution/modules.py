"""Imports the site's modules as the browser will: from the text that is sent there."""

import marshal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from site_builder.execution.context import BuildContext
from site_builder.execution.observer import Observer


@dataclass
class ImportedModules:
    """One import of the site's modules, and the data files whose content they may now hold."""

    modules: dict[str, ModuleType] = field(default_factory=dict)
    read: set[str] = field(default_factory=set)


class _Loader(SourceFileLoader):
    """Python's own would trust bytecode whose source changed within the second."""

    def __init__(self, name: str, path: str, code: CodeType) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        return self._code

    def exec_module(self, module: ModuleType) -> None:
        if self.name.partition(".")[0] == "figures" and hasattr(module, "__path__"):
            # After `import figures`, a lesson may write `figures.growth`.
            vars(module)["__getattr__"] = partial(_submodule, self.name)
        super().exec_module(module)


def _bytecode(source: str, path: str) -> bytes:
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True))


def _submodule(package: str, name: str) -> ModuleType:
    try:
        return import_module(f"{package}.{name}")
    except ModuleNotFoundError as error:
        if error.name != f"{package}.{name}":
            raise
        raise AttributeError(f"module {package!r} has no attribute {name!r}") from None


class SiteModules(MetaPathFinder):
    def __init__(self, context: BuildContext, observer: Observer) -> None:
        self.main = self.current = ImportedModules()
        """The one that the lesson's own code uses, and the one in `sys.modules` now."""
        self._copies = [self.main]
        self._context = context
        self._observer = observer
        self._tops = {"figures", *(name.partition(".")[0] for name in context.settings.packages)}
        self._tops -= context.shipped.wheels.keys()  # A compiled module is imported only once.
        self._tops -= sys.modules.keys() - {"figures"}  # We run on these ourselves.
        self._code: dict[str, tuple[Path, CodeType]] = {}

    def _compile(self, module: str, path: Path) -> CodeType:
        file, cache = self._context.shipped.source_file(module), self._context.cache
        source = self._context.shipped.sources[file] if file else ""
        with self._observer.paused():
            code: CodeType = marshal.loads(cache.call(_bytecode, source, str(path)))
        return code

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._code and name.partition(".")[0] in self._tops:
            self._observer.note("module", name)
            if location := self._context.shipped.locations.get(name):
                self._code[name] = location, self._compile(name, location)
        if name not in self._code:
            self._note_where_it_may_appear(name, path)
            return None
        location, code = self._code[name]
        loader = _Loader(name, str(location), code)
        return spec_from_file_location(name, location, loader=loader)

    def _note_where_it_may_appear(self, name: str, path: Sequence[str] | None) -> None:
        """The site's folder may hold modules that only the build imports."""
        for folder in map(Path, path or [str(self._context.folder)]):
            if folder.is_relative_to(self._context.folder):
                stem = folder / name.rpartition(".")[2]
                self._observer.note("content", f"{stem}.py")
                self._observer.note("content", str(stem / "__init__.py"))

    def _switch_to(self, copy: ImportedModules) -> None:
        if copy is not self.current:
            own = [name for name in sys.modules if name.partition(".")[0] in self._tops]
            self.current.modules = {name: sys.modules.pop(name) for name in own}
            sys.modules.update(copy.modules)
            self.current = copy

    @contextmanager
    def having_read_at_most(self, data: set[str]) -> Iterator[None]:
        """A file that other code has left in a cache or a dictionary would be used unseen."""
        copy = next((one for one in self._copies if one.read <= data), None)
        if copy is None:
            self._copies.append(copy := ImportedModules())
        self._switch_to(copy)
        try:
            yield
        finally:
            self._switch_to(self.main)
