"""Authors' code runs apart from the builder, and from other lessons."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from functools import partial

import pytest
from filelock import FileLock

from site_builder.build import Builder
from site_builder.execution import processes
from site_builder.writers.pages import site_files
from site_builder.writers.single_file import single_file
from tests.site_builder.samples import exercise, fenced, with_figures
from tests.sites import EXAMPLE, build_site, snapshot, tokenlore

IMPORT = "from site_builder.live import *\nfrom typing import *\n"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import os; os._exit(3)", "exit status 3"),
        ("import os; os._exit(0)", "exit status 0"),
        ("import ctypes; ctypes.string_at(0)", "Segmentation fault"),
        ("import os; os.kill(os.getpid(), 9)", "Killed"),
        ("import os, time; os._exit(4) if os.fork() else time.sleep(3) or os._exit(0)", "status 4"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    ],
)
def test_a_crash_is_one_located_mistake_among_the_others(mistakes, code, cause):
    files = {"a.md": "## Part\n\n" + fenced("{example}", code), "b.md": "[](a.md#part) [](c.md)"}
    crash, other = mistakes(files)
    assert crash.startswith(("a.md:3: ", "a.md:4: "))
    assert cause in crash
    assert other.startswith("b.md:1: broken link")


def test_a_crash_on_import_is_in_that_module(mistakes):
    [only] = mistakes(with_figures("x", {"figures/z.py": "import os; os._exit(1)"}))
    assert only.startswith("figures/z.py:1: Python crashed")


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "sum(range(10**15))",
        "while True:\n    try: sum(range(10**6))\n    except BaseException: pass",
    ],
)
def test_an_endless_solution_is_a_mistake_and_an_endless_starter_is_not(
    mistakes, render, monkeypatch, loop
):
    monkeypatch.setattr(processes, "DEADLINE_SECONDS", 1)
    [only] = mistakes(exercise(solution=loop))
    assert only.startswith("index.md:8: the solution does not pass")
    assert "it runs for more than" in only
    assert "<p>42</p>" in render(exercise(starter=loop) + "{eval}`6 * 7`")


def test_no_lesson_sees_what_another_did(site, monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 1)
    code = "import json, os\nfrom figures import tally\ntally.seen.append(1)\n"
    code += "before = hasattr(json, 'mark'), os.path.isdir('figures'), tally.seen\n"
    code += "json.mark = 1; os.chdir('..')"
    lesson = fenced("{setup}", code) + "{eval}`before`"
    built = Builder(site({"a.md": lesson, "b.md": lesson, "figures/tally.py": "seen = []"})).build()
    for page in ("a.html", "b.html"):
        assert b"(False, True, [1])" in site_files(built)[page]()


def test_lessons_run_at_the_same_time(site, tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 2)
    os.mkfifo(pipe := tmp_path / "pipe")  # Opening it waits for the other end.
    files = {
        "a.md": f"{{eval}}`open({str(pipe)!r}).read()`",
        "b.md": f"{{eval}}`open({str(pipe)!r}, 'w').write('met')`",
    }

    def give_up(status):
        assert max(status.running.values()) < 60

    assert b"<p>met</p>" in site_files(Builder(site(files)).build(give_up))["a.html"]()


def test_a_shared_setup_runs_once(site, tmp_path):
    code = IMPORT + "print('ran')\n@figure(data=['a'])\ndef own(n=1): return open('a').read()"
    lesson = fenced("{setup}", code) + fenced("{setup}", ":build-only:\nopen('c').read()")
    lesson += fenced("{live} other") + fenced("{live} own", ":share: n") + "{eval}`n + 1`"
    other = IMPORT + "@figure(data=['b'])\ndef other(): return open('b').read()"
    files = {
        "index.md": lesson,
        "figures/other.py": other,
        "a": "a",
        "b": "b",
        "c": "c",
    }
    result = tokenlore("build", site(files))
    assert (result.returncode, result.stdout.count("ran\n")) == (0, 1)


def test_the_builder_never_imports_an_authors_types(render):
    code = IMPORT + (
        "import enum\n"
        "class Side(enum.Enum):\n    LEFT = lambda: 1,\n    RIGHT = 2\n"
        "class Percent(Slider):\n    def __init__(self): super().__init__(0, 100)\n"
        "class Ends(NamedTuple):\n    low: int\n    high: int\n"
        "@figure\n"
        "def f(side: Annotated[Side, Choice(Side)] = Side.LEFT,\n"
        "      n: Annotated[int, Percent()] = 5):\n"
        "    return View(side.name, ranges={'n': Ends(0, 50)})"
    )
    lesson = fenced("{live} f", ":share: side")
    lesson += "{eval}`side.name.lower()` [x](#f.side=Side.RIGHT)"
    html = render({"index.md": lesson, "figures/a.py": code})
    for part in ('<option value="Side.LEFT" selected>Side.LEFT', 'max="50"', ">left</live-value>"):
        assert part in html


def test_a_lesson_may_start_processes_of_its_own(render):
    code = "from multiprocessing import Pool\nwith Pool(1) as pool: n = pool.map(abs, [-7])"
    assert "<p>[7]</p>" in render(fenced("{setup}", code) + "{eval}`n`")


def test_a_file_in_the_current_folder_may_be_named_like_a_standard_module(site):
    folder = site({"index.md": "{eval}`1`", "tokenize.py": "1 / 0", "random.py": "1 / 0"})
    command = [sys.executable, "-P", "-m", "site_builder", "build"]
    subprocess.run(command, cwd=folder, check=True)
    assert "<p>1</p>" in (folder / "_site/index.html").read_text()


def test_it_is_the_same_where_python_cannot_fork(built_example, tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "_starter", lambda: multiprocessing.get_context("spawn"))
    monkeypatch.setenv("TOKENLORE_CACHE", str(tmp_path / "cache"))
    assert snapshot(build_site(EXAMPLE, tmp_path / "out")) == snapshot(built_example)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_endless_lesson_ends_with_the_builder(site, tmp_path, ending):
    code = f"import filelock\nlock = filelock.FileLock({str(tmp_path / 'lock')!r})\n"
    code += "lock.acquire()\nprint('began', flush=True)\nwhile True: pass"
    command = [sys.executable, "-m", "site_builder", "build", site(fenced("{setup}", code))]
    # Tests that a shell started in the background would pass on its deafness to Ctrl+C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, preexec_fn=listen, **pipes) as builder:
        assert builder.stdout.readline() == b"began\n"
        builder.send_signal(ending)
        with FileLock(tmp_path / "lock", timeout=60):
            assert b"Traceback" not in builder.stderr.read()


def test_writing_changes_no_record():
    builder = Builder(EXAMPLE)
    site = builder.build()
    before = pickle.dumps(site)
    single_file(site)
    for make in site_files(site).values():
        make()
    assert pickle.dumps(site) == before
