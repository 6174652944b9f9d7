"""Finds a site's quizzes and exercises, each with the solutions that stand outside it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.token import Token

from site_builder.lesson import Lesson, Part, label_key
from site_builder.lesson_run import names_in
from site_builder.markdown.directive import Directive
from site_builder.site import Site


class Question(NamedTuple):
    directive: Directive
    part: Part
    solutions: list[tuple[Lesson, Directive]]
    """Those that stand outside it, perhaps in another lesson."""

    @property
    def goes_on_paper(self) -> bool:
        return "site-only" not in self.directive.options

    @property
    def figures(self) -> list[str]:
        """The names of those that it brings to a worksheet."""
        return names_in(self.directive.options.get("figure", ""))


def _asked_and_answered(tokens: list[Token]) -> Iterator[tuple[Directive, Part]]:
    for token in tokens:
        directive, part = token.meta.get("directive"), token.meta.get("html")
        if directive and isinstance(part, Part):
            if directive.name in ("quiz", "exercise", "solution"):
                yield directive, part
            else:
                yield from _asked_and_answered(directive.children)
        elif directive and directive.parent:  # The directive around it shows it, as with a tab.
            yield from _asked_and_answered(directive.children)


def questions_of(site: Site) -> dict[str, list[Question]]:
    """Each lesson's. A solution belongs to the exercise that it names, or else the one above."""
    found: dict[str, list[Question]] = defaultdict(list)
    named: list[tuple[Lesson, Directive]] = []
    by_label: dict[str, list[tuple[Lesson, Question]]] = defaultdict(list)
    for lesson in site.pages:
        questions = found[lesson.name]
        for directive, part in _asked_and_answered(lesson.tokens):
            if directive.name != "solution":
                questions.append(Question(directive, part, []))
                for label in directive.labels:
                    by_label[label.key].append((lesson, questions[-1]))
            elif directive.argument:
                named.append((lesson, directive))
            elif questions:
                questions[-1].solutions.append((lesson, directive))
    for lesson, solution in named:  # As with a reference, its own lesson comes first.
        if asked := by_label[label_key(solution.argument)]:
            _, question = min(asked, key=lambda one: one[0] is not lesson)
            question.solutions.append((lesson, solution))
    return found


def practice_in(tokens: list[Token]) -> Iterator[Part]:
    """The quizzes and the code exercises, of which a reader's browser keeps a record."""
    for directive, part in _asked_and_answered(tokens):
        if part.template in ("quiz.html", "exercise.html"):
            yield part
        elif directive.name == "exercise":
            yield from practice_in(directive.children)
