"""`{quiz}`: predict, then reveal. The reader picks an answer, ticks several, or types one."""

import math
import re
from decimal import Decimal
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup

from site_builder.assets import fingerprint
from site_builder.directives.paper import PAPER_OPTIONS, check_figures
from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun, Stage
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import source_text, split_blocks
from site_builder.mistakes import Place
from site_builder.reading.names import slug
from site_builder.worker.show import show

# Not 0110, which may be bits, nor 1,5, which may be a list.
_NUMBER = re.compile(r"-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?")
_BOX = re.compile(r"\[([ xX])\]\s*")
_LONGEST_TYPED = 100
_MOST_DECIMALS = 6
_EXACT = 2**53  # Beyond this, a float's last digits are noise, and a browser has only floats.


class Answer(NamedTuple):
    label: list[Token]
    feedback: list[Token]
    right: bool


class Typed(NamedTuple):
    accepted: list[str | float]
    tolerance: float


def _answer(item: list[Token], directive: Directive) -> Answer:
    blocks = split_blocks(item[1:-1])
    if not blocks or blocks[0][0].type != "paragraph_open":
        raise directive.place.error("an answer is empty. Begin each with a line of text.")
    label = blocks[0][1]
    first = (label.children or [label])[0]
    box = _BOX.match(first.content) if first.type == "text" else None
    if box:
        first.content = first.content[box.end() :]
    feedback = [
        token
        for block in blocks[1:]
        for token in (block[1:-1] if block[0].type == "blockquote_open" else block)
    ]
    return Answer([label], feedback, right=bool(box and box[1] != " "))


def _same_number(label: str, value: str) -> bool:
    if not (_NUMBER.fullmatch(label) and _NUMBER.fullmatch(value)):
        return False
    return Decimal(label.replace(",", "")) == Decimal(value.replace(",", ""))


def _as_text(value: object) -> str:
    return show(value, inline=True).striptags()


def _computed(option: str, directive: Directive, run: LessonRun) -> object:
    place = directive.option_places[option]
    with run.running(place):
        return eval(run.code.compile(directive.options[option], place, "eval"), dict(run.namespace))


def _plain(value: object) -> object:
    """Without NumPy's types."""
    return getattr(value, "tolist", lambda: value)()


def _each(value: object) -> list[object]:
    value = _plain(value)
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value), key=str)
    return list(map(_plain, value)) if isinstance(value, list | tuple | range) else [value]


def _place_among(labels: list[str], value: str, place: Place) -> int:
    # 8 stands for 8.0, unless that is offered too.
    same = [label == value if value in labels else _same_number(label, value) for label in labels]
    if sum(same) > 1:
        raise place.error(
            f"the computed answer is `{value}`, and but for spaces {sum(same)} answers read so. "
            "Mark the right one with [x] instead."
        )
    if not any(same):
        raise place.error(f"the computed answer is `{value}`, and no answer reads so. Add it.")
    return same.index(True)


def _mark_computed(
    answers: list[Answer], directive: Directive, run: LessonRun
) -> tuple[list[Answer], bool]:
    """Also tells whether the value was a collection, of which the reader ticks every member."""
    place, value = directive.option_places["answer"], _computed("answer", directive, run)
    labels = [source_text(one.label) for one in answers]
    with run.running(place):
        whole, each = _as_text(value), [_as_text(one) for one in _each(value)]
    is_several = whole not in labels and each not in ([whole], [])
    right = {_place_among(labels, one, place) for one in (each if is_several else [whole])}
    marked = [one._replace(right=index in right) for index, one in enumerate(answers)]
    if any(one.right for one in answers) and marked != answers:
        raise place.error(
            f"the computed answer is `{whole}`, but [x] marks another. Move the mark."
        )
    return marked, is_several


def _choices(
    items: list[list[Token]], directive: Directive, run: LessonRun
) -> tuple[list[Answer], bool]:
    if "tolerance" in directive.options:
        raise directive.option_places["tolerance"].error(
            "`:tolerance:` is for a typed number, and this quiz lists its answers. Remove either."
        )
    answers = [_answer(item, directive) for item in items]
    if "answer" in directive.options:
        return _mark_computed(answers, directive, run)
    if not (count := sum(answer.right for answer in answers)):
        raise directive.place.error(
            "no answer is right. Begin one with [x], or compute it with `:answer: EXPRESSION`."
        )
    return answers, count > 1


def _typeable(value: object, tolerance: float, place: Place) -> str | float:
    if isinstance(value, str) and 0 < len(text := value.strip()) <= _LONGEST_TYPED:
        return _as_text(value) if isinstance(value, Markup) else text
    if type(value) is int:
        return value if abs(value) < _EXACT else str(value)
    if not (isinstance(value, float) and math.isfinite(value)):
        raise place.error(
            f"a typed answer is a number, or a text of 1 to {_LONGEST_TYPED} characters, "
            f"and this is `{value!r:.60}`. Change it, or list answers to choose from."
        )
    rounded = round(value, _MOST_DECIMALS)
    if not tolerance and not math.isclose(value, rounded):
        raise place.error(
            f"nobody would type `{value}` exactly. Round it, or add, say, `:tolerance: 0.01`."
        )
    if tolerance:  # Digits far finer than that would only clutter the answer.
        rounded = round(value, 1 - math.floor(math.log10(tolerance)))
    return int(rounded) if rounded.is_integer() and abs(rounded) < _EXACT else rounded


def _typed(directive: Directive, run: LessonRun) -> Typed:
    tolerance = 0.0
    if "tolerance" in directive.options:
        given = _plain(_computed("tolerance", directive, run))
        if not (isinstance(given, int | float) and 0 <= given < math.inf):
            what = "`:tolerance:` is how far off a number may be, such as 0.5. Give it one."
            raise directive.option_places["tolerance"].error(what)
        tolerance = given
    place, value = directive.option_places["answer"], _computed("answer", directive, run)
    return Typed([_typeable(one, tolerance, place) for one in _each(value) or [value]], tolerance)


def quiz(directive: Directive, run: LessonRun) -> Html:
    check_figures(directive, run)
    blocks = split_blocks(directive.children)
    kinds = [block[0].type for block in blocks]
    has_list = "bullet_list_open" in kinds
    # The list parts the question from what Reveal shows. Without one, a rule may.
    divider = "bullet_list_open" if has_list else "hr"
    cut = kinds.index(divider) if divider in kinds else -1
    items = split_blocks(blocks[cut][1:-1]) if has_list else []
    is_typed = not has_list and "answer" in directive.options
    if not directive.argument or not (is_typed or len(items) > 1):
        raise directive.place.error(
            "a quiz needs its question after {quiz}, and then a list of two answers or more. "
            "For an answer that the reader types, give `:answer:` and no list."
        )
    answers, several = ([], False) if is_typed else _choices(items, directive, run)
    before = [token for block in blocks[: max(cut, 0)] for token in block]
    # Not the key, so that one which is corrected marks the answers that were given.
    asked = [
        source_text(directive.title + before),
        *sorted(source_text(one.label) for one in answers),
    ]
    return Part(
        "quiz.html",
        version=fingerprint(repr(asked).encode()),
        anchor=run.lesson.new_anchor(f"quiz-{slug(directive.argument)[:60]}"),
        question=directive.title,
        before=before,
        answers=[(answer, source_text(answer.label)) for answer in answers],
        several=several,
        typed=_typed(directive, run) if is_typed else None,
        after=[token for block in blocks[cut + 1 :] for token in block],
    )


# It waits for the values in its answers.
KINDS = {
    "quiz": Kind(
        quiz,
        ("answer", "tolerance", *PAPER_OPTIONS),
        holds_prose=True,
        stage=Stage.AFTER_PROSE,
        verbatim=True,
    )
}
