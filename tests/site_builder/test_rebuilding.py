"""What `serve` hears, and what it does about it."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from threading import Timer
from urllib.request import urlopen

import pytest

from site_builder.build import Builder
from site_builder.commands.preview.server import listen
from site_builder.commands.preview.state import Preview
from site_builder.commands.preview.watch import Saves
from site_builder.mistakes import BuildError
from tests.site_builder.samples import fenced
from tests.sites import write_site

WRITES_A_PICTURE = "import time; time.sleep(0.05); open('plot.svg', 'w').write(str(time.time()))"


def test_a_build_that_writes_a_picture_does_not_set_off_another_for_ever(site):
    folder = site(fenced("{setup}", WRITES_A_PICTURE))
    builder, seen = Builder(folder, cached=False), []
    with Saves(builder) as saves:
        for saved in saves:
            seen.append(sorted(path.name for path in saved))
            if "index.md" in seen[-1] or len(seen) > 5:
                break
            builder.build()
            if len(seen) == 2:
                Timer(1, (folder / "index.md").write_text, ["A real save."]).start()
    assert seen == [[], ["plot.svg"], ["index.md"]]


@contextmanager
def serving(folder, *flags, **options):
    command = [sys.executable, "-m", "site_builder", "serve", folder, "--port", "0", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes, **options) as server:
        watchdog = Timer(120, server.kill)
        watchdog.start()
        try:
            yield lambda pattern: next(filter(None, map(re.compile(pattern).search, server.stdout)))
        finally:
            watchdog.cancel()
            server.terminate()


def test_an_endless_loop_is_named_and_a_save_ends_it(site):
    lesson = "Text.\n\n" + fenced("{setup}", "print('began', flush=True)\nwhile {}: pass")
    folder = site(lesson.replace("{}", "True"))
    with serving(folder) as wait_for:
        wait_for(r"^index\.md:3: still running")
        (folder / "index.md").write_text(lesson.replace("{}", "False"))
        address = wait_for(r"http://\S+")[0]
        (folder / "index.md").write_text(lesson.replace("{}", "True"))
        wait_for("began")
        (folder / "index.md").write_text("Mended.")
        wait_for("Rebuilt")
        with urlopen(address) as page:
            assert b"<p>Mended.</p>" in page.read()


def test_a_slow_lesson_that_writes_a_picture_does_not_cancel_itself_for_ever(site):
    folder = site(fenced("{setup}", f"{WRITES_A_PICTURE}; time.sleep(1)") + "![x](plot.svg)")
    with serving(folder) as wait_for, urlopen(wait_for(r"http://\S+")[0]) as page:
        assert b"assets/plot." in page.read()


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_only_windows_is_not_asked_to_reuse_a_port(site, monkeypatch, system):
    preview = Preview(Builder(site("a")))
    monkeypatch.setattr(sys, "platform", system)
    with listen(preview, 0) as first:
        is_reused = first.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
        assert bool(is_reused) == (system != "win32")
        with pytest.raises(BuildError, match="Choose another"):
            listen(preview, first.server_port)


def test_no_save_of_a_data_file_is_lost_during_a_slow_run(site, tmp_path):
    slow = f"""import os, time
text = open('a.csv').read()
print('read', text, flush=True)
while not os.path.exists({str(tmp_path)!r} + '/' + text): time.sleep(0.02)"""
    folder = site({"index.md": fenced("{setup}", slow) + "{eval}`text`", "a.csv": "v0"})
    with serving(folder) as wait_for:
        for number in range(4):
            wait_for(f"read v{number}")
            (folder / "a.csv").write_text(f"v{number + 1}")
            if number:  # The first save ends the run, and the others wait for its end.
                (tmp_path / f"v{number}").touch()
        (tmp_path / "v4").touch()
        wait_for("read v4")


def test_a_file_that_is_written_unseen_does_not_set_off_builds_for_ever(site):
    folder = site(fenced("{setup}", WRITES_A_PICTURE.replace("'w'", "'a'")))
    with serving(folder, "--no-cache") as wait_for:
        wait_for("Every build changes .*plot.svg")


@pytest.mark.parametrize("pause", [0, 0.6])
def test_a_folder_that_is_deleted_and_made_again_is_still_followed(site, pause):
    folder = site("One.")
    with serving(".", cwd=folder) as wait_for:
        address = wait_for(r"http://\S+")[0]
        shutil.rmtree(folder)
        time.sleep(pause)
        for number in (2, 3):
            write_site(folder, {"index.md": f"{{eval}}`{number} * 111`"})
            while True:
                wait_for("Rebuilt")
                with urlopen(address) as page:
                    if f"<p>{number * 111}</p>" in page.read().decode():
                        break
