"""A page's program: the whole blocks of its code that the browser has, each in a file.

Its address is `NAME/COUNT`, for the first so many, since a figure is drawn as it was at its block.
"""

import builtins
import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, TypedDict

from site_builder.worker.chance import seed_generators
from site_builder.worker.late_files import SITE

_namespaces: dict[str, dict[str, Any]] = {}


class Block(TypedDict):
    code: str
    mayFail: bool


def files_of(name: str, seed: str, blocks: list[Block]) -> dict[str, str]:
    return {f"{name}/{at}.json": json.dumps(one) for at, one in enumerate([seed, *blocks])}


def open_program(address: str, root: str = SITE) -> list[Block]:
    """Seeds the generators for it, and gives its blocks."""
    name, _, count = address.rpartition("/")
    files = (Path(root, name, f"{at}.json") for at in range(int(count) + 1))
    seed, *blocks = (json.loads(file.read_bytes()) for file in files)
    seed_generators(seed)
    return blocks


def new_main(file: str) -> ModuleType:
    """`doctest`, `unittest`, `pickle` and dataclasses look for a program's names by module."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=file, __builtins__=builtins)
    return main


def names_after(address: str, root: str = SITE) -> dict[str, Any]:
    if address not in _namespaces:
        names = vars(new_main(str(Path(root, "lesson"))))
        vars(builtins).setdefault("display", lambda *_, **__: None)  # Its page shows that.
        with redirect_stdout(io.StringIO()):
            for block in open_program(address, root):
                try:
                    exec(compile(block["code"], "<lesson>", "exec", dont_inherit=True), names)
                except (Exception, SystemExit):
                    if not block["mayFail"]:
                        raise
        _namespaces[address] = names
    return _namespaces[address]
