"""The jobs on figures/ itself: finding its figures, and drawing one that no lesson shows."""

from importlib import import_module

from site_builder.execution.author import AuthorCode, figures_in
from site_builder.execution.context import Catalogue
from site_builder.execution.drawing import draw_figure, record_if_it_must
from site_builder.execution.names import names_meant
from site_builder.lesson import FigureUse
from site_builder.mistakes import BuildError, Place

_READ_LATER = "Read it inside a function that the figure calls, and write @figure(data=[{}])."


def find_figures(folder: str, code: AuthorCode) -> Catalogue:
    found, shipped = Catalogue({}, set()), code.context.shipped
    code.observer.note("figure modules", folder)
    for file, name in shipped.figure_modules().items():
        try:
            with code.running(Place(file), {}, _READ_LATER):
                module = import_module(name)
        except BuildError as error:
            code.mistakes.extend(error.mistakes)
            found.broken.update(names_meant(shipped.sources[file]))
            continue
        for figure in figures_in(vars(module)):
            with code.mistakes.collecting():
                found.figures[figure.name] = code.new_location(
                    figure, found.figures.get(figure.name)
                )
    return found


def draw_alone(name: str, code: AuthorCode) -> FigureUse:
    code.observer.note("seed", "")
    with code.running(code.context.catalogue.figures[name].place):
        figure = code.figure(name)
    record_if_it_must(use := draw_figure(figure, {}, code.place_of(figure), code), code)
    return use
