"""Tells a draft without running it."""

import re
from contextlib import suppress
from pathlib import Path

from site_builder.mistakes import BuildError, Mistakes
from site_builder.reading.files import is_notebook, read_text
from site_builder.reading.front_matter import split_front_matter
from site_builder.reading.notebook import MAX_NOTEBOOK_BYTES, read_notebook

_SIGN = re.compile(r"""(?:draft|Draft|DRAFT)["'\\]* *:""")
_FIGURE = re.compile(r"\{(?:live|walkthrough)\} *(\w+)")


def is_draft(folder: Path, name: str) -> bool:
    with suppress(BuildError):  # Running the lesson reports it.
        if _SIGN.search(text := read_text(folder / name, name, MAX_NOTEBOOK_BYTES)):
            if is_notebook(name):
                return any(one.draft for one in read_notebook(folder / name, name).fronts)
            return split_front_matter(text, name, Mistakes())[0].draft
    return False


def figures_named(folder: Path, name: str) -> list[str]:
    with suppress(BuildError):
        return _FIGURE.findall(read_text(folder / name, name, MAX_NOTEBOOK_BYTES))
    return []
