"""What code shows, as Jupyter has it: printed text, and each value in its richest form."""

import builtins
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from markupsafe import Markup

from site_builder.worker.kernel.running import Flood, Stream
from site_builder.worker.kernel.terminal import played
from site_builder.worker.show import (
    Output,
    html_of,
    matplotlib_figure_of,
    open_plots,
    rich_output,
    richest,
)

STREAMS = ("stdout", "stderr")
_WIDTH = 79
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}


def _pretty(value: Any, indent: int = 0, width: int = _WIDTH) -> str:
    """IPython's layout of the built-in collections. The build checks each cell against it."""
    if type(value) is type:
        return f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    if type(value) not in _BRACKETS or not value or indent > _WIDTH:
        return repr(value)
    opening, closing = list(_BRACKETS[type(value)])
    closing = ",)" if type(value) is tuple and len(value) == 1 else closing
    items = value
    if type(value) is set:
        with suppress(TypeError):
            items = sorted(value)
    keys = [f"{key!r}: " if type(value) is dict else "" for key in items]
    pairs = list(zip(keys, value.values() if type(value) is dict else items, strict=True))
    if len(repr(value)) <= width - indent:
        parts = ", ".join(key + _pretty(one, 0, sys.maxsize) for key, one in pairs)
    else:
        lines = (key + _pretty(one, indent + 1, _WIDTH - len(key)) for key, one in pairs)
        parts = (",\n" + " " * (indent + 1)).join(lines)
    return opening + parts + closing


def as_html(output: Output, alt: str = "") -> Markup:
    if output.kind.startswith("image/"):
        return html_of(output, alt=alt)
    if output.kind not in (*STREAMS, "error", "text/plain"):
        html = html_of(output)
        return html and Markup('<div class="rich" tabindex="0">{}</div>').format(html)
    text = played(output.content)
    style = f"output {output.kind}" if output.kind in ("stderr", "error") else "output"
    shown = Markup('<pre class="{}" tabindex="0"><samp>{}</samp></pre>').format(style, text)
    return shown if text else Markup()


class Outputs:
    def __init__(self, most_text: int = sys.maxsize) -> None:
        self._parts: list[list[Output]] = []
        self._room = most_text
        self._clears_next = False

    def __iter__(self) -> Iterator[Output]:
        for first, *more in self._parts:
            yield first._replace(content=first.content + "".join(one.content for one in more))

    def add(self, output: Output) -> list[Output]:
        """Gives its place, where a later version may be put."""
        if self._clears_next:
            self.clear()
        if not (output.kind in STREAMS and self._parts and self._parts[-1][0].kind == output.kind):
            self._parts.append([])
        is_text, room = output.kind in (*STREAMS, "text/plain"), max(self._room, 0)
        self._parts[-1].append(
            output._replace(content=output.content[:room]) if is_text else output
        )
        self._room -= len(output.content) * is_text
        if is_text and self._room < 0:
            raise Flood
        return self._parts[-1]

    def clear(self, *, wait: bool = False) -> None:
        self._clears_next = wait
        if not wait:
            self._parts = []


_current = [Outputs()]
# The same two for every cell, since a logger keeps the stream that it first saw.
STDOUT = Stream(lambda text: text and current().add(Output("stdout", text)))
STDERR = Stream(lambda text: text and current().add(Output("stderr", text)))


def current() -> Outputs:
    return _current[-1]


def display(*values: Any, raw: bool = False, metadata: object = None, **_: object) -> None:
    """Show values in the midst of a cell."""
    for value in values:
        found = richest(value, metadata) if raw else rich_output(value)
        current().add(found or Output("text/plain", _pretty(value)))


def is_worth_showing(last_value: object) -> bool:
    """What `plt.plot` returns is never what its cell was written to show."""
    figure = matplotlib_figure_of(last_value)
    return last_value is not None and (figure is None or figure is last_value)


def show_plots(but: Sequence[int] = ()) -> None:
    for number in open_plots():
        if number not in but:
            display(sys.modules["matplotlib.pyplot"].figure(number))


@contextmanager
def showing_in(outputs: Outputs) -> Iterator[None]:
    """With the plots that the code leaves open."""
    before = sys.stdout, sys.stderr
    already_open = open_plots()
    sys.stdout, sys.stderr = STDOUT, STDERR
    vars(builtins).setdefault("display", display)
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
