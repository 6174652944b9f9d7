"""`{example}`: code, and what it shows."""

from site_builder.cells.showing import outputs_html
from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Directive
from site_builder.worker.kernel.cells import execute
from site_builder.worker.kernel.outputs import Outputs

_TEXTS = ("stdout", "stderr", "text/plain")


def example(directive: Directive, run: LessonRun) -> Html:
    outputs, (file, line) = Outputs(), directive.body_place
    with run.defining(directive.body, directive.place):
        source = "\n" * (line - 1) + directive.body
        execute(source, str(run.code.folder / file), run.namespace, outputs)
    texts = [text + "\n" * (kind == "text/plain") for kind, text in outputs if kind in _TEXTS]
    is_text = len(texts) == len(list(outputs))
    return Part(
        "example.html",
        code=code_block(directive.body, "python"),
        output="".join(texts).rstrip(),
        rich="" if is_text else outputs_html(outputs, run),
    )


KINDS = {"example": Kind(example)}
