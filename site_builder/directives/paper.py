"""The options by which a quiz or an exercise says how it goes on a worksheet."""

from site_builder.lesson_run import LessonRun, names_in
from site_builder.markdown.directive import Directive
from site_builder.mistakes import unknown

PAPER_OPTIONS = ("figure", "site-only")


def check_figures(directive: Directive, run: LessonRun) -> None:
    known = [name for name, use in run.lesson.figures.items() if use.has_output]
    for name in names_in(directive.options.get("figure", "")):
        if name not in known and not run.lesson.lacks_figures:
            advice = "Name a {live} figure of this lesson."
            run.lesson.mistakes.add(
                directive.option_places["figure"], unknown("figure", name, known, advice)
            )
