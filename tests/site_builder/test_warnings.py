"""What we recognise and do not render is named, with our way to write it, and still builds."""

import pytest

from tests.site_builder.samples import fenced
from tests.sites import tokenlore


@pytest.mark.parametrize(
    ("lesson", "line", "advice"),
    [
        ('x\n\n!!! note "T"\n    Body', 3, ":::{note}"),
        ('=== "Tab"\n\n    Body', 1, "{tab-set}"),
        ('::: {.callout-note title="T"}\nBody\n:::', 1, ":::{note}"),
        ("::: {.x}\nBody\n:::", 1, ":::{note}"),
        (fenced("{python}", "1"), 1, "{code-cell}"),
        ("one\ntwo<br>three", 2, "html = true"),
        ('<img src="a.png">', 1, "html = true"),
        ("<!-- hidden? -->", 1, "begins with `% `"),
        ("| a | b |\n| - | - |\n| $P(A|B)$ | lost |", 3, "last cells are left out"),
        ("| a |\n| - |\n| $\\|x\\|$ |", 3, r"\Vert for two"),
        ("$50% + x$", 1, "hides the rest"),
        ("10$^{-3}$", 1, "no digit before"),
        (fenced("math", r"\nosuch"), 1, "shown as code"),
        (".. note::", 1, ":::{name}"),
        ("{{#include a.md}}", 1, "{include}"),
        ("As [@knuth] says", 1, "{cite}"),
        (r"By \eqref{a}", 1, "{eq}"),
        (r"So \(x^2\)", 1, "between $"),
        (r"So $ \alpha $", 1, "no space inside"),
        ("![a](https://example.org/a.png){width=5}", 1, ":width:"),
        (fenced("{eval-rst}", "x"), 1, "reStructuredText"),
        (fenced("{mermaid}", "graph"), 1, "{figure}"),
        ("{py:func}`print`", 1, "extensions are not read"),
        ("---\ntitel: a\n---", 2, "Did you mean `title`?"),
        ("---\ntitle: $\\nosuch$\n---", 1, "unknown command"),
        ("(a)=\nx\n\n(a)=\ny", 4, "the label at line 1 too"),
        ("{ref}`numpy:basics`", 1, "another project"),
        ("{external+numpy:ref}`basics`", 1, "another project"),
    ],
)
def test_in_a_lesson(warnings, lesson, line, advice):
    [only] = warnings(lesson)
    assert only.startswith(f"index.md:{line}: warning: ")
    assert advice in only


def test_what_is_meant_as_it_is_typed_gets_none(warnings):
    lesson = "---\nkernelspec: {name: python3}\ntags: [a]\nweight: 1\n---\n"
    lesson += (
        "<s> <unk> <|endoftext|> `<div>` \\<br> &lt;br> `$ \\alpha $` \\[1\\] $5 and $10 a<b\n\n"
    )
    assert warnings(lesson + fenced("text", "!!! note\n<div>") + "$a<b>c$ {{ x }}") == []


def test_the_body_of_what_we_do_not_render_is_not_lost(article):
    lesson = "::: {.x}\n*One*\n:::\n" + fenced("{card} Two", "*Three*") + fenced("{r}", "four")
    found = article(lesson)
    assert (found.text, found.texts("em")) == ("Index One Two Three four", ["One", "Three"])


def test_a_dead_link_does_not_stop_a_book(warnings):
    files = {"_toc.yml": "root: a", "a.md": "# A\n\n[b](gone.md)\n\n![c](lost.png)"}
    assert [one.split(": ")[:2] for one in warnings(files)] == [
        ["a.md:3", "warning"],
        ["a.md:5", "warning"],
    ]


def test_files_that_we_do_not_read(warnings):
    found = warnings({"index.md": "x", "a.qmd": "x", "b/c.rst": "x", "README.rst": "x"})
    assert [one.partition(": warning: ")[0] for one in found] == ["a.qmd:1", "b/c.rst:1"]


@pytest.mark.parametrize("command", ["build", "export"])
def test_strict_fails_on_a_warning_even_from_the_cache(site, tmp_path, command):
    folder, output = site("a<br>b"), tmp_path / "out.html"
    strict = tokenlore(command, folder, "-o", output, "--strict")
    assert (strict.returncode, output.exists()) == (1, False)
    plain = tokenlore(command, folder, "-o", output)
    assert (plain.returncode, output.exists()) == (0, True)
    assert all("index.md:1: warning: `<br>`" in one.stderr for one in (strict, plain))
