"""Worksheets, their keys, and the seed that varies them."""

import re

import pytest

from site_builder.build import Builder
from site_builder.mistakes import BuildError
from site_builder.writers.worksheet import worksheet
from tests.site_builder.samples import fenced
from tests.sites import tokenlore, write_site

# Every word that begins with ASK belongs on the sheet, and every one with TELL only in its key.
LESSON = """
    # Sums

    PROSE, and a {term}`sum`.

    ```{glossary}
    sum
    : PROSE-definition
    ```

    :::{quiz} ASK-choice, about a {term}`sum`?
    ASK-before

    - [ ] ASK-wrong
      > TELL-why-not
    - [x] ASK-right
      > TELL-why

    TELL-after
    :::

    ````{note}
    PROSE-note

    ```{quiz} ASK-typed?
    :answer: "TELL-" + "typed"
    ```
    ````

    ````{exercise} ASK-code
    ASK-task

    ```{starter}
    x = "ASK-starter"
    ```
    ```{checks}
    assert x == "TELL-solution", "PROSE-check"
    ```
    ```{hint}
    TELL-hint
    ```
    ```{solution}
    x = "TELL-solution"
    ```
    ````

    ::::::{exercise} ASK-written
    :label: written
    :class: dropdown
    :lines: 11

    ASK-text

    ::::{dropdown}
    :open:
    :::{dropdown}
    TELL-inner
    :::
    TELL-outer
    ::::

    :::{hint}
    :class: dropdown
    TELL-folded
    :::

    :::{code-cell}
    :tags: [hide-cell]
    print("TELL-cell")
    :::

    ::::{tab-set}
    :::{tab-item} Task
    ASK-tab
    :::
    :::{tab-item} Result
    TELL-tab
    :::
    ::::

    :::{solution}
    TELL-inside
    :::
    ::::::

    :::::{tab-set}
    ::::{tab-item} More
    :::{quiz} ASK-in-a-tab?
    :answer: 1
    :::
    ::::
    :::::

    :::{exercise}
    ASK-last
    :::

    :::{solution}
    TELL-below
    :::
"""
ELSEWHERE = "# Answers\n\n:::{solution} written\n:hidden:\nTELL-elsewhere\n:::"
DRAWING = """
    ```{setup}
    import random
    import numpy as np
    drawn = [random.random(), np.random.default_rng().random(), np.random.rand()]
    ```
    ```{exercise}
    Double {eval}`" ".join(f"n{int(one * 1e9)}" for one in drawn)`.
    ```
    ```{solution}
    {eval}`" ".join(f"d{int(one * 1e9) * 2}" for one in drawn)`
    ```
"""


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    files = {"index.md": "# Home", "01-sums.md": LESSON, "02-answers.md": ELSEWHERE}
    return Builder(write_site(tmp_path_factory.mktemp("sums"), files), purpose="paper").build()


def sheet(site, *only, key=False):
    return worksheet(site, only, key=key, seed=0)[0].decode()


def marks(kind, text):
    return list(dict.fromkeys(re.findall(rf"{kind}-[a-z-]+[a-z]", text)))


def test_a_sheet_has_every_question_and_no_answer_anywhere_in_the_file(sums):
    html = sheet(sums)
    assert marks("ASK", html) == marks("ASK", LESSON)
    assert "TELL" not in html
    assert "PROSE" not in html
    assert "<script" not in html
    choices = re.findall(r"<li[^>]*>ASK-(?:wrong|right)", html)
    assert choices == ["<li>ASK-wrong", "<li>ASK-right"]
    rooms = re.findall(r'<div class="room">(.*?)</div>', html)
    assert [room.count("<hr>") for room in rooms] == [6, 11, 6]


def test_the_key_is_the_same_sheet_with_every_answer_in_its_place(sums):
    html = sheet(sums, "sums", key=True)
    assert marks("ASK", html) == marks("ASK", LESSON)
    assert set(marks("TELL", html)) == {*marks("TELL", LESSON + ELSEWHERE), "TELL-typed"}
    assert html.index("ASK-written") < html.index("TELL-elsewhere") < html.index("ASK-last")
    assert '<li class="ticked">ASK-right' in html
    assert not re.search("<details(?! open)", html.partition("<footer")[0].partition("<body")[2])


@pytest.mark.parametrize(("question", "has_font"), [("{math}`x^2`", True), ("So?", False)])
def test_only_a_sheet_with_maths_carries_its_font(site, question, has_font):
    html = sheet(Builder(site(fenced("{exercise}", question))).build())
    fonts = re.findall(r"@font-face\s*\{[^}]*font-family:([^;]*);[^}]*url\(.?data:font", html)
    assert any("Math" in family for family in fonts) == has_font


def test_a_hidden_solution_stays_off_the_site(render):
    files = {"index.md": ELSEWHERE + "\n:::{exercise}\n:label: written\nSo?\n:::"}
    assert "TELL" not in render(files)


@pytest.mark.parametrize(("name", "words"), [("index", "would be empty"), ("sumz", "`sums`")])
def test_a_page_without_questions_is_refused(sums, name, words):
    with pytest.raises(BuildError, match=words):
        sheet(sums, name)


@pytest.mark.parametrize("lines", ["many", "-1", "61", ""])
def test_the_room_must_be_a_number_of_lines(mistakes, lines):
    [mistake] = mistakes(fenced("{exercise}", f":lines: {lines}\n\nSo?"))
    assert mistake.startswith("index.md:2: `:lines:`")


def test_text_stays_text(site):
    nasty = """"><b onclick='x'>&amp;</details></style>"""
    quiz = fenced("{quiz} Q", f":answer: '''{nasty}'''\n\n`{nasty}`\n\n---")
    files = {
        "index.md": f"---\ntitle: |-\n  {nasty}\n---\n{quiz}",
        "site.toml": f"title = '''{nasty}'''",
    }
    built = Builder(site(files)).build()
    for key, times in ((False, 4), (True, 5)):
        html = sheet(built, key=key)
        assert "<b " not in html
        assert html.count("&amp;amp;&lt;/details&gt;&lt;/style&gt;") == times


def test_a_seed_gives_a_sheet_its_own_numbers_and_the_key_to_them(site, tmp_path):
    folder = site(DRAWING)

    def numbers(letter, *flags):
        result = tokenlore("export", folder, "-o", tmp_path / "sheet.html", *flags)
        assert (result.returncode, result.stderr) == (0, "")
        body = (tmp_path / "sheet.html").read_text().partition("<main")[2].partition("</main")[0]
        return [int(one) for one in re.findall(rf"\b{letter}(\d+)\b", body)]

    plain, third = numbers("n", "--worksheet"), numbers("n", "--worksheet", "--seed", 3)
    assert "Sheet 3" in (tmp_path / "sheet.html").read_text()
    assert len({*plain, *third}) == 6
    assert numbers("d", "--key", "--seed", 3, "--no-cache") == [2 * one for one in third]
    assert numbers("n") == plain


def test_only_lessons_that_draw_run_again_for_a_new_seed(site):
    folder, ran = site({"index.md": "{eval}`1`", "drawn.md": DRAWING}), set()
    Builder(folder).build()
    Builder(folder, seed=1).build(lambda status: ran.update(job.name for job in status.jobs))
    assert ran == {"drawn.md"}


def test_a_seed_that_changes_nothing_says_so(site, tmp_path):
    folder = site(fenced("{quiz} Q", ":answer: 1"))
    result = tokenlore("export", folder, "-o", tmp_path / "a.html", "--worksheet", "--seed", 2)
    assert result.returncode == 0
    assert "every seed gives the same questions" in result.stderr


POINTING = """
    # Pointing

    ```{setup}
    from site_builder.live import figure

    @figure
    def twice(n: int = 21):
        return f"DRAWN-{2 * n}"
    ```
    ```{live} twice
    ```
    (far)=
    ## Far away

    ```{exercise}
    :site-only:
    Drag the figure. ONLINE
    ```
    ```{quiz} What does [the figure](#twice.n=21) show?
    :figure: twice
    :answer: 42
    ```
    ```{exercise}
    :label: first
    Check with the first figure, and read {ref}`far`.
    ```
    ```{exercise}
    Go on from {numref}`first`, and see [Python](https://python.org). `the figure`
    :::{dropdown}
    As in the figure, and in {ref}`far`.
    :::
    ```
"""


def test_a_question_brings_its_figure_or_stays_off_and_has_one_number(site):
    made = worksheet(Builder(site({"01-a.md": POINTING})).build(), (), key=False, seed=0)
    body = made.content.decode().partition("<main")[2].partition("</main")[0]
    assert "DRAWN-42" in body
    assert "ONLINE" not in body
    assert re.findall(r"Exercise(?:\s|&nbsp;)[\d.]+", body) == ["Exercise\xa02"]
    told = [(one.line, re.findall("“(.*)”", one.what)) for one in made.warnings]
    assert told == [(23, ["Far away"]), (23, ["the first figure"])]


def test_a_question_cannot_bring_a_figure_that_the_lesson_lacks(mistakes):
    [mistake] = mistakes(fenced("{exercise}", ":figure: twice\n\nSo?"))
    assert mistake.startswith("index.md:2: unknown figure `twice`")
