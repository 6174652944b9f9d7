"""Follows the imports of the code that goes to the browser, to find any that cannot work there.

The site's own code answers for every import in it. A library answers for those that importing it
always runs; shipping/libraries.py hears the others if a figure reaches them.
"""

import sys
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import NamedTuple

from site_builder.bundled import browser_stdlib
from site_builder.cache import Cache
from site_builder.lesson import Import
from site_builder.mistakes import Mistakes, Place
from site_builder.shipping.imports import ANYTHING, imports_in
from site_builder.shipping.libraries import advice_to_send
from site_builder.shipping.packages import ShippedFiles

# These need only what starting has loaded, whatever their deprecated corners import.
_KNOWN_TO_WORK = ("htpy", "markupsafe")


class Imports(NamedTuple):
    """For each module that the browser may import, those that it imports."""

    likely: dict[str, set[str]]
    """Of a library's, only those that importing it runs."""
    possible: dict[str, set[str]]


def reached_from(modules: Iterable[str], imports: Mapping[str, set[str]]) -> set[str]:
    reached, newest = set[str](), set(modules)
    while newest:
        reached |= newest
        newest = {one for module in newest for one in imports.get(module, ())} - reached
    return reached


class _Fault(NamedTuple):
    missing: Import
    cause: Import
    """The import in the site's own code that leads to it."""
    objection: str


def _objection(one: Import, shipped: ShippedFiles, *, of_library: bool) -> str | None:
    module, top = one.module, one.package
    if module in shipped.extensions:
        return f"`{module}` is compiled. For a browser wheel, run `tokenlore add {top}`"
    if one.may_be_a_name or shipped.offers(module):
        return None
    if top in sys.stdlib_module_names:
        if of_library and top in browser_stdlib().useless:  # They import, and few calls use them.
            return None
        return "the browser's Python lacks that part of the standard library. Do without it"
    if top == "site_builder":
        return "only `site_builder.live` goes there. Import from that"
    if top == "tokenlore":
        return "what figures import is in `site_builder.live`"
    for known in shipped.locations:
        if known.startswith("figures.") and known.endswith(f".{top}"):
            return f"that file is in figures/. Import it as `{known}{module.removeprefix(top)}`"
    if shipped.has(top):
        # A library may make a module up as it runs, as `six.moves` does.
        return None if of_library else f"`{top}` has no such module. Check the name"
    return f"it is not sent there. To send it, {advice_to_send(top)}"


def _report(faults: list[_Fault], shipped: ShippedFiles, mistakes: Mistakes) -> None:
    """One mistake for each package. If it is compiled, its wheel will bring all else it needs."""
    blamed: set[str] = set()
    faults = sorted(faults, key=lambda one: one.missing.module not in shipped.extensions)
    for missing, cause, objection in faults:
        if not blamed & {missing.package, cause.package}:
            lacking = {one.missing.package for one in faults if one.cause.package == cause.package}
            blamed |= lacking | {cause.package}
            if missing.package != cause.package:
                objection = f"it imports `{missing.package}`, and {objection}"
                if others := sorted(lacking - {missing.package, cause.package}):
                    objection += f". It also needs {', '.join(f'`{one}`' for one in others)}"
            name = cause.module.rpartition(".")[0] if cause.may_be_a_name else cause.module
            mistakes.add(cause.place, f"`import {name}` cannot work in the browser: {objection}.")


def _imports_of(shipped: ShippedFiles, store: Cache, module: str) -> list[Import]:
    file, package = shipped.source_file(module), module.rpartition(".")[0]
    above = [Import(package, Place(file or ""), "always", True)] if package else []
    if ANYTHING in module:
        pattern, modules = module.replace(ANYTHING, "*"), shipped.figure_modules().items()
        return [Import(it, Place(at), "always") for at, it in modules if fnmatchcase(it, pattern)]
    if file and module.partition(".")[0] not in _KNOWN_TO_WORK:
        return above + store.call(imports_in, shipped.sources[file], file)
    for wheel in shipped.wheels.get(module.partition(".")[0], ()):
        always, others = wheel.imports.get(module, ()), () if package else wheel.mentions
        above += (Import(one, Place(module), "always") for one in sorted(always))
        above += (Import(one, Place(module), "sometimes") for one in others)
    return above


def follow_imports(
    roots: Sequence[Import], shipped: ShippedFiles, store: Cache, mistakes: Mistakes
) -> Imports:
    """What each module imports, from these onward. A lesson asks too, of its blocks."""
    imports_of = cache(partial(_imports_of, shipped, store))
    graph = Imports({}, {})
    judged, faults = set[str](), list[_Fault]()
    # Each import, with the one in the site's own code that led to it.
    waiting = deque((one, one) for one in roots)
    while waiting:
        one, cause = waiting.popleft()
        is_needed = cause.when != "guarded"
        if is_needed and (objection := _objection(one, shipped, of_library=one is not cause)):
            faults.append(_Fault(one, cause, objection))
        if one.module not in (judged if is_needed else graph.likely):
            judged |= {one.module} if is_needed else set()
            is_library = shipped.is_third_party(one.package)
            inner = [it for it in imports_of(one.module) if it.when == "always" or not is_library]
            graph.likely[one.module] = {
                it.module for it in inner if not (it.by_name and shipped.is_third_party(it.package))
            }
            waiting += ((it, cause if is_library else it) for it in inner)
    _report(faults, shipped, mistakes)
    unseen = {one.module for one in roots}
    while unseen:
        module = unseen.pop()
        graph.possible[module] = {one.module for one in imports_of(module)}
        unseen |= graph.possible[module] - graph.possible.keys()
    return graph
