"""Outputs as HTML, with the forms that only the builder can convert."""

import os
import re
import site
from collections.abc import Iterable, Mapping
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from site_builder.lesson_run import LessonRun
from site_builder.markdown.tokens import walk
from site_builder.mistakes import NOWHERE, BuildError
from site_builder.reading.notebook import Saved
from site_builder.worker.kernel.outputs import Output, as_html, rich_output

_NEED_CONVERTING = ("text/markdown", "text/latex")
_HAS_CONTENT = re.compile(r"<img|(^|>)[^<]*[^<\s]")


def _maths(run: LessonRun, latex: str, options: Mapping[str, object] | None = None) -> str:
    try:
        with run.code.observer.paused():
            is_block = not options or bool(options["display_mode"])
            return run.maths.mathml(latex, NOWHERE, block=is_block)
    except BuildError:  # A library wrote it, and the author cannot mend that.
        return Markup("<code>{}</code>").format(latex)


def _only_own_pictures(state: StateCore) -> None:
    """One that would be fetched from elsewhere gives way to its description."""
    for token, _ in walk(state.tokens):
        if token.type == "image" and not str(token.attrs["src"]).startswith("data:"):
            token.type = "text"


def converted(
    output: Output, run: LessonRun, *, trusted: bool = True, inline: bool = False
) -> Output:
    """Markdown here has maths, but no directive or role: showing an output runs nothing."""
    if output.kind not in _NEED_CONVERTING:
        return output
    markdown = MarkdownIt("commonmark", {"html": trusted and output.kind == "text/markdown"})
    markdown.enable(["table", "strikethrough"]).use(amsmath_plugin, renderer=partial(_maths, run))
    markdown.use(
        dollarmath_plugin, allow_labels=False, double_inline=True, renderer=partial(_maths, run)
    )
    if not trusted:
        markdown.core.ruler.push("own_pictures", _only_own_pictures)
    render = markdown.renderInline if inline else markdown.render
    return Output("text/html", render(output.content))


def _located(text: str, run: LessonRun) -> str:
    """Python's warnings name a file by its whole path, which is no reader's business."""
    for folder in (run.code.folder, *site.getsitepackages()):
        text = text.replace(f"{folder}{os.sep}", "")
    return run.notebook.locate_in(text, run.lesson.source)


def value_html(value: object, run: LessonRun, *, inline: bool) -> str | None:
    """None for a value that has only its text."""
    output = rich_output(value)
    if not output or output.kind == "text/plain":
        return None
    output = converted(output, run, inline=inline)
    picture = run.settings.words["picture_output"]
    return output.content if output.kind == "text/html" else as_html(output, picture)


def outputs_html(outputs: Iterable[Output], run: LessonRun) -> Markup:
    picture = run.settings.words["picture_output"]
    return Markup().join(
        as_html(
            one._replace(content=_located(one.content, run))
            if one.kind in ("stderr", "error")
            else converted(one, run),
            picture,
        )
        for one in outputs
    )


def _sanitized(html: str) -> str:
    import nh3  # Here, so that a site without saved output never loads it.

    def only_own_pictures(tag: str, attribute: str, value: str) -> str | None:
        is_data = value.strip().lower().startswith("data:")
        return value if is_data == (attribute == "src") else None

    schemes = {*nh3.ALLOWED_URL_SCHEMES, "data"}
    return nh3.clean(html, attribute_filter=only_own_pictures, url_schemes=schemes)


def _safe_form(forms: list[Output], run: LessonRun) -> Output | None:
    """HTML that was all script, as an interactive chart's is, gives way to the next form."""
    for form in forms:
        if run.settings.html or form.kind not in ("text/html", "text/markdown"):
            return form
        if form.kind == "text/markdown":
            return converted(form, run, trusted=False)
        if _HAS_CONTENT.search(html := _sanitized(form.content)):
            return form._replace(content=html)
    return None


def saved_outputs(saved: Saved, run: LessonRun) -> list[Output]:
    """Whoever last ran the notebook wrote these, so they are trusted only with `html = true`."""
    return [form for forms in saved if (form := _safe_form(forms, run))]
