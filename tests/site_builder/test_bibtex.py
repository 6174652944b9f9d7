"""BibTeX fields come out as LaTeX would set them."""

import pytest

from site_builder.reading.bibtex import read_works

PREAMBLE = r"""
@preamble{ {\providecommand{\noopsort}[1]{}} }
@preamble{ "\newcommand\swap[2]{#2 #1} \def\R{\mathbb{R}}" # "\def\loop{\loop\loop}" }
"""


def work(fields):
    [found], mistakes = read_works(f"{PREAMBLE}@book{{k, {fields}}}\n", "a.bib")
    assert not mistakes.warnings
    return found


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"{\noopsort{Birch}}{Lady Birch}", "Lady Birch"),
        (r"\swap{b}{\swap{a}{z}} on $\R^2$", r"z a b on ${\mathbb{R}}^2$"),
        (r"CO\textsubscript{2}, m\textsuperscript{-1}, 2\textsuperscript{nd}", "CO₂, m⁻¹, 2ⁿᵈ"),
        (r"\enquote{A \emph{b}} \href{https://a.org/b_c#d}{link}", "“A b” link"),
        (r"Nguy\~{\^e}n Vi{\d{\^e}}t {\'\i} \c{c} {\o}{\ss}", "Nguyễn Việt í ç øß"),
        (r"{\em A} \texttt{b} \LaTeX{} \url{a.org/~b} \textless", "A b LaTeX a.org/~b <"),
        (r"50% of R&D, \& #1 for $5 --- {ok}", "50% of R&D, & #1 for $5 — ok"),
    ],
)
def test_text(latex, text):
    found = work(f"title = {{{latex}}}")
    assert (found.title, found.unknown) == (text, None)


def test_a_macro_that_never_ends_does():
    assert r"\loop" in work(r"title = {\loop}").title


@pytest.mark.parametrize("value", ["{Up 50\n  % a year}", '"Up 50\n% a year"'])
def test_a_percent_sign_begins_a_comment_only_outside_a_field(value):
    text = f"% @book{{old,\n@book{{a,\n % note = {{\n title = {value}}}\n"
    text += "%}\n@book{b, title={B}}\n"
    found, mistakes = read_works(text, "a.bib")
    assert [one.title for one in found] == ["Up 50 % a year", "B"]
    assert not mistakes.warnings


def cited(bib, keys):
    return {"site.toml": 'bibliography = ["a.bib"]', "a.bib": bib, "index.md": f"{{cite}}`{keys}`"}


def test_an_unknown_command_gets_a_warning_if_its_work_is_cited(warnings):
    bib = "@book{a, title={\\odd}}\n@book{b, title={\\strange{x}}}"
    [only] = warnings(cited(bib, "b"))
    assert only.startswith("a.bib:2: warning: `\\strange` is shown as it is typed.")


def test_keys_that_differ_only_in_punctuation_have_their_own_anchors(article):
    keys = ["a+b", "a-b", "a/b"]
    page = article(
        cited("".join(f"@book{{{one}, title={{{one}}}}}" for one in keys), ",".join(keys))
    )
    led_to = [page.one(address).one("cite").text for _, address in page.links()]
    assert led_to == keys
    assert page.one("#cite-a-b").one("cite").text == "a-b"
