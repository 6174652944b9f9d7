import re
from html import unescape

import pytest

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from tests.site_builder.samples import fenced, with_figures


def article(html):
    return html[html.index("<article") : html.index("</article>")]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        (
            "<s> and <unk> and <|endoftext|>",
            "<p>&lt;s&gt; and &lt;unk&gt; and &lt;|endoftext|&gt;</p>",
        ),
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("It costs $5 and $10.", "<p>It costs $5 and $10.</p>"),
        ("From $5-$10.", "<p>From $5-$10.</p>"),
        ("From 5$ to 10$.", "<p>From 5$ to 10$.</p>"),
        ("Cheap is $$ and dear is $$$.", "<p>Cheap is $$ and dear is $$$.</p>"),
        ("In bash $$, and `echo $$`.", "<p>In bash $$, and <code>echo $$</code>.</p>"),
        (r"\% of people", "<p>% of people</p>"),
        (fenced("{quiz} Q", ":answer: 10**3\n- 1,000\n- 9"), "The answer: 1,000<"),
        ("a\n\n% A draft.\n%\n% More.\nb", "<p>a</p>\n<p>b</p>"),
        ("Up 5\n% a year", "<p>Up 5\n% a year</p>"),
        ("- % of tokens\n\n%s", "<li>% of tokens</li>\n</ul>\n<p>%s</p>"),
        ("[home](/)", '<a href="index.html">'),
        ("---\noutcomes: '[a][b]'\n---\n[b]: https://example.org", 'href="https://example.org"'),
        (fenced("{quiz} Q", ":answer: 4**1.5\n- 8\n- 9"), "The answer: 8<"),
        (fenced("{quiz} Q", ":answer: '007'\n- 7\n- 007"), "The answer: 007<"),
        ("{{ 1 + 1 }} {% raw %}", "<p>{{ 1 + 1 }} {% raw %}</p>"),
        ("| a |\n| - |\n| \\| |", "<td>|</td>"),
        ("x[^n]\n\n[^n]: Why.", '<li id="fn1" class="footnote-item"><p>Why.'),
        (fenced("python", "def f(): pass"), '<span class="k">def</span>'),
        (fenced("no-such-language", "<i>"), "<code>&lt;i&gt;</code>"),
        (fenced("{raw} html", "<b id=x>hi</b>") + "[to it](#x)", "<b id=x>hi</b>"),
        (":::{tip} *Do*\nThis.\n:::", '<p class="callout-title"><em>Do</em></p>'),
        (
            fenced("{dropdown}", "See [it][a].") + "\n[a]: https://example.org",
            'href="https://example.org"',
        ),
        ("{eval}`2**8`", "<p>256</p>"),
        ("{eval}`'<b>'`", "<p>&lt;b&gt;</p>"),
        (fenced("{setup}", "from htpy import b") + "{eval}`b['<']`", "<p><b>&lt;</b></p>"),
        (fenced("{setup}", "n = 3") + "{eval}`[n * i for i in (1, 2)]`", "<p>[3, 6]</p>"),
        (fenced("{example}", "print('<', 6 * 7)"), "<samp>&lt; 42</samp>"),
        ("## Up to {eval}`2**4`\n## Up to 16", '<h2 id="up-to-16-1">'),
        ("## हिन्दी में", '<h2 id="हिन्दी-में">'),
    ],
)
def test_markdown_becomes(render, markdown, html):
    assert html in article(render(markdown))


def test_quoted_source_is_the_function_that_runs(render):
    html = render(with_figures(fenced("{source} figures.growth.doubling")))
    assert "{2**years:,}" in unescape(re.sub("<.*?>", "", html))
    assert "echo" not in article(html)


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        (":text: no\n:other: 007", "('no', '007', False)"),
        (":loud: yes", "('hi', '', True)"),
        (":loud:\n\n:other: is text here", "(':other: is text here', '', True)"),
        ("  two\n\n*lines* <b> ", r"('  two\n\n*lines* <b> ', '', False)"),
    ],
)
def test_options_and_body_reach_the_figure_verbatim(render, options, arguments):
    assert f"<p>{arguments}</p>" in unescape(render(with_figures(fenced("{live} echo", options))))


def test_controls_can_stand_below_the_output(render):
    html = render(with_figures(fenced("{live} echo", ":below: other")))
    assert html.index('name="loud"') < html.index("figure-output") < html.index('name="other"')


def test_a_parameter_may_be_called_like_an_option(render):
    code = "from site_builder.live import *\n@figure\ndef greet(name='you'): return f'Hi, {name}.'"
    uses = fenced("{live} greet", ":name: Ada") + fenced("{live} greet", ":name: again")
    html = render(fenced("{setup}", code) + uses)
    assert re.findall(r'<live-figure name="(\w+)"|(Hi, \w+)', html) == [
        ("greet", ""),
        ("", "Hi, Ada"),
        ("again", ""),
        ("", "Hi, you"),
    ]


def test_a_shared_input_is_read_though_a_loop_reuses_its_name(render):
    total = "{eval}`sum(years for years in range(years))`"
    assert ">45</live-value>" in render(
        with_figures(fenced("{live} doubling", ":share: years") + total)
    )


def test_a_float_slider_stops_at_round_numbers(render):
    code = "from site_builder.live import *\nfrom typing import *\n@figure\n"
    code += "def f(x: Annotated[float, Slider(0.1, 5)] = 1.0): return 'x'"
    assert 'step="0.01" value="1.0"' in render(fenced("{setup}", code) + fenced("{live} f"))


def test_front_matter_stays_text(render):
    html = render("---\ntitle: no\nsummary: '007 \"<b>\"'\nlanguage: ar\n---\nx")
    assert "<h1>no</h1>" in html
    assert '<meta name="description" content="007 &#34;&lt;b&gt;&#34;">' in html
    assert '<html lang="ar" dir="rtl">' in html


def test_links_are_relative_from_a_sub_folder(render):
    files = {
        "index.md": "# Home\n## Part",
        "02-deep/01-a.md": "[](../index.md#part) [b](b.md) [c](/02-deep/b.md) ![x](<a b.svg>)",
        "02-deep/02-b.md": "b",
        "02-deep/a b.svg": "<svg/>",
    }
    html = render(files, "deep/a.html")
    assert (
        '<a href="../index.html#part">Home</a> <a href="b.html">b</a> <a href="b.html">c</a>'
        in html
    )
    assert "Lesson 2.1" in html
    assert re.search(r'<img src="../assets/a-b\.\w{12}\.svg" alt="x">', html)


def test_lessons_are_in_numeric_order(render):
    files = {
        "index.md": fenced("{lessons}"),
        "10-c.md": "c",
        "9.10-b.md": "b",
        "9.2-d.md": "d",
        "a.md": "a",
    }
    assert re.findall(r'<li><a href="(\w)\.html', article(render(files))) == ["d", "b", "c", "a"]


def test_a_large_site_shows_nearby_lessons_and_lists_all_once(render):
    files = {f"{number}-n{number}.md": "x" for number in range(1, 101)}
    assert render(files, "n50.html").count("<li>") == 41
    assert article(render(files, "contents.html")).count("<li>") == 100


def test_terms_may_define_each_other(render):
    glossary = fenced("{glossary}", "hen\n: Lays an {term}`egg`.\n\negg\n: From a {term}`hen`.")
    html = render({"index.md": "A {term}`Hens <HEN>`.", "words.md": glossary})
    assert 'Lays an egg. <a href="words.html#term-hen">' in html


def test_a_page_without_python_is_given_none(render):
    assert ":wasm" not in render(with_figures("Plain."))
    assert ":wasm" in render(with_figures(fenced("{live} echo")))


def test_an_embed_has_the_styles_of_a_class_that_its_figure_computes_later(site):
    code = "from site_builder.live import *\nfrom htpy import b\n"
    code += "@figure\ndef f(n=1): return b(class_=f'level-{n}')"
    sources = {"index.md": "x", "figures/a.py": code, "figures/a.css": ".level-2 { color: red }"}
    files = site_files(Builder(site(sources)).build())
    [name] = re.findall(r'"../(assets/[^"]+\.css)"', files["embed/f.html"]().decode())
    assert ".level-2" in files[name]().decode()


def test_a_quizs_answer_may_be_a_link_that_takes_its_title(render):
    quiz = fenced("{quiz} Where?", "- [x] [](a.md)\n- [ ] Nowhere")
    assert "The answer: R&amp;D<" in render({"index.md": quiz, "a.md": "# R&D"})


def test_importing_figures_reaches_its_modules(render):
    lesson = fenced("{setup}", "import figures") + "{eval}`figures.growth.doubling(3)`"
    assert "After 3 years: 8" in render(with_figures(lesson))


def test_a_date_stays_in_the_url(render):
    files = {"index.md": fenced("{lessons}"), "2025-01-05-a.md": "x", "2024-01-05-a.md": "x"}
    links = re.findall(r'<li><a href="([^"]+)', article(render(files)))
    assert links == ["2024-01-05-a.html", "2025-01-05-a.html"]


def test_defaults_and_bare_controls_are_what_they_say(render):
    code = "from site_builder.live import *\nfrom typing import *\nfrom htpy import b\n@figure\n"
    code += "def f(on: bool = 1, h: Annotated[str, Hidden] = 'x', y: float = 5):\n"
    code += "    return b(title='see src=a')"
    html = render(fenced("{setup}", code) + fenced("{live} f"))
    assert 'name="on" checked' in html
    assert 'name="y" value="5"' in html
    assert '<input type="hidden" name="h"' in html


def test_search_has_no_answer_of_a_folded_quiz(site):
    quiz = fenced("{quiz} Question", "- [x] secret\n- b").rstrip()
    lesson = fenced("{dropdown} Fold", f"Shown\n\n{quiz}", "````")
    passages = Builder(site(lesson)).build().lessons["index"].passages
    assert [word in passages for word in ("Shown", "Question", "secret")] == [True, True, False]


@pytest.mark.parametrize(("drawn", "is_turned"), [("e r", True), ("2 × 3", True), ("زوج e", False)])
def test_in_a_leftward_page_a_picture_runs_as_its_own_letters_do(render, drawn, is_turned):
    code = f"from site_builder.live import figure\n@figure\ndef f(): return {drawn!r}"
    lesson = f"---\nlanguage: ar\n---\n```{{setup}}\n{code}\n```\n```{{live}} f\n```"
    assert (f'dir="ltr">{drawn}<' in render({"index.md": lesson})) == is_turned
