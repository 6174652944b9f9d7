"""What `serve` redoes after a save."""

from threading import Timer

import pytest

from site_builder.build import Builder
from site_builder.mistakes import BuildError
from site_builder.preview.watch import saves
from site_builder.writers.pages import site_files
from tests.site_builder.samples import DOUBLING, fenced, with_figures


def save(builder, name, text):
    """Returns the lessons that were run again, and the site's files."""
    path = builder.folder / name
    path.unlink() if text is None else path.write_text(text)
    builder.forget([path])
    ran = []
    return ran, site_files(builder.build(lambda lessons: ran.extend(lessons) or lessons))


@pytest.fixture
def builder(site):
    others = {"a.md": "# A\n## Part", "b.md": "[](a.md#part)"}
    started = Builder(site(with_figures(fenced("{live} doubling"), others)))
    started.build()
    return started


def test_a_lesson_is_run_alone_and_the_others_follow_its_title(builder):
    ran, files = save(builder, "a.md", "# Renamed\n## Part")
    assert ran == ["a.md"]
    assert b'<a href="a.html#part">Renamed</a>' in files["b.html"]()
    fresh = site_files(Builder(builder.folder).build())
    assert {n: make() for n, make in files.items()} == {n: make() for n, make in fresh.items()}


@pytest.mark.parametrize("text", ["# A", None])
def test_links_from_untouched_lessons_are_checked_again(builder, text):
    with pytest.raises(BuildError, match=r"b\.md:1"):
        save(builder, "a.md", text)
    assert "a.html" in save(builder, "a.md", "## Part")[1]


def test_python_is_reloaded_though_its_size_and_second_are_the_same(builder):
    _, files = save(builder, "figures/growth.py", DOUBLING.replace("2**", "3**"))
    assert b"59,049" in files["index.html"]()


def test_a_package_of_the_site_is_reloaded(site):
    lesson = fenced("{setup}", "from mine import n") + "n is {eval}`n`"
    files = {"index.md": lesson, "site.toml": 'packages = ["mine"]', "mine/__init__.py": "n = 1"}
    builder = Builder(site(files))
    builder.build()
    assert b"n is 2" in save(builder, "mine/__init__.py", "n = 2")[1]["index.html"]()


def test_a_build_that_writes_a_picture_does_not_set_off_another_for_ever(site):
    folder = site(
        fenced(
            "{setup}",
            "import time; time.sleep(0.05); open('plot.svg', 'w').write(str(time.time()))",
        )
    )
    builder, seen = Builder(folder), []
    for saved in saves(builder):
        seen.append(sorted(path.name for path in saved))
        if "index.md" in seen[-1] or len(seen) > 5:
            break
        builder.forget(saved)
        builder.build()
        if len(seen) == 2:
            Timer(1, (folder / "index.md").write_text, ["A real save."]).start()
    assert seen == [[], ["plot.svg"], ["index.md"]]


def test_a_static_file_that_code_reads_is_read_again(site):
    builder = Builder(site({"index.md": "{eval}`open('static/t').read()`", "static/t": "old"}))
    builder.build()
    assert b"<p>new</p>" in save(builder, "static/t", "new")[1]["index.html"]()
