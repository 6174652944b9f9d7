"""Turns a cell as it is written for IPython into Python, line for line. No shell is ever run."""

import ast
import re
from typing import NamedTuple

_MAGIC = re.compile(
    r"(?P<indent>\s*)(?:[\w, ]+=\s*(?=[!%]))?"
    r"(?:(?P<shell>!|(?:pip|conda) install )|%(?P<name>[a-z]\w*)\s*(?P<rest>.*)|\?|[\w.]+\?+$)"
)
_WHOLE_CELL = re.compile(r"\s*%%(\w+|!)[ \t]*(.*)\n?")
_TIMER_OPTIONS = re.compile(r"(?:-[nrp]\s*\d+\s+|-[a-z]\s+)*")
_SETTINGS = ("autoreload", "config", "load_ext", "matplotlib", "reload_ext", "xmode")
_TIMERS = ("time", "timeit")
_SHELLS = ("!", "bash", "conda", "pip", "script", "sh", "sx", "system", "uv")
_MEDIA = {
    "html": "text/html",
    "latex": "text/latex",
    "markdown": "text/markdown",
    "svg": "image/svg+xml",
}


class Skipped(NamedTuple):
    line: int
    why: str


class Python(NamedTuple):
    source: str
    skipped: list[Skipped]
    is_quiet: bool = False
    """Its output is not wanted."""


def _skipped(line: int, name: str | None) -> Skipped:
    if name in _SHELLS:
        return Skipped(line, "a shell command is never run")
    return Skipped(line, f"`{f'%{name}' if name else '?'}` needs IPython, and is not run")


def _line(magic: re.Match[str], number: int, skipped: list[Skipped]) -> str:
    name, rest = magic["name"], (magic["rest"] or "").strip()
    if name in _TIMERS and rest:  # Once and untimed, so that a page is the same at each build.
        assignment = magic.string[: magic.start("name") - 1]
        return assignment + _TIMER_OPTIONS.sub("", rest, count=1)
    if name == "run" and re.fullmatch(r"\S+\.py", rest):
        run = f"__import__('runpy').run_path({rest!r}, run_name='__main__')"
        own = f"item for item in {run}.items() if not item[0].startswith('__')"
        return f"{magic['indent']}globals().update({own})"
    if name not in _SETTINGS:
        skipped.append(_skipped(number, "!" if magic["shell"] else name))
    return f"{magic['indent']}pass"


def _lines(source: str) -> Python:
    """Python says which lines are magic: a `%` may begin a line of a string or of a sum."""
    lines, skipped = source.split("\n"), list[Skipped]()
    while True:
        try:
            ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if magic := _MAGIC.match(lines[at]):
                lines[at] = _line(magic, at + 1, skipped)
                while lines[at + 1 :] and source.split("\n")[at].endswith("\\"):
                    lines[at := at + 1] = ""
                continue
        except (ValueError, RecursionError, MemoryError):
            pass  # Running it reports these.
        return Python("\n".join(lines), skipped)


def as_python(cell: str) -> Python:
    if not (magic := _WHOLE_CELL.match(cell)):
        return _lines(cell)
    name, argument, body = magic[1], magic[2].strip(), cell[magic.end() :]
    above = "\n" * cell.count("\n", 0, magic.start(1))
    if name in (*_TIMERS, "capture"):
        return _lines(f"{above}\n{body}")._replace(is_quiet=name == "capture")
    if name in _MEDIA:
        return Python(f"{above}display({ {_MEDIA[name]: body}!r}, raw=True)", [])
    if name in ("file", "writefile") and (file := re.fullmatch(r"(-a\s+)?([^-\s]\S*)", argument)):
        opening = f"open({file[2]!r}, {'a' if file[1] else 'w'!r}, encoding='utf-8')"
        return Python(f"{above}with {opening} as _file: print({body.rstrip()!r}, file=_file)", [])
    return Python("", [_skipped(len(above) + 1, name)])
