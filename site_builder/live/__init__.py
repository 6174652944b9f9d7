"""What a figure's author imports. It runs in the builder's Python and in the browser's.

@figure
def doubling(years: Annotated[int, Slider(0, 40)] = 10) -> Renderable:
    return p[f"After {years} years: {2**years:,}"]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from site_builder.live._figure import figure
from site_builder.live._tex import tex
from site_builder.live._view import Download, View, linked, moves, progress, sets
from site_builder.live.controls.base import InputError
from site_builder.live.controls.choice import Choice
from site_builder.live.controls.choices import Choices
from site_builder.live.controls.file import File, Upload
from site_builder.live.controls.hidden import Hidden
from site_builder.live.controls.number import Number
from site_builder.live.controls.slider import Slider
from site_builder.live.controls.solved import Solved
from site_builder.live.controls.stepper import Stepper
from site_builder.live.controls.text import Text
from site_builder.live.controls.toggle import Toggle

if TYPE_CHECKING:
    from site_builder.live import marks
    from site_builder.live._charts import bar_chart, line_chart
    from site_builder.live._diagram import diagram
    from site_builder.live._gestures import drags, paints
    from site_builder.live._plot import plot
    from site_builder.live._simulation import Simulation
    from site_builder.live.controls.cells import Cells
    from site_builder.live.controls.point import Point
    from site_builder.live.controls.points import Points
else:
    # Plots and gestures are twenty modules, which a page without them should not wait for.
    _LATE = dict.fromkeys(["bar_chart", "line_chart", "marks", "plot"], "_charts")
    _LATE |= dict.fromkeys(["Cells", "Point", "Points", "drags", "paints"], "_gestures")
    _LATE |= {"Simulation": "_simulation", "diagram": "_diagram"}

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)


__all__ = [
    "Cells",
    "Choice",
    "Choices",
    "Download",
    "File",
    "Hidden",
    "InputError",
    "Number",
    "Point",
    "Points",
    "Simulation",
    "Slider",
    "Solved",
    "Stepper",
    "Text",
    "Toggle",
    "Upload",
    "View",
    "bar_chart",
    "diagram",
    "drags",
    "figure",
    "line_chart",
    "linked",
    "marks",
    "moves",
    "paints",
    "plot",
    "progress",
    "sets",
    "tex",
]
