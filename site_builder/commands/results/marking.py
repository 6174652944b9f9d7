"""Reads a file of work, and marks its answers from the site's own key."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import quickjs

from site_builder.bundled import built, theme_words
from site_builder.lesson import Lesson, Part
from site_builder.live._text_files import NotTextError, decode_text
from site_builder.markdown.tokens import plain_text, source_text
from site_builder.site import Site
from site_builder.writers.questions import practice_in

_MOST_BYTES = 5_000_000
_LONGEST_ANSWER = 200

Entry = Mapping[str, Any]
"""What a reader's browser kept of one question; see theme/runtime/work/file.js."""


class Mark(NamedTuple):
    text: str = ""
    at_first: bool | None = None
    """None if the question was not tried, or has changed since."""
    in_the_end: bool = False
    has_changed: bool = False


class Column(NamedTuple):
    name: str
    """That of its entry."""
    heading: str
    is_quiz: bool
    mark: Callable[[Entry], Mark]


@cache
def _engine() -> Callable[..., str]:
    engine: Callable[..., str] = quickjs.Function("marking", built("marking.js").decode())
    return engine


def _as_the_page_does(function: str, *given: object) -> Any:
    return json.loads(_engine()(json.dumps([function, *given]), run_gc=False))


def listed(answer: str | list[str]) -> list[str]:
    return [answer] if isinstance(answer, str) else answer


def _quiz_marker(quiz: Mapping[str, Any], site: Site) -> Callable[[Entry], Mark]:
    def words(tokens: Any) -> str:
        return source_text(tokens, lambda link: site.title_of(link.meta["link"]))

    key = {words(one.label): one.right for one, _ in quiz["answers"]}
    shown = words(quiz["question"] + quiz["before"])

    @cache
    def is_right(given: tuple[str, ...], decimal_mark: str) -> bool | None:
        if not quiz["typed"]:
            return set(given) == {label for label, right in key.items() if right}
        how = {"decimalMark": decimal_mark, "shown": shown}
        verdict: bool | None = _as_the_page_does("isAccepted", " ".join(given), *quiz["typed"], how)
        return verdict

    def mark(entry: Entry) -> Mark:
        last = listed(entry.get("answer", []))
        first = listed(entry.get("first", last))
        if not (first or last):
            return Mark()
        said, said_first = (" · ".join(one)[:_LONGEST_ANSWER] for one in (last, first))
        is_other = entry.get("version", quiz["version"]) != quiz["version"]
        if is_other or (key and not key.keys() >= {*first, *last}):
            return Mark(f"question changed: {said}", has_changed=True)
        right_first, right = (
            is_right(tuple(one), entry.get("decimalMark", ".")) if one else False
            for one in (first, last)
        )
        verdict = {True: "right", False: "wrong", None: "not a number"}[right]
        if first != last:
            verdict += " later" * bool(right and not right_first)
            said += f" (first: {said_first})" if first else " (after Reveal)"
        return Mark(f"{verdict}: {said.strip()}", bool(right_first), bool(right))

    return mark


def _exercise_marker(version: str) -> Callable[[Entry], Mark]:
    def mark(entry: Entry) -> Mark:
        solved = entry.get("solved", False)
        if not (solved or "draft" in entry):
            return Mark()
        text = "solved" if solved else "tried"
        if entry.get("version", version) != version:
            return Mark(f"question changed: {text}", has_changed=True)
        return Mark(text, solved, solved)

    return mark


def _column(lesson: Lesson, part: Part, site: Site) -> Column:
    values: Mapping[str, Any] = part.values
    is_quiz = "question" in values
    title = plain_text(
        values["question" if is_quiz else "title"], lambda link: site.title_of(link.meta["link"])
    )
    return Column(
        f"{lesson.name}:{values['anchor']}",
        f"{lesson.title}: {title}",
        is_quiz,
        _quiz_marker(values, site) if is_quiz else _exercise_marker(values["spec"]["version"]),
    )


def columns_of(site: Site) -> list[Column]:
    return [_column(one, part, site) for one in site.pages for part in practice_in(one.tokens)]


def read_work(path: Path, site: Site) -> dict[str, Entry]:
    """Raises `ValueError`, with the words for the teacher."""
    try:
        is_small = path.stat().st_size <= _MOST_BYTES
        text = decode_text(path.read_bytes()) if is_small else "{}"
    except OSError as error:
        raise ValueError(f"{path} could not be read: {error.strerror}.") from None
    except NotTextError:
        raise ValueError(f"{path} is not text in UTF-8, as a file of work is.") from None
    read = _as_the_page_does("readWork", text, {"title": site.title, "url": site.settings.url})
    if refusal := read.get("refusal"):
        raise ValueError(
            theme_words()[refusal["word"]].format(name=path, **refusal.get("values", {}))
        )
    work: dict[str, Entry] = read["work"]
    return work
