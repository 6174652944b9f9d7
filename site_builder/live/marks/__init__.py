"""What a `plot` draws, as in `plot(marks.dots(xs, ys), x_label="Age", y_label="Height")`."""

from site_builder.live.marks._area import Area as area
from site_builder.live.marks._arrow import Arrow as arrow
from site_builder.live.marks._bars import Bars as bars
from site_builder.live.marks._dots import Dots as dots
from site_builder.live.marks._heatmap import Heatmap as heatmap
from site_builder.live.marks._image import Image as image
from site_builder.live.marks._line import Line as line
from site_builder.live.marks._rule import Rule as rule
from site_builder.live.marks._text import Text as text

__all__ = ["area", "arrow", "bars", "dots", "heatmap", "image", "line", "rule", "text"]
