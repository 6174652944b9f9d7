"""The text that search looks through: a passage for each heading."""

import json
import re
from collections.abc import Callable, Iterable
from functools import partial

from markdown_it.token import Token

from site_builder.lesson import Lesson, Link
from site_builder.markdown.tokens import plain_text, title_html

_ANSWERS = ("quiz", "solution")
# What a reference shows is known only once the site is resolved. Its number stands in till then.
_REFERENCE = re.compile(r"\\u0000(\d+)\\u0000")


def _without_answers(tokens: Iterable[Token]) -> Iterable[Token]:
    for token in tokens:
        directive = token.meta.get("directive")
        if directive is None:
            yield token
        elif token.meta.get("html") != "" or directive.parent:
            # Deeper, so that a heading in here starts no passage.
            inside = [] if directive.name in _ANSWERS else _without_answers(directive.children)
            title = [] if directive.name == "solution" else directive.title
            yield from (one.copy(level=1) for one in [*title, *inside])


def passages_of(lesson: Lesson) -> str:
    groups: list[list[Token]] = [[]]
    for token in _without_answers(lesson.tokens):
        if token.type == "heading_open" and token.level == 0:
            groups.append([])
        groups[-1].append(token)
    numbers = {link: number for number, link in enumerate(lesson.links)}
    text = partial(plain_text, title_of=lambda token: f"\0{numbers[token.meta['link']]}\0")
    passages = []
    for index, group in enumerate(groups):
        heading, body = (group[:3], group[3:]) if index else ([], group)
        passage = {"page": lesson.name, "title": lesson.title, "heading": text(heading)}
        passage["at"] = str(heading[0].attrs["id"]) if heading else ""
        passage["text"] = f"{'' if index else lesson.front.summary} {text(body)}".strip()
        if not index:
            summary = " ".join([lesson.front.summary, *map(text, lesson.outcomes)])
            passage |= {"summary": summary, "number": lesson.number}
        name = lesson.title_html + (" › " + title_html(heading) if heading else "")
        passages.append(passage | ({"html": name} if "<math" in name else {}))
    return json.dumps(passages)


def search_index(lessons: Iterable[Lesson], title_of: Callable[[Link], str]) -> bytes:
    """The browser builds the index proper from this, when search is first opened."""

    def resolved(lesson: Lesson) -> str:
        def shown(number: re.Match[str]) -> str:
            titles = map(title_of, lesson.links[int(number[1]) :][:1])
            return json.dumps("".join(titles))[1:-1]

        return _REFERENCE.sub(shown, lesson.passages)

    return f"[{','.join(map(resolved, lessons))}]".encode()
