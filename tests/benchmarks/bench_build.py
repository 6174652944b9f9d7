"""Building the course beside the last release, and many lessons beside MkDocs."""

import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from itertools import count
from pathlib import Path
from unittest.mock import patch

from site_builder.build import Builder
from site_builder.commands.preview.state import Preview
from site_builder.run_lesson import run_lesson
from site_builder.writers.disk import write_folder
from site_builder.writers.pages import site_files
from tests.benchmarks.measure import Row, best_seconds
from tests.bpe.texts import prose
from tests.site_builder.notebooks import cells
from tests.sites import ROOT, write_site

RELEASE = "e78f436"


def lesson(number):
    text = " ".join(prose()[number * 1000 :][:5400].split())
    paragraphs = [f"{one} *Call* me **Ishmael**." for one in textwrap.wrap(text, 600)]
    for index in (0, 3, 6):
        paragraphs[index] = f"## Part {index}\n\n{paragraphs[index]}"
    code = f"```python\ndef whales(n):\n    return n * {number}\n```"
    extras = ["- one\n- [home](index.md)", "| a | b |\n| - | - |\n| 1 | 2 |", code]
    return "\n\n".join([f"# Lesson {number}", *paragraphs, *extras])


def call(*command, status=0, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, check=False, **options)
    assert result.returncode == status, result.stderr


def building(site, *, clean=True, python=sys.executable, status=0):
    """A clean build starts with no output and an empty cache, which it fills."""
    kept = tempfile.mkdtemp(dir=site.parent)

    def build():
        own = Path(tempfile.mkdtemp(dir=site.parent) if clean else kept)
        environment = os.environ | {"TOKENLORE_CACHE": str(own / "cache")}
        command = (python, "-P", "-m", "site_builder", "build", site, "-o", own / "out")
        call(*command, status=status, env=environment)

    return build


def released_python():
    home = ROOT / ".cache" / f"release-{RELEASE}"
    if not (home / "bin/tokenlore").exists():
        call(sys.executable, "-m", "venv", home)
        call(home / "bin/pip", "install", f"git+{ROOT.as_uri()}@{RELEASE}")
    return home / "bin/python"


def the_course(root):
    python, released = released_python(), root / "released"
    call(python, "-P", "-m", "site_builder", "new", "--course", released)
    course = shutil.copytree(ROOT / "content", root / "today")
    unchanged = building(course, clean=False), building(released, clean=False, python=python)
    for build in unchanged:
        build()

    def unrecorded():
        with patch.dict(os.environ, TOKENLORE_CACHE=tempfile.mkdtemp(dir=root)):
            write_folder(site_files(Builder(released).build(records=False)), root / "out", released)

    clean, plain, release, again, again_released = best_seconds(
        building(course), unrecorded, building(released, python=python), *unchanged, rounds=2
    )
    for what, ours, theirs, reach in (
        ("A clean build of the course", clean, release, 1.8),
        ("The release's course, without recordings", plain, release, 1),
        ("The course with nothing changed", again, again_released, 1),
    ):
        detail = f"{ours:.1f} s against {theirs:.1f} s"
        yield Row(what, ours / theirs, "× the release", reach, detail=detail)


def dependent_cells(root):
    for size in (50, 500):
        chain = cells("x0 = 0", *(f"x{n} = x{n - 1} + 1\nx{n}" for n in range(1, size)))
        write_site(root / f"cells{size}", {"index.md": chain})
    small, large = best_seconds(*(building(root / f"cells{n}") for n in (50, 500)), rounds=2)
    yield Row("500 dependent cells", large / small, "× 50 of them", 12, detail=f"{large:.1f} s")


def a_saved_figure(root):
    preview = Preview(Builder(shutil.copytree(ROOT / "content", root / "course")))
    [first] = best_seconds(preview.rebuild, rounds=1)
    with (root / "course/figures/training/tie_rules.py").open("a") as figure:
        figure.write("# Saved.\n")
    ran = set()

    def watch(status):
        ran.update(job.name for job in status.jobs if job.work is run_lesson)

    [again] = best_seconds(lambda: preview.rebuild(watch), rounds=1)
    assert not preview.error
    detail = f"{', '.join(ran)}, in {again:.1f} s against {first:.1f} s for all"
    yield Row("A save of a figure that one lesson uses", len(ran), "lessons run", 1, 1, detail)


def many_lessons(root):
    for size in (100, 1000):
        lessons = {f"{number}-lesson-{number}.md": lesson(number) for number in range(1, size)}
        write_site(root / f"docs{size}", {"index.md": lesson(0), **lessons})
    (root / "mkdocs.yml").write_text("site_name: Peer\ndocs_dir: docs1000\n")
    small, large, peer = best_seconds(
        building(root / "docs100"),
        building(root / "docs1000"),
        lambda: call(sys.executable, "-m", "mkdocs", "build", "-f", root / "mkdocs.yml"),
        rounds=2,
    )
    detail = f"{large:.1f} s against {peer:.1f} s"
    yield Row("Build 1,000 lessons of 6 KB", large / peer, "× MkDocs", 0.35, detail=detail)
    yield Row("Ten times the lessons", large / small, "× the time", 11)

    preview = Preview(Builder(root / "docs1000"))
    [first] = best_seconds(preview.rebuild, rounds=1)
    numbers = count(1)

    def save():
        (root / "docs1000/7-lesson-7.md").write_text(lesson(next(numbers)))
        preview.rebuild()

    [again] = best_seconds(save, rounds=3)
    yield Row("A save of one of them", again / first, "× the first build", detail=f"{again:.2f} s")


def broken_links(root):
    for size in (40, 400):
        files = {f"{n}-lesson-{n}.md": f"[a](leson-{n}.md) ![b](lost-{n}.png)" for n in range(size)}
        write_site(root / f"broken{size}", files | {f"last-{n}.png": "x" for n in range(size)})
    small, large = best_seconds(*(building(root / f"broken{n}", status=1) for n in (40, 400)))
    yield Row("400 lessons, each with a broken link and image", large / small, "× 40 of them", 11)


def run():
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch.dict(os.environ, TOKENLORE_CACHE=str(Path(scratch, "cache"))),
    ):
        for rows in (the_course, dependent_cells, a_saved_figure, many_lessons, broken_links):
            yield from rows(Path(scratch))
