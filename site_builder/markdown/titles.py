"""Gives a lesson its title, its headings their anchors, and labels the headings that they name."""

import posixpath

from markdown_it.token import Token
from markupsafe import escape

from site_builder.lesson import Heading, Label, Lesson
from site_builder.markdown.tokens import (
    labels_of,
    plain_text,
    source_text,
    text_token,
    title_html,
    walk,
)
from site_builder.maths.labels import check_label, label_html, label_text
from site_builder.maths.temml import Converter
from site_builder.mistakes import Place
from site_builder.reading.files import is_notebook
from site_builder.reading.names import slug, without_number
from site_builder.reading.settings import Settings
from site_builder.reading.yaml_text import is_on


def _anchor(wanted: str, above: list[Token], lesson: Lesson) -> str:
    """`(sums)=` above `## Sums` is one place, so the heading takes the label's anchor."""
    for labels in map(labels_of, above):
        if same := [label for label in labels if label.anchor == wanted]:
            labels.remove(same[0])
            return wanted
    return lesson.new_anchor(wanted)


def _numbers(lesson: Lesson, settings: Settings) -> dict[int, str]:
    """By each heading's `id`. Under a numbered title, they go on from its number."""
    wanted = settings.numbering | lesson.front.numbering
    above = lesson.number.split(".") if is_on(wanted.get("title", "")) and lesson.number else []
    headings = [one for one in lesson.tokens if one.type == "heading_open" and one.level == 0]
    levels, counts, found = sorted({one.tag for one in headings}), list[int](), {}
    for heading in headings:
        depth = levels.index(heading.tag)
        if is_on(wanted.get(str(len(above) + depth + 1), "")):
            counts = [*counts, *[0] * depth, 0][: depth + 1]
            counts[-1] += 1
            number = ".".join([*above, *map(str, counts)])
            found[id(heading)] = wanted.get("enumerator", "%s").replace("%s", number)
    return found


def name_headings(lesson: Lesson, blocks: list[Token], settings: Settings) -> None:
    tokens = lesson.tokens
    shown = (at for at, one in enumerate(tokens) if one.meta.get("html") != "")
    tops = (at for at, one in enumerate(tokens) if one.tag == "h1" and one.level == 0)
    first = next(tops if settings.dialect.title_anywhere else shown, None)
    if is_notebook(lesson.source) and not (lesson.front.title or settings.dialect.title_anywhere):
        # Badges, a licence or imports often stand above a notebook's title.
        first = next((at for at, one in enumerate(tokens) if one.type == "heading_open"), None)
    if first is not None and tokens[first].tag == "h1" and tokens[first].level == 0:
        lesson.heading = tokens[first : first + 3]
        del tokens[first : first + 3]
    numbers = _numbers(lesson, settings)
    above: list[Token] = []
    for index, token in enumerate(blocks):
        if token.type == "heading_open":
            words = blocks[index + 1 : index + 2]
            labels = [label for one in above for label in labels_of(one)]
            for label in labels:
                is_page = lesson.heading and token is lesson.heading[0]
                label.kind, label.title = "page" if is_page else "section", words
            anchor = _anchor(slug(source_text(words)) or "section", above, lesson)
            token.attrSet("id", anchor)
            if number := numbers.get(id(token)):
                words[0].children = [text_token(f"{number}\u2002"), *(words[0].children or ())]
                for label in labels:
                    label.number = number
            refers = any(one.type == "title" for one, _ in walk(words))
            texts = plain_text(words), title_html(words), words * refers
            lesson.headings.append(Heading(int(token.tag[1]), anchor, *texts))
        above = [*above, token] if token.meta.get("html") == "" else []


def name_lesson(lesson: Lesson, maths: Converter) -> None:
    stem = posixpath.splitext(posixpath.basename(lesson.source))[0]
    from_file = without_number(stem).replace("-", " ").replace("_", " ").capitalize()
    given = lesson.front.title or lesson.chapter.title
    for text in (given, lesson.front.summary):
        check_label(text, maths, Place(lesson.source), lesson.mistakes)
    lesson.title = label_text(given, maths) or plain_text(lesson.heading) or from_file
    lesson.title_html = label_html(given, maths) or title_html(lesson.heading) or escape(from_file)
    if name := lesson.front.label:
        lesson.labels.append(Label(name, "", Place(lesson.source), "page"))
