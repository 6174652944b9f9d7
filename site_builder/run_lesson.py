"""One lesson, from its file to its tokens with every value and figure in place."""

import re
from functools import partial
from itertools import pairwise
from types import ModuleType

from markdown_it.token import Token

from site_builder.assets import fingerprint
from site_builder.directives import KINDS, computed, glossary
from site_builder.directives.run import LessonRun
from site_builder.lesson import Heading, Lesson
from site_builder.markdown.code import code_block
from site_builder.markdown.fences import Directive
from site_builder.markdown.maths import mathml
from site_builder.markdown.parser import MAX_NESTING, make_parser
from site_builder.markdown.tokens import plain_text, set_html, walk
from site_builder.mistakes import BuildError, Place, unknown
from site_builder.python.author import AuthorCode
from site_builder.reading.files import read_text
from site_builder.reading.front_matter import split_front_matter
from site_builder.reading.names import page_name, slug, without_number
from site_builder.search import passages_of

_STRAY_FENCE = re.compile(r"^`{3,}(\{[\w-]+\})(?!.*```)", re.MULTILINE)
_NO_LANGUAGES = ("live", "quiz", "exercise", "setup", "eval", "glossary", "dropdown")
_parser = make_parser({name for name, kind in KINDS.items() if kind.holds_prose})


def _inline_maths(token: Token, place: Place, run: LessonRun) -> None:
    set_html(token, mathml(token.content, place, block=False), token.content)


_ROLES = {"eval": computed.inline_value, "math": _inline_maths, "term": glossary.term}


def _environment(lesson: Lesson) -> dict[str, object]:
    return {"file": lesson.source, "mistakes": lesson.mistakes, "references": lesson.link_labels}


def _parse_inline(lesson: Lesson, text: str, place: Place) -> list[Token]:
    """A line from outside the body. It can use the body's link labels, but no footnote."""
    tokens = _parser.parseInline(text, _environment(lesson))
    if any(token.type == "footnote_ref" for token, _ in walk(tokens)):
        lesson.mistakes.add(place, "a footnote works only in the lesson's body. Move it there.")
        return []
    tokens[0].map = [place.line - 1, place.line]
    return tokens


def _run_directive(token: Token, run: LessonRun) -> None:
    directive: Directive = token.meta["directive"]
    token.meta["html"] = ""
    if directive.name not in KINDS:
        raise directive.place.error(unknown("directive", directive.name, KINDS))
    kind = KINDS[directive.name]
    for option, place in directive.option_places.items():
        if kind.options is not None and option not in kind.options:
            advice = f"{{{directive.name}}} takes none: remove it."
            run.lesson.mistakes.add(place, unknown("option", option, kind.options, advice))
    token.meta["html"] = kind.run(directive, run)


def _leave_room_for_titles(inline: list[Token]) -> None:
    """A link without text takes the title of the lesson that it leads to."""
    for index in reversed(range(len(inline) - 1)):
        if (inline[index].type, inline[index + 1].type) == ("link_open", "link_close"):
            title = Token("text", "", 0, content=str(inline[index].attrs["href"]))
            inline[index].meta["untitled"] = title
            inline.insert(index + 1, title)


def _run_token(token: Token, place: Place, run: LessonRun) -> None:
    match token.type:
        case "directive" if "html" not in token.meta:
            _run_directive(token, run)
        case "myst_role" if token.meta["name"] not in _ROLES:
            raise place.error(unknown("role", token.meta["name"], _ROLES))
        case "myst_role":
            _ROLES[token.meta["name"]](token, place, run)
        case "math_inline":
            _inline_maths(token, place, run)
        case "math_block" | "math_inline_double":
            set_html(token, mathml(token.content, place, block=True), " ")
        case "fence" | "code_block":
            language = next(iter(token.info.split()), "")
            if language in _NO_LANGUAGES:
                raise place.error(f"`{language}` is no language. Did you mean `{{{language}}}`?")
            set_html(token, code_block(token.content, language), f" {token.content} ")
        case "inline" if stray := _STRAY_FENCE.search(token.content):
            raise place.down(token.content.count("\n", 0, stray.start())).error(
                "a backtick in this line keeps it from opening a directive. "
                f"Use colons for the fence, as in :::{stray[1]}, and close it with :::."
            )
        case "inline" if "[]" in token.content:
            _leave_room_for_titles(token.children or [])
        case "link_open" | "image":
            run.lesson.references.append((token, place))
        case "footnote_ref" if token.meta["label"] not in run.footnotes:
            label = token.meta["label"]
            raise place.error(f"the footnote [^{label}] has no text. Add a line `[^{label}]: …`.")
        case "footnote_open":
            number = token.meta["id"] + 1
            run.lesson.anchors |= {f"fn{number}", f"fnref{number}"}
        case "blockquote_open" | "list_item_open" if token.level >= MAX_NESTING - 2:
            raise place.error("lists and quotes nest too deeply here. Flatten them.")


def _run_tokens(tokens: list[Token], run: LessonRun) -> None:
    """In reading order, but that a quiz waits for the values in its answers."""
    quizzes = []
    for token, line in walk(tokens):
        if token.type == "directive" and token.meta["directive"].name == "quiz":
            quizzes.append(token)
        elif token.type != "text":
            try:
                _run_token(token, Place(run.lesson.source, line), run)
            except BuildError as error:
                run.lesson.mistakes.extend(error.mistakes)
    for token in quizzes:
        with run.lesson.mistakes.collecting():
            _run_directive(token, run)


def _run(lesson: Lesson, code: AuthorCode) -> None:
    module = ModuleType("_lesson_" + fingerprint(lesson.name.encode()))
    module.__file__ = str(code.folder / lesson.source.rpartition("/")[2])
    run = LessonRun(lesson, code, partial(_parse_inline, lesson), module)
    run.footnotes = {
        opening.meta["label"]
        for opening, first in pairwise(lesson.tokens)
        if opening.type == "footnote_open" and first.type != "footnote_anchor"
    }
    blocks = [token for token, _ in walk(lesson.tokens) if token.type == "directive"]
    directives: list[Directive] = [token.meta["directive"] for token in blocks]
    setups = [one for one in directives if one.name == "setup" and "build-only" not in one.options]
    computed.run_shared_setup(setups, run)
    # Figures next: a sentence may read an input that a figure further down shares.
    for token, directive in zip(blocks, directives, strict=True):
        if directive.name == "live":
            with lesson.mistakes.collecting():
                _run_directive(token, run)
    _run_tokens(lesson.tokens, run)
    captions = [use.caption for use in lesson.figures.values()]
    for tokens in (*captions, *lesson.outcomes, *lesson.prerequisites):
        _run_tokens(tokens, run)


def _name_headings(lesson: Lesson) -> None:
    tokens = [token for token, _ in walk(lesson.tokens) if token.block or token.type == "inline"]
    for opening, content in pairwise(tokens):
        if opening.type == "heading_open":
            text = plain_text([content])
            anchor = lesson.new_anchor(slug(text) or "section")
            opening.attrSet("id", anchor)
            lesson.headings.append(Heading(int(opening.tag[1]), anchor, text))
    shown = (index for index, token in enumerate(lesson.tokens) if token.meta.get("html") != "")
    first = next(shown, None)
    if first is not None and lesson.tokens[first].tag == "h1":
        lesson.heading = lesson.tokens[first : first + 3]
        del lesson.tokens[first : first + 3]


def _prerequisite(lesson: Lesson, text: str, place: Place) -> list[Token]:
    """A lesson's file name becomes a link, which the lesson's title will fill."""
    is_file = re.fullmatch(r"[^\[\]<>]+\.md", text, re.IGNORECASE)
    return _parse_inline(lesson, f"[](<{text}>)" if is_file else text, place)


def run_lesson(source: str, code: AuthorCode) -> Lesson:
    """The lesson, with its mistakes in it rather than raised."""
    lesson = Lesson(source, page_name(source))
    with lesson.mistakes.collecting():
        text = read_text(code.folder / source, source)
        lesson.front, body = split_front_matter(text, source, lesson.mistakes)
        lesson.tokens = _parser.parse(body, _environment(lesson))
        lesson.outcomes = [_parse_inline(lesson, *one) for one in lesson.front.outcomes]
        lesson.prerequisites = [_prerequisite(lesson, *one) for one in lesson.front.prerequisites]
        _run(lesson, code)
        _name_headings(lesson)
    from_file = without_number(source.rpartition("/")[2][:-3]).replace("-", " ").replace("_", " ")
    lesson.title = lesson.front.title or plain_text(lesson.heading) or from_file.capitalize()
    lesson.passages = passages_of(lesson)
    return lesson
