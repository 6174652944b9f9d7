"""Keeps a notebook that may be in a site by chance from changing the site's files."""

import os
import sys
from pathlib import Path
from typing import Any

from site_builder.reading.notebook import ADOPT

_WRITING = os.O_WRONLY | os.O_RDWR
_CHANGES = {"os.remove": 1, "os.rename": 2, "os.truncate": 1, "shutil.rmtree": 1}
"""With how many of the event's first arguments are paths."""


def guard_files(folder: Path) -> None:
    """For good. It is against accidents, and is no sandbox."""

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        count = bool(arguments[2] & _WRITING) if event == "open" else _CHANGES.get(event, 0)
        if event == "os.remove" and arguments[1] not in (None, -1):
            return  # It is relative to a folder that `rmtree` has opened, which was heard.
        for given in arguments[:count]:
            if isinstance(given, str | bytes | os.PathLike):
                path = Path(os.path.abspath(os.fsdecode(given)))  # noqa: PTH100
                if path.is_relative_to(folder):
                    name = path.relative_to(folder).as_posix()
                    raise PermissionError(f"it would change `{name}`. {ADOPT}")

    sys.addaudithook(hear)
