"""`{setup}`: code that shows nothing. Unless it is `:build-only:`, the browser may get it too."""

from site_builder.execution.author import figures_in
from site_builder.lesson import Html
from site_builder.lesson_run import Kind, LessonRun, Stage
from site_builder.markdown.directive import Directive


def _stage(directive: Directive, run: LessonRun) -> Stage:
    return Stage.PROSE if "build-only" in directive.options else Stage.SETUP


def add_to_module(directive: Directive, run: LessonRun) -> None:
    padding = directive.body_place.line - 1 - run.module_source.count("\n")
    run.module_source += "\n" * padding + directive.body + "\n"
    read = run.code.modules.main.read
    read_before = set(read)
    with run.lesson.mistakes.collecting():
        run.execute(directive, vars(run.module))
    run.module_reads[directive.body_place] = read - read_before
    run.namespace = dict(vars(run.module))
    for figure in figures_in(run.module):
        with run.lesson.mistakes.collecting():
            namesake = run.code.locate_figure(figure.name)
            run.code.own_figures[figure.name] = run.code.new_location(figure, namesake)


def setup(directive: Directive, run: LessonRun) -> Html:
    if "build-only" in directive.options:
        run.execute(directive, run.namespace)
    else:
        add_to_module(directive, run)
    return ""


KINDS = {"setup": Kind(setup, options=("build-only",), stage=_stage)}
