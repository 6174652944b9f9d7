"""The text that search looks through: a passage for each heading."""

import json
from collections.abc import Iterable

from markdown_it.token import Token

from site_builder.lesson import Lesson
from site_builder.markdown.tokens import plain_text


def _without_answers(tokens: Iterable[Token]) -> Iterable[Token]:
    for token in tokens:
        directive = token.meta.get("directive")
        if directive is None:
            yield token
            continue
        # Deeper, so that a heading in here starts no passage.
        inside = [] if directive.name == "quiz" else _without_answers(directive.children)
        yield from (one.copy(level=1) for one in [*directive.title, *inside])


def passages_of(lesson: Lesson) -> str:
    groups: list[list[Token]] = [[]]
    for token in _without_answers(lesson.tokens):
        if token.type == "heading_open" and token.level == 0:
            groups.append([])
        groups[-1].append(token)
    opening = f"{lesson.front.summary} {plain_text(groups[0])}".strip()
    sections = [("", "", opening)] + [
        (group[0].attrs["id"], plain_text(group[:3]), plain_text(group[3:])) for group in groups[1:]
    ]
    page = {"page": lesson.name, "title": lesson.title}
    return json.dumps(
        [page | {"at": anchor, "heading": title, "text": text} for anchor, title, text in sections]
    )


def search_index(lessons: Iterable[Lesson]) -> bytes:
    """The browser builds the index proper from this, when search is first opened."""
    return f"[{','.join(lesson.passages for lesson in lessons)}]".encode()
