"""What a notebook saved. Whoever ran it wrote that, so it is trusted only with `html = true`."""

import re
from html import unescape

from markupsafe import Markup

from site_builder.directives._cells import cells_of
from site_builder.directives._charts import (
    CannotDraw,
    chart_in,
    check_plotly,
    loads_plotly,
    vega_picture,
)
from site_builder.directives._outputs import from_markdown, gap, left_out
from site_builder.lesson_run import LessonRun
from site_builder.markdown.safe_html import ATTRIBUTES, MORE_TAGS, STYLES
from site_builder.mistakes import Place
from site_builder.reading.notebook import Saved
from site_builder.worker.kernel.outputs import Outputs
from site_builder.worker.show import MARKUP, PLOTLY, VEGA, Output, html_of, plotly_element

_TRUST = "set `html = true` in site.toml, if you trust the notebook"
_HAS_CONTENT = re.compile(r"<(img|video|audio|hr)|(^|>)[^<]*[^<\s]")
_SCRIPT = re.compile(r"(?is)<((?:\w+-)?script)\b.*?(?:</\1>|\Z)")
_FOR_A_SCRIPT_TO_FILL = re.compile(
    r"(?i)<div\b[^<>]*\bid=[^<>]*>\s*</div>|<canvas|<img(?![^>]*src=)"
)
_EMBEDDED = re.compile(
    r"""(?is)<(?P<tag>img|iframe|video|audio|object|embed)\b(?:"[^"]*"|'[^']*'|[^>"'])*+>"""
    r"(?:(?:(?!<(?P=tag)\b).)*?</(?P=tag)>)?"
)
_ADDRESS = re.compile(r"""(?i)\s(?:src|data)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_DRAWING = re.compile(
    r"(?is)<svg\b(?P<own>[^>]*\b(?:width|viewBox)=[^>]*)>(?:(?!<svg|<use).)*?</svg>"
)


def _cleaned(html: str) -> str:
    import nh3  # Here, so that a site without saved output never loads it.

    def only_own_files(tag: str, attribute: str, value: str) -> str | None:
        is_data = value.strip().lower().startswith("data:")
        return value if is_data == (attribute == "src") else None

    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | MORE_TAGS,
        attributes={"*": {*ATTRIBUTES, "data-tex"}},
        clean_content_tags={"script", "style", "title"},
        allowed_classes={"span": {"output-gap"}, "img": {"plate"}, "table": {"mathjax_ignore"}},
        attribute_filter=only_own_files,
        filter_style_properties=STYLES,
        url_schemes={*nh3.ALLOWED_URL_SCHEMES, "data"},
    )


def safe_html(html: str, run: LessonRun) -> str:
    """What it would fetch gives way to a link."""

    def as_picture(drawing: re.Match[str]) -> str:
        space = "" if "xmlns=" in drawing["own"] else ' xmlns="http://www.w3.org/2000/svg"'
        svg = Output("image/svg+xml", f"<svg{space}{drawing[0][4:]}")
        return html_of(svg, alt=run.settings.words["picture_output"])

    def as_link(element: re.Match[str]) -> str:
        found = _ADDRESS.search(element[0])
        address = unescape("".join(found.groups("")) if found else "").strip()
        if address.startswith("data:") and element["tag"].lower() in ("img", "video", "audio"):
            return element[0]
        what = f"this output's <{element['tag']}> is left out. To keep it, {_TRUST}."
        run.lesson.mistakes.warn(run.code.place, what)
        if not re.match("(?i)https?://", address):
            return gap(run.settings.words["unshown_output"])
        link = Markup('{0} <a href="{1}">{1}</a>')
        return gap(link.format(run.settings.words["output_elsewhere"], address))

    return _cleaned(_EMBEDDED.sub(as_link, _DRAWING.sub(as_picture, _SCRIPT.sub("", html))))


def _needs_its_script(html: str) -> bool:
    rest = _SCRIPT.sub("", html)
    is_empty = not _HAS_CONTENT.search(_cleaned(rest))
    may_draw = any("MathJax.Hub.Config" not in one[0] for one in _SCRIPT.finditer(html))
    return may_draw and bool(is_empty or _FOR_A_SCRIPT_TO_FILL.search(rest))


def _chart(chart: Output, picture: Output | None, run: LessonRun) -> Output:
    try:
        if chart.kind == VEGA:
            return Output(MARKUP, vega_picture(chart.content, run))
        check_plotly(chart.content, run)
    except CannotDraw as why:
        return picture or Output(MARKUP, left_out("chart", str(why), run))
    words = run.settings.words
    meanwhile = html_of(picture, alt=words["chart_output"]) if picture else gap(words["no_chart"])
    return Output(MARKUP, plotly_element(chart.content, meanwhile))


def _shown(forms: list[Output], run: LessonRun) -> Output | None:
    """What cannot be drawn here gives way to a picture of it, if one was saved."""
    pictures = [one for one in forms if one.kind.startswith("image/")]
    form, picture = forms[0], min(pictures, key=lambda one: len(one.content), default=None)
    if form.kind == "error":  # A traceback quotes code, which a tag may have removed.
        removes = any(one.removes("input") for one in cells_of(run).by_directive.values())
        return forms[-1] if removes else form
    form = (form.kind == "text/html" and chart_in(form.content)) or form
    if form.kind in (PLOTLY, VEGA):
        return _chart(form, picture, run)
    if form.kind not in ("text/html", "text/markdown"):
        return form
    if form.kind == "text/markdown":
        form = Output(MARKUP, from_markdown(run, form.content, False))
    if run.settings.html or loads_plotly(form.content):
        return form
    if _needs_its_script(form.content):
        why = f"it needs its script. To keep that, {_TRUST}."
        return picture or Output(MARKUP, left_out("output", why, run))
    html = safe_html(form.content, run)
    return form._replace(content=html) if _HAS_CONTENT.search(html) else picture


def saved_outputs(saved: Saved, place: Place, run: LessonRun) -> Outputs:
    outputs, run.code.place = Outputs(), place
    for forms in saved:
        if forms and (form := _shown(forms, run)):
            outputs.add(form)
    return outputs
