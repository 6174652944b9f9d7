"""Outputs as HTML, with the forms that only the builder can convert."""

import os
import re
import site
from collections.abc import Iterable, Mapping
from functools import partial

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from site_builder.directives._charts import (
    CannotDraw,
    chart_in,
    check_plotly,
    loads_plotly,
    vega_picture,
)
from site_builder.lesson_run import LessonRun
from site_builder.markdown.directive import Directive
from site_builder.markdown.displays import bracketed
from site_builder.mistakes import Place
from site_builder.worker import formulas
from site_builder.worker.kernel.outputs import as_html
from site_builder.worker.show import (
    PLOTLY,
    UNSHOWN,
    VEGA,
    Output,
    converters,
    html_of,
    plotly_element,
)

_PICTURE = re.compile(r'<(?:img class="plate|svg class="matplotlib)[^>]*>')
_LENGTH = re.compile(r"(\d+\.?\d*) ?(%|px|em|ex|ch|rem|vw|in|cm|mm|pt|pc|)")
_MARGINS = {"left": "0 auto", "center": "auto", "right": "auto 0"}


def gap(label: str) -> Markup:
    """Stands where an output cannot be shown."""
    return Markup('<span class="output-gap" role="note">{}</span>').format(label)


def left_out(what: str, why: str, run: LessonRun) -> Markup:
    """`what` is a chart or an output."""
    run.lesson.mistakes.warn(run.code.place, f"this {what} is not shown, since {why}")
    return gap(run.settings.words[f"unshown_{what}"])


def _formula(latex: str, options: Mapping[str, object] | None = None) -> str:
    return formulas.formula(latex, f"${latex}$", block=not options or bool(options["display_mode"]))


def from_markdown(run: LessonRun, text: str, inline: bool) -> str:
    """Markdown here has maths, but no directive or role: showing an output runs nothing."""
    run.code.showed_markdown = True
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    markdown.use(amsmath_plugin, renderer=_formula)
    markdown.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
    markdown.inline.ruler.before("escape", "bracketed", bracketed)
    return str((markdown.renderInline if inline else markdown.render)(text))


def _from_html(run: LessonRun, html: str, inline: bool) -> str:
    if chart := chart_in(html):
        return html_of(chart)
    return "" if loads_plotly(html) else formulas.in_html(html, inline=inline)


def _from_chart(kind: str, run: LessonRun, chart: str, inline: bool) -> str:
    try:
        if kind == VEGA:
            return vega_picture(chart, run)
        check_plotly(chart, run)
    except CannotDraw as why:
        return left_out("chart", str(why), run)
    return plotly_element(chart, gap(run.settings.words["no_chart"]))


def _from_unshown(run: LessonRun, kind: str, inline: bool) -> str:
    why = f"a page cannot show {kind}. Display a picture or HTML, or tag the cell remove-output."
    if "widget" in kind:
        why = "a saved widget needs Jupyter. Run the cells, or tag this one remove-output."
    return left_out("output", why, run)


def teach_converters(run: LessonRun) -> None:
    converters.update(
        {
            "text/markdown": partial(from_markdown, run),
            "text/html": partial(_from_html, run),
            PLOTLY: partial(_from_chart, PLOTLY, run),
            VEGA: partial(_from_chart, VEGA, run),
            UNSHOWN: partial(_from_unshown, run),
        }
    )


def with_image_options(html: Markup, cell: Directive, run: LessonRun) -> Markup:
    """MyST-NB's. As there, a size in the output's own metadata comes first."""
    rules, alt, classes = {}, "", ""
    for option, value in cell.options.items():
        if not (found := re.fullmatch(r"(?:mystnb|render)\.image\.(\w+)", option)):
            continue
        name, length = found[1], _LENGTH.fullmatch(value)
        if name == "alt":
            alt = value
        elif name == "classes":
            classes = " ".join(re.findall(r"[\w-]+", value))
        elif name == "align" and value in _MARGINS:
            rules["margin-inline"] = _MARGINS[value]
        elif name == "scale" and length:
            rules["zoom"] = f"{length[1]}%"
        elif name in ("width", "height") and length:
            rules = {"width": "auto"} | rules | {name: length[1] + (length[2] or "px")}
        else:
            what = f"the image option `{name}: {value}` is ignored. Mend it or remove it."
            run.lesson.mistakes.warn(cell.option_places[option], what)

    def changed(found: re.Match[str]) -> str:
        tag = found[0]
        is_sized = tag.startswith("<img") and re.match(r'[^"]*"[^"]*" (width|style)=', tag)
        kept = {k: v for k, v in rules.items() if not (is_sized and k in ("width", "height"))}
        if alt:
            words = str(Markup.escape(alt))
            tag = re.sub(r'( (?:alt|aria-label)=")[^"]*', lambda one: one[1] + words, tag)
        style = "".join(f"{name}:{value};" for name, value in kept.items())
        tag = tag if ' style="' in tag or not style else tag.replace('" ', '" style="" ', 1)
        tag = tag.replace(' style="', f' style="{style}', 1)
        return tag.replace('" ', f' {classes}" ', 1) if classes else tag

    return Markup(_PICTURE.sub(changed, html)) if rules or alt or classes else html


def _located(text: str, run: LessonRun) -> str:
    """Python's warnings name a file by its whole path, which is no reader's business."""
    for folder in (run.code.folder, *site.getsitepackages()):
        text = text.replace(f"{folder}{os.sep}", "")
    return run.notebook.locate_in(text, run.lesson.source)


def outputs_html(outputs: Iterable[Output], place: Place, run: LessonRun) -> Markup:
    located = (
        one._replace(content=_located(one.content, run)) if one.kind in ("stderr", "error") else one
        for one in outputs
    )
    run.code.place = place
    html = "".join(as_html(one, run.settings.words["picture_output"]) for one in located)
    return Markup(run.code.typeset(html, place, forgiving=True))
