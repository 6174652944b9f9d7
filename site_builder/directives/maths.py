"""Formulas: between dollars, or as `{math}`. They can hold `{eval}`, `{input}` and references."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markupsafe import Markup

from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun, Role, Stage
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Directive
from site_builder.markdown.html import targets
from site_builder.markdown.tokens import finished
from site_builder.maths.equations import numbered
from site_builder.maths.gaps import nested, stacked
from site_builder.maths.latex import check_size, take, without_comments
from site_builder.maths.plain_text import as_text, pieces_as_text
from site_builder.maths.temml import Undrawn
from site_builder.mistakes import BuildError, Place

_FITS_A_PHONE = 24
_HOLE = re.compile(r"\{(eval|input|eq)\}`([^`]+)`|\\(eqref|ref)\s*\{([^{}]+)\}")
# Temml refuses private characters, and changes letters and digits to suit the font.
_MARKER, _FIRST_MARK = re.compile("〖(.)〗"), 0x3400


def _prepared(latex: str, place: Place, run: LessonRun) -> tuple[str, list[Token]]:
    """With a marker wherever something stands that is known only later, and a token for each."""
    check_size(latex, place)
    holes: list[Token] = []

    def marked(hole: re.Match[str]) -> str:
        if hole[1]:
            holes.append(Token("myst_role", "", 0, content=hole[2], meta={"name": hole[1]}))
            run.parser.visit(holes[-1:], place)
        else:
            link = run.link("eq", hole[4], place, wording="%s" * (hole[3] == "ref"))
            # To a screen reader a formula is one thing, which may hold no link.
            link[0].hidden = link[-1].hidden = hole[0] != latex.strip()
            holes.append(Token("group", "", 0, children=link))
        return rf"{{\text{{〖{chr(_FIRST_MARK + len(holes) - 1)}〗}}}}"

    with_markers = _HOLE.sub(marked, latex)
    if (bare := without_comments(with_markers)) != with_markers and re.search(r"\d ?%", latex):
        run.lesson.mistakes.warn(place, r"in maths, % hides the rest of its line. Write \%.")
    return run.maths.without_definitions(bare), holes


def _mathml(latex: str, place: Place, run: LessonRun, *, block: bool = False) -> Markup:
    try:
        with run.code.observer.paused():
            return run.maths.mathml(latex, place, block=block)
    except Undrawn as error:
        run.lesson.mistakes.warn(place, f"{error.mistakes[0].what} It is shown as it is typed.")
        return Markup("<math><mtext>{}</mtext></math>").format(latex)


def _filled(mathml: Markup, holes: list[Token], source: str) -> Iterator[Token]:
    if not holes:
        yield finished(mathml, source, reading=as_text(mathml), mathml=mathml)
        return
    # Chromium would put each child of a text on a line of its own.
    whole = re.sub(r"(<mtext[^<>]*>)([^<]*〖[^<]*)", r"\1<span>\2</span>", str(mathml))
    if any(hole.meta.get("name") == "input" for hole in holes):
        whole = whole.replace("<math", '<math role="group"', 1)  # Or its inputs would be hidden.
    for index, piece in enumerate(map(Markup, _MARKER.split(whole))):
        is_hole = index % 2 and 0 <= ord(piece) - _FIRST_MARK < len(holes)
        yield holes[ord(piece) - _FIRST_MARK] if is_hole else finished(piece, mathml=piece)


def inline(role: Directive, run: LessonRun) -> list[Token]:
    latex, holes = _prepared(role.argument, role.place, run)
    if not latex.strip():
        return []
    if _HOLE.fullmatch(role.argument.strip()) and holes[0].type == "group":
        return holes  # Nothing but a reference, and so an ordinary link.
    mathml = _mathml(stacked(nested(take(latex, r"\\tag\*?")[0])), role.place, run)
    formula = list(_filled(mathml, holes, role.argument))
    if (
        len(latex) > _FITS_A_PHONE
        and max(map(len, pieces_as_text(mathml)), default=0) > _FITS_A_PHONE
    ):
        return [finished('<span class="long-maths" tabindex="0">'), *formula, finished("</span>")]
    return formula


def _display(source: str, directive: Directive, run: LessonRun) -> list[Token]:
    place = directive.place
    latex, holes = _prepared(source, place, run)
    if not latex.strip():
        return []
    is_labelled = bool(directive.labels) and directive.options.get("enumerated") != "false"
    latex, lines = numbered(latex, is_labelled=is_labelled, count=lambda: run.count("equation"))
    first = next((line for line in lines if line.number), lines[0])
    described = [(label, first) for label in directive.labels]
    described += [(run.lesson.new_label(name, place), one) for one in lines for name in one.labels]
    for label, line in described:
        label.kind, label.number = "equation", line.number.replace("$", "")
    directive.labels = [label for label, _ in described]
    number = ""
    if len(lines) == 1 and first.number:
        text = first.number if first.is_bare else f"({first.number})"
        shown = _mathml(rf"\text{{{text}}}", place, run) if re.search(r"[$\\]", text) else text
        number = Markup('<span class="equation-number">{}</span>').format(shown)
    # Spans, since `$$` may stand inside a paragraph.
    return [
        finished('<span class="equation"><span class="maths" tabindex="0">', " "),
        *_filled(_mathml(latex, place, run, block=True), holes, ""),
        finished(f"</span>{number}</span>\n", " "),
    ]


def dollars(role: Directive, run: LessonRun) -> list[Token]:
    run.take_labels(role, "label")
    try:
        formula = _display(role.argument, role, run)
    except BuildError as error:
        if "fenced" not in role.options:
            raise
        run.lesson.mistakes.warn(role.place, f"this is shown as code: {error.mistakes[0].what}")
        return [finished(code_block(role.argument))]
    return [finished(targets(role.labels)), *formula]


def displayed(directive: Directive, run: LessonRun) -> Html:
    source = f"{directive.argument}\n{directive.body}".strip()
    if r"\begin" not in source:  # A blank line parts two equations.
        source = re.sub(r"(?:\\\\)?\s*\n\s*\n", r"\\\\\n", source)
    return Part("prose.html", prose=_display(source, directive, run))


KINDS = {"math": Kind(displayed, options=("nowrap", "no-wrap", "enumerated"), stage=Stage.MATHS)}
ROLES = {"math": Role(inline, stage=Stage.MATHS), "$$": Role(dollars, stage=Stage.MATHS)}
