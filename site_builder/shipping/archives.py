"""The site's Python, as an archive for each top-level package."""

import json
from collections import defaultdict
from collections.abc import Callable, Container
from typing import NamedTuple

from site_builder.bundled import browser_stdlib, built, precompiled
from site_builder.lesson import Wheel
from site_builder.mistakes import Place
from site_builder.reading.files import read_bytes
from site_builder.shipping.imports import module_name
from site_builder.shipping.packages import ALWAYS_SENT, ShippedFiles
from site_builder.shipping.payload import archive
from site_builder.worker.late_files import PACKAGE, READERS, SEEDING, STDLIB_REST, WITH_READERS

CODE = ":code"
_IN_EVERY_WORKER = {name.partition(".")[0] for name in ALWAYS_SENT}


class Archive(NamedTuple):
    packed: bytes
    requires: set[str]
    """What must arrive with it: a compiled module cannot be left half imported and tried again."""


def archive_of(file: str) -> str:
    if module_name(file).startswith(WITH_READERS):
        return READERS
    top = file.partition("/")[0].removesuffix(".py")
    return CODE if top in _IN_EVERY_WORKER else PACKAGE + top


def _required_by(wheel: Wheel, shipped: ShippedFiles) -> set[str]:
    others = (one for one in shipped.all_wheels() if one.name in (wheel.name, *wheel.requires))
    late = browser_stdlib().late
    is_late = wheel.compiled or any(imports & late for imports in wheel.imports.values())
    return {PACKAGE + one.packages[0] for one in others} | ({STDLIB_REST} if is_late else set())


def archives(
    shipped: ShippedFiles, reached: Container[str], pack: Callable[[bytes], bytes]
) -> dict[str, Archive]:
    """Of figures/, they hold only the modules that are `reached`."""
    contents: dict[str, dict[str, bytes]] = defaultdict(dict)
    requires: dict[str, set[str]] = defaultdict(set)
    contents[CODE][SEEDING] = json.dumps(shipped.seeding()).encode()
    for name, path in shipped.small_files.items():
        contents[archive_of(name)][name] = read_bytes(path, Place(name))
    for name, source in shipped.sources.items():
        if not name.startswith("figures/") or module_name(name) in reached:
            code = precompiled(name, source)
            contents[archive_of(name)][f"{name}c" if code else name] = code or source.encode()
    made = {CODE: pack(archive(contents.pop(CODE), lateModules=sorted(browser_stdlib().late)))}
    for wheel in shipped.all_wheels():
        # A wheel of several packages travels under the first one's name.
        for name in (PACKAGE + one for one in wheel.packages):
            contents.setdefault(name, {})
            requires[name] |= _required_by(wheel, shipped) - {name}
        if wheel.path:
            from site_builder.shipping.wheels import files_of  # A site without any never loads it.

            contents[PACKAGE + wheel.packages[0]] |= files_of(wheel.path)
        else:
            made[PACKAGE + wheel.name] = built("numpy.bin")
    made |= {name: pack(archive(files)) for name, files in contents.items() if name not in made}
    return {name: Archive(packed, requires[name]) for name, packed in made.items()}
