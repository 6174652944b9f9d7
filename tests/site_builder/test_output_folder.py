"""An output folder is changed where it stands, and what its owner put there stays."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from site_builder.mistakes import BuildError
from site_builder.writers.disk import write_folder
from tests.sites import ROOT, snapshot, write_site

FIRST = {"index.html": "uses a", "assets/a": "a", "gone/x.html": "x", "same": "=", "part": "file"}
SECOND = {"index.html": "uses b", "assets/b": "b", "gone": "file", "same": "=", "part/y.html": "y"}
ADDED = {".git/HEAD": "ref", "CNAME": "example.org"}


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out"


def write(files, output):
    makers = {name: text if callable(text) else text.encode for name, text in files.items()}
    write_folder(makers, output, output.parent / "site")


def texts(output):
    return {name: data.decode() for name, data in snapshot(output).items() if name != ".tokenlore"}


def everything(folder):
    return {path: path.lstat().st_mode for path in folder.rglob("*")}, snapshot(folder)


def test_a_rebuild_gives_what_a_first_build_would(output, tmp_path):
    write(FIRST, output)
    write(SECOND, output)
    write(SECOND, tmp_path / "clean")
    assert texts(output) == SECOND
    assert snapshot(output) == snapshot(tmp_path / "clean")
    write({"index.html": "alone"}, output)
    assert sorted(path.name for path in output.iterdir()) == [".tokenlore", "index.html"]


@pytest.mark.parametrize(
    ("added", "needed"),
    [
        ("about.html", "about.html"),
        ("about", "about/me.html"),
        ("about/me.html", "about"),
        ("gone/mine.html", "gone"),
        ("INDEX.html", "INDEX.html"),
    ],
)
def test_what_was_added_is_never_replaced(output, added, needed):
    write(FIRST, output)
    write_site(output, {added: "mine"})
    before = everything(output)
    with pytest.raises(BuildError, match="not Tokenlore's"):
        write({"index.html": "new", needed: "ours"}, output)
    assert everything(output) == before


def test_an_added_file_that_is_empty_or_the_same_is_no_obstacle(output):
    write(FIRST, output)
    write_site(output, {"a.html": "", "CNAME": "example.org"})
    write({"a.html": "a", "CNAME": "example.org"}, output)
    assert texts(output) == {"a.html": "a", "CNAME": "example.org"}


def test_nothing_is_changed_through_a_link_or_a_damaged_marker(output, tmp_path):
    write({"index.html": "x", "part/a.html": "a"}, output)
    (output / "part").rename(tmp_path / "kept")
    (output / "part").symlink_to(tmp_path / "kept")
    with pytest.raises(BuildError, match="not Tokenlore's"):
        write({"part/a.html": "changed"}, output)
    with (output / ".tokenlore").open("ab") as marker:
        marker.write(b"../kept/a.html\n\xff\0\n/" + os.fsencode(tmp_path / "kept/a.html"))
    write({"index.html": "y"}, output)
    assert (output / "part/a.html").read_text() == "a"


def test_a_name_with_a_line_break_claims_no_other_file(output):
    write({"CNAME\nx": "ours"}, output)
    write_site(output, {"CNAME": "mine"})
    write({"index.html": "x"}, output)
    assert texts(output) == {"index.html": "x", "CNAME": "mine"}


def test_files_written_during_a_build_stay(output, monkeypatch):
    write(FIRST, output)
    notes, replace = {}, os.replace

    def write_a_note_first(*paths):
        notes[f"assets/note{len(notes)}"] = "mine"
        write_site(output, notes)
        replace(*paths)

    monkeypatch.setattr(os, "replace", write_a_note_first)
    write(SECOND | {"slow": lambda: write_site(output, ADDED) and b"s"}, output)
    assert len(notes) > len(SECOND)
    assert texts(output) == SECOND | ADDED | notes | {"slow": "s"}


def test_folders_stay_the_same_folders_and_modes_stay(output):
    write({"part/a.html": "a", "index.html": "x"}, output)
    write_site(output, ADDED)
    modes = {".": 0o750, "part": 0o700, ".git": 0o700, "index.html": 0o640}
    for name, mode in modes.items():
        (output / name).chmod(mode)
    shell = os.open(output / "part", os.O_RDONLY)
    write({"part/b.html": "b", "index.html": "y"}, output)
    assert {name: (output / name).stat().st_mode & 0o777 for name in modes} == modes
    assert os.listdir(shell) == ["b.html"]  # noqa: PTH208
    os.close(shell)


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError(28, "No space left on device")])
@pytest.mark.parametrize("first_build", [True, False])
def test_a_failure_at_any_step_changes_nothing(output, monkeypatch, failure, first_build):
    if not first_build:
        write(FIRST, output)
        write_site(output, ADDED)
    before, replace = everything(output.parent), os.replace
    for failing in count():
        steps = count()

        def fail_once(*paths, steps=steps, failing=failing):
            if next(steps) == failing:
                raise failure
            replace(*paths)

        monkeypatch.setattr(os, "replace", fail_once)
        try:
            write(SECOND, output)
            break
        except (KeyboardInterrupt, BuildError):
            assert everything(output.parent) == before
    assert failing > len(SECOND)


KILLED_BUILD = f"""
import itertools, os, pathlib, sys
from site_builder.writers.disk import write_folder
steps, replace = itertools.count(), os.replace
os.replace = lambda *paths: os._exit(9) if next(steps) == int(sys.argv[2]) else replace(*paths)
files = {{name: text.encode for name, text in {SECOND}.items()}}
write_folder(files, pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[1] + "-site"))
"""


def test_a_kill_at_any_step_leaves_working_pages_and_the_next_build_clears_up(output):
    write(FIRST, output)
    write_site(output, ADDED)
    before = everything(output.parent)
    for step in count():
        command = [sys.executable, "-c", KILLED_BUILD, output, str(step)]
        status = subprocess.run(command, cwd=ROOT, check=False).returncode
        assert (output / "assets" / (output / "index.html").read_text()[-1]).exists()
        write(FIRST, output)
        assert everything(output.parent) == before
        if status != 9:
            break
    assert (status, step > len(SECOND)) == (0, True)


def test_a_killed_first_build_does_not_block_the_next(output):
    command = [sys.executable, "-c", KILLED_BUILD, output, "0"]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == 9
    write(FIRST, output)
    assert texts(output) == FIRST


def test_builds_at_once_all_succeed_and_one_stands_whole(output):
    versions = [{f"{page}/{n}.html": str(n) for page in range(30)} for n in range(6)]
    with ThreadPoolExecutor(len(versions)) as pool:
        list(pool.map(write, versions, [output] * len(versions)))
    assert texts(output) in versions


def test_what_the_first_release_left(output):
    head = "# Tokenlore built this folder, and the next build replaces these files:"
    write_site(output, {".tokenlore": f"{head}\r\nold.html\r\n", "old.html": "x"} | ADDED)
    write(FIRST, output)
    assert texts(output) == FIRST | ADDED


@pytest.mark.parametrize("refusals", [2, 100])
def test_a_file_that_windows_has_open_is_waited_for(output, monkeypatch, refusals):
    write(FIRST, output)
    replace, tries = Path.replace, count()

    def as_on_windows(source, target):
        if target.name == "index.html" and next(tries) < refusals:
            error = PermissionError(13, "Access is denied", str(source), None, str(target))
            error.winerror = 5
            raise error
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda _: None)
    if refusals < 100:
        write(SECOND, output)
    else:
        with pytest.raises(BuildError, match=r"index\.html\)\. Close any program"):
            write(SECOND, output)
    assert texts(output) == (SECOND if refusals < 100 else FIRST)
