"""What goes to the browser is whole blocks, and gives there what the full run gave."""

import json
import os
import re
import subprocess
import sys
from random import Random

import pytest

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from tests.site_builder.notebooks import FIGURE, cells, editable, printed, random_cells
from tests.site_builder.samples import fenced
from tests.sites import snapshot

NUMPY = {"site.toml": 'packages = ["numpy"]'}
TEXT = fenced("{inputs}", "text = ''")
# Each block by itself, in a Python that has never heard of us.
REPLAY = """
import contextlib, io, json, random, sys
seed, blocks = json.load(sys.stdin)
random.seed(seed)
names, shown = {}, []
for block in blocks:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(block, names)
    shown.append(output.getvalue().rstrip())
print(json.dumps(shown))
"""


def program_of(page):
    modules = json.loads(re.search(r'id="tokenlore.config"[^>]*>(.*?)</script>', page)[1])[
        "modules"
    ]
    files = sorted(modules, key=lambda name: int(re.search(r"(\d+)\.json", name)[1]))
    return [json.loads(modules[name])["code"] for name in files[1:]]


def runnable(page):
    return [one["starter"] for one in editable(page)]


def printed_by(blocks):
    given = json.dumps(["0 index", blocks])
    command = [sys.executable, "-I", "-c", REPLAY]
    return json.loads(subprocess.check_output(command, input=given, text=True))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 30))]
)
def test_whatever_is_offered_gives_the_full_runs_result(render, seed):
    sources = random_cells(Random(seed), 24)
    page, whole = render(cells(*sources)), printed_by(sources)
    assert printed(page) == whole
    in_browser, offered = printed_by(program_of(page)), editable(page)
    assert 2 < len(offered) < len(sources)
    for spec in offered:
        assert in_browser[spec["block"]] == whole[sources.index(spec["starter"])]


def test_a_cell_is_sent_whole_or_only_its_imports_are(render):
    lesson = cells(
        "import numpy as np, yaml\nxs = [1]",
        "ys = np.ones(2)",
        "np.array(xs)",
        "%matplotlib inline\nfrom fractions import Fraction\nzs = 1",
        "ys.sum() + Fraction(1, 2)",
    )
    page = render({"index.md": lesson + fenced("{example}", "ys = 0") + cells("ys")} | NUMPY)
    assert runnable(page) == ["ys = np.ones(2)", "ys.sum() + Fraction(1, 2)"]
    assert program_of(page)[::2] == ["import numpy as np", "from fractions import Fraction"]
    assert runnable(render(cells("import numpy"))) == []


@pytest.mark.parametrize(
    ("before", "cell"),
    [
        (["queue = [1, 2, 3]", "import yaml\nyaml.dump(queue.pop())"], "total = sum(queue)"),
        (["%run helper.py"], "double(4)"),
        (["import random, yaml\nrandom.random()"], "drawn = random.random()"),
        ([], "order = list({'ant', 'bee', 'cat', 'dog', 'eel', 'fox', 'gnu'})"),
        ([], "import os\nfound = os.path.exists('helper.py')"),
        ([], "import os\npath = os.environ.get('PATH')"),
        ([], "import secrets\nkey = secrets.randbits(64)"),
        (["6 * 7"], "_ + 1"),
        ([], "import importlib\ntext = importlib.import_module('ya' + 'ml').dump(1)"),
    ],
)
def test_a_cell_that_would_differ_in_the_browser_is_fixed(render, before, cell):
    files = {"index.md": cells(*before, cell, "'last'"), "helper.py": "def double(x): return 2 * x"}
    page = render(files)
    assert (cell in program_of(page), runnable(page)[-1]) == (False, "'last'")


def test_a_cell_that_would_only_show_something_else_has_no_run(render):
    assert runnable(render(cells("import os\nprint('PATH' in os.environ)", "'last'"))) == ["'last'"]


def test_a_figure_does_not_change_what_later_blocks_draw(render):
    draw = "import random\nprint(random.random(), random.Random().random())"
    between = cells(FIGURE + "def f(text=''): return str(random.Random().random())")
    first, second = printed(render(cells(draw) + between + cells(draw)))
    assert [first, second] == printed(render(cells(draw, draw)))
    assert set(first.split()).isdisjoint(second.split())


def test_long_collections_and_warnings_are_reproduced(render):
    sources = ["list(range(40))", "{n: str(n) * 30 for n in range(3)}", "{'b', 'a'}, (1,), int"]
    sources += ["import warnings\nwarnings.warn('careful')", "print(1)\n1 / 0"]
    assert runnable(render(cells(*sources, tags="raises-exception"))) == sources


def test_the_proof_changes_no_file(site):
    append = "with open({!r}, 'a') as file: file.write('x')"
    folder = site("")
    (folder / "index.md").write_text(cells(append.format("a"), append.format(str(folder / "b"))))
    Builder(folder).build()
    assert [snapshot(folder)[name] for name in "ab"] == [b"x", b"x"]


def test_values_see_what_aliases_and_calls_have_changed(render):
    lesson = TEXT + cells(
        "prices = [10]\nbasket = prices\nbasket.append(5)",
        "def clean(rows): rows.remove(99)\ndata = [1, 2, 99]\nclean(data)",
    )
    page = render(lesson + "{eval}`sum(prices) + len(text)` {eval}`sum(data) + len(text)`")
    assert re.findall(r">(\d+)</live-value>", page) == ["15", "3"]


def test_a_live_value_is_shown_as_a_still_one_is(render):
    half = "class Half:\n    def _repr_latex_(self): return r'$\\frac{1}{2}$'"
    page = render(fenced("{setup}", half) + TEXT + "{eval}`Half()` {eval}`text or Half()`")
    assert page.count("<mfrac>") == 2


def test_a_figure_is_drawn_as_it_was_at_its_cell(render):
    lesson = cells("xs = [1]", FIGURE + "def first(text=''): return str(xs)", "xs.append(2)")
    lesson += cells("@figure\ndef second(text=''): return str(xs)", "xs = 0")
    page = render(fenced("{live} second", ":share: text") + "{input}`text`\n" + lesson)
    assert re.findall(r'class="figure-output"[^>]*>(.*?)</div>', page) == ["[1, 2]", "[1]"]
    assert re.findall(r'"_lesson_\w+/(\d):(\w+)"', page) == [("4", "second"), ("2", "first")]


@pytest.mark.parametrize(
    ("lesson", "start"),
    [
        (cells("import yaml\nx = yaml.dump(1)"), "index.md:2: `import yaml` cannot work in the"),
        (cells("x = [1]", "import yaml\nx.append(2)"), "index.md:5: `import yaml` cannot work"),
        (cells("x = 1", tags="remove-cell"), "index.md:3: a tag removes this cell"),
        (fenced("{setup}", ":build-only:\nx = 1"), "index.md:3: this is :build-only:"),
        (cells("x = list(set('abcdefghij'))"), "index.md:2: in the browser, `x` would have"),
    ],
)
def test_a_figure_that_needs_a_block_that_stays_names_that_block(mistakes, lesson, start):
    # The first picture does not show the difference.
    [only] = mistakes(lesson + cells(FIGURE + "def f(text=''): return str(text and x)"))
    assert only.startswith(start)


def test_a_removed_cell_is_sent_only_for_its_own_figure(render):
    lesson = cells("import math\nconfig = {'note': 'KEEPOUT', 'n': 3}", tags="remove-cell")
    lesson += cells(FIGURE + "def f(text=''): return 'drawn'", tags="remove-input")
    page = render(lesson + cells("print(config['n'])", "math.pi"))
    assert ("KEEPOUT" in page, runnable(page)) == (False, ["math.pi"])
    assert "return 'drawn'" in program_of(page)[1]


def test_a_setup_is_sent_only_if_the_page_uses_it(render):
    setup = fenced("{setup}", "answer = 'KEEPOUT'")
    assert "KEEPOUT" not in render(setup + cells("1"))
    assert program_of(render(setup + cells("len(answer)")))[0] == "answer = 'KEEPOUT'"


def test_cells_take_along_only_the_setups_that_they_reach(render):
    blocks = ["base = 2", "key = 'KEEPOUT' * base", "def twice(n): return base * n"]
    page = render("".join(fenced("{setup}", one) for one in blocks) + cells("twice(4)"))
    assert program_of(page) == [blocks[0], blocks[2], "twice(4)"]


def test_a_cell_is_fixed_if_a_setup_that_stays_changes_what_it_uses(render):
    setups = fenced("{setup}", "xs = [1]") + fenced("{setup}", "xs.append('KEEPOUT')")
    page = render(setups + cells("bool(xs)", "1 + 1"))
    assert ("KEEPOUT" in page, runnable(page)) == (False, ["1 + 1"])


def test_a_file_is_published_only_if_a_cell_declares_it(site):
    read = "text = open('data/a.txt').read()"
    for option, count in [("", 0), (":data: data/a.txt\n", 2)]:
        folder = site({"index.md": cells(option + read, "text"), "data/a.txt": "content"})
        files = site_files(Builder(folder).build())
        assert len(editable(files["index.html"]().decode())) == count
        assert any("a-txt" in name for name in files) == bool(option)


def test_draws_and_sets_are_the_same_in_every_build_and_secrets_are_not(site):
    setup = ":build-only:\nimport random, secrets, numpy as np\nwords = set('abcdefghijklm')"
    draws = "random.choice(list(words)), random.Random().random(), np.random.rand()"
    lesson = fenced("{setup}", setup) + f"{{eval}}`{draws}, np.random.default_rng().random()`\n\n"
    folder = site(lesson + "{eval}`secrets.randbits(64)`")

    def paragraphs(seed):
        command = [sys.executable, "-m", "site_builder", "build", folder, "--no-cache"]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        return re.findall(r"<p>([(\d].*?)</p>", (folder / "_site/index.html").read_text())

    (drawn, secret), (again, another) = paragraphs("1"), paragraphs("2")
    assert (drawn == again, secret == another) == (True, False)
