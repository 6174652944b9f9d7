"""`{image}`, and `{figure}`, which has a caption."""

import re

from markdown_it.token import Token

from site_builder.lesson import Html, Part
from site_builder.lesson_run import Kind, LessonRun
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import paragraphs_of, text_token
from site_builder.mistakes import unknown

_LENGTH = re.compile(r"(\d{1,5}(?:\.\d+)?) ?(px|%|r?em|ex|ch|cm|mm|in|pt|pc|vw|vh)?")
_ALIGNMENTS = ("left", "center", "right", "top", "middle", "bottom")
_OPTIONS = ("alt", "width", "height", "scale", "align", "target", "title")


def length(directive: Directive, option: str, unit: str = "px") -> str:
    """As CSS, or nothing if it is not given."""
    if directive.options.get(option, "auto") in ("auto", "image"):
        return ""
    if not (found := _LENGTH.fullmatch(directive.options[option])):
        what = f"`:{option}:` is a length, such as 400px or 60%."
        raise directive.option_places[option].error(what)
    return found[1] + (found[2] or unit)


def placement(directive: Directive) -> list[str]:
    """The classes of a figure or a table."""
    align = directive.options.get("align")
    if align is not None and align not in _ALIGNMENTS:
        raise directive.option_places["align"].error(unknown("alignment", align, _ALIGNMENTS))
    return [*directive.classes, *([f"align-{align}"] if align else [])]


def _image(directive: Directive, run: LessonRun) -> list[Token]:
    sizes = {
        "width": length(directive, "width") or length(directive, "figwidth"),
        "max-height": length(directive, "height"),
        "zoom": length(directive, "scale", "%"),
    }
    style = ";".join(f"{name}:{size}" for name, size in sizes.items() if size)
    more = {"style": style, "title": directive.options.get("title", "")}
    attributes = {"src": directive.argument, "alt": ""} | {k: v for k, v in more.items() if v}
    alt = text_token(directive.options.get("alt", ""))
    image = Token("image", "img", 0, attrs=dict(attributes), children=[alt])
    run.parser.visit([image], directive.place)
    if target := directive.options.get("target"):
        opening, _, closing = run.link("link", target, directive.option_places["target"])
        return [opening, image, closing]
    return [image]


def _begins_with_images(blocks: list[Token]) -> bool:
    inline = blocks[1].children or [] if blocks and blocks[0].type == "paragraph_open" else []
    return bool(inline) and all(one.type in ("image", "softbreak") for one in inline)


def picture(directive: Directive, run: LessonRun) -> Html:
    if not directive.argument and not (
        run.settings.dialect.figures_of_anything and directive.children
    ):
        raise directive.place.error(
            f"{{{directive.name}}} needs an image. Write its path after the name."
        )
    image = _image(directive, run) if directive.argument else []
    while not directive.argument and _begins_with_images(directive.children):
        image += directive.children[1].children or []
        del directive.children[:3]
    directive.title = [Token("inline", "", 0, children=image)]
    is_wanted = directive.labels or (run.settings.dialect.numbered_captions and directive.children)
    caption = paragraphs_of(directive.children)[:1]
    number = run.describe(
        directive, "figure", caption, numbered=directive.name == "figure" and bool(is_wanted)
    )
    return Part("picture.html", directive=directive, number=number, classes=placement(directive))


KINDS = {
    "figure": Kind(picture, (*_OPTIONS, "figwidth", "figclass"), holds_prose=True),
    "image": Kind(picture, _OPTIONS),
}
