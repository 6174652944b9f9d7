"""Bars that show a share: alone, or several end to end with a legend."""

from collections.abc import Iterable, Mapping

from htpy import Renderable, div, li, span, ul
from markupsafe import Markup

_NOTHING = Markup()


def bar(value: float, most: float, attributes: Markup = _NOTHING) -> Markup:
    """It takes its colour from `--fill`, and its height from `--thickness`."""
    short_by = 100 - 100 * value / max(most, 1)
    fill = f'<span style="translate:{-short_by:.1f}%"></span>'
    return Markup(f'<span class="track"{attributes}>{fill}</span>')


def stacked_bar(parts: Iterable[tuple[str, float]], most: float) -> Renderable:
    """Each part has a class, which colours it here and in the legend."""
    return div(".stacked")[
        [span(class_=name, style=f"width:{100 * size / max(most, 1):.2f}%") for name, size in parts]
    ]


def legend(labels: Mapping[str, str]) -> Renderable:
    return ul(".stacked-legend")[[li[span(class_=name), label] for name, label in labels.items()]]
