"""`{note}` and its like: a titled box of prose. `{margin}` puts it beside the text."""

from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun
from site_builder.markdown.directive import Around, Directive

_TONES = (
    *("attention", "caution", "danger", "error", "hint"),
    *("important", "note", "seealso", "tip", "warning"),
)
_ASIDES = ("margin", "sidebar", "aside")
_OPTIONS = ("open", "icon", "collapsible", "subtitle")


def _prose(directive: Directive, around: Around) -> str:
    if around.manuscript.dialect.untitled_notes and directive.argument:
        gap = "\n" * min(directive.body_offset, 2)
        directive.body, directive.argument = directive.argument + gap + directive.body, ""
        directive.body_offset -= len(gap)
    return directive.body


def callout(directive: Directive, run: LessonRun) -> Html:
    if directive.name in ("admonition", "topic") and not directive.argument:
        raise directive.place.error(f"{{{directive.name}}} needs a title. Write it after the name.")
    run.describe(directive, "note", directive.title, numbered=False)
    return Part("callout.html", directive=directive)


def aside(directive: Directive, run: LessonRun) -> Html:
    run.describe(directive, "note", directive.title, numbered=False)
    return Part("aside.html", directive=directive)


KINDS = {
    **dict.fromkeys(_TONES, Kind(callout, _OPTIONS, holds_prose=_prose)),
    **dict.fromkeys(("admonition", "topic"), Kind(callout, _OPTIONS, holds_prose=True)),
    **dict.fromkeys(_ASIDES, Kind(aside, ("subtitle",), holds_prose=True)),
}
