"""One lesson with no site around it, and a figure's address pasted into a post."""

import json
import os

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from tests.published import leaks
from tests.site_builder.markup import Html
from tests.site_builder.notebooks import code, notebook
from tests.site_builder.samples import fenced
from tests.sites import snapshot, tokenlore

FIGURE = """import numpy as np
from site_builder.live import figure
@figure(title={title!r})
def total(n: str = "4"): return f"{{np.arange(int(n)).sum()}} in all"
"""
POST = "# My post\n\n" + fenced("{setup}", FIGURE.format(title="Sum")) + fenced("{live} total")
SPOIL = "open('spoilt', 'w').write('KEEPOUT')"
NEIGHBOURS = {
    "notes.md": "KEEPOUT_NOTES\n\n" + fenced("{setup}", SPOIL),
    "01-old.ipynb": notebook(code(SPOIL)),
    "figures/plot_for_the_paper.py": SPOIL,
    "templates/base.html": "KEEPOUT_TEMPLATE",
    "static/photo.txt": "KEEPOUT_STATIC",
}


def test_a_lone_lesson_takes_nothing_else_from_its_folder(site, tmp_path):
    post = POST + "\n![A dot](dot.svg) [Notes](notes.md) [Up](post.md#my-post)"
    folder = site(NEIGHBOURS | {"post.md": post, "dot.svg": "<svg>WANTED_DOT</svg>"})
    before, output, temporary = snapshot(folder), tmp_path / "post.html", tmp_path / "temporary"
    temporary.mkdir()
    environment = os.environ | {"TMPDIR": str(temporary)}
    result = tokenlore("export", folder / "post.md", "-o", output, env=environment)
    assert result.returncode == 0, result.stderr
    assert "`notes.md` is not exported, so this makes no link" in result.stderr
    page = Html(output.read_text())
    assert page.texts("title") == ["My post"]
    assert "6 in all" in page.one("live-figure").text
    assert b'data-file=":package/numpy"' in output.read_bytes()
    assert list(leaks(output, "WANTED_")) == ["WANTED_DOT"]
    assert leaks(output) == {}
    assert snapshot(folder) == before
    assert list(temporary.iterdir()) == []


def test_a_lone_notebook_with_nothing_live_is_small(site, tmp_path):
    folder = site(NEIGHBOURS | {"My draft (2).ipynb": notebook(code("import yaml\nprint(6 * 7)"))})
    output = tmp_path / "post.html"
    assert tokenlore("export", folder / "My draft (2).ipynb", "-o", output).returncode == 0
    assert "42" in Html(output.read_text()).one("article").text
    assert b"NumPy Developers" not in output.read_bytes()


def test_a_lesson_of_a_site_has_its_settings(site, tmp_path):
    files = {"index.md": "KEEPOUT", "1-part/02-post.md": "Hallo", "site.toml": 'language = "de"'}
    output = tmp_path / "post.html"
    assert tokenlore("export", site(files) / "1-part/02-post.md", "-o", output).returncode == 0
    assert '<html lang="de"' in output.read_text()
    assert "Hallo" in output.read_text()
    assert leaks(output) == {}


def test_a_lesson_that_is_not_there(tmp_path):
    result = tokenlore("export", "post.md", "-o", "post.html", cwd=tmp_path)
    assert result.stderr == "There is no file post.md.\n"


def test_an_embed_leads_to_its_oembed_description(site):
    title, url = '"></iframe><script>Sum & co', "https://example.org/a/"
    files = {"index.md": "# Sums", "figures/a.py": FIGURE.format(title=title)}
    files["site.toml"] = 'packages = ["numpy"]\n'
    assert "embed/total.json" not in site_files(Builder(site(files)).build())
    files["site.toml"] += f'url = "{url}"'
    built = site_files(Builder(site(files)).build())
    links = Html(built["embed/total.html"]().decode()).all("link")
    [address] = [one["href"] for one in links if one["type"] == "application/json+oembed"]
    about = json.loads(built[address.removeprefix(url)]())
    frame = Html(about.pop("html")).one("iframe")
    assert (frame["src"], frame["title"]) == (f"{url}embed/total.html", title)
    assert about == {
        "version": "1.0",
        "type": "rich",
        "title": title,
        "width": int(frame["width"]),
        "height": int(frame["height"]),
        "provider_name": "Sums",
        "provider_url": url,
    }
