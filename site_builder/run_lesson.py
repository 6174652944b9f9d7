"""The job on a lesson: from its file to its tokens, with every value and figure in place."""

from contextlib import closing
from functools import cache, partial

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from site_builder.directives import KINDS, ROLES
from site_builder.directives._outputs import teach_converters
from site_builder.directives.other_tools import not_ours
from site_builder.execution.author import AuthorCode
from site_builder.execution.program import Program
from site_builder.foreign_scripts import check_scripts
from site_builder.lesson import Lesson
from site_builder.lesson_run import LessonRun, Phrase, Stage
from site_builder.markdown.directive import Directive
from site_builder.markdown.github import tick_boxes
from site_builder.markdown.html import condensed
from site_builder.markdown.lesson_parser import LessonParser
from site_builder.markdown.manuscript import Manuscript, limited
from site_builder.markdown.options import COMMON_OPTIONS
from site_builder.markdown.parser import make_parser
from site_builder.markdown.titles import name_headings, name_lesson
from site_builder.markdown.tokens import blocks_of, set_group, set_html
from site_builder.maths.temml import Converter
from site_builder.mistakes import unknown
from site_builder.reading.dialect import Dialect
from site_builder.reading.files import is_notebook
from site_builder.reading.notebook import Notebook, read_notebook
from site_builder.search import passages_of
from site_builder.worker.chance import has_drawn, seed_generators
from site_builder.worker.kernel.running import remember_source
from site_builder.worker.program import new_main


@cache
def _markdown(html: bool, dialect: Dialect) -> MarkdownIt:
    return make_parser(KINDS, dialect, html=html)


def _run_directive(token: Token, directive: Directive, run: LessonRun) -> None:
    name, token.meta["html"] = directive.name, ""
    if name not in KINDS:
        not_ours("directive", directive, KINDS, run)
        return
    kind = KINDS[name]
    if kind.options is not None:
        for option in directive.options.keys() - {*kind.options, *COMMON_OPTIONS}:
            what = unknown("option", option, (*kind.options, *COMMON_OPTIONS))
            run.parser.manuscript.object_to(directive.option_places[option], what)
        run.take_labels(directive, *(one for one in ("name", "label") if one not in kind.options))
    if kind.inside and kind.inside != directive.parent:
        article = "an" if kind.inside[0] in "aeiou" else "a"
        raise directive.place.error(
            f"{{{name}}} belongs inside {article} {{{kind.inside}}}, whose fence must be longer."
        )
    token.meta["html"] = kind.run(directive, run)


def _run_role(token: Token, role: Directive, run: LessonRun) -> None:
    set_html(token, Markup("<code>{}</code>").format(role.argument), role.argument)
    name = "external" if role.name.startswith(("external:", "external+")) else role.name
    if name not in ROLES:
        return not_ours("role", role, ROLES, run)
    result = ROLES[name].run(role, run)
    return set_html(token, *result) if isinstance(result, Phrase) else set_group(token, result)


def _stage(token: Token, directive: Directive, run: LessonRun) -> Stage:
    kind = (KINDS if token.type == "directive" else ROLES).get(directive.name)
    when = kind.stage if kind else Stage.PROSE
    return when if isinstance(when, Stage) else when(directive, run)


def _do(token: Token, directive: Directive, run: LessonRun) -> None:
    known = len(run.code.own_figures)
    with run.lesson.mistakes.collecting():
        (_run_directive if token.type == "directive" else _run_role)(token, directive, run)
    if len(run.code.own_figures) > known and _stage(token, directive, run) == Stage.PROSE:
        for waiting in run.awaited_figures():
            if _stage(*waiting, run) == Stage.INPUTS:
                _do(*waiting, run)


def _run(run: LessonRun) -> None:
    waiting = run.parser.to_run
    for stage in Stage:
        for index, (token, directive) in enumerate(waiting):
            # What a caption adds to the list meanwhile may be of a stage that has passed.
            if "html" not in token.meta and _stage(token, directive, run) <= stage:
                count = len(waiting)
                _do(token, directive, run)
                if stage == Stage.MATHS and len(waiting) > count:
                    # The values in a formula take its place in the order.
                    waiting[index + 1 :] = waiting[count:] + waiting[index + 1 : count]
    for finish in run.at_the_end:
        with run.lesson.mistakes.collecting():
            finish()
    run.lesson.imports += run.program.imports
    run.fill_in_numbers()


def _notebook(lesson: Lesson, code: AuthorCode) -> Notebook:
    path = code.folder / lesson.source
    code.observer.note("content", str(path))
    notebook = read_notebook(path, lesson.source)
    remember_source(notebook.text, str(path))  # For tracebacks, which would quote its JSON.
    return notebook


def run_lesson(source: str, code: AuthorCode) -> Lesson:
    lesson, settings = (
        Lesson(source, code.chapter(source), mistakes=code.mistakes),
        code.context.settings,
    )
    read = limited(partial(code.read_named, source))
    manuscript = Manuscript(source, settings, lesson.mistakes, read)
    seed_generators(seed := f"{code.context.shipped.seed} {lesson.name}")
    with lesson.mistakes.collecting():
        notebook = _notebook(lesson, code) if is_notebook(source) else Notebook()
        markdown = _markdown(settings.html, manuscript.dialect)
        parser = LessonParser(lesson, markdown, manuscript)
        parser.parse(notebook.text if is_notebook(source) else code.read_text(source), notebook)
        code.maths = Converter(settings.macros | lesson.front.macros)
        code.namespace = vars(new_main(str(code.folder / source.rpartition("/")[2])))
        with closing(Program(code, seed)) as program:
            run = LessonRun(lesson, parser, code, program, notebook=notebook)
            teach_converters(run)
            _run(run)
        blocks = list(blocks_of(lesson.tokens))
        tick_boxes(blocks)
        name_headings(lesson, blocks, settings)
    lesson.draws_at_random = has_drawn()
    if lesson.draws_at_random:
        code.observer.note("seed", "")
    name_lesson(lesson, code.maths)
    check_scripts(lesson, settings)
    lesson.passages = passages_of(lesson)
    if not lesson.mistakes:
        lesson.tokens = condensed(lesson.tokens)
    return lesson
