"""Files as people save them give the same site as clean ones."""

import codecs
import os
import unicodedata

import pytest

from tests.site_builder.samples import DOUBLING, exercise, fenced
from tests.sites import build_site, snapshot, tokenlore

CLEAN = {
    "site.toml": 'title = "Café"\ncss = ["style.css"]\n',
    "style.css": 'a::after {\n  content: "é";\n}\n',
    "index.md": "---\ntitle: Été\n---\n[x](<01-Crème brûlée.md>)\n\n"
    + fenced("{live} echo", "a\nb"),
    "01-Crème brûlée.md": "# Crème\n\n" + exercise(),
    "figures/growth.py": DOUBLING + "# é\n",
}
SAVED_AS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
}
LITTER = [
    "index.md~",
    ".index.md.swp",
    "#index.md#",
    ".#index.md",
    "._index.md",
    "~$index.md",
    "index.md.bak",
    "README.md",
    "_drafts/a.md",
    "figures/growth.py~",
    "figures/.#growth.py",
    "figures/__pycache__/growth.cpython-311.pyc",
    ".git/x.md",
    "node_modules/x/y.md",
]


@pytest.fixture
def same_as_clean(site, tmp_path):
    clean = snapshot(build_site(site(CLEAN), tmp_path / "clean"))
    return lambda files: snapshot(build_site(site(files), tmp_path / "other")) == clean


@pytest.mark.parametrize("form", SAVED_AS)
def test_encodings_and_line_endings(same_as_clean, form):
    assert same_as_clean({name: SAVED_AS[form](text) for name, text in CLEAN.items()})


def test_names_as_other_systems_spell_them(same_as_clean):
    renamed = {unicodedata.normalize("NFD", n).replace(".md", ".MD"): t for n, t in CLEAN.items()}
    assert same_as_clean(renamed)


def test_litter_is_passed_over(same_as_clean):
    assert same_as_clean(CLEAN | dict.fromkeys(LITTER, b"\xff```{"))


def test_a_changed_figure_changes_the_name_of_the_code(site, tmp_path):
    changed = CLEAN | {"figures/growth.py": DOUBLING + "# è\n"}
    before, after = (snapshot(build_site(site(one), tmp_path / "out")) for one in (CLEAN, changed))
    assert [name.split(".")[0] for name in before.keys() - after.keys()] == ["assets/figures"]


def test_builds_are_identical_under_other_hash_seeds(site, tmp_path):
    files = CLEAN | {"site.toml": 'download = "all.html"\npackages = ["bpe"]'}
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        assert (
            tokenlore("build", site(files), "-o", tmp_path / seed, env=environment).returncode == 0
        )
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "2")
