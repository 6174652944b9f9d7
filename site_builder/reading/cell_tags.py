"""The settings by which MyST-NB, Jupyter Book and MyST do to cells what a tag does."""

import re
from collections.abc import Iterable

from site_builder.reading.yaml_text import Option, is_on

Switches = dict[str, bool]
"""Tags, each on or off. A cell's own overrule its file's, and those its book's."""

SKIP = "skip-execution"
SKIP_IF_SAVED = "skip-if-saved"
_PREFIX = re.compile(r"(?:mystnb|render|execution|execute|settings)\.|nb_|jupyter_")
_QUOTE = re.compile(r"(?m)^ +(\S.*)\n?(?: +[~^]+$\n?)?")
_TAGS = {
    "remove_code_source": "remove-input",
    "remove_code_outputs": "remove-output",
    "allow_errors": "raises-exception",
    "execution_allow_errors": "raises-exception",
    "skip": SKIP,
    "skip_execution": SKIP,
}
_STREAMS = {"output_stdout": "stdout", "output_stderr": "stderr", "stderr_output": "stderr"}


def tags_in(written: str) -> set[str]:
    return set(re.findall(r"[\w-]+", written.replace("_", "-")))


def without_quotes(message: str, removed_source: str) -> str:
    """A traceback or a warning quotes lines of code, and may point into them."""
    lines = {line.strip() for line in removed_source.splitlines()}
    return _QUOTE.sub(lambda found: "" if found[1].strip() in lines else found[0], message)


def switches(options: Iterable[Option]) -> Switches:
    found: Switches = {}
    for written, value, _ in options:
        name = _PREFIX.sub("", written, count=1)
        if name in _TAGS and written != "skip":
            found[_TAGS[name]] = is_on(value)
        elif name in _STREAMS:
            found[f"remove-{_STREAMS[name]}"] = value.startswith("remove")
            found[f"warn-{_STREAMS[name]}"] = value.endswith(("warn", "error", "severe"))
        elif name in ("execution_mode", "execute_notebooks"):
            found |= {SKIP: not is_on(value), SKIP_IF_SAVED: value == "auto"}
    return found
