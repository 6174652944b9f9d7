"""The Python that goes to the browser, found on the import path."""

import re
import sys
from dataclasses import dataclass, field
from importlib import invalidate_caches
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from site_builder.bundled import browser_stdlib
from site_builder.cache import Cache
from site_builder.lesson import Wheel
from site_builder.mistakes import Mistakes, Place
from site_builder.reading.files import is_file, read_text, walk
from site_builder.reading.settings import Settings
from site_builder.shipping.imports import imports_in, module_name

SMALL_FILE_BYTES = 64_000
_NOTICE = re.compile(r"(?i)(notices?|licen[cs]e|copying)(\.\w+)?")
ALWAYS_SENT = ("site_builder.live", "site_builder.worker", "htpy", "markupsafe")


@dataclass
class ShippedFiles:
    """Files by their path below the browser's import root."""

    sources: dict[str, str] = field(default_factory=dict)
    locations: dict[str, Path] = field(default_factory=dict)
    """By module: its file, or where `__init__.py` would be in a folder that has none."""
    small_files: dict[str, Path] = field(default_factory=dict)
    large_files: dict[str, Path] = field(default_factory=dict)
    """These a figure must declare, and the page fetches each on first use."""
    notices: dict[str, Path] = field(default_factory=dict)
    extensions: set[str] = field(default_factory=set)
    """Compiled modules, which cannot go."""
    libraries: set[str] = field(default_factory=set)
    """The listed packages that are neither in the site's folder nor a wheel's, such as `bpe`."""
    wheels: dict[str, list[Wheel]] = field(default_factory=dict)
    """By the name that they are imported by. The build uses its own copies of these."""
    seed: int = 0

    def source_file(self, module: str) -> str | None:
        stem = module.replace(".", "/")
        return next((f for f in (f"{stem}/__init__.py", f"{stem}.py") if f in self.sources), None)

    def has(self, module: str) -> bool:
        return module in self.locations

    def offers(self, module: str) -> bool:
        """Whether the browser can import it."""
        top = module.partition(".")[0]
        is_there = self.has(module) or top in self.wheels or top in browser_stdlib().usable
        return is_there and module not in self.extensions

    def is_third_party(self, package: str) -> bool:
        return package in self.libraries or package in self.wheels

    def seeding(self) -> tuple[int, list[str]]:
        """For `seed_imports`: the site's seed, and its own packages."""
        ours = {name.partition(".")[0] for name in ALWAYS_SENT}
        tops = {name.partition(".")[0] for name in self.locations}
        return self.seed, sorted(tops - ours - self.libraries)

    def all_wheels(self) -> list[Wheel]:
        return list({one.name: one for wheels in self.wheels.values() for one in wheels}.values())

    def figure_modules(self) -> dict[str, str]:
        """The module that each file of figures/ is."""
        return {file: module_name(file) for file in self.sources if file.startswith("figures/")}

    def has_figures(self) -> bool:
        found = (imports_in(self.sources[file], file) for file in self.figure_modules())
        return any(one.package == "site_builder" for imports in found for one in imports)

    def add(self, path: Path, name: str) -> None:
        if path.suffix == ".py":
            self.sources[name] = read_text(path, name)
            module = module_name(name)
            if self.source_file(module) == name:
                self.locations[module] = path
            for depth, folder in enumerate(PurePosixPath(name).parents[:-1]):
                package = str(folder).replace("/", ".")
                self.locations.setdefault(package, path.parents[depth] / "__init__.py")
        elif name.endswith((*EXTENSION_SUFFIXES, ".so", ".pyd")):
            self.extensions.add(name.partition(".")[0].replace("/", "."))
        elif _NOTICE.fullmatch(path.name):
            self.notices[name] = path
        elif path.suffix not in (".pyi", ".c", ".h", ".typed") and path.exists():
            small = path.stat().st_size <= SMALL_FILE_BYTES
            (self.small_files if small else self.large_files)[name] = path


def locate(package: str, folder: Path) -> list[Path]:
    """The package's folders, or the module's file. The site's own folder comes first."""
    top, *inner = package.split(".")
    if not all(part.isidentifier() for part in (top, *inner)):
        return []
    try:
        local = PathFinder.find_spec(top, [str(folder)])
        is_local = local and (local.origin or top == "figures")
        spec = local if is_local else find_spec(top) or local
        for part in inner:  # Not by its whole name, which would run the packages above it.
            spec = spec and PathFinder.find_spec(part, list(spec.submodule_search_locations or []))
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    places = list(spec.submodule_search_locations or [(spec.has_location and spec.origin) or ""])
    return [Path(place).resolve() for place in places if place]


def is_own(package: str, folder: Path) -> bool:
    """Whether it is in the site's folder, if only by a link."""
    top = package.partition(".")[0]
    is_plain = is_file(folder / f"{top}.py") or is_file(folder / top / "__init__.py")
    return is_plain or (folder / top).resolve() in locate(top, folder)


def _add_package(shipped: ShippedFiles, package: str, folder: Path, place: Place) -> None:
    if package in sys.stdlib_module_names:
        raise place.error(f"`{package}` is in the standard library. Remove it from `packages`.")
    roots = locate(package, folder)
    if not roots:
        raise place.error(
            f"cannot find the package `{package}`. Install it beside Tokenlore or put it in the "
            "site's folder, and list the name that you import it by."
        )
    for root in roots:
        parent = root.parents[package.count(".")]
        is_library = package not in ALWAYS_SENT and not is_own(package, folder)
        shipped.libraries |= {package.partition(".")[0]} if is_library else set()
        for path in walk(root) if root.is_dir() else [root]:
            name = path.relative_to(parent).as_posix()
            if not (is_library and "/tests/" in name.removeprefix(package.replace(".", "/"))):
                shipped.add(path, name)


def _add_wheels(
    shipped: ShippedFiles, folder: Path, settings: Settings, cache: Cache, mistakes: Mistakes
) -> None:
    tops = {name.partition(".")[0] for name in settings.packages}
    listed = sorted(name for name in tops - {*ALWAYS_SENT} if not is_own(name, folder))
    if not listed:
        return
    from site_builder.shipping import wheels  # Here, so that a site without any never loads it.

    shelf, place, before = wheels.Shelf(folder, cache), settings.place("packages"), len(mistakes)
    found: dict[str, Wheel] = {}
    for package in listed:
        with mistakes.collecting():
            for wheel in shelf.offering(package):
                found |= {one.name: one for one in shelf.with_all_required(wheel)}
                if objection := wheels.objection_of_builder(wheel):
                    raise place.error(objection)
    for wheel in found.values():
        if not any(is_own(package, folder) for package in tops.intersection(wheel.packages)):
            shipped.extensions |= wheel.compiled if wheel.is_installed else set()
            for package in wheel.packages:
                shipped.wheels.setdefault(package, []).append(wheel)
    if len(mistakes) > before:  # Each import of theirs would be another mistake.
        raise mistakes.error()


def _refuse_shadowed_figures(shipped: ShippedFiles, mistakes: Mistakes) -> None:
    files = shipped.figure_modules()
    folders = {str(folder) for file in files for folder in PurePosixPath(file).parents}
    for file in files:
        if (name := file.removesuffix(".py")) in folders:
            what = f"Python cannot tell this file from the folder {name}/. Rename one."
            mistakes.add(Place(file), what)


def gather(
    folder: Path, settings: Settings, seed: int, cache: Cache, mistakes: Mistakes
) -> ShippedFiles:
    invalidate_caches()
    shipped = ShippedFiles(sources={"site_builder/__init__.py": ""}, seed=seed)
    _add_wheels(shipped, folder, settings, cache, mistakes)
    as_source = [name for name in settings.packages if name.partition(".")[0] not in shipped.wheels]
    for package in (*ALWAYS_SENT, *as_source):
        with mistakes.collecting():
            _add_package(shipped, package, folder, settings.place("packages"))
    for path in walk(folder / "figures"):
        if path.suffix == ".py":
            with mistakes.collecting():
                shipped.add(path, path.relative_to(folder).as_posix())
    _refuse_shadowed_figures(shipped, mistakes)
    return shipped
