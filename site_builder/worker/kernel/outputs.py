"""What code shows, as Jupyter has it: printed text, and each value in its richest form."""

import binascii
import pprint
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from markupsafe import Markup

from site_builder.worker.kernel.program import Flood, Stream

_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}
MEDIA = (*_METHODS, "image/gif", "text/plain")
"""The richest first."""
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"^.*\r(?!$)", re.MULTILINE)


class Output(NamedTuple):
    kind: str
    """One of `MEDIA`, or stdout, stderr or error."""
    content: str
    """In Base64 for a picture that is not SVG."""


def _ask(value: object, method: str, **options: object) -> Any:
    """A class has its instances' methods, and some objects claim to have every name."""
    answer = getattr(value, method)(**options) if hasattr(type(value), method) else None
    return answer[0] if isinstance(answer, tuple) else answer


def _from_bundle(bundle: Mapping[str, Any], kind: str) -> Output | None:
    content = bundle.get(kind)
    if isinstance(content, bytes):
        is_text = kind.startswith("text/") or kind.endswith("xml")
        content = (content if is_text else binascii.b2a_base64(content, newline=False)).decode()
    return Output(kind, content) if isinstance(content, str) else None


def _is_matplotlibs(value: object) -> bool:
    artist = getattr(sys.modules.get("matplotlib.artist"), "Artist", ())
    parts = value if isinstance(value, list | tuple) else [value]
    return any(isinstance(part, artist) or type(part).__name__ == "BarContainer" for part in parts)


def rich_output(value: object, media: Sequence[str] = MEDIA) -> Output | None:
    """None for a value that has only its text."""
    if hasattr(type(value), "__html__"):
        return Output("text/html", str(Markup(value)))
    if _is_matplotlibs(value) and hasattr(value, "savefig"):
        from site_builder.worker.kernel.plots import take_plot

        return Output("text/html", take_plot(value))
    bundle = _ask(value, "_repr_mimebundle_", include=None, exclude=None) or {}
    for kind in media:
        if kind in _METHODS and kind not in bundle:
            bundle = {**bundle, kind: _ask(value, _METHODS[kind])}
        if found := _from_bundle(bundle, kind):
            return found
    return None


def as_html(output: Output, words_for_picture: str = "") -> Markup:
    kind, content = output
    if kind == "text/html":
        return Markup('<div class="rich" tabindex="0">{}</div>').format(Markup(content))
    if kind == "image/svg+xml":  # As an image, its scripts and styles reach nothing.
        content = binascii.b2a_base64(content.encode(errors="replace"), newline=False).decode()
    if kind.startswith("image/"):
        picture = Markup('<img class="plate" alt="{}" src="data:{};base64,{}">')
        return picture.format(words_for_picture, kind, "".join(content.split()))
    text = _OVERWRITTEN.sub("", _TERMINAL_CODES.sub("", content)).rstrip()
    style = f"output {kind}" if kind in ("stderr", "error") else "output"
    shown = Markup('<pre class="{}" tabindex="0"><samp>{}</samp></pre>').format(style, text)
    return shown if text else Markup()


class Outputs:
    def __init__(self, media: Sequence[str] = MEDIA, most_text: int = sys.maxsize) -> None:
        self._parts: list[tuple[str, list[str]]] = []
        self._media, self._room = media, most_text

    def __iter__(self) -> Iterator[Output]:
        return (Output(kind, "".join(pieces)) for kind, pieces in self._parts)

    def add(self, kind: str, content: str) -> None:
        is_stream = kind in ("stdout", "stderr")
        if not (is_stream and self._parts and self._parts[-1][0] == kind):
            self._parts.append((kind, []))
        if not (is_stream or kind == "text/plain"):
            self._parts[-1][1].append(content)
            return
        self._parts[-1][1].append(content[: max(self._room, 0)])
        self._room -= len(content)
        if self._room < 0:
            raise Flood

    def show(self, value: Any, *, raw: bool = False) -> None:
        if raw:
            found = next(filter(None, (_from_bundle(value, kind) for kind in self._media)), None)
        else:
            found = rich_output(value, self._media)
        is_collection = type(value) in (dict, list, set, frozenset, tuple)
        text = (
            pprint.PrettyPrinter(compact=True, sort_dicts=False).pformat if is_collection else repr
        )
        self.add(*(found or Output("text/plain", text(value))))

    def show_last(self, value: object) -> None:
        # What `plt.plot` returns is never what its cell was written to show.
        if value is not None and (hasattr(value, "savefig") or not _is_matplotlibs(value)):
            self.show(value)


_current = [Outputs()]
# The same two for every cell, since a logger keeps the stream that it first saw.
STDOUT = Stream(lambda text: _current[-1].add("stdout", text))
STDERR = Stream(lambda text: _current[-1].add("stderr", text))


def display(*values: object, raw: bool = False, **_: object) -> None:
    """Show values in the midst of a cell."""
    for value in values:
        _current[-1].show(value, raw=raw)


def _open_plots() -> list[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return list(pyplot.get_fignums()) if pyplot else []


def show_plots(but: Sequence[int] = ()) -> None:
    for number in _open_plots():
        if number not in but:
            display(sys.modules["matplotlib.pyplot"].figure(number))


@contextmanager
def showing_in(outputs: Outputs) -> Iterator[None]:
    """With the plots that the code leaves open."""
    before = sys.stdout, sys.stderr
    already_open = _open_plots()
    sys.stdout, sys.stderr = STDOUT, STDERR
    _current.append(outputs)
    try:
        yield
    finally:
        try:
            show_plots(but=already_open)
        finally:
            _current.pop()
            sys.stdout, sys.stderr = before


def is_showing() -> bool:
    return len(_current) > 1
