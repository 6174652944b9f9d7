"""Third parties' packages. Each goes whole, with its metadata and all that it requires.

It is our NumPy, a wheel in the site's wheels/, or else the installed copy of a pure-Python one.
"""

import re
import warnings
import zipfile
import zlib
from collections import Counter
from functools import cached_property
from importlib import metadata
from itertools import islice
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from site_builder.bundled import browser_python, bundled_numpy
from site_builder.cache import Cache
from site_builder.lesson import Wheel
from site_builder.mistakes import BuildError, Place
from site_builder.shipping.imports import imports_in, module_name

FOLDER = "wheels"
IN_EVERY_WORKER = ("htpy", "markupsafe")
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, KeyError, RuntimeError)
# What an installer adds to a package's `-info` folder tells of the author's machine.
_NEVER_RUN = re.compile(
    r"^\.\.|(^|/)tests?/|\.(pyc|pyi|pxd|pyx|c|h|hpp|a|pth)$|/$"
    r"|-info/(?!(METADATA|entry_points\.txt|top_level\.txt)$)"
)
_ABOUT = re.compile(r"[^/]+\.dist-info/METADATA")
_COMPILED = re.compile(r"\.(so(\.[\d.]+)?|pyd|dll|dylib)$")


def browser_markers() -> dict[str, str]:
    python = browser_python().python
    return {
        "python_version": python.rpartition(".")[0],
        "python_full_version": python,
        "implementation_version": python,
        "implementation_name": "cpython",
        "platform_python_implementation": "CPython",
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
        "os_name": "posix",
    }


def numpy() -> Wheel:
    return Wheel("numpy", bundled_numpy().version, ("numpy",), {}, {}, set(), set())


def name_in(file_name: str) -> str:
    return canonicalize_name(file_name.partition("-")[0])


def distribution(path: Path) -> metadata.Distribution:
    if path.is_dir():
        return metadata.PathDistribution(path)
    folders = (one for one in zipfile.Path(path).iterdir() if one.name.endswith(".dist-info"))
    return metadata.PathDistribution(min(folders, key=str))


def files_of(path: Path) -> dict[str, bytes]:
    if path.is_dir():
        names = [one.as_posix() for one in distribution(path).files or ()]
        wanted = (one for one in names if not (_NEVER_RUN.search(one) or _COMPILED.search(one)))
        return {one: file.read_bytes() for one in wanted if (file := path.parent / one).is_file()}
    with zipfile.ZipFile(path) as wheel:
        if any(name.startswith("/") or ".." in name.split("/") for name in wheel.namelist()):
            raise ValueError("it names a file outside itself")
        return {one: wheel.read(one) for one in wheel.namelist() if not _NEVER_RUN.search(one)}


def _describe(path: Path, *changes: object) -> Wheel:
    """`changes` is only for the cache to see."""
    about, files = distribution(path), files_of(path)
    with warnings.catch_warnings(action="ignore"):  # Of its escapes, say, which nobody here wrote.
        found = {
            module_name(one): imports_in(files[one], one) for one in files if one[-3:] == ".py"
        }
    names = [one.as_posix() for one in about.files or ()] if path.is_dir() else list(files)
    compiled = {module_name(one.partition(".")[0]) for one in names if _COMPILED.search(one)}
    compiled -= found.keys()
    modules = found.keys() | compiled
    always = {
        module: {
            one.module
            for one in imports
            if one.when == "always" and (one.module in modules or not one.may_be_a_name)
        }
        for module, imports in found.items()
    }
    tops = Counter(one.partition(".")[0] for one in sorted(modules))
    markers = browser_markers() | {"extra": ""}
    return Wheel(
        canonicalize_name(about.metadata["Name"]),
        about.version,
        tuple(package for package, _ in tops.most_common() if package.isidentifier()),
        {
            canonicalize_name(one.name): str(one.specifier)
            for one in map(Requirement, about.requires or ())
            if not one.marker or one.marker.evaluate(markers)
        },
        always,
        {one.package for imports in found.values() for one in imports},
        compiled,
        path,
    )


def read_wheel(path: Path, cache: Cache) -> Wheel:
    place, python = Place(f"{FOLDER}/{path.name}"), browser_python()
    again = f"Delete it and run `tokenlore add {name_in(path.name)}`."
    try:
        tags = parse_wheel_filename(path.name)[3]
    except ValueError:
        raise place.error(f"this is not a wheel's whole name. {again}") from None
    version, platforms = Version(python.python).release[:2], [python.platform]
    short = "cp{}{}".format(*version)
    ours = {*cpython_tags(version, [short], platforms), *compatible_tags(version, short, platforms)}
    if not tags & ours:
        raise place.error(
            f"this wheel is for {min(map(str, tags))}, and the browser has Python "
            f"{python.python} on {python.platform}. {again}"
        )
    try:
        wheel = cache.call(_describe, path, zlib.crc32(path.read_bytes()))
        pythons = SpecifierSet("".join(distribution(path).metadata.get_all("Requires-Python", [])))
    except _DAMAGE as error:
        raise place.error(f"this wheel is damaged: {error}. {again}") from None
    if python.python not in pythons:
        what = f"this wheel is for Python {pythons}, and the browser has {python.python}."
        raise place.error(f"{what} {again}")
    return wheel


def builders_version(name: str) -> Version | None:
    try:
        return Version(metadata.version(name))
    except (metadata.PackageNotFoundError, ValueError):
        return None


def objection_of_builder(wheel: Wheel) -> str | None:
    """The build draws each figure with a copy of its own, which must be much like the browser's."""
    ours, major = builders_version(wheel.name), Version(wheel.version).major
    install = f'`pip install "{wheel.name}=={major}.*"`'
    if ours is None:
        return f"the build needs {wheel.name} too, to draw the figures. Run {install}."
    if ours.major != major:
        other = f", or `tokenlore add {wheel.name}` for another wheel" * bool(wheel.path)
        return (
            f"the browser would have {wheel.name} {wheel.version} and the build has {ours}, "
            f"so a figure could change when it starts. Run {install}{other}."
        )
    return None


class Shelf:
    """A wheel that nothing asks for is not judged: the folder may be there for another reason."""

    def __init__(self, folder: Path, cache: Cache) -> None:
        self._cache = cache
        self.usable: list[Wheel] = []
        self._unusable: dict[str, BuildError] = {}
        for path in sorted((folder / FOLDER).glob("[!.]*.whl")):
            try:
                self.usable.append(read_wheel(path, cache))
            except BuildError as error:
                self._unusable[name_in(path.name)] = error

    @cached_property
    def _installed_as(self) -> dict[str, list[str]]:
        return dict(self._cache.call(metadata.packages_distributions))

    def _named(self, name: str) -> Wheel | None:
        if name == "numpy":  # No other has the builder's integers.
            return numpy()
        match [one for one in self.usable if one.name == name]:
            case [wheel]:
                return wheel
            case [Wheel(path=Path() as first), Wheel(path=Path() as second), *_]:
                what = f"{first.name} has the same package. Delete one."
                raise Place(f"{FOLDER}/{second.name}").error(what)
        if name in self._unusable:
            raise self._unusable[name]
        copies = islice(metadata.distributions(name=name), name != "tokenlore")
        about = (file for one in copies for file in one.files or () if _ABOUT.fullmatch(str(file)))
        return next((self._cache.call(_describe, Path(one.locate()).parent) for one in about), None)

    def offering(self, package: str) -> list[Wheel]:
        """By the name that it is imported by. Several may share a namespace."""
        names = [one.name for one in self.usable if package in one.packages]
        names = names or self._installed_as.get(package, [package])
        found = map(self._named, sorted(set(map(canonicalize_name, names))))
        return [one for one in found if one and package in one.packages]

    def _required_by(self, wheel: Wheel, name: str) -> Wheel | None:
        found, versions = self._named(name), wheel.requires[name]
        if found and found.is_installed and found.compiled:
            found = None
        if found and SpecifierSet(versions).contains(found.version, prereleases=True):
            return found
        if not wheel.path or wheel.is_installed:  # If it does import that, the import is reported.
            return None
        has = f"the browser would have {found.version}" if found else "it is not in wheels/"
        raise Place(f"{FOLDER}/{wheel.path.name}").error(
            f"{wheel.name} needs {name}{versions}, and {has}. Run `tokenlore add {wheel.name}`."
        )

    def with_all_required(self, wheel: Wheel) -> list[Wheel]:
        wheels = [wheel]
        for one in wheels:
            found = (self._required_by(one, it) for it in one.requires if it not in IN_EVERY_WORKER)
            wheels += [it for it in found if it and it not in wheels]
        return wheels
