"""An exception in the author's code, as a mistake that shows their frames and none of ours."""

import linecache
import re
import sysconfig
import traceback
from pathlib import Path

from site_builder.live import InputError
from site_builder.mistakes import BuildError, Place
from site_builder.reading.files import is_notebook
from site_builder.shipping.libraries import NotSent

_OURS = Path(__file__).resolve().parents[1]
_STDLIB = Path(sysconfig.get_path("stdlib")).resolve()
_MOST_FRAMES = 12
_LONGEST_LINE = 120


def _shown_name(filename: str, folder: Path) -> str | None:
    path = Path(filename)
    if path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    if filename.startswith("<") or path.is_relative_to(_OURS) or "IPython" in path.parts:
        return None
    if path.is_relative_to(_STDLIB) and "site-packages" not in path.parts:
        return None
    return filename


def _advice(error: BaseException) -> str:
    if re.search(r"[\d)] is not a valid child element|must be a string or an integer", str(error)):
        return 'htpy takes no floats or NumPy numbers: format the number, as in f"{x:.2f}".'
    if isinstance(error, ModuleNotFoundError):
        return "Install it beside Tokenlore, or mend the code."
    return "Mend the code."


def author_error(error: BaseException, place: Place, folder: Path) -> BuildError:
    """`place` is the Markdown that ran the code; the report points at the author's last frame."""
    linecache.checkcache()
    frames = traceback.extract_tb(error.__traceback__)
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        text = linecache.getline(error.filename, error.lineno or 0) or error.text
        frames.append(traceback.FrameSummary(error.filename, error.lineno, "", line=text))
        message = error.msg
        if is_notebook(file := _shown_name(error.filename, folder) or ""):
            # In this form, a line of its Markdown is later turned into its cell's.
            message = re.sub(r"line (?=\d)", lambda _: f"{file}:", message)
    lines, blamed = [], place
    for frame in frames:
        if name := _shown_name(frame.filename, folder):
            lines.append(f"    {name}:{frame.lineno}: {(frame.line or '').strip()[:_LONGEST_LINE]}")
            if name != frame.filename:
                blamed = Place(name, frame.lineno or 1)
    if blamed.file != place.file:
        lines.append(f"    (run from {place.file}:{place.line})")
    if isinstance(error, NotSent):
        return blamed.error(message)
    if isinstance(error, InputError):
        what = f"{message} Change the input."
    elif isinstance(error, AssertionError):
        what = f"assertion failed{': ' if message else ''}{message}. Mend the code or the claim."
    else:
        what = f"{type(error).__name__}: {message}".removesuffix(".") + f". {_advice(error)}"
    return blamed.error("\n".join([what, *lines[-_MOST_FRAMES:]]))
