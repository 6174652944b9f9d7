"""Finds the manual's examples, and does with each what a reader would.

"Changing the manual" in docs/contributing.md has the conventions.
"""

import re
import shlex
import subprocess
import sys
from html import unescape
from typing import NamedTuple
from urllib.request import urlopen

import nbformat
from markdown_it import MarkdownIt

from site_builder.build import Builder
from site_builder.writers.disk import write_folder
from site_builder.writers.pages import site_files
from tests.sites import ROOT

DOCS = ROOT / "docs"
TOKENLORE = [sys.executable, "-m", "site_builder"]

# What these tests leave out, by its page and the way that it begins, and why.
NOT_RUN = {
    ("tutorial", "python3 -m venv"): "tests/test_packaging.py installs Tokenlore",
    ("tutorial", ". .venv/bin/activate"): "tests/test_packaging.py installs Tokenlore",
    ("tutorial", "pip install ."): "tests/test_packaging.py installs Tokenlore",
    ("tutorial", "pip install matplotlib"): "they are development dependencies, so are installed",
    ("tutorial", "git push"): "it needs an account on GitHub",
    ("packages", "pip install contourpy"): "it is a development dependency, so it is installed",
    ("packages", "tokenlore add contourpy"): "tests/browser/packages/conftest.py runs it",
    ("publishing", "rsync"): "it needs a host",
    ("publishing", "name: Publish"): "test_publishing.py holds it equal to what `new` writes",
    ("teaching", "tokenlore results"): "it needs readers' files, which its own tests make",
    ("performance", "python3 run.py bench"): "tests are never timed",
    ("contributing", "python3 run.py"): "it is what runs these tests",
    ("contributing", "// theme/controls/colour.js"): "it needs the theme to be built again",
}


class Example(NamedTuple):
    page: str
    line: int
    language: str
    code: str
    file: str
    """Where the page says to save it, if it does."""
    is_addition: bool
    promises: list[str]
    """What the page says that the reader will see, before the next example."""

    def __str__(self):
        return f"{self.page}.md:{self.line}"

    @property
    def steps(self):
        """The commands of a shell example, or else all of it."""
        return self.code.splitlines() if self.language == "sh" else [self.code]

    @property
    def steps_to_run(self):
        left_out = tuple(start for page, start in NOT_RUN if page == self.page)
        return [step for step in self.steps if not step.startswith(left_out)]


def squeezed(text):
    return " ".join(text.split())


def read_examples(path):
    found, before = [], ""
    for token in MarkdownIt().parse(path.read_text("utf-8")):
        if token.type == "inline":
            before = squeezed(token.content)
            if found:
                found[-1].promises.extend(re.findall("“(.*?)”", before))
        elif token.type in ("fence", "code_block"):
            named = re.search(r"`([\w/-]+\.\w+)`:$", before) or re.match(
                r"(?:#|\{#|//) (\w+/[\w/]+\.\w+)", token.content
            )
            place = (path.stem, token.map[0] + 1)
            file, is_addition = named[1] if named else "", "Add this" in before
            found.append(Example(*place, token.info, token.content, file, is_addition, []))
            before = ""
    return found


EXAMPLES = [one for path in sorted(DOCS.glob("*.md")) for one in read_examples(path)]


def on_page(page):
    return [one for one in EXAMPLES if one.page == page]


def visible_text(html):
    html = re.sub(r"(?s)<(script|style|template|head)\b.*?</\1>", "", html)
    return squeezed(unescape(re.sub(r"<[^>]*>", "", html)))


def broken_promises(example, text):
    return [f"{example}: {one}" for one in example.promises if one not in text]


def save(example, site):
    path = site / example.file
    path.parent.mkdir(parents=True, exist_ok=True)
    text = path.read_text("utf-8") + "\n" + example.code if example.is_addition else example.code
    if path.suffix == ".ipynb":
        text = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]))
    path.write_text(text, "utf-8")


def pages_of(site, output):
    """The text of each page, from a build that may give no warning."""
    builder = Builder(site)
    write_folder(site_files(builder.build()), output, site.resolve())
    assert [str(one) for one in builder.warnings] == []
    return {path.stem: visible_text(path.read_text("utf-8")) for path in output.glob("*.html")}


class Terminal:
    def __init__(self, folder):
        self.folder = folder

    def run(self, example):
        """Gives all that its commands printed, or for `serve` the text of the home page."""
        return squeezed(" ".join(map(self._run, example.steps_to_run)))

    def _run(self, line):
        words = shlex.split(line, comments=True)
        if words[0] == "cd":
            self.folder /= words[1]
            return ""
        if words[:2] == ["tokenlore", "serve"]:
            return self._serve(words[1:])
        command = re.sub(r"^tokenlore\b", lambda _: shlex.join(TOKENLORE), line)
        done = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, f"{line}: {done.stderr}"
        assert "warning:" not in done.stderr
        return done.stdout

    def _serve(self, arguments):
        command = [*TOKENLORE, *arguments, "--port", "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, cwd=self.folder, **pipes) as server:
            try:
                said = ""
                while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                    line = server.stdout.readline()
                    assert line, said
                    said += line
                with urlopen(address[0], timeout=60) as reply:
                    return visible_text(reply.read().decode())
            finally:
                server.terminate()
