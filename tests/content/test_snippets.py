"""Each snippet for another library names its version, and prints what its lesson says."""

import os
import re
import shutil
import subprocess
import sys
from html import unescape

import pytest

import bpe
from figures.shared import corpora
from site_builder.reading.names import page_name
from tests.bpe.references import tiktoken_encoding
from tests.content import record_model
from tests.sites import ROOT
from tools.published_files import PINS, hub_file

SNIPPETS = [
    (page_name(lesson.name), code)
    for lesson in sorted((ROOT / "content").glob("*.md"))
    for code in re.findall(r"(?s)```python\n(.*?)```", lesson.read_text("utf-8"))
    if "import " in code
]
VERSIONS = re.compile(r"# pip install (\w+==[\d.]+(?: (?:or )?\w+==[\d.]+)*)\n")
RUNS = [
    pytest.param(page, code, requirement, id=f"{page}-{requirement}")
    for page, code in SNIPPETS
    for named in VERSIONS.findall(code)
    for requirement in named.split(" or ")
]


def test_every_snippet_names_its_version():
    assert SNIPPETS
    assert [code for _, code in SNIPPETS if not VERSIONS.match(code)] == []


def installed(requirement):
    """Beside the versions that the other tests use, and with their dependencies."""
    folder = ROOT / ".cache" / "snippets" / requirement
    if not folder.exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        subprocess.run([*install, folder, requirement], check=True)
    return folder


def python_for(requirement):
    """The program, and what it needs in its environment."""
    if "transformers" not in requirement:
        return sys.executable, {"PYTHONPATH": str(installed(requirement))}
    assert set(requirement.split()) <= set(record_model.LOCK.read_text("utf-8").split())
    return record_model.python_with_transformers(), {}


def pinned_hub(code, folder):
    """A snippet asks for a model's main branch. In this cache, that is the pinned revision."""
    for repository in set(re.findall(r'from_pretrained\(\s*"(.*?)"', code)):
        home = folder / f"models--{repository.replace('/', '--')}"
        revision = PINS["hub"][repository]["revision"]
        (home / "snapshots" / revision).mkdir(parents=True)
        names = PINS["hub"][repository].keys() - {"revision"}
        for name in names if "transformers" in code else ["tokenizer.json"]:
            shutil.copy(hub_file(repository, name), home / "snapshots" / revision)
        (home / "refs").mkdir()
        (home / "refs/main").write_text(revision)
    return {"HF_HUB_CACHE": str(folder), "HF_HUB_OFFLINE": "1"}


@pytest.mark.full
@pytest.mark.parametrize(("page", "code", "requirement"), RUNS)
def test_a_snippet_prints_what_the_page_shows(built_course, tmp_path, page, code, requirement):
    if "tiktoken" in code:
        tiktoken_encoding("gpt-oss")  # This fills tiktoken's cache.
    if "tokenizer.json" in code:
        bpe.train(corpora.opening(), 1000).save(tmp_path / "tokenizer.json")
    python, its_environment = python_for(requirement)
    environment = os.environ | {
        **its_environment,
        "TIKTOKEN_CACHE_DIR": str(ROOT / ".cache/tiktoken"),
        **pinned_hub(code, tmp_path / "hub"),
    }
    command = [python, "-c", code]
    printed = subprocess.check_output(
        command, cwd=tmp_path, env=environment, text=True
    ).splitlines()
    html = (built_course / f"{page}.html").read_text("utf-8")
    text = unescape(re.sub("<[^>]*>", "", html))
    assert printed
    assert [line for line in printed if f"prints {line}" not in text] == []
