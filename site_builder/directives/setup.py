"""`{setup}`: code that shows nothing. Unless it is `:build-only:`, the browser may get it too."""

from site_builder.execution.author import figures_in
from site_builder.execution.names import global_names
from site_builder.execution.program import Block, Ran
from site_builder.lesson import Html
from site_builder.lesson_run import Kind, LessonRun, Stage, shared_by
from site_builder.markdown.directive import Directive
from site_builder.mistakes import Mistake


def _stage(directive: Directive, run: LessonRun) -> Stage:
    return Stage.PROSE if "build-only" in directive.options else Stage.SETUP


def _has_live_code(run: LessonRun) -> bool:
    """A figure of the lesson's own, or a live value."""
    figures = run.directives("live", "walkthrough")
    if run.directives("inputs") or not all(run.code.locate_figure(it.argument) for it in figures):
        return True
    values = (f"{one.argument}\n{one.body}" for _, one in run.parser.to_run if one.name == "eval")
    shared = {name for one in figures for name in shared_by(one)}
    return bool(shared) and any(global_names(one.strip(), "eval").reads & shared for one in values)


def _wanted_in_browser(run: LessonRun) -> set[str]:
    """The sources of the blocks to offer. No other is published."""
    sources = [one.body for one in run.directives("setup") if "build-only" not in one.options]
    if _has_live_code(run):
        return set(sources)
    used = {name for one in run.directives("code-cell") for name in global_names(one.body).reads}
    names = {source: global_names(source) for source in sources if used}
    while reached := [source for source, one in names.items() if one.binds & used]:
        used.update(*(names.pop(source).reads for source in reached))
    return set(sources) - names.keys() if used else set()


def take_figures(block: Block, run: LessonRun, but: frozenset[str] = frozenset()) -> list[str]:
    """Those that the block has just defined are figures of the lesson from now on."""
    figures = [
        it for it in figures_in(run.namespace, block.names.binds or None) if it.name not in but
    ]
    for figure in sorted(figures, key=lambda one: run.code.place_of(one)):
        with run.lesson.mistakes.collecting():
            run.code.new_location(figure, run.code.locate_figure(figure.name))
            run.code.own_figures[figure.name] = figure
    return [name for name, one in run.code.own_figures.items() if one in figures]


def keep_at_home(block: Block, why: str, run: LessonRun) -> None:
    run.program.keep(block, Mistake(*block.place, why))
    take_figures(block, run, frozenset(run.code.own_figures))


def _execute(block: Block, directive: Directive, run: LessonRun) -> None:
    with run.defining(block.source, directive.place):
        exec(run.code.compile(block.source, block.place), run.namespace)


def add_to_program(directive: Directive, run: LessonRun) -> None:
    block = Block(directive.body, directive.body_place)
    with run.lesson.mistakes.collecting():
        _execute(block, directive, run)
        if run.setups_to_send is None:
            run.setups_to_send = _wanted_in_browser(run)
        if directive.name == "inputs" or block.source in run.setups_to_send:
            run.program.offer(block, Ran([]))
        elif run.setups_to_send:
            why = "no cell uses what this block defines. Join it to the block that it changes."
            run.program.keep(block, Mistake(*block.place, why))
    take_figures(block, run)


def setup(directive: Directive, run: LessonRun) -> Html:
    if "build-only" in directive.options:
        _execute(block := Block(directive.body, directive.body_place), directive, run)
        keep_at_home(block, "this is :build-only:. Move what the browser needs out of it.", run)
    else:
        add_to_program(directive, run)
    return ""


KINDS = {"setup": Kind(setup, options=("build-only",), stage=_stage)}
