"""`{raw} html`: HTML as it stands. `{raw-cell}`: a notebook's, which is treated as saved HTML."""

from markupsafe import Markup

from site_builder.directives._outputs import outputs_html
from site_builder.directives._saved import saved_outputs
from site_builder.lesson import Html
from site_builder.lesson_run import Kind, LessonRun
from site_builder.markdown.directive import Directive
from site_builder.markdown.raw_html import ids_in
from site_builder.worker.show import Output

_FOR_OTHER_OUTPUTS = {"latex", "tex", "typst", "jupyter", "epub", "text", "xml", "manpage"}


def raw(directive: Directive, run: LessonRun) -> Html:
    formats = set(directive.argument.split())
    if formats and formats <= _FOR_OTHER_OUTPUTS:
        return ""
    if "html" not in formats:
        raise directive.place.error("{raw} takes HTML alone. Write `{raw} html`.")
    html = directive.body + "\n"
    if file := directive.options.get("file"):
        html = run.parser.manuscript.read(file, directive.place)[1]
    run.lesson.anchors |= ids_in(html)
    return html


def raw_cell(directive: Directive, run: LessonRun) -> Html:
    kind = directive.options.get("format") or directive.options.get("raw_mimetype", "")
    kind, place = kind.lower().rpartition("/")[2], directive.body_place
    if kind in _FOR_OTHER_OUTPUTS or not directive.body.strip():
        return ""
    if kind != "html":
        what = "this raw cell is left out. Make it a Markdown cell, or set its format to HTML."
        run.lesson.mistakes.warn(place, what)
        return ""
    html = outputs_html(
        saved_outputs([[Output("text/html", directive.body)]], place, run), place, run
    )
    run.lesson.anchors |= ids_in(html)
    # Without its box, it may open an element that a later cell closes.
    return Markup(html.partition(">")[2].removesuffix("</div>") + "\n")


KINDS = {
    "raw": Kind(raw, options=("file",), verbatim=True),
    "raw-cell": Kind(raw_cell, options=None),
}
