"""What users saved, and the names that they linked to."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import bpe
from tests.sites import ROOT, tokenlore

V1, V2 = (Path(__file__).parent / name for name in ("v1", "v2"))
FIRST, SECOND = (json.loads((one / "names.json").read_text()) for one in (V1, V2))
ENCODED = json.loads((V1 / "tokenizers/ids.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ENCODED["ids"])
def test_a_saved_tokenizer_gives_the_same_ids(name):
    tokenizer = bpe.load(V1 / f"tokenizers/{name}.json")
    assert tokenizer.encode(ENCODED["text"]) == ENCODED["ids"][name]


def missing_names(output, names):
    wanted = {f"{page}.html": figures for page, figures in names["pages"].items()}
    wanted |= {f"embed/{name}.html": {name: inputs} for name, inputs in names["embeds"].items()}
    for page, figures in wanted.items():
        html = (output / page).read_text(encoding="utf-8")
        found = dict(re.findall(r'(?s)<live-figure name="([^"]+)"(.*?)</live-figure>', html))
        for figure, inputs in figures.items():
            for name in inputs:
                if f' name="{name}"' not in found.get(figure, ""):
                    yield f"{page}#{figure}.{name}"


@pytest.mark.parametrize("names", [FIRST, SECOND], ids=["first", "second"])
def test_the_course_keeps_its_pages_embeds_figures_and_inputs(built_course, names):
    assert list(missing_names(built_course, names)) == []
    assert (built_course / "embed.js").is_file()


@pytest.mark.full
@pytest.mark.parametrize(
    ("release", "folder", "names"),
    [
        ("c65595a", "content", FIRST),
        ("e78f436", "content", SECOND),
        ("e78f436", "docs/gallery", json.loads((V2 / "gallery.json").read_text())),
    ],
    ids=["first course", "second course", "gallery"],
)
def test_a_copy_of_a_released_site_builds(tmp_path, release, folder, names):
    archive = subprocess.check_output(["git", "archive", release, folder], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=tmp_path, check=True)
    result = tokenlore("build", tmp_path / folder, "-o", tmp_path / "out")
    assert result.returncode == 0, result.stderr
    assert list(missing_names(tmp_path / "out", names)) == []
