"""`{code-cell}`: a notebook's cell, with its output."""

import linecache
import re
from collections.abc import Iterable, Iterator

from site_builder.assets import fingerprint
from site_builder.directives._cells import TAGS, Cell, Cells, cells_of
from site_builder.directives._outputs import outputs_html, with_image_options
from site_builder.directives._saved import saved_outputs
from site_builder.directives._widgets import calls_in, figure_from, without_widgets
from site_builder.directives.live import place_figure
from site_builder.directives.setup import take_figures
from site_builder.execution.author import DEADLINE_SECONDS
from site_builder.execution.program import Ran
from site_builder.lesson import BrowserNeeds, Html, Part
from site_builder.lesson_run import Kind, LessonRun, names_in
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import finished
from site_builder.mistakes import Mistake, Place, nearest
from site_builder.reading.cell_tags import without_quotes
from site_builder.worker.kernel.outputs import Outputs
from site_builder.worker.kernel.running import explain
from site_builder.worker.show import Output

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


def _warn(cell: Cell, directive: Directive, run: LessonRun) -> None:
    warn = run.lesson.mistakes.warn
    for tag in cell.tags - {*TAGS}:  # Other tools have tags of their own.
        if near := nearest(tag, TAGS, 85):
            warn(directive.option_places["tags"], f"no tag is `{tag}`. Did you mean `{near}`?")
    if run.runs_cells and not (cell.language == "python" or run.notebook.saved):
        warn(directive.place, f"only Python is run. To show {cell.language}, use {{code}}.")


def _traceback(error: BaseException, cell: Cell, filename: str) -> str:
    """The reader sees cells, and not the lines of the lesson's file."""

    def where(frame: re.Match[str]) -> str:
        line = int(frame[1]) - cell.place.line + 1
        return f"Line {line}" if 0 < line <= cell.source.count("\n") + 1 else "Another cell"

    if isinstance(error, SyntaxError) and error.filename == filename and error.lineno:
        error.text = linecache.getline(filename, error.lineno)  # Python quotes a notebook's JSON.
        error.msg = re.sub(
            r"(?<=line )\d+", lambda one: str(int(one[0]) - cell.place.line + 1), error.msg
        )
    frames = rf'  File "{re.escape(filename)}", line (\d+)(?:, in <module>)?'
    return re.sub(frames, where, explain(error, [filename]))


def _execute(cell: Cell, at: Place, outputs: Outputs, cells: Cells) -> Ran:
    run, filename = cells.run, str(cells.run.code.folder / cell.place.file)
    with run.defining(cell.source, at), cells.in_their_folder():
        shell = cells.start_shell()
        try:
            shell.run_block(cell.source, filename, cell.place.line, outputs)
        except (Exception, SystemExit) as error:
            if "raises-exception" not in cell.tags:
                raise
            ran = Ran(list(outputs), f"{type(error).__name__}: {error}")
            outputs.add(Output("error", _traceback(error, cell, filename)))
            return ran
        finally:
            for line in shell.shell_lines:
                what = "a shell command is never run. Remove it, or tag its cell skip-execution."
                run.lesson.mistakes.warn(Place(cell.place.file, line), what)
    return Ran(list(outputs))


def _offer(cell: Cell, ran: Ran, figures: list[str], run: LessonRun) -> bool:
    """Says whether the reader can run it."""
    program, block, is_removed = run.program, cell.block, cell.removes("input")

    def stays(why: str) -> Mistake:
        return Mistake(*cell.place, f"{why}. Move what the browser needs into a cell of its own.")

    removed = stays("a tag removes this cell, so it is not sent to the browser")
    if "build-only" in cell.tags:
        program.keep(block, stays("this cell is build-only"))
    elif block.source != cell.source or (is_removed and not figures):
        program.keep(block, removed if is_removed else stays("the browser has no magics"))
        program.offer_imports(block, own_too=not is_removed)
    else:
        is_the_same = program.offer(block, ran, own_too=not is_removed)
        if is_removed and program.objection_to_names(figures, cell.place, {}):
            program.take_back(block, removed)
        return is_the_same and not (figures or is_removed or cell.removes("output"))
    return False


def _spec(cell: Cell, cells: Cells) -> dict[str, object]:
    """What its script needs. It is the program's last block so far."""
    program, name = cells.run.program, fingerprint(cell.source.encode())
    cells.drafts[name] += 1
    if cells.last_editable < 0:
        cells.run.at_the_end.append(lambda: _send_program(cells))
    cells.last_editable = len(program.blocks) - 1
    return {
        "name": f"{name}-{cells.drafts[name]}",
        "starter": cell.source,
        "seconds": DEADLINE_SECONDS,
        "program": program.name,
        "block": cells.last_editable,
    }


def _send_program(cells: Cells) -> None:
    needs = cells.run.program.needs(cells.last_editable + 1)
    cells.run.lesson.needs.include(
        BrowserNeeds(True, True, needs.data, readers_imports=needs.imports, modules=needs.modules)
    )


def _interacts(cell: Cell, outputs: Outputs, run: LessonRun) -> Iterator[str]:
    """The figures that it made with ipywidgets."""
    for call in [] if cell.removes("output") else calls_in(outputs, run):
        figure = figure_from(call, cell.place, run)
        run.code.own_figures[figure.name] = figure
        yield figure.name


def _run(cell: Cell, directive: Directive, outputs: Outputs, cells: Cells) -> dict[str, object]:
    """Gives what its template needs to be live."""
    run = cells.run
    patterns = (one.strip("[]\"'") for one in names_in(directive.options.get("data", "")))
    run.program.data |= run.code.declared(patterns, directive.place)
    superseded = {one for one in cell.figures if cells.last_to_define[one] is not cell}
    ran = _execute(cell, directive.place, outputs, cells)
    figures = take_figures(cell.block, run, frozenset({*superseded, *run.code.own_figures}))
    can_run = not run.lesson.mistakes and _offer(cell, ran, figures, run)
    placed = {one.argument for _, one in run.awaited_figures()}
    unplaced = [name for name in figures if name not in placed]
    names = [] if "withheld" in directive.options else [*unplaced, *_interacts(cell, outputs, run)]
    here = (Directive("live", name, cell.place) for name in names)
    return {
        "spec": _spec(cell, cells) if can_run else None,
        "number": cells.drafts.total(),
        "figures": [place_figure(one, run, {}) for one in here],
    }


def code_cell(directive: Directive, run: LessonRun) -> Html:
    cells = cells_of(run)
    if not (cell := cells.by_directive.get(id(directive))):
        return ""  # Its file could not be read, which has been reported.
    _warn(cell, directive, run)
    outputs: Iterable[Output]
    live: dict[str, object] = {"spec": None, "figures": []}
    if run.runs_cells and not cell.is_skipped:
        live = _run(cell, directive, outputs := Outputs(), cells)
    else:
        saved = [] if cell.removes("output") else run.notebook.saved.get(directive.place.line, [])
        outputs = saved_outputs(saved, cell.place, run)
    if "warn-stderr" in cell.tags and any(one.kind == "stderr" for one in outputs):
        what = "this cell wrote to standard error, which its `output_stderr` asks us to report."
        run.lesson.mistakes.warn(cell.place, what)

    def kept() -> list[Output]:
        shown = [one for one in outputs if not (cell.removes("output") or cell.removes(one.kind))]
        return [
            one._replace(content=without_quotes(one.content, cells.removed_source))
            if one.kind in ("stderr", "error")
            else one
            for one in without_widgets(shown, calls_in(shown, run), cell.place, run)
        ]

    code = "" if cell.removes("input") else code_block(cell.source, cell.language)
    if not (code or any(one.content.strip() for one in kept()) or live["figures"]):
        return ""
    hidden = [one.removeprefix("hide-") for one in sorted(cell.tags) if one.startswith("hide-")]
    part = Part("cell.html", code=code, output="", hidden=hidden, **live)

    def fill_in() -> None:
        html = outputs_html(kept(), cell.place, run)
        part.values["output"] = with_image_options(html, directive, run)

    run.at_the_end.append(fill_in)  # A later cell may update what this one displayed.
    return _as_figure(part, directive, run)


KINDS = {"code-cell": Kind(code_cell, options=None)}
