"""`{cite}` refers to works in the site's BibTeX files, and `{bibliography}` lists them."""

import re

from markdown_it.token import Token

from site_builder.lesson import Html, LinkKind, Listing, Part
from site_builder.lesson_run import Kind, LessonRun, Role
from site_builder.markdown.directive import Directive
from site_builder.markdown.tokens import text_token
from site_builder.reading.names import beside

_KEY = re.compile(r"\s*(?:\{([^{}]*)\})?\s*@?([^\s,;{}]+)\s*(?:\{([^{}]*)\})?\s*(?:[,;]|$)")
_FORMS: dict[str, tuple[LinkKind, str]] = {
    **dict.fromkeys(("cite", "cite:p", "cite:ps", "footcite", "footcite:p"), ("cite", "(%s)")),
    **dict.fromkeys(("cite:t", "cite:ts", "cite:ct", "cite:cts", "footcite:t"), ("cite:t", "%s")),
    **dict.fromkeys(("cite:alp", "cite:alps"), ("cite", "%s")),
    **dict.fromkeys(("cite:author", "cite:authors"), ("cite:author", "%s")),
    "cite:year": ("cite:year", "%s"),
    "cite:yearpar": ("cite:year", "(%s)"),
}
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_OF_THIS_PAGE = re.compile(r"(?:cited and )?docname in docnames(?: and cited)?")


def cite(role: Directive, run: LessonRun) -> list[Token]:
    """As in `{see}key{p. 3}, other`."""
    works, (kind, brackets) = list(_KEY.finditer(role.argument)), _FORMS[role.name]
    if not works or "".join(one[0] for one in works) != role.argument:
        raise role.place.error(
            f"a citation is keys with commas between, as in {{{role.name}}}`a,b`."
        )
    opening, closing = brackets.split("%s")
    tokens = [text_token(opening)]
    for index, (before, key, after) in enumerate(one.groups() for one in works):
        tokens.append(text_token("; " * (index > 0) + (f"{before} " if before else "")))
        if _DOI.fullmatch(key) and run.settings.dialect.at_citations:
            tokens += run.link("link", f"https://doi.org/{key}", role.place, f"doi:{key}")
        else:
            tokens += run.link(kind, key, role.place, wording=f", {after}" if after else "")
    return [*tokens, text_token(closing)]


def bibliography(directive: Directive, run: LessonRun) -> Html:
    options = directive.options
    keys = tuple(directive.body.split())
    files = tuple(beside(directive.place.file, name) for name in directive.argument.split())
    listing = Listing(directive.place, "all" if "all" in options else "site", keys, files)
    condition = options.get("filter", "cited")
    if directive.name == "footbibliography" or _OF_THIS_PAGE.fullmatch(condition):
        listing = listing._replace(scope="page")
    elif condition == "False":
        listing = listing._replace(scope="none")
    elif condition != "cited":
        what = "this filter is not read, so all that is cited is listed. `docname in docnames` is."
        run.lesson.mistakes.warn(directive.option_places["filter"], what)
    run.lesson.listings.append(listing)
    return Part("bibliography.html", index=len(run.lesson.listings) - 1)


_OPTIONS = ("all", "cited", "filter", "style", "labelprefix", "list")
KINDS = dict.fromkeys(("bibliography", "footbibliography"), Kind(bibliography, _OPTIONS))
ROLES = dict.fromkeys(_FORMS, Role(cite))
