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
from site_builder.mistakes import NOWHERE, BuildError, Place
from site_builder.reading.notebook import Saved
from site_builder.worker.kernel.outputs import as_html
from site_builder.worker.show import Output

_HAS_CONTENT = re.compile(r"<img|(^|>)[^<]*[^<\s]")


def gap(label: str) -> Markup:
    """Stands where an output cannot be shown."""
    return Markup('<span class="output-gap" role="note">{}</span>').format(label)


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


def from_markdown(run: LessonRun, text: str, inline: bool, *, trusted: bool = True) -> str:
    """Markdown here has maths, but no directive or role: showing an output runs nothing."""
    run.code.showed_markdown = True
    markdown = MarkdownIt("commonmark", {"html": trusted})
    markdown.enable(["table", "strikethrough"]).use(amsmath_plugin, renderer=partial(_maths, run))
    markdown.use(
        dollarmath_plugin, allow_labels=False, double_inline=True, renderer=partial(_maths, run)
    )
    if not trusted:
        markdown.core.ruler.push("own_pictures", _only_own_pictures)
    return str((markdown.renderInline if inline else markdown.render)(text))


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
    html = "".join(as_html(one, run.settings.words["picture_output"]) for one in located)
    return Markup(run.code.typeset(html, place, forgiving=True))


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
            return Output("text/html", from_markdown(run, form.content, False, trusted=False))
        if _HAS_CONTENT.search(html := _sanitized(form.content)):
            return form._replace(content=html)
    return None


def saved_outputs(saved: Saved, run: LessonRun) -> list[Output]:
    """Whoever last ran the notebook wrote these, so they are trusted only with `html = true`."""
    return [form for forms in saved if (form := _safe_form(forms, run))]
