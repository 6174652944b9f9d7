"""`{code-cell}`: a notebook's cell, with its output."""

from site_builder.cells.cell import TAGS, Cell
from site_builder.cells.editing import offer
from site_builder.cells.running import run_cell
from site_builder.cells.session import Session, session_of
from site_builder.cells.showing import outputs_html, saved_outputs
from site_builder.directives.live import place_figure
from site_builder.lesson import FigureUse, Html, Part
from site_builder.lesson_run import Kind, LessonRun, names_in
from site_builder.live._figure import figure_of
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import finished
from site_builder.mistakes import nearest
from site_builder.worker.dispatch import draw
from site_builder.worker.kernel.outputs import Output, Outputs, showing_in

_CAPTIONS = ("caption", "mystnb.figure.caption", "render.figure.caption")


def _as_figure(html: Html, directive: Directive, run: LessonRun) -> Html:
    """A cell that has a label or a caption is a figure. Each tool spells these its own way."""
    run.take_labels(directive, "name", "label", "mystnb.figure.name", "render.figure.name")
    caption = []
    for option in directive.options.keys() & _CAPTIONS:
        caption = run.parser.parse_line(directive.options[option], directive.option_places[option])
    if not (caption or directive.labels):
        return html
    number = run.describe(directive, "figure", caption, numbered=True)
    return Part("cell-figure.html", content=[finished(html)], caption=caption, number=number)


def _warn(cell: Cell, run: LessonRun) -> None:
    warn = run.lesson.mistakes.warn
    for tag in cell.tags - {*TAGS}:  # Other tools have tags of their own.
        if near := nearest(tag, TAGS, 85):
            warn(cell.directive.option_places["tags"], f"no tag is `{tag}`. Did you mean `{near}`?")
    if run.runs_cells and not (cell.is_python or run.notebook.saved):
        warn(cell.directive.place, f"only Python is run. To show {cell.language}, use {{code}}.")
    if run.runs_cells and not cell.is_skipped:
        for line, why in cell.python.skipped:
            advice = "Remove it, or tag its cell skip-execution."
            warn(cell.place.down(line - 1), f"{why}. {advice}")


def _check_against_the_cells(use: FigureUse, cell: Cell, run: LessonRun) -> None:
    """The page's figure was made from only those statements that its names lead back to."""
    if figure := figure_of(run.namespace.get(use.figure.name)):
        with run.running(cell.place), showing_in(Outputs(())):
            html = draw(figure, use.inputs)["html"]
        if run.typeset(html, cell.place) != use.drawing["html"]:
            run.lesson.mistakes.warn(
                cell.place,
                f"`{figure.name}` draws another picture on the page than among its cells. Seed its "
                "random numbers, and change what it uses only by code that the browser has.",
            )


def _figures(cell: Cell, session: Session) -> list[FigureUse]:
    """Those that it defines, and that no `{live}` puts elsewhere."""
    run, own = session.run, []
    placed = {one.argument for one in session.directives("live", "walkthrough")}
    for name in (one.figure for one in cell.statements if one.figure):
        if session.defining(name) is cell:
            if name not in placed:
                own.append(place_figure(Directive("live", name, cell.place), run, {}))
            if name in run.lesson.figures:
                _check_against_the_cells(run.lesson.figures[name], cell, run)
    return own


def _kept(outputs: list[Output], cell: Cell) -> list[Output]:
    return [one for one in outputs if not (cell.removes("output") or cell.removes(one.kind))]


def code_cell(directive: Directive, run: LessonRun) -> Html:
    session = session_of(run)
    cell = next((one for one in session.cells if one.directive is directive), None)
    if not cell:
        return ""  # Its file could not be read, which has been reported.
    _warn(cell, run)
    spec, figures = None, []
    if run.runs_cells and not cell.is_skipped:
        patterns = (one.strip("[]\"'") for one in names_in(directive.options.get("data", "")))
        session.data |= run.code.declared(patterns, directive.place)
        ran = run_cell(cell, session)
        outputs, spec, figures = ran.outputs, offer(cell, ran, session), _figures(cell, session)
    else:
        outputs = saved_outputs(run.notebook.saved.get(directive.place.line, []), run)
    output = outputs_html(_kept(outputs, cell), run)
    code = "" if cell.removes("input") else code_block(cell.source, cell.language)
    if not (code or output or figures):
        return ""
    part = Part(
        "cell.html",
        code=code,
        output=output,
        hidden=[one.removeprefix("hide-") for one in sorted(cell.tags) if one.startswith("hide-")],
        spec=spec,
        number=len(session.editable),
        figures=figures,
    )
    return _as_figure(part, directive, run)


KINDS = {"code-cell": Kind(code_cell, options=None)}
