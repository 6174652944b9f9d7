"""Links, odd names and odd files give the right site, or a message."""

import os
from itertools import permutations
from threading import Timer

import pytest

from site_builder.build import Builder
from site_builder.commands.preview.watch import Saves
from site_builder.mistakes import BuildError, suggestion
from site_builder.reading.files import find_lessons, walk
from tests.sites import build_site, snapshot, tokenlore, write_site

LATIN_1 = os.fsdecode(b"caf\xe9")


def test_a_link_to_a_folder_is_a_second_name_for_it(site, tmp_path):
    folder = site({"index.md": "x", "static/img/a.png": "a", "02-part/sums.md": "y"})
    (folder / "static/alias").symlink_to("img")
    (folder / "static/img/loop").symlink_to("..")
    (folder / "01-latest").symlink_to("02-part")
    (folder / "part").symlink_to("02-part")
    assert find_lessons(folder) == ["index.md", "01-latest/sums.md", "02-part/sums.md"]
    built = snapshot(build_site(folder, tmp_path / "out"))
    assert sorted(name for name in built if name.endswith(("a.png", "sums.html"))) == [
        "alias/a.png",
        "img/a.png",
        "latest/sums.html",
        "part/sums.html",
    ]


def test_folders_that_all_link_to_each_other(site):
    folder = site({f"{name}/a.md": "x" for name in "abcdefghijkl"})
    for one, other in permutations("abcdefghijkl", 2):
        (folder / one / other).symlink_to(f"../{other}")
    with pytest.raises(BuildError, match="over 100 names"):
        list(walk(folder))


def saved_after(folder, change):
    """What `serve` hears of a change. A later save ends the wait if it hears nothing."""
    with Saves(Builder(folder)) as saves:
        watching = iter(saves)
        next(watching)
        change()
        fallback = Timer(5, (folder / "late.md").write_text, ["x"])
        fallback.start()
        try:
            return {path.relative_to(folder).as_posix() for path in next(watching)}
        finally:
            fallback.cancel()


@pytest.mark.parametrize("by_renaming", [False, True])
@pytest.mark.parametrize(
    ("link", "target", "heard"),
    [
        ("b.md", "../far/a.md", "b.md"),
        ("part", "../far", "part/a.md"),
        ("b.md", "_drafts/a.md", "b.md"),
        ("part", "_drafts", "part/a.md"),
    ],
)
def test_serve_hears_a_save_behind_a_link(site, tmp_path, link, target, heard, by_renaming):
    folder = site({"index.md": "x", "_drafts/a.md": "old"})
    write_site(tmp_path, {"far/a.md": "old", "draft": "newer"})
    (folder / link).symlink_to(target)
    real = (folder / heard).resolve()
    save = (tmp_path / "draft").replace if by_renaming else lambda path: path.write_text("newer")
    assert heard in saved_after(folder, lambda: save(real))


def test_serve_outlives_a_loop_of_links_and_a_latin_1_name(site):
    folder = site({"index.md": "x", "static/a": "a"})
    (folder / "static/loop").symlink_to("..")
    (folder / "_site").symlink_to("_site")
    with Saves(Builder(folder)) as saves:
        watching = iter(saves)
        next(watching)
        for name in (f"static/{LATIN_1}", "index.md", "b.md"):
            (folder / name).write_text("saved")
            assert folder / name in next(watching)


def test_a_name_may_begin_as_a_backups_does(site):
    folder = site(dict.fromkeys(["#1 intro.md", "~5 minutes.md", "#a.md#", "~$a.md"], "x"))
    assert find_lessons(folder) == ["#1 intro.md", "~5 minutes.md"]


def test_a_static_file_keeps_its_latin_1_name_and_goes_when_deleted(site, tmp_path):
    folder = site({"index.md": "x", f"static/{LATIN_1}.txt": "a"})
    assert snapshot(build_site(folder, tmp_path / "out"))[f"{LATIN_1}.txt"] == b"a"
    (folder / f"static/{LATIN_1}.txt").unlink()
    assert f"{LATIN_1}.txt" not in snapshot(build_site(folder, tmp_path / "out"))


@pytest.mark.parametrize("name", ["{}.md", "{}/a.md", "figures/{}.py", "figures/{}.css"])
def test_a_latin_1_name_elsewhere(site, name):
    folder = site({"index.md": "x", name.format(LATIN_1): "\n"})
    result = tokenlore("build", folder)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("link", "arguments"),
    [("_site", ["build"]), ("a.html", ["export", "-o", "a.html"]), ("s", ["build", "s"])],
)
def test_a_link_to_itself(site, link, arguments):
    folder = site("x")
    (folder / link).symlink_to(link)
    result = tokenlore(*arguments, cwd=folder)
    [message] = result.stderr.splitlines()
    assert (result.returncode, link in message, "link" in message) == (1, True, True)


def test_a_huge_lesson_is_refused_unread(site):
    folder = site("x")
    os.truncate(folder / "index.md", 2**40)
    with pytest.raises(BuildError, match=r"index\.md:1: the file has 1,099,511,627,776 bytes"):
        Builder(folder).build()


def test_a_pipe_is_refused_unread(site):
    folder = site("x")
    os.mkfifo(folder / "a.md")
    with pytest.raises(BuildError, match="not an ordinary file"):
        Builder(folder).build()


def test_a_console_that_lacks_a_paths_letters(tmp_path):
    console = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for command in (["new", "語"], ["build", "語"], ["export", "語", "-o", "語.html"]):
        result = tokenlore(*command, cwd=tmp_path, env=console)
        assert (result.returncode, r"\u8a9e" in result.stdout) == (0, True)


def test_the_nearest_of_thousands_of_names():
    names = [f"part-{number // 50}/lesson-{number}.md" for number in range(5000)]
    for name in names[::50]:
        assert suggestion(name.replace("lesson", "leson"), names) == f"Did you mean `{name}`?"
    assert suggestion("zzz", names, "None.") == "None."
