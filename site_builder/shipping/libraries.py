"""Holds an installed library to what the browser has, while a figure or an exercise calls it.

Many import another package only inside the few functions that use it, so only a call can tell.
"""

import builtins
import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import resolve_name
from types import FrameType
from typing import Any

from site_builder.bundled import browser_stdlib
from site_builder.shipping.imports import imports_in
from site_builder.shipping.packages import ShippedFiles


class NotSent(ModuleNotFoundError):
    """What the library would meet in the browser."""


def advice_to_send(package: str) -> str:
    if package == "numpy":
        return 'add "numpy" to `packages` in site.toml'
    return (
        f'add "{package}" to `packages` in site.toml if it is pure Python, '
        f"or else run `tokenlore add {package}`"
    )


@cache
def _guarded_lines(file: str) -> set[int]:
    imports = imports_in("".join(linecache.getlines(file)), file)
    return {one.place.line for one in imports if one.when == "guarded"}


@contextmanager
def only_what_is_sent(shipped: ShippedFiles, used: set[str]) -> Iterator[None]:
    """`used` gains the other packages that the libraries import."""
    real = builtins.__import__

    def check(module: str, library: str, frame: FrameType) -> None:
        package = module.partition(".")[0]
        if shipped.offers(module) or shipped.has(package) or package in browser_stdlib().useless:
            used.update({package} - sys.stdlib_module_names)
        elif frame.f_lineno not in _guarded_lines(frame.f_code.co_filename):
            what = f"`{library}` imports `{module}` for this, which is not sent to the browser"
            advice = (
                "do without it" if package in sys.stdlib_module_names else advice_to_send(package)
            )
            raise NotSent(f"{what}: {advice}.", name=package)

    def checked(name: str, *rest: Any, **options: Any) -> Any:
        if len(rest) == 4 and rest[0]:  # An import statement.
            library = rest[0].get("__name__", "").partition(".")[0]
            if library != "numpy" and shipped.is_third_party(library):
                module = resolve_name("." * rest[3] + name, rest[0].get("__package__"))
                check(module, library, sys._getframe(1))
        return real(name, *rest, **options)

    builtins.__import__ = (
        checked if shipped.libraries or shipped.wheels.keys() - {"numpy"} else real
    )
    try:
        yield
    finally:
        builtins.__import__ = real
