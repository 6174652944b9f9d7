"""Plotly's script, which comes from the author's own `plotly` package."""

from importlib import metadata
from pathlib import Path

# See `loadScript` in theme/runtime/payload.js.
_OFFER = b"\n;Object.assign(document.currentScript??{},{offered:window.Plotly});"


def plotly_file() -> Path | None:
    installed = metadata.distributions(name="plotly")
    files = (Path(str(one.locate_file("plotly/package_data/plotly.min.js"))) for one in installed)
    return next((one for one in files if one.is_file()), None)


def plotly_script() -> bytes:
    file = plotly_file()
    assert file
    return file.read_bytes() + _OFFER
