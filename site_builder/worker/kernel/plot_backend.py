"""The backend that matplotlib is told to use: `plt.show()` puts the plots in the output."""

from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas

from site_builder.worker.kernel.outputs import is_showing, show_plots

__all__ = ["FigureCanvas", "show"]


def show(*_: object, **__: object) -> None:
    if is_showing():
        show_plots()
