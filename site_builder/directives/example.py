"""`{example}`: code, and what it shows."""

from site_builder.directives._cells import cells_of
from site_builder.directives._outputs import outputs_html
from site_builder.directives.setup import keep_at_home
from site_builder.execution.program import Block
from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Directive
from site_builder.worker.kernel.cells import execute
from site_builder.worker.kernel.outputs import Outputs
from site_builder.worker.kernel.terminal import played

_TEXTS = ("stdout", "stderr", "text/plain")


def example(directive: Directive, run: LessonRun) -> Html:
    outputs, block = Outputs(), Block(directive.body, directive.body_place)
    with run.defining(block.source, directive.place):
        if any(one.package in ("IPython", "altair", "plotly") for one in block.imports):
            cells_of(run).start_shell()  # Without one, its `display` prints a `repr`.
        execute(block.padded, str(run.code.folder / block.place.file), run.namespace, outputs)
    keep_at_home(block, "an {example} is never sent to the browser. Use a {setup} or a cell.", run)
    texts = [
        one.content + "\n" * (one.kind == "text/plain") for one in outputs if one.kind in _TEXTS
    ]
    is_text = len(texts) == len(list(outputs))
    return Part(
        "example.html",
        code=code_block(directive.body, "python"),
        output=played("".join(texts)),
        rich="" if is_text else outputs_html(outputs, block.place, run),
    )


KINDS = {"example": Kind(example)}
