"""A cached build equals a clean one, and runs only the lessons that a change touches."""

import os
import shutil
from importlib import import_module
from random import Random

import pytest

from site_builder.build import Builder
from site_builder.bundled import COURSE
from site_builder.cache import KEPT_SECONDS, open_cache
from site_builder.execution.names import nested_code
from site_builder.execution.observer import _CLOCK
from site_builder.mistakes import BuildError
from site_builder.run_lesson import run_lesson
from site_builder.writers.pages import site_files
from tests.site_builder.samples import exercise, fenced
from tests.sites import snapshot, tokenlore, write_site

FIGURE = """\
from site_builder.live import figure
{imports}
@figure(data={data})
def {name}(n: int = 1):
    return f"{name} {{n}} {{{shows}}}"
"""


def figure(name, shows="0", imports="", data=()):
    return FIGURE.format(name=name, shows=shows, imports=imports, data=list(data))


def value(expression, setup="from pathlib import Path\nimport os"):
    return fenced("{setup}", setup) + f"It is {{eval}}`{expression}`.\n"


KEEPS = "kept = {}\ndef words(): return kept.get(0) or kept.setdefault(0, open('data/w').read())\n"
OPTIONAL = "try:\n    from local import n\nexcept ImportError:\n    n = None"
# Each file's forms. The first is how the site begins, and None is no file.
FORMS = {
    "site.toml": ['packages = ["mine"]', 'packages = ["mine"]\ntitle = "T"', ""],
    "index.md": ["[](plain.md#part) {term}`egg`", "[](plain.md) [x](one.md#one.n=2)"],
    "plain.md": ["# A\n## Part", "# B\n## Part", "# C", None],
    "terms.md": [fenced("{glossary}", f"egg\n: {text}") for text in ("[](plain.md)", "Laid.")],
    "one.md": [fenced("{live} one"), fenced("{live} one", ":share: n") + "{eval}`n + 1`"],
    "two.md": [fenced("{live} two"), fenced("{live} two", ":name: again"), fenced("{live} one")],
    "words.md": [value("words()", "from figures.shared.keeps import words"), None],
    "listing.md": [value("sorted(os.listdir('data'))"), value("len([*Path('data').glob('*')])")],
    "probe.md": [value("Path('data/x').exists()"), value("Path('data/w').stat().st_size")],
    "static.md": [value("Path('static/t').read_text()") + "![x](p.svg)"],
    "package.md": [value("n", "from mine import n"), fenced("{source} mine")],
    "local.md": [value("n", OPTIONAL)],
    "task.md": [exercise(checks="from figures.shared.base import N\nassert x == 1 and N < 3")],
    "figures/a/one.py": [
        figure("one", "N", "from figures.shared.base import N"),
        figure("one", "N + 1", "from figures.shared.base import N"),
        figure("one") + "import fractions",
        figure("one") + "1 / 0",
        None,
    ],
    "figures/b/two.py": [
        figure("two", "words()", "from figures.shared.keeps import words", [data])
        for data in ("data/w", "data/*", "data/x")
    ],
    "figures/b/two.css": [".a { color: red }", ".a { background: url(../../p.svg) }", None],
    "figures/spare.py": [figure("spare", "1"), figure("spare", "2"), figure("one", "9"), None],
    "figures/shared/base.py": ["N = 1", "N = 2", "N = 3"],
    "figures/shared/keeps.py": [KEEPS, KEEPS.replace("read()", "read().upper()")],
    "mine/__init__.py": ["n = 1", "n = 2", "from mine.inner import n"],
    "mine/inner.py": ["n = 3", "n = 4"],
    "local.py": [None, "n = 1", "n = 2"],
    "data/w": ["old", "new", "longer"],
    "data/x": [None, "x"],
    "static/t": ["old", "new"],
    "p.svg": ["<svg/>", "<svg></svg>"],
    "templates/footer.html": [None, "Mine"],
}


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKENLORE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(site):
    return site({name: forms[0] for name, forms in FORMS.items() if forms[0] is not None})


def save(folder, name, text):
    """It keeps the file's time, as a save within the clock's tick does."""
    path = folder / name
    before = path.stat() if path.exists() else None
    path.unlink(missing_ok=True) if text is None else write_site(folder, {name: text})
    if before and text is not None:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def outcome(builder):
    """The site's files or its mistakes, and the lessons that ran."""
    ran = set()

    def watch(status):
        ran.update(job.name for job in status.jobs if job.work is run_lesson)

    try:
        return {name: make() for name, make in site_files(builder.build(watch)).items()}, ran
    except BuildError as error:
        return str(error), ran


def lessons_run(folder):
    files, ran = outcome(Builder(folder))
    assert isinstance(files, dict), files
    assert files == outcome(Builder(folder, cached=False))[0]
    return ran


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 8))]
)
def test_after_random_edits_a_cached_build_equals_a_clean_one(folder, seed):
    random, serving, edits, built = Random(seed), Builder(folder), [], 0
    current = {name: forms[0] for name, forms in FORMS.items()}
    good = dict(current)
    outcome(serving)
    for _ in range(12):
        for name in random.sample(list(FORMS), 3):
            current[name] = random.choice(FORMS[name])
            save(folder, name, current[name])
            edits.append((name, current[name]))
        clean, _ = outcome(Builder(folder, cached=False))
        for builder in random.sample([serving, Builder(folder)], 2):
            assert outcome(builder)[0] == clean, edits
        if isinstance(clean, dict):
            good, built = dict(current), built + 1
        for name in [name for name in FORMS if current[name] != good[name]]:
            save(folder, name, good[name])
        current = dict(good)
    assert built >= 3


USERS = {
    "plain.md": "plain",
    "figures/a/one.py": "one",
    "figures/shared/base.py": "one task",
    "figures/spare.py": "",
    "figures/b/two.css": "",
    "templates/footer.html": "",
    "data/w": "two words",
    "data/x": "listing probe",
    "static/t": "static",
    "mine/__init__.py": "package",
    "mine/inner.py": "",
    "local.py": "local",
}


def test_a_save_runs_only_the_lessons_that_use_the_file(folder):
    outcome(Builder(folder))
    for name, lessons in USERS.items():
        save(folder, name, FORMS[name][1])
        assert lessons_run(folder) == {f"{one}.md" for one in lessons.split()}, name


def test_a_setting_or_another_version_runs_every_lesson(site, monkeypatch):
    folder = site({"a.md": "a", "b.md": "b"})
    assert [len(lessons_run(folder)) for _ in range(2)] == [2, 0]
    save(folder, "site.toml", 'title = "T"')
    assert len(lessons_run(folder)) == 2
    monkeypatch.setattr("site_builder.cache._our_code", lambda: b"another")
    assert len(lessons_run(folder)) == 2


def test_an_environment_variable_is_followed_and_not_stored(site, monkeypatch, cache_folder):
    folder = site(value("len(os.environ.get('EDITION', ''))"))
    assert lessons_run(folder)
    monkeypatch.setenv("UNREAD", "x")
    assert not lessons_run(folder)
    monkeypatch.setenv("EDITION", "a secret")
    assert lessons_run(folder)
    assert not any(b"a secret" in entry for entry in snapshot(cache_folder).values())


def test_a_module_or_a_file_outside_the_site_is_followed(site, tmp_path, monkeypatch):
    far = write_site(tmp_path / "far", {"distant.py": "n = 1", "t": "old"})
    monkeypatch.syspath_prepend(far)
    folder = site(
        {"a.md": value("n", "from distant import n"), "b.md": value("open('../far/t').read()")}
    )
    assert lessons_run(folder)
    save(far, "distant.py", "n = 2")
    assert lessons_run(folder) == {"a.md"}
    save(far, "t", "new")
    assert lessons_run(folder) == {"b.md"}


UNSEEN = [
    "import os; os.popen('cat t').read()",
    "import sqlite3; sqlite3.connect('t.db')",
    "import tiktoken",
    "import sys; sys.path.insert(0, 'lib')",
    "import os; [name for name in os.environ if name.startswith('EDITION')]",
    "import os; os.environ.copy()",
    "from datetime import date; date.today()",
    "from datetime import datetime; datetime(2020, 1, 1).astimezone()",
    "import time; time.strftime('%H')",
    "import numpy; numpy.datetime64('today')",
    "from figures.clock import hour",
]
SEEN = [
    "import numpy, random; numpy.loadtxt('t'); random.random()",
    "from datetime import date; date(2020, 1, 1)",
    "import matplotlib.pyplot as plt; plt.plot([1]); plt.gcf().canvas.draw()",
]


def test_a_lesson_runs_in_every_build_if_what_it_read_cannot_be_seen(site):
    import_module("matplotlib.font_manager")  # The first import on a machine starts a program.
    files = {f"unseen{at}.md": fenced("{setup}", one) for at, one in enumerate(UNSEEN)}
    unseen = set(files)
    files |= {f"seen{at}.md": fenced("{code-cell}", one) for at, one in enumerate(SEEN)}
    clock = "from datetime import datetime\ndef hour(): return datetime.now().hour"
    folder = site(files | {"t": "1", "t.db": "", "figures/clock.py": clock})
    assert [outcome(Builder(folder))[1] for _ in range(2)] == [set(files), unseen]


def test_no_module_of_the_course_keeps_it_from_being_cached():
    for path in (COURSE / "figures").rglob("*.py"):
        codes = nested_code(compile(path.read_bytes(), path, "exec"))
        assert _CLOCK.isdisjoint(name for code in codes for name in code.co_names), path


def test_the_preview_runs_such_a_lesson_again_when_any_other_file_changes(site):
    folder = site({"a.md": fenced("{setup}", "import tiktoken"), "b.md": "b", "t": "old"})
    outcome(serving := Builder(folder))
    save(folder, "b.md", "changed")
    assert outcome(serving)[1] == {"b.md"}
    save(folder, "t", "longer")
    assert outcome(serving)[1] == {"a.md"}


def test_a_picture_that_a_lesson_wrote_is_made_again_if_it_goes(site):
    folder = site(value("Path('p.svg').write_text('<svg/>')") + "![x](p.svg)")
    assert [len(outcome(Builder(folder))[1]) for _ in range(2)] == [1, 0]
    (folder / "p.svg").unlink()
    assert lessons_run(folder)


def test_a_lesson_reads_what_an_earlier_one_wrote(site):
    writes = value(
        "time.sleep(0.3) or Path('t').write_text('WORD')", "import time\nfrom pathlib import *"
    )
    folder = site({"2-b.md": value("Path('t').read_text()")})
    for word in ("first", "second"):
        save(folder, "1-a.md", writes.replace("WORD", word))
        assert f"It is {word}.".encode() in outcome(Builder(folder))[0]["b.html"]


def test_mending_a_module_does_not_hide_that_its_figure_is_gone(site):
    folder = site({"index.md": fenced("{live} one"), "figures/a.py": figure("one") + "1 / 0"})
    assert "ZeroDivisionError" in outcome(Builder(folder))[0]
    save(folder, "figures/a.py", "")
    assert "unknown figure `one`" in outcome(Builder(folder))[0]


DAMAGE = {
    "emptied": lambda entry, other: b"",
    "cut": lambda entry, other: entry[: len(entry) // 2],
    "one letter changed": lambda entry, other: entry.replace(b"passages", b"pAssages"),
    "swapped": lambda entry, other: other,
}


def test_a_damaged_cache_is_ignored_and_mended(folder, cache_folder):
    files, every_lesson = outcome(Builder(folder))
    for kind, damage in DAMAGE.items():
        entries = snapshot(cache_folder)
        _, *others = *entries.values(), b""
        for (name, entry), other in zip(entries.items(), others, strict=True):
            (cache_folder / name).write_bytes(damage(entry, other))
        assert outcome(Builder(folder)) == (files, every_lesson), kind
        assert outcome(Builder(folder)) == (files, set()), kind


def test_a_cache_that_cannot_be_written_costs_only_time(site, cache_folder):
    cache_folder.write_text("mine")
    assert lessons_run(site("{eval}`1`")) == {"index.md"}
    assert cache_folder.read_text() == "mine"


@pytest.mark.parametrize("command", ["build", "export"])
def test_no_cache_neither_reads_nor_writes_it(site, tmp_path, cache_folder, command):
    arguments = (command, site(fenced("{setup}", "print('ran')")), "-o", tmp_path / "out.html")
    flags = [[], [], ["--no-cache"]]
    assert ["ran\n" in tokenlore(*arguments, *one).stdout for one in flags] == [True, False, True]
    shutil.rmtree(cache_folder)
    assert tokenlore(*arguments, "--no-cache").returncode == 0
    assert not cache_folder.exists()


def test_old_entries_go_and_nothing_else_does(cache_folder):
    open_cache().put("old", 1)
    write_site(cache_folder, {"notes.txt": "mine"})
    for path in cache_folder.iterdir():
        long_ago = path.stat().st_mtime - KEPT_SECONDS - 1
        os.utime(path, (long_ago, long_ago))
    cache = open_cache()
    cache.put("new", 2)
    assert (cache.get("old"), open_cache().get("new")) == (None, 2)
    assert (cache_folder / "notes.txt").exists()
