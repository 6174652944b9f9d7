"""Sphinx's directives and roles that need no work here, and those that we only warn of."""

import re
from collections.abc import Collection
from functools import partial

from markdown_it.token import Token

from site_builder.directives.reference import text_and_target
from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun, Role
from site_builder.markdown.code import code_block
from site_builder.markdown.directive import Around, Directive
from site_builder.markdown.tokens import text_token
from site_builder.mistakes import nearest, unknown

_AS_PROSE = {
    "card grid grid-item grid-item-card panels card-carousel": "{admonition} makes a titled box",
    "div container compound centered line-block hlist": "{admonition} takes a :class:",
    "tab tabs tabbed group-tab code-tab": "We write {tab-set} around {tab-item}s",
    "toggle collapse": "We write {dropdown}",
    "rubric": "We write a heading, or bold text",
    "versionadded versionchanged versionremoved deprecated todo": "We write {note}",
    "figure-md subfigure": "We write {figure}",
}
_AS_CODE = {
    "python r julia ojs jupyter-execute ipython": "A cell that runs is a {code-cell}",
    "doctest testcode testoutput parsed-literal": "We write {example}, or {code}",
    "mermaid graphviz tikz uml": "Save the drawing as an image, and show it with {figure}",
    "csv-table": "We write {list-table}",
}
_LEFT_OUT = {
    "eval-rst": "reStructuredText is not read",
    "youtube iframe video": "Put its HTML in {raw} html",
    "glue embed": "{eval} shows a computed value",
    "automodule autoclass autofunction autosummary": "{source} quotes Python",
    "nb-exec-table button-link button-ref octicon bdg show-index": "We have nothing like it",
}


def _advice(name: str, table: dict[str, str]) -> str | None:
    return next((ours for names, ours in table.items() if name in names.split()), None)


def _warn(thing: Directive, shown: str, advice: str, run: LessonRun) -> None:
    run.lesson.mistakes.warn(
        thing.place, f"{{{thing.name}}} is another tool's, and {shown}. {advice}."
    )


def not_ours(what: str, thing: Directive, ours: Collection[str], run: LessonRun) -> None:
    """A slip for one of ours is a mistake. An extension's gets a warning."""
    advice = _advice(thing.name.partition(":")[0], _LEFT_OUT)
    is_near = nearest(thing.name, ours, 85)
    if not advice and (is_near or not (run.settings.dialect.lenient or ":" in thing.name)):
        raise thing.place.error(unknown(what, thing.name, set(ours) - {"$$"}))
    run.take_labels(thing, "name", "label")
    shown = "is left out" if what == "directive" else "its text is shown as code"
    _warn(thing, shown, advice or "Sphinx's extensions are not read", run)


def _plainly(advice: str, directive: Directive, run: LessonRun) -> Html:
    run.take_labels(directive, "name", "label")
    _warn(directive, f"is shown as plain {'prose' if directive.title else 'code'}", advice, run)
    if not directive.title:
        return code_block(directive.body, directive.name)
    has_title = directive.argument.strip("0123456789 ") and directive.name not in (
        "div",
        "container",
    )
    return Part("plain.html", title=directive.title if has_title else [], prose=directive.children)


def _without_dividers(directive: Directive, around: Around) -> str:
    return re.sub(r"(?m)^\^{3,}$", "", directive.body)


def _for_the_web(directive: Directive, around: Around) -> str | None:
    words = re.findall(r"(not\s+)?(\w+)", directive.argument)
    is_shown = any(
        bool(negated) != (word in ("html", "web"))
        for negated, word in words
        if word not in ("and", "or")
    )
    return directive.body if is_shown else None


def _only(directive: Directive, run: LessonRun) -> Html:
    directive.title = []
    return Part("prose.html", prose=directive.children) if directive.children else ""


def _index_entry(role: Directive, run: LessonRun) -> list[Token]:
    text, entry = text_and_target(role.argument)
    return [text_token(text or entry.removeprefix("!"))]


def elsewhere(role: Directive, run: LessonRun) -> list[Token]:
    text, target = text_and_target(role.argument)
    return run.link("external", target, role.place, text)


KINDS = {
    # Search takes the place of an index, and each page lists its own sections.
    **dict.fromkeys(("index", "contents", "highlight", "meta"), Kind(lambda *_: "", options=None)),
    "only": Kind(_only, holds_prose=_for_the_web),
    **{
        name: Kind(
            partial(_plainly, advice),
            options=None,
            holds_prose=table is _AS_PROSE and _without_dividers,
        )
        for table in (_AS_PROSE, _AS_CODE)
        for names, advice in table.items()
        for name in names.split()
    },
}
ROLES = {"index": Role(_index_entry), "external": Role(elsewhere)}
