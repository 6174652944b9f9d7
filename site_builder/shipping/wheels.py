"""The packages that go to the browser as wheels: our NumPy, and those in the site's wheels/."""

import re
import zipfile
import zlib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import Tag, compatible_tags, cpython_tags
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from site_builder.bundled import browser_python, bundled_numpy
from site_builder.lesson import Wheel
from site_builder.mistakes import BuildError, Mistakes, Place

FOLDER = "wheels"
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, KeyError, RuntimeError)


class _Unusable(NamedTuple):
    name: str
    error: BuildError


def _browser_tags() -> set[Tag]:
    python = browser_python()
    version, platforms = Version(python.python).release[:2], [python.platform]
    short = "cp{}{}".format(*version)
    return {*cpython_tags(version, [short], platforms), *compatible_tags(version, short, platforms)}


def _applies_in_browser(requirement: Requirement) -> bool:
    python = browser_python().python
    browser = {
        "python_version": python.rpartition(".")[0],
        "python_full_version": python,
        "implementation_version": python,
        "implementation_name": "cpython",
        "platform_python_implementation": "CPython",
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
        "os_name": "posix",
        "extra": "",
    }
    return not requirement.marker or requirement.marker.evaluate(browser)


def numpy() -> Wheel:
    return Wheel("numpy", bundled_numpy().version, ("numpy",))


def name_in(file_name: str) -> str:
    return canonicalize_name(file_name.partition("-")[0])


def _contents(path: Path) -> tuple[list[str], metadata.PackageMetadata]:
    with zipfile.ZipFile(path) as archive:
        if broken := archive.testzip():
            raise ValueError(f"{broken} fails its checksum")
        names = archive.namelist()
        about = next((one for one in names if re.fullmatch(r"[^/]+-info/METADATA", one)), None)
        if not about:
            raise ValueError("it has no METADATA")
        if any(name.startswith("/") or ".." in name.split("/") for name in names):
            raise ValueError("it names a file outside itself")
        folder = zipfile.Path(archive, about).parent
        return names, metadata.PathDistribution(folder).metadata  # type: ignore[arg-type]


def read_wheel(path: Path) -> Wheel:
    place, python = Place(f"{FOLDER}/{path.name}"), browser_python()
    again = f"Delete it and run `tokenlore add {name_in(path.name)}`."
    try:
        name, version, _, tags = parse_wheel_filename(path.name)
    except ValueError:
        raise place.error(f"this is not a wheel's whole name. {again}") from None
    if not tags & _browser_tags():
        raise place.error(
            f"this wheel is for {min(map(str, tags))}, and the browser has Python "
            f"{python.python} on {python.platform}. {again}"
        )
    try:
        files, about = _contents(path)
        pythons = SpecifierSet("".join(about.get_all("Requires-Python") or []))
        needed = filter(_applies_in_browser, map(Requirement, about.get_all("Requires-Dist") or []))
        requires = tuple((canonicalize_name(one.name), str(one.specifier)) for one in needed)
    except _DAMAGE as error:
        raise place.error(f"this wheel is damaged: {error}. {again}") from None
    if python.python not in pythons:
        what = f"this wheel is for Python {pythons}, and the browser has {python.python}."
        raise place.error(f"{what} {again}")
    modules = (re.match(r"(\w+)(/.*|\.[\w-]+)?\.(py|so)$", file) for file in files)
    tops = sorted({one[1] for one in modules if one} - {"tests", "test"})
    return Wheel(name, str(version), tuple(tops), requires, path)


def fits(wheel: Wheel, versions: str) -> bool:
    return SpecifierSet(versions).contains(wheel.version, prereleases=True)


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

    def __init__(self, folder: Path) -> None:
        self._usable = [numpy()]
        self._unusable: list[_Unusable] = []
        for path in sorted((folder / FOLDER).glob("[!.]*.whl")):
            try:
                self._usable.append(read_wheel(path))
            except BuildError as error:
                self._unusable.append(_Unusable(name_in(path.name), error))

    def _choose(self, found: list[Wheel], names: Iterable[str]) -> Wheel | None:
        own = [wheel for wheel in found if wheel.path]
        if len(own) > 1:
            first, second = (wheel.path.name for wheel in own[:2] if wheel.path)
            raise Place(f"{FOLDER}/{second}").error(f"{first} has the same package. Delete one.")
        if not found:
            wanted = set(map(canonicalize_name, names))
            for one in self._unusable:
                if one.name in wanted:
                    raise one.error
        return next(iter(own or found), None)

    def offering(self, package: str) -> Wheel | None:
        """By the name that it is imported by."""
        found = [wheel for wheel in self._usable if package in wheel.packages]
        is_in_doubt = self._unusable and not found
        installed = metadata.packages_distributions().get(package, []) if is_in_doubt else []
        return self._choose(found, [package, *installed])

    def _required_by(self, wheel: Wheel, name: str, versions: str, place: Place) -> Wheel:
        found = self._choose([one for one in self._usable if one.name == name], [name])
        if not (found and fits(found, versions)):
            has = f"the browser would have {found.version}" if found else "it is not in wheels/"
            raise (Place(f"{FOLDER}/{wheel.path.name}") if wheel.path else place).error(
                f"{wheel.name} needs {name}{versions}, and {has}. Run `tokenlore add {wheel.name}`."
            )
        return found

    def with_all_required(self, wheel: Wheel, place: Place, mistakes: Mistakes) -> list[Wheel]:
        wheels = [wheel]
        for one in wheels:
            for name, versions in one.requires:
                with mistakes.collecting():
                    if (found := self._required_by(one, name, versions, place)) not in wheels:
                        wheels.append(found)
        return wheels
