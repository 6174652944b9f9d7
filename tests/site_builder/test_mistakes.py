"""Each mistake names its file, its line and the way out."""

import pytest

from tests.site_builder.samples import DOUBLING, exercise, fenced, with_figures
from tests.sites import tokenlore

IMPORT = "from site_builder.live import *\nfrom typing import *\n"
# With a text box, so that no recording can stand in for the browser.
USED = f"\n{IMPORT}@figure\ndef used(text='x'): return text"
TYPED = IMPORT + "@figure\ndef f(n: {} = 0): ..."


@pytest.mark.parametrize(
    ("lesson", "line", "advice"),
    [
        ("x\n\n" + fenced("{live} dubling"), 3, "Did you mean `doubling`?"),
        (fenced("{nite}"), 1, "unknown directive `nite`. Did you mean `note`?"),
        (fenced("{live} doubling", ":yaers: 3"), 2, "Did you mean `years`?"),
        (fenced("{dropdown}", ":opne:"), 2, "Did you mean `open`?"),
        (fenced("{live} doubling", ":years: 41"), 2, "must be from 0 to 40, not 41"),
        (fenced("{live} doubling", ":years: 1.5"), 2, "must be a whole number"),
        (fenced("{live} doubling", ":years: 1\n:years: 2"), 3, "given twice"),
        (fenced("{live} doubling", ":share: yeers"), 2, "Did you mean `years`?"),
        (fenced("{live} doubling", "words"), 2, "no text input"),
        (fenced("{live} doubling", "years: 3"), 2, "Did you mean `:years: 3`?"),
        ("x\n```{note} Is it {eval}`1`?", 2, "as in :::{note}"),
        (fenced("{live doubling}"), 1, "Write ```{name} argument"),
        (fenced("{live} dubling", ":share: years") + "{eval}`years`", 1, "unknown figure"),
        (r"$\frac{1$", 1, "Check its braces"),
        (fenced("{live} echo") * 2, 3, ":name: echo-again"),
        (fenced("{live} echo", ":name: a.b"), 2, "cannot be part of a link"),
        (
            fenced("{live} echo", ":share: text")
            + fenced("{live} echo", ":name: b\n:share: text\nhi"),
            7,
            "shared with the figure at line 1",
        ),
        ("one\ntwo [x](indx.md)", 2, "Did you mean `index.md`?"),
        ("## Intro\n\n[x](#intr)", 3, "Did you mean `intro`?"),
        (fenced("{live} doubling") + "[x](#doubling.years=99)", 3, "from 0 to 40"),
        (fenced("{live} doubling") + "[x](#doubling.yeers=9)", 3, "Did you mean `years`?"),
        ("![x](gone.png)", 1, "broken image: there is no `gone.png`"),
        ("![x](../outside.png)", 1, "outside the site's folder"),
        ("x\n\n```python\nprint(1)", 3, "never ends"),
        ("- a\n\n  ```{note}\n  x\n\nafter", 3, "never ends"),
        ("---\ntitle: a: b\n---", 2, "Put quotes"),
        ("---\ntitle: [a]\n---", 2, "plain text"),
        ("---\nlanguage: English!\n---", 2, "a tag such as"),
        ("---\ntitle: a\n\ntext", 1, "never ends"),
        ("---\ntitle: a\nprerequisites:\n  - gone.md\n---", 4, "no lesson `gone.md`"),
        ("---\ntitle: a\n---\n\n{evl}`1`", 5, "Did you mean `eval`?"),
        (":::{note}\n\ntext\n\n{eval}`1 / 0`\n:::", 5, "ZeroDivisionError"),
        ("{eval}`1 +`", 1, "SyntaxError"),
        (fenced("{setup}", "x = 1\nassert x == 2, 'two'"), 3, "assertion failed: two"),
        (fenced("{setup}", "x = 1 / 0") + "{eval}`x` and {eval}`x + 1`", 2, "ZeroDivisionError"),
        (fenced("{setup}", "raise SystemExit(0)"), 2, "SystemExit"),
        (fenced("{source} figures.growth.dubling"), 1, "Did you mean `doubling`?"),
        ("{term}`egg`", 1, "Define it in a {glossary}"),
        (r"$\nosuch x$", 1, r"unknown command `\nosuch`"),
        ("$x^$", 1, "cannot read the maths"),
        ("x[^gone]", 1, "has no text"),
        (">" * 200 + " deep", 1, "nest too deeply"),
        (fenced("{quiz} Q", "- a\n- b"), 1, "no answer is right"),
        (fenced("{quiz} Q", ":answer: 3\n- 1\n- 2"), 2, "computed answer is `3`"),
        (fenced("{quiz} Q", ":answer: 2\n- [x] 1\n- [ ] 2"), 2, "[x] marks another"),
        (exercise(solution="x = 2"), 8, "the solution does not pass"),
        (exercise(starter="x = 1"), 2, "the starter already passes"),
        (exercise(starter="import yaml"), 3, "`import yaml` cannot work in the browser"),
        (fenced("{quiz} Q", ":answer: ' a'\n- ` a`\n- `a`"), 2, "2 answers read so"),
        (fenced("{quiz} Q", ":answer: 15\n- 1,5\n- 2"), 2, "no answer reads so"),
        (fenced("{quiz} Q", ":answer: '0110'\n- 110\n- 2"), 2, "no answer reads so"),
        (fenced("live doubling"), 1, "Did you mean `{live}`?"),
        (fenced("{live} doubling") + "{eval}`years`", 3, "give it `:share: years`"),
        (
            fenced("{live} doubling", ":caption: a[^n]") + "\n[^n]: b",
            2,
            "only in the lesson's body",
        ),
        (r"$\frac{1}$", 1, "cannot read the maths"),
        (r"$\begin{alinged} a \end{alinged}$", 1, "Did you mean `aligned`?"),
        ("[a](doubling.html)", 1, "no lesson `doubling.html`"),
        (f"[a]({'x' * 300}.png)", 1, "broken link"),
        (fenced("{starter}", "x"), 1, "belongs inside an {exercise}"),
    ],
)
def test_in_a_lesson(mistakes, lesson, line, advice):
    [only] = mistakes(with_figures(lesson))
    assert only.startswith(f"index.md:{line}: ")
    assert advice in only


@pytest.mark.parametrize(
    ("name", "content", "line", "advice"),
    [
        ("site.toml", '\ntitle = "a"\ntitel = "b"', 2, "Did you mean `title`?"),
        ("site.toml", 'title = "a"\nurl = example', 2, "not TOML"),
        ("site.toml", 'packages = "bpe"', 1, "must be a list"),
        ("site.toml", 'packages = ["nowhere"]', 1, "cannot find the package `nowhere`"),
        ("site.toml", '[words]\nnxet = "a"', 2, "Did you mean `next`?"),
        ("site.toml", 'css = ["gone.css"]', 1, "there is no `gone.css`"),
        ("figures/a.css", "a {}\nb { background: url(gone.png) }", 2, "figures/gone.png"),
        ("figures/a.css", "a {}\n@import 'b.css';", 2, "list it in `css`"),
        ("figures/a.css", "/* @import x */\na {} @IMPORT url(b.css);", 2, "list it in `css`"),
        ("figures/a.css", "/* gone.png */\na { b: URL(gone.png) }", 2, "figures/gone.png"),
        ("figures/a.py", IMPORT + "@figure(data=['a**'])\ndef f(): ...", 3, "`a**`"),
        (
            "figures/a.py",
            IMPORT + "@figure\ndef f(n=1): return View(n, ranges={'n': 5})",
            3,
            "two numbers",
        ),
        ("figures/a.py", IMPORT + "g = figure(lambda: 'x')", 3, "at the top of its file"),
        (
            "figures/a.py",
            IMPORT + "from htpy import img\n@figure\ndef f(): return img(src='a')",
            4,
            "data: URL",
        ),
        ("figures/a.py", "x = 1\ndef f(:", 2, "SyntaxError"),
        ("figures/a.py", "def f():\n    import yaml" + USED, 2, 'add "yaml" to `packages`'),
        (
            "figures/a.py",
            "def f():\n    import tkinter" + USED,
            2,
            "lacks that part of the standard",
        ),
        ("figures/a.py", "import subprocess" + USED, 1, "lacks that part of the standard"),
        ("figures/a.py", "import site_builder.build" + USED, 1, "only `site_builder.live`"),
        ("figures/a.py", IMPORT + "@figure\ndef f(n: int): ...", 3, "needs a default"),
        ("figures/a.py", IMPORT + "@figure\ndef f(n: set = {1}): ...", 3, "has no control"),
        ("figures/a.py", IMPORT + "@figure\ndef f(): ...", 3, "returned nothing"),
        ("figures/a.py", IMPORT + "@figure(presets={'a': {'m': 1}})\ndef f(n=1): ...", 3, "'m'"),
        ("figures/a.py", IMPORT + "@figure(data=['gone'])\ndef f(): ...", 3, "no data file"),
        ("figures/z.py", IMPORT + "@figure\ndef echo(): ...", 3, "figures/growth.py:9"),
        ("templates/footer.html", "x\n{{ nothing.here }}", 2, "'nothing' is undefined"),
        ("templates/footer.html", "x\n{% if %}", 2, "Mend the template"),
        ("latin.md", "a\ncafé".encode("cp1252"), 2, "not UTF-8 text: byte 0xE9 at offset 5"),
        ("bare.md", "text".encode("utf-16-le"), 1, "UTF-16 without a byte order mark"),
        ("site.toml", 'download = "404.html"', 1, "needs 404.html for a page"),
        ("site.toml", "a = " + "[" * 5000, 1, "not TOML"),
        ("figures/a.py", "def f():\n    import growth" + USED, 2, "as `figures.growth`"),
        (
            "figures/a.py",
            IMPORT + "from htpy import p\n@figure\ndef f(n=1): return p[n / 2]",
            5,
            "format the number",
        ),
        ("figures/a.py", IMPORT + "@figure\ndef f(n: int = Slider(0, 1)): ...", 3, "annotation"),
        ("figures/a.py", TYPED.format("Annotated[int, Slider(0, 1, step=0.1)]"), 3, "be float"),
        ("figures/a.py", TYPED.format("Annotated[int, Slider]"), 3, "'min' and 'max'"),
        ("figures/a.py", TYPED.format("Annotated[str, File()]"), 3, "`Upload | None`"),
        (
            "figures/a.py",
            IMPORT + "from htpy import b\n@figure\ndef f(n=1): return b(sets(m=2))",
            4,
            "unknown input `m`",
        ),
        (
            "figures/a.py",
            IMPORT + "@figure(presets={'a': {'n': 0}})\n"
            "def f(n=1): return View('', downloads=[Download('a', lambda: str(1 / n))])",
            4,
            "ZeroDivisionError",
        ),
        ("404.md", "x", 1, "needs 404.html"),
    ],
)
def test_in_another_file(mistakes, name, content, line, advice):
    [only] = mistakes(with_figures("x", {name: content}))
    assert only.startswith(f"{name}:{line}: ")
    assert advice in only


def test_two_lessons_with_one_url(mistakes):
    assert mistakes({"a b.md": "x", "a-b.md": "y"}) == [
        "a-b.md:1: this and a b.md would both be a-b.html. Rename one."
    ]


def test_a_compiled_package_is_named(mistakes):
    files = {"site.toml": 'packages = ["watchfiles"]', "figures/a.py": "import watchfiles" + USED}
    assert any(
        "_rust_notify" in one and "compiled" in one for one in mistakes({"a.md": "x"} | files)
    )


KEEPERS = {
    "cache": "from functools import cache\n@cache\ndef words(): return read()\n",
    "dictionary": "kept = {}\ndef words(): return kept.get(0) or kept.setdefault(0, read())\n",
    "default": "def words(kept=[]):\n    kept[:] = kept or [read()]\n    return kept[0]\n",
    "attribute": "def words():\n    read.w = getattr(read, 'w', 0) or read()\n    return read.w\n",
}


@pytest.mark.parametrize("keeper", KEEPERS)
@pytest.mark.parametrize("home", ["figures/a.py", "mine.py", "setup"])
def test_an_undeclared_read_is_caught_wherever_another_figure_left_the_file(mistakes, keeper, home):
    words = "def read(): return open('data/words.txt').read()\n" + KEEPERS[keeper]
    figures = IMPORT + "@figure(data=['data/*.txt'])\ndef honest(): return words()\n"
    figures += "@figure\ndef sly(): return words()\n"
    files = {"index.md": fenced("{live} honest") + fenced("{live} sly"), "data/words.txt": "w"}
    if home == "setup":
        files["index.md"] += fenced("{setup}", words + figures)
    elif home == "mine.py":
        files |= {"site.toml": 'packages = ["mine"]', home: words}
        files["figures/a.py"] = f"from mine import words\n{figures}"
    else:
        files[home] = words + figures
    [only] = mistakes(files)
    assert only.startswith('index.md:3: this reads "data/words.txt" without declaring it.')


def test_an_undeclared_read_is_caught_after_code_that_only_the_build_runs(mistakes):
    words = "def read(): return open('data/words.txt').read()\n" + KEEPERS["dictionary"]
    lesson = "{eval}`words()`\n\n{eval}`text + words()`\n\n" + fenced("{live} echo", ":share: text")
    lesson += fenced("{setup}", "from figures.a import words")
    lesson += exercise(checks="from figures.a import words\nassert x == len(words())")
    found = mistakes(with_figures(lesson, {"figures/a.py": words, "data/words.txt": "w"}))
    assert [one.partition(": this reads")[0] for one in found] == ["index.md:3", "index.md:19"]


def test_set_up_may_read_data_only_where_it_stays_out_of_the_browser(mistakes, render):
    reads = "words = open('data/words.txt').read()"
    live = fenced("{live} echo", ":share: text") + "{eval}`text` {eval}`words`"
    data = {"data/words.txt": "w"}
    assert "</live-value> w" in render(
        with_figures(fenced("{setup}", f":build-only:\n{reads}") + live, data)
    )
    [only] = mistakes(with_figures(fenced("{setup}", reads) + live + "{eval}`text + words`", data))
    assert only.startswith('index.md:2: this reads "data/words.txt" without declaring it.')


def test_one_run_reports_all_with_the_authors_frames_and_none_of_ours(site):
    failing = (
        DOUBLING + "\ndef half(n):\n    return n / 0\n@figure\ndef bad():\n    return half(1)\n"
    )
    files = {
        "index.md": fenced("{live} bad") + "[x](gone.md)",
        "two.md": fenced("{nite}"),
        "site.toml": "titel = 'x'",
        "figures/growth.py": failing,
    }
    folder = site(files)
    result = tokenlore("build", folder)
    assert result.returncode == 1
    starts = [line.split(": ")[0].strip() for line in result.stderr.splitlines()]
    assert starts == [
        "figures/growth.py:14",
        "figures/growth.py:17",
        "figures/growth.py:14",
        "(run from index.md:1)",
        "index.md:3",
        "site.toml:1",
        "two.md:1",
    ]
    assert "site_builder" not in result.stderr
    assert not (folder / "_site").exists()


def test_markdown_that_is_no_lesson_is_data_too(mistakes):
    code = IMPORT + "@figure\ndef f(): return open('data/sub/a.md').read()"
    [only] = mistakes({"index.md": "x", "figures/a.py": code, "data/sub/a.md": "w"})
    assert "without declaring it" in only


def test_a_link_is_not_blamed_for_a_broken_figure(mistakes):
    lesson = fenced("{live} f") + "[x](#f.n=2)"
    [only] = mistakes({"index.md": lesson, "figures/a.py": "nowhere\ndef f(n=1): ..."})
    assert only.startswith("figures/a.py:1: NameError")
