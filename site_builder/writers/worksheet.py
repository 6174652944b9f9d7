"""The quizzes and exercises of some lessons as a sheet to print, or as its answer key."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup, escape

from site_builder.bundled import built
from site_builder.lesson import Lesson, Part, label_key
from site_builder.markdown.directive import Directive
from site_builder.mistakes import NOWHERE
from site_builder.site import Site
from site_builder.writers.notices import notices
from site_builder.writers.page import Page
from site_builder.writers.relocate import relocate
from site_builder.writers.runtime import Runtime
from site_builder.writers.single_file import choose_pages, inline_styles
from site_builder.writers.templates import Templates

_OTHERWISE_ON_PAPER = ("quiz.html", "exercise.html", "solution.html", "cell.html", "tabs.html")
_FOOTNOTE = re.compile(r'<sup class="footnote-ref"><a href="#fn(\d+)"')
_DETAILS = re.compile(r"(</?details\b[^>]*>)", re.IGNORECASE)


class _Question(NamedTuple):
    directive: Directive
    part: Part
    solutions: list[tuple[Lesson, Directive]]
    """Those that stand outside it, perhaps in another lesson."""


class _Paper(Page):
    is_key = False

    def render(self, template: str, /, **context: object) -> Markup:
        folder = "worksheet/" * (template in _OTHERWISE_ON_PAPER)
        return super().render(folder + template, **context)

    def term(self, name: str, text: str) -> Markup:
        return escape(text)  # Its definition may be what is asked for.

    def finished(self, html: str) -> Markup:
        """What a page folds away is taken for an answer: a key opens it, and a sheet drops it."""
        return Markup(relocate(self._with_footnotes(self._unfolded(html)), self, ()))

    def _unfolded(self, html: str) -> str:
        kept, depth = [], 0
        for piece in _DETAILS.split(str(html)):
            opens, closes = (piece.lower().startswith(tag) for tag in ("<details", "</details"))
            depth += opens
            if self.is_key or not depth:
                kept.append(f"<details open{piece[8:]}" if opens else piece)
            depth -= closes and depth > 0
        return "".join(kept)

    def _with_footnotes(self, html: str) -> str:
        numbers = list(dict.fromkeys(_FOOTNOTE.findall(html)))
        for number in numbers:
            text = self._unfolded(self.html(self.lesson.footnotes.get(int(number), [])))
            numbers += (one for one in _FOOTNOTE.findall(text) if one not in numbers)
            html += f'<div class="footnote" id="fn{number}"><sup>[{number}]</sup>{text}</div>'
        return html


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


def _questions(site: Site) -> dict[str, list[_Question]]:
    """Each lesson's. A solution belongs to the exercise that it names, or else the one above."""
    found: dict[str, list[_Question]] = defaultdict(list)
    named: list[tuple[Lesson, Directive]] = []
    by_label: dict[str, list[tuple[Lesson, _Question]]] = defaultdict(list)
    for lesson in site.pages:
        questions = found[lesson.name]
        for directive, part in _asked_and_answered(lesson.tokens):
            if directive.name != "solution":
                questions.append(_Question(directive, part, []))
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


def worksheet(
    site: Site, only: Sequence[str], *, key: bool, seed: int
) -> tuple[bytes, list[Lesson]]:
    """The file, and the lessons that have something on it. With no `only`, any lesson may."""
    lessons, _, figure = choose_pages(site, only)
    questions = _questions(site)
    lessons = [one for one in lessons if questions[one.name] and not figure]
    if not lessons:
        where = " or ".join(f"`{name}`" for name in only) or "this site"
        raise NOWHERE.error(
            f"There is no {{quiz}} or {{exercise}} in {where}, so the worksheet would be empty."
        )
    templates, runtime = Templates(site), Runtime(site)

    def paper(lesson: Lesson) -> _Paper:
        page = _Paper(runtime, templates, lesson.url, lesson)
        page.is_key = key
        return page

    def shown(question: _Question, lesson: Lesson) -> Markup:
        page = paper(lesson)
        html = page.finished(page.render("worksheet/question.html", question=question))
        for home, solution in question.solutions:
            page = paper(home)
            html += page.finished(page.render("solution.html", directive=solution))
        return html

    sheets = [
        (paper(lesson), [shown(one, lesson) for one in questions[lesson.name]])
        for lesson in lessons
    ]
    has_maths = any("<math" in html for _, shown_ones in sheets for html in shown_ones)
    content = paper(lessons[0]).file(
        "worksheet/sheet.html",
        sheets=sheets,
        seed=seed,
        styles=inline_styles(runtime, maths_font=has_maths),
        own_styles=Markup(built("worksheet.css").decode()),
        notices=notices(site),
    )
    return content, lessons
