"""`{inputs}`: shared inputs that belong to the page, declared as a figure's parameters are."""

import ast
from dataclasses import replace

from site_builder.directives.live import add_to_page
from site_builder.directives.setup import add_to_program
from site_builder.execution.drawing import draw_figure, record_if_it_must
from site_builder.execution.names import names_meant
from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun, Stage
from site_builder.markdown.directive import Directive
from site_builder.mistakes import BuildError, Place
from site_builder.worker import page_inputs

_FUNCTION = "_page_inputs"
_EXAMPLE = "as in `loaves: Annotated[int, Slider(0, 20)] = 3`"


def _as_parameter(statement: ast.stmt, place: Place) -> tuple[str, str]:
    match statement:
        case ast.AnnAssign(target=ast.Name(name), annotation=hint, value=ast.expr() as default):
            return name, f"{name}: {ast.unparse(hint)} = {ast.unparse(default)}"
        case ast.Assign(targets=[ast.Name(name)], value=default):
            return name, f"{name} = {ast.unparse(default)}"
    raise place.error(f"each line of {{inputs}} names one input and its value, {_EXAMPLE}.")


def _read(block: Directive, run: LessonRun, parameters: dict[str, str]) -> None:
    if block.argument or not block.body.strip():
        raise block.place.error(f"{{inputs}} has its inputs on the lines below it, {_EXAMPLE}.")
    with run.running(block.place):
        run.code.compile(block.body, block.body_place)  # For a syntax error, at its line.
    for statement in ast.parse(block.body).body:
        place = block.body_place.down(statement.lineno - 1)
        name, parameter = _as_parameter(statement, place)
        if name in parameters:
            raise place.error(f"the input `{name}` is declared twice. Remove one.")
        try:
            with run.running(place):
                page_inputs.declare(_FUNCTION, parameter, run.namespace)
        except BuildError as error:
            raise place.error(error.mistakes[0].what) from None
        parameters[name] = parameter


def inputs(directive: Directive, run: LessonRun) -> Html:
    """The page's first block declares those of all."""
    blocks = run.directives("inputs")
    if directive is not blocks[0]:
        return ""
    parameters: dict[str, str] = {}
    try:
        for block in blocks:
            _read(block, run, parameters)
    except BuildError:
        run.lesson.lacks_figures = True
        run.lost_names.update(*(names_meant(block.body) for block in blocks))
        raise
    call = f"_declare({_FUNCTION!r}, {', '.join(parameters.values())!r}, globals())"
    code = f"from {page_inputs.__name__} import declare as _declare; {_FUNCTION} = {call}"
    add_to_program(replace(directive, body=code), run)
    with run.running(directive.place):
        figure = run.code.figure(_FUNCTION)
    use = draw_figure(figure, {}, directive.place, run.code, run.program)
    taken = {one.options.get("name", one.argument) for one in run.directives()}
    use.name = "page-inputs" if "inputs" in taken else "inputs"
    use.shared, use.has_output = list(parameters), False
    record_if_it_must(use, run.code)
    add_to_page(use, run)
    return Part("inputs.html", use=use)


KINDS = {"inputs": Kind(inputs, stage=Stage.PAGE_INPUTS)}
