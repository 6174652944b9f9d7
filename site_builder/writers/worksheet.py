"""The quizzes and exercises of some lessons as a sheet to print, or as its answer key."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import unescape
from typing import NamedTuple

from markupsafe import Markup, escape

from site_builder.bundled import built
from site_builder.lesson import Lesson, Link
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import blocks_of
from site_builder.mistakes import NOWHERE, Mistake, Mistakes
from site_builder.site import Site, Target
from site_builder.writers.notices import notices
from site_builder.writers.page import Page
from site_builder.writers.questions import Question, questions_of
from site_builder.writers.relocate import relocate
from site_builder.writers.runtime import Runtime
from site_builder.writers.single_file import choose_pages, inline_styles
from site_builder.writers.templates import Templates

_OTHERWISE_ON_PAPER = ("quiz.html", "exercise.html", "solution.html", "cell.html", "tabs.html")
_FOOTNOTE = re.compile(r'<sup class="footnote-ref"><a href="#fn(\d+)"')
_LINK = re.compile(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)
_SPEAKS_FOR_ITSELF = re.compile(r"#fn\d|\w+:|//")
_CODE = re.compile(r"<(pre|code)\b.*?</\1>", re.DOTALL)
_POINTING = re.compile(
    r"\b(?:[Tt]he|[Tt]h(?:is|at)) (?:(?:first|second|third|last|next|previous) )?"
    r"(?:figure|chart|plot|diagram|picture)\b|\w+ above(?=[.,;:?)])"
)
_DETAILS = re.compile(r"(</?details\b[^>]*>)", re.IGNORECASE)


class _Paper(Page):
    is_key = False

    def render(self, template: str, /, **context: object) -> Markup:
        folder = "worksheet/" * (template in _OTHERWISE_ON_PAPER)
        return super().render(folder + template, **context)

    def term(self, name: str, text: str) -> Markup:
        return escape(text)  # Its definition may be what is asked for.

    def finished(self, html: str) -> Markup:
        """What a page folds away is taken for an answer: a key opens it, and a sheet drops it."""
        return Markup(relocate(self._with_footnotes(self.unfolded(html)), self, ()))

    def unfolded(self, html: str) -> str:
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
            text = self.unfolded(self.html(self.lesson.footnotes.get(int(number), [])))
            numbers += (one for one in _FOOTNOTE.findall(text) if one not in numbers)
            html += f'<div class="footnote" id="fn{number}"><sup>[{number}]</sup>{text}</div>'
        return html


def _renumbered(site: Site, questions: dict[str, list[Question]]) -> dict[Link, Target]:
    """The references that lead to something on the sheet. An exercise has the sheet's number."""
    places = {
        (lesson.url, label.anchor): (lesson, label, number if one is question.directive else 0)
        for lesson in site.pages
        for number, question in enumerate(questions.get(lesson.name, ()), 1)
        for one in _directives_in(question.directive)
        for label in one.labels
    }
    links = {}
    for link, target in site.links.items():
        if (target.path, target.fragment) not in places:
            continue
        lesson, label, number = places[target.path, target.fragment]
        if number and label.number and label.number in target.title:
            where = "" if link.source == lesson.source else f" ({lesson.title})"
            title = target.title.replace(label.number, f"{number}{where}")
            links[link] = target._replace(title=title, html=escape(title))
        else:
            links[link] = target
    return links


def _directives_in(directive: Directive) -> list[Directive]:
    inner = (token.meta.get("directive") for token in blocks_of(directive.children))
    return [directive, *filter(None, inner)]


def _left_behind(html: str, question: Question, page: _Paper, kept: Iterable[Link]) -> list[str]:
    """What a question, as the sheet shows it, refers to that is not on the sheet."""
    links, figures = page.site.links, set(question.figures)
    citations = (link for link in links if link.is_citation)
    here = {page.href(*links[link][:2]) for link in [*kept, *citations]}
    found = [
        Markup(words).striptags()
        for address, words in _LINK.findall(html)
        if unescape(address) not in here
        and not _SPEAKS_FOR_ITSELF.match(address)
        and figures.isdisjoint(re.findall(r"(?:#|&amp;)(?:(?:at=)?figure-)?([\w-]+)", address))
    ]
    if not re.search("<(live-figure|img|svg|table)", html):
        found += _POINTING.findall(Markup(_CODE.sub("", html)).striptags())
    return found


class Worksheet(NamedTuple):
    content: bytes
    lessons: list[Lesson]
    """Those that have something on it."""
    warnings: list[Mistake]


def worksheet(site: Site, only: Sequence[str], *, key: bool, seed: int) -> Worksheet:
    """With no `only`, any lesson may be on it."""
    lessons, _, figure = choose_pages(site, only)
    everywhere = questions_of(site)
    questions = {
        lesson.name: [one for one in everywhere[lesson.name] if one.goes_on_paper]
        for lesson in lessons
    }
    lessons = [one for one in lessons if questions[one.name] and not figure]
    if not lessons:
        where = " or ".join(f"`{name}`" for name in only) or "this site"
        raise NOWHERE.error(
            f"There is no {{quiz}} or {{exercise}} in {where}, so the worksheet would be empty."
        )
    on_the_sheet, mistakes = _renumbered(site, questions), Mistakes()
    site = replace(site, links={**site.links, **on_the_sheet})
    templates, runtime = Templates(site), Runtime(site)

    def paper(lesson: Lesson) -> _Paper:
        page = _Paper(runtime, templates, lesson.url, lesson)
        page.is_key = key
        return page

    def shown(question: Question, lesson: Lesson) -> Markup:
        page = paper(lesson)
        html = page.render("worksheet/question.html", question=question)
        for words in () if key else _left_behind(page.unfolded(html), question, page, on_the_sheet):
            mistakes.warn(
                question.directive.place,
                f"“{words}” is not on the worksheet. Bring a figure along with `:figure: NAME`, "
                "reword the question, or keep it off the sheet with `:site-only:`.",
            )
        html = page.finished(html)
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
    return Worksheet(content, lessons, sorted(mistakes.warnings))
