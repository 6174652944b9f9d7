"""The site's Python, as an archive for each top-level package."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from site_builder.bundled import browser_stdlib, built, precompiled
from site_builder.lesson import Wheel
from site_builder.mistakes import Place
from site_builder.reading.files import read_bytes
from site_builder.shipping.imports import imports_in
from site_builder.shipping.packages import ALWAYS_SENT, ShippedFiles, module_name
from site_builder.shipping.payload import archive
from site_builder.worker.late_files import PACKAGE, READERS, STDLIB_REST, WITH_READERS

CODE = ":code"
_IN_EVERY_WORKER = {name.partition(".")[0] for name in ALWAYS_SENT}
_NEVER_RUN = re.compile(r"/tests/|\.(pyi|pxd|pyx|h|hpp|a)$|-info/RECORD$|/$")


class Archive(NamedTuple):
    packed: bytes
    requires: tuple[str, ...] = ()
    """What must arrive with it: a compiled module cannot be left half imported and tried again."""


def archive_of(file: str) -> str:
    if module_name(file).startswith(WITH_READERS):
        return READERS
    top = file.partition("/")[0].removesuffix(".py")
    return CODE if top in _IN_EVERY_WORKER else PACKAGE + top


def _wheel_files(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if not _NEVER_RUN.search(name)}


def _imports_late_modules(files: dict[str, bytes]) -> bool:
    late = browser_stdlib().late
    return any(
        one.when == "always" and one.module in late
        for name, source in files.items()
        if name.endswith(".py")
        for one in imports_in(source.decode(errors="replace"), name)
    )


def _of_wheel(wheel: Wheel, shipped: ShippedFiles, pack: Callable[[bytes], bytes]) -> Archive:
    if not wheel.path:
        return Archive(built("numpy.bin"))
    names = {name for name, _ in wheel.requires}
    others = {PACKAGE + one.packages[0] for one in shipped.wheels.values() if one.name in names}
    files = _wheel_files(wheel.path)
    rest = [STDLIB_REST] * _imports_late_modules(files)
    return Archive(pack(archive(files)), (*sorted(others), *rest))


def archives(shipped: ShippedFiles, pack: Callable[[bytes], bytes]) -> dict[str, Archive]:
    contents: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, path in shipped.small_files.items():
        contents[archive_of(name)][name] = read_bytes(path, Place(name))
    for name, source in shipped.sources.items():
        code = precompiled(name, source)
        contents[archive_of(name)][f"{name}c" if code else name] = code or source.encode()
    ours = archive(contents.pop(CODE), lateModules=sorted(browser_stdlib().late))
    made = {CODE: Archive(pack(ours))}
    made |= {name: Archive(pack(archive(files))) for name, files in contents.items()}
    for package, wheel in shipped.wheels.items():
        # A wheel of several packages travels under the first one's name.
        first = wheel.packages[0]
        made[PACKAGE + package] = (
            _of_wheel(wheel, shipped, pack)
            if package == first
            else Archive(pack(archive({})), (PACKAGE + first,))
        )
    return made
