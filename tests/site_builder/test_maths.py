"""Where a formula begins and ends, what it is numbered, and what it may hold."""

import re
import subprocess
import sys

import pytest

from site_builder.build import Builder
from site_builder.mistakes import BuildError
from tests.site_builder.markup import Html
from tests.site_builder.samples import fenced, with_figures
from tests.sites import ROOT


def shape(lesson):
    """Its paragraphs, headings and displays in order, with no spaces inside a display."""

    def parts(element):
        for one in element.elements:
            if one["class"] == "equation":
                yield "$$" + one.text.replace(" ", "")
            elif one.tag in ("p", "h2") and not one.all(".equation"):
                yield one.text
            else:
                yield from parts(one)

    return list(parts(lesson))


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("$$\nA = r\n$$ (circle)\n\nProse.\n\n$$\nC\n$$", ["$$A=r(1)", "Prose.", "$$C"]),
        ("They agree:\n$$\na + b\n=\nb + a\n$$\nand so.", ["They agree:", "$$a+b=b+a", "and so."]),
        ("One\ntwo $$\na\n=\nb\n$$ three\nfour", ["One two", "$$a=b", "three four"]),
        ("$$ x $$ (a)\n$$y$$(b)", ["$$x(1)", "$$y(2)"]),
        ("So $$x$$ then", ["$$x"]),
        ("So\n$$ x $$\nthen", ["So", "$$x", "then"]),
        ("- one\n  $$\n  a\n  - b\n  $$\n\n- two", ["one", "$$a−b", "two"]),
        ("1. one\n\n   $$\n   a\n+ b\n   $$ (x)", ["one", "$$a+b(1)"]),
        ("> $$\n> a\n> $$", ["$$a"]),
        ("$$\na\n\n= b\n\n$$\nProse.", ["$$a=b", "Prose."]),
        ("$$\n|a| \\\\\n--\n$$", ["$$|a|−−"]),
        ("Text\n\\begin{equation}\na\n=\nb\n\\end{equation}\nmore", ["Text", "$$a=b(1)", "more"]),
        ("\\begin{align*}\na &= b\n\\end{align*}", ["$$a=b"]),
        (
            "\\begin{align}\na &= b \\\\ &= c \\notag \\\\ &= d \\\\\n\\end{align}",
            ["$$a=b(1)=c=d(2)"],
        ),
        ("$$\\begin{gather} a \\\\ b \\end{gather}$$ (both)", ["$$ab(1)"]),
        ("$$\\begin{alignat}{2} a &= b \\\\ c &= d \\end{alignat}$$", ["$$a=b(1)c=d(2)"]),
        ("$$\\begin{eqnarray*} a &=& b \\\\ c &<& d \\end{eqnarray*}$$", ["$$a=bc<d"]),
        ("$$a \\tag{7}$$\n\n$$b \\tag*{*}$$\n\n$$c \\label{c}$$", ["$$a(7)", "$$b*", "$$c(1)"]),
        (fenced("math", "a"), ["$$a"]),
        (fenced("{math}", "a\n\nb"), ["$$ab"]),
        ("$$ a $$ {#eq-a}", ["$$a(1)"]),
        ("$$a % \\label{no}\n$$", ["$$a"]),
        (fenced("{math}", ":label: e\n\nx"), ["$$x(1)"]),
        (fenced("{math}", "---\nlabel: e\n---\nx"), ["$$x(1)"]),
        ("Cheap is $$\nand dear is $$$.", ["Cheap is $$ and dear is $$$."]),
    ],
)
def test_displays(article, markdown, expected):
    assert shape(article(markdown)) == expected


@pytest.mark.parametrize(
    "rest",
    [
        "\n\n## Next\n\nText.\n\n$$\ny\n$$",
        "\n\nSome words here\n\n$$\ny\n$$",
        "\n\nSo $z$.\n\n$$\ny\n$$",
    ],
)
def test_an_unclosed_display_swallows_nothing(article, warnings, rest):
    lesson = f"Before.\n\n$$\nx{rest}"
    found = shape(article(lesson))
    assert (found[:2], found[-1]) == (["Before.", "$$ x"], "$$y")
    [only] = warnings(lesson)
    assert re.match(r"index.md:3: warning: .* never closed", only)


@pytest.mark.parametrize(
    ("latex", "text", "rows"),
    [
        (r"\mathbf{Ax} \mathbb R", "𝐀𝐱ℝ", 0),
        (r"\mbox{if a_b & c}", "if a_b & c", 0),
        (r"\text{<b>} a<b", "<b>a<b", 0),
        (r"1,\dotso", "1,…", 0),
        (r"a \\ b", "ab", 2),
        (r"a &= b \\ &= c", "a=b=c", 2),
        (r"\pmatrix{a \cr b}", "(ab)", 2),
        (r"\unicode{x263A} \# #", "☺##", 0),
        (r"\color{#f00} \text{9%}", "9%", 0),
        (r"\begin{array}{@{}c@{}} a \end{array}", "a", 1),
        (r"\root 3 \of x", "x3", 0),
        (r"\begin{gather} a \\ b \end{gather}.", "ab.", 2),
    ],
)
@pytest.mark.parametrize("dollars", ["$", "$$"])
def test_formulas(article, dollars, latex, text, rows):
    formula = article(dollars + latex + dollars).one("math")
    assert (formula.text, len(formula.all("mtr"))) == (text, rows)
    assert not formula.all("b")


@pytest.mark.parametrize("latex", [r"\big x", r"\limits x", r"\text{a \times <b>}"])
def test_what_only_other_converters_draw_still_builds(article, warnings, latex):
    assert article(f"${latex}$").one("math").text == latex
    assert "is shown as it is typed" in warnings(f"${latex}$")[0]


def test_dollars_in_awkward_places(article):
    text = "$`a`$ $\\text{b $c$}$\n\n"
    text += "<details><summary title='$x$'>$d$</summary><code>$e$</code></details>"
    assert article({"index.md": text, "site.toml": "html = true"}).texts("math") == [
        "a",
        "b c",
        "d",
    ]


def test_macros(article):
    files = {
        "site.toml": "[macros]\nR = '\\mathbb{R}'\n'\\pair' = '(#1, #2)'",
        "index.md": "---\nmath:\n  \\N: \\mathbb{N}\n---\n$\\R \\pair ab \\N$\n\n"
        "$$\\newcommand{\\two}[1]{#1#1} \\DeclareMathOperator{\\tr}{tr}$$\n\n$\\two{x} \\tr$",
    }
    assert article(files).texts("math") == ["ℝ(a,b)ℕ", "xxtr\u2061"]


def test_what_one_lesson_defines_is_unknown_in_the_next(mistakes):
    files = {f"{number}.md": r"$\def\zz{1} \zz$" for number in range(4)} | {"z.md": r"$\zz$"}
    [only] = mistakes(files)
    assert only.startswith(r"z.md:1: unknown command `\zz`")


def test_a_formula_holds_a_value_as_text(article):
    lesson = fenced("{setup}", "n = 2**10") + "$x^{eval}`n` = {eval}`'<i>%'`$\n\n"
    lesson += fenced("{setup}", ":build-only:\nn = 0")
    formula = article(lesson).one("math")
    assert (formula.text, formula.one("msup").texts("mtext")) == ("x1024=<i>%", ["1024"])


def test_a_formula_follows_a_shared_input(article):
    lesson = (
        fenced("{live} doubling", ":share: years") + "$$2^{{input}`years`} = {eval}`2**years`$$"
    )
    formula = article(with_figures(lesson)).one(".equation math")
    assert formula.one("live-value").text == "1024"
    assert formula.all(".inline-input")


def test_maths_in_titles_and_labels(render):
    code = "from site_builder.live import *\nfrom typing import *\n"
    code += r"""@figure(title=r"Growth $e^x$")
def f(r: Annotated[int, Slider(0, 9, label=r"Rate $\lambda$")] = 1,
      c: Annotated[int, Number(label="Cost ($) or gain ($)")] = 1): return "x"
"""
    files = {
        "index.md": "# Why $\\pi r^2$\n## On $\\alpha_1$\n"
        + fenced("{setup}", code)
        + fenced("{live} f"),
        "b.md": "---\ntitle: The *$\\beta$*\n---\n",
    }
    page = Html(render(files))
    assert page.one("title").text == "Why πr²"
    assert page.texts(".site-menu math") == ["πr2", "β"]
    assert page.texts(".site-menu a")[1] == "The *β*"
    assert page.one("h2")["id"] == "on-alpha_1"
    assert page.texts("label") == ["Rate λ", "Cost ($) or gain ($)"]
    assert page.one("live-figure")["aria-label"] == "Growth e^x"


def test_a_site_without_maths_or_citations_loads_neither_library(site):
    script = """
import sys
from pathlib import Path
from site_builder.build import Builder
from site_builder.writers.pages import site_files
[make() for make in site_files(Builder(Path(sys.argv[1])).build()).values()]
assert not {"quickjs", "pybtex"} & set(sys.modules)
"""
    check = fenced("{setup}", ":build-only:\nimport sys; assert 'quickjs' not in sys.modules")
    folder = site("# It costs $5\n" + check)
    subprocess.run([sys.executable, "-c", script, folder], cwd=ROOT, check=True)


ROWS = "a \\\\\n" * 499 + "a\n"


@pytest.mark.parametrize(
    "form", ["$$\n{}$$", "\\begin{{align}}\n{}\\end{{align}}", "```{{math}}\n{}```"]
)
def test_a_formula_may_have_500_lines(article, mistakes, form):
    assert len(article(form.format(ROWS.replace("a \\\\\n", "", 2))).all("mtr")) == 498
    for more in ("b\n", "b\n\n" * 400):
        assert mistakes(form.format(more + ROWS)) == [
            "index.md:1: this formula has over 500 lines. Split it."
        ]


def test_a_formula_whose_macros_grow_without_measure_is_refused_and_the_next_is_drawn(site):
    bomb = r"$\def\d#1{#1#1}" + r"\d{" * 12 + "a+" * 2000 + "}" * 12 + "$\n\n$x^$"
    with pytest.raises(BuildError) as caught:
        Builder(site(bomb)).build()
    first, second = caught.value.mistakes
    assert "Too many symbols" in first.what
    assert "`x^`: it ends too soon" in second.what
