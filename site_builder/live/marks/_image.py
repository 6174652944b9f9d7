import struct
import zlib
from binascii import b2a_base64
from collections.abc import Iterable, Sequence
from typing import Any

from htpy import Element, Node

from site_builder.live._axes import Span
from site_builder.live._numbers import built_in
from site_builder.live.marks._mark import Attributes, Frame, Mark
from site_builder.live.marks._values import plain_values, two_ends

MOST_PIXELS = 1_000_000
_PNG_KINDS = {1: 0, 2: 4, 3: 2, 4: 6}  # By the number of channels.


def _png(rows: Sequence[bytes], width: int, channels: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, len(rows), 8, _PNG_KINDS[channels], 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, [b"IHDR" + header, b"IDAT" + pixels, b"IEND"])
    )


def _usual_range(values: Sequence[float], *, is_bytes: bool) -> Sequence[float]:
    low, high = min(values, default=0), max(values, default=0)
    if low >= 0 and high <= 1 and not is_bytes:
        return 0, 1
    if low >= 0 and high <= 255 and all(one % 1 == 0 for one in values):
        return 0, 255
    return low, high


class Image(Mark):
    """Rows of greys, or of (red, green, blue) with or without opacity. The first is at `y[0]`."""

    fills_plot = True

    def __init__(
        self,
        rows: Iterable[Iterable[Any]],
        /,
        *extras: Attributes,
        x: Span | None = None,
        y: Span | None = None,
        label: str = "",
        value_range: Span | None = None,
        smooth: bool = False,
    ) -> None:
        super().__init__(extras, label, None)
        grid = [list(built_in(row)) for row in built_in(rows)]
        self._width, self._smooth = len(grid[0]) if grid else 0, smooth
        if not self._width or any(len(row) != self._width for row in grid):
            raise ValueError("an image needs rows that are all of one length, and not empty")
        if self._width * len(grid) > MOST_PIXELS:
            raise ValueError(f"an image has at most {MOST_PIXELS:,} pixels")
        pixels = [pixel for row in grid for pixel in row]
        self._channels = 1
        if isinstance(built_in(pixels[0]), Sequence):
            self._channels = len(pixels[0])
            if {len(pixel) for pixel in pixels} not in ({3}, {4}):
                raise ValueError("an image's colours are each (red, green, blue), or with opacity")
            pixels = [part for pixel in pixels for part in pixel]
        values = plain_values(pixels)
        if value_range is None:
            is_bytes = str(getattr(rows, "dtype", "")) == "uint8"
            low, high = _usual_range([one for one in values if one is not None], is_bytes=is_bytes)
        else:
            low, high = two_ends(value_range, "value_range is (low, high)")
        scale = 255 / (high - low or 1)
        levels = [0 if one is None else round((one - low) * scale) for one in values]
        self._levels = bytes([0 if one < 0 else 255 if one > 255 else one for one in levels])
        if None in values:
            self._leave_gaps(values)
        what = "an image's x and y are each its two outer edges"
        self.xs = two_ends((0, self._width) if x is None else x, what)
        self.ys = two_ends((len(grid), 0) if y is None else y, what)

    def _leave_gaps(self, values: Sequence[float | None]) -> None:
        step, opaque = self._channels, b"\xff" * (self._channels % 2)
        self._channels += len(opaque)
        self._levels = b"".join(
            bytes(self._channels)
            if None in values[at : at + step]
            else self._levels[at : at + step] + opaque
            for at in range(0, len(values), step)
        )

    def draw(self, frame: Frame) -> Node:
        length = self._width * self._channels
        rows = [self._levels[at : at + length] for at in range(0, len(self._levels), length)]
        data = b2a_base64(_png(rows, self._width, self._channels), newline=False).decode()
        (left, right), (first, last) = frame.x.percents(self.xs), frame.tops(self.ys)
        picture = Element("image")(
            class_=None if self._smooth else "pixels",
            href=f"data:image/png;base64,{data}",
            width=1,
            height=1,
            preserveAspectRatio="none",
            transform=f"matrix({right - left:g} 0 0 {last - first:g} {left:g} {first:g})",
        )
        return frame.stretched(picture)

    def describe(self, frame: Frame) -> str:
        return super().describe(frame) or "An image."
