"""Only the modules that a published page can reach leave figures/."""

import pytest

from site_builder.build import Builder
from site_builder.writers.single_file import single_file
from tests.published import everything, leaks
from tests.site_builder.samples import fenced

ANSWERS = {"figures/answers.py": "import yaml\ndef answer(): return 'KEEPOUT_ANSWER'"}
FIGURE = (
    "from site_builder.live import figure\n@figure\ndef {}(n: int = 0):\n    {}\n    return 'x'"
)


def test_a_module_that_only_the_build_imports_stays_at_home(site):
    lesson = fenced("{setup}", ":build-only:\nfrom figures.answers import answer")
    lesson += fenced("{code-cell}", "print(1)") + fenced("{live} f")
    files = {"index.md": lesson, "figures/a.py": FIGURE.format("f", "from figures import b")}
    files |= {"figures/b.py": "", "figures/unused/notes.py": "# KEEPOUT_NOTES"}
    assert leaks(everything(site(files | ANSWERS))) == {}


@pytest.mark.parametrize(
    "statement",
    [
        "if n: import figures.parts.late",
        "if n: from .parts import late",
        "if n: __import__('figures.parts.late')",
        "if n: importlib.import_module(f'figures.parts.{n}')",
        "if n: importlib.import_module('.parts.' + n, __package__)",
    ],
)
def test_one_that_a_figure_may_import_later_goes(site, statement):
    files = {"index.md": "x", "figures/a.py": FIGURE.format("f", statement)}
    files |= {
        "figures/parts/late.py": "from figures import deep",
        "figures/deep.py": "# KEEPOUT_OK",
    }
    assert list(leaks(everything(site(files | ANSWERS)))) == ["KEEPOUT_OK"]


def test_an_export_has_only_its_own_pages_modules(site):
    files = {"index.md": fenced("{live} f"), "exam.md": fenced("{live} g")}
    files |= {"figures/a.py": FIGURE.format("f", "")}
    files |= {"figures/b.py": FIGURE.format("g", "# KEEPOUT_EXAM")}
    built = Builder(site(files)).build()
    assert leaks({"one.html": single_file(built, "index")}) == {}
    assert list(leaks({"one.html": single_file(built, "exam")})) == ["KEEPOUT_EXAM"]


def test_listing_the_folder_sends_all_of_it(site):
    files = {"index.md": fenced("{live} f"), "figures/a.py": FIGURE.format("f", "")}
    files |= {"site.toml": 'packages = ["figures"]', "figures/b.py": "# KEEPOUT_ASKED"}
    assert list(leaks(everything(site(files)))) == ["KEEPOUT_ASKED"]
