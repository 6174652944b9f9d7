"""figures/ may have folders."""

import json
import re

from tests.site_builder.samples import fenced

FIGURE = """\
from site_builder.live import figure
from figures.shared.words import GREETING
from ..flat import NAME
from . import marks

@figure
def greet(): return GREETING + NAME + marks.END
"""
USED = "\nfrom site_builder.live import figure\n@figure\ndef used(text='x'): return text"
FILES = {
    "index.md": fenced("{live} greet"),
    "figures/first/greet.py": FIGURE,
    "figures/first/marks.py": "END = '!'",
    "figures/shared/__init__.py": "",
    "figures/shared/words.py": "GREETING = 'Hello, '",
    "figures/flat.py": "NAME = 'you'",
    "figures/second/marks.py": "END = '?'",
}


def test_modules_import_each_other_across_folders_and_a_page_gets_only_its_own(render):
    html = render(FILES)
    assert "Hello, you!" in html
    config = json.loads(re.search(r'id="tokenlore.config">(.*?)</script>', html)[1])
    assert {*config["modules"]} == FILES.keys() - {"index.md", "figures/second/marks.py"}


def test_a_bare_import_is_told_the_modules_whole_name(mistakes):
    [only] = mistakes(FILES | {"figures/a.py": "def f():\n    import words" + USED})
    assert "Import it as `figures.shared.words`. Or " in only


def test_a_file_and_a_folder_of_one_name(mistakes):
    found = mistakes(FILES | {"figures/second.py": ""})
    assert any(one.startswith("figures/second.py:1: Python cannot tell") for one in found)
