"""Holds an installed library to what the browser has, while a figure or an exercise calls it.

Many import another package only inside the few functions that use it, so only a call can tell.
"""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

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
def _guarded_lines(source: str, file: str) -> set[int]:
    return {one.place.line for one in imports_in(source, file) if one.when == "guarded"}


@contextmanager
def only_what_is_sent(shipped: ShippedFiles, used: set[str]) -> Iterator[None]:
    """`used` gains the other packages that the libraries import."""
    real = builtins.__import__

    def check(package: str, importer: str, line: int) -> None:
        library = importer.partition(".")[0]
        if library not in shipped.libraries or package in (library, *sys.stdlib_module_names):
            return
        if shipped.offers(package):
            used.add(package)
        elif (file := shipped.source_file(importer)) and line not in _guarded_lines(
            shipped.sources[file], file
        ):
            what = f"`{library}` imports `{package}` for this, which is not sent to the browser"
            raise NotSent(f"{what}: {advice_to_send(package)}.", name=package)

    def checked(name: str, *rest: Any, **options: Any) -> Any:
        if len(rest) == 4 and rest[0] and not rest[3]:  # An absolute import statement.
            check(name.partition(".")[0], rest[0].get("__name__", ""), sys._getframe(1).f_lineno)
        return real(name, *rest, **options)

    builtins.__import__ = checked if shipped.libraries else real
    try:
        yield
    finally:
        builtins.__import__ = real
