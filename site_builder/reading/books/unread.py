"""The settings that would change what a book's pages say or load, and that we do not follow."""

import re
from collections.abc import Iterable

from site_builder.mistakes import Mistakes
from site_builder.reading.yaml_text import Option, is_on

_STYLES = "Name a stylesheet under `css` in site.toml"
_TEMPLATE = "Add it in templates/page.html"
_ADVICE = {
    r"myst_substitutions|rst_(?:pro|epi)log|abbreviations": "Use {include}, or a {glossary}",
    r"html_css_files|extra_css|additional-css|options\.style": _STYLES,
    r"html_js_files|extra_js|additional-js|extra_footer|extra_navbar|announcement": _TEMPLATE,
    r"(?:site|project)\.(?:parts|nav|actions|banner)": _TEMPLATE,
    r"html_extra_path|html_additional_pages|static_files|redirects?": "Put such files in static/",
    r"local_extensions|plugins|preprocessor\.(?!index|links)[\w-]+": "No extension is run",
    r"nb_custom_formats": "Only .md and .ipynb files are read",
    r"include_patterns|project\.index": "List the pages in the table of contents",
    r"bibtex_(?:default|reference)_style(?!=author_year)|numbered_references": (
        "Works are cited by author and year"
    ),
    r"numfig_format|numfig_secnum_depth|math_number_all|math_eqref_format|number_source_lines"
    r"|nb_number_source_lines|myst_number_code_blocks|numbering\.[\w.]+": "Our own numbering holds",
    r"nb_mime_priority_overrides|nb_render_\w+|output_matplotlib_strings": (
        "Outputs are shown as Jupyter shows them"
    ),
    r"default_role|highlight_language|todo_include_todos": "Say it on each page",
}


def warn_of_unread(options: Iterable[Option], mistakes: Mistakes) -> None:
    """Once for each key, however much it holds."""
    told = set()
    for name, value, place in (one for one in options if is_on(one.value)):
        for pattern, advice in _ADVICE.items():
            found = re.match(rf"(?:.*?\.)??(?:{pattern})(?=[.=])", f"{name}={value}")
            if found and found[0] not in told:
                told.add(found[0])
                mistakes.warn(place, f"`{found[0]}` is not read. {advice}.")
