"""Starting a site, exporting it, and telling hosts where its pages are."""

import json
import os
import re
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml

from site_builder.bundled import STARTER
from site_builder.commands import cli, new_site
from site_builder.mistakes import BuildError
from tests.sites import ROOT, build_site, snapshot, tokenlore, write_site

WORKFLOW = ".github/workflows/pages.yml"


def test_an_export_replaces_only_what_is_ours_or_empty_unless_forced(site, tmp_path):
    folder = site("x")
    built = build_site(folder, tmp_path / "out")
    write_site(tmp_path, {"mine.html": "<p>mine", "empty.html": ""})
    (tmp_path / "adapted.html").write_bytes((built / "index.html").read_bytes() + b"mine")

    def export(name, *flags):
        return tokenlore("export", folder, "-o", tmp_path / name, *flags)

    before = snapshot(tmp_path)
    for name in ("mine.html", "adapted.html"):
        refused = export(name)
        assert (refused.returncode, "--force" in refused.stderr) == (1, True)
    assert snapshot(tmp_path) == before
    assert export("mine.html", "--force").returncode == 0
    whole = (tmp_path / "mine.html").read_bytes()
    (tmp_path / "cut.html").write_bytes(whole[: whole.index(b"<main")])
    for name in ("mine.html", "cut.html", "empty.html", "out/index.html"):
        assert export(name).returncode == 0
        assert (tmp_path / name).read_bytes() == whole


def test_a_failed_new_leaves_nothing(tmp_path, monkeypatch):
    replace = os.replace

    def fill_the_disk(draft, target):
        if target.name == "growth.py":
            raise OSError(28, "No space left on device")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", fill_the_disk)
    with pytest.raises(BuildError, match="No space left"):
        new_site.new_site(tmp_path / "sites/mine", course=False)
    assert list(tmp_path.iterdir()) == []


def test_new_finishes_what_a_killed_one_began_and_replaces_no_edit(tmp_path):
    for name in ("whole", "part", "edited"):
        new_site.new_site(tmp_path / name, course=False)
    for name in ("part", "edited"):
        (tmp_path / name / "index.md").unlink()
    (tmp_path / "edited/figures/growth.py").write_text("mine")
    new_site.new_site(tmp_path / "part", course=False)
    assert snapshot(tmp_path / "part") == snapshot(tmp_path / "whole")
    for name in ("whole", "edited"):
        with pytest.raises(BuildError, match="already exists"):
            new_site.new_site(tmp_path / name, course=False)


@pytest.mark.parametrize("name", [".", "my site", "docs/é"])
def test_the_workflow_builds_the_new_site_from_its_repositorys_root(tmp_path, name):
    (tmp_path / ".git").mkdir()
    made = tokenlore("new", name, cwd=tmp_path)
    assert ("move it" in made.stdout) == (name != ".")
    workflow = yaml.safe_load((tmp_path / name / WORKFLOW).read_text())
    *_, build, upload, _ = workflow["jobs"]["publish"]["steps"]
    command = build["run"].replace("tokenlore", f"{shlex.quote(sys.executable)} -m site_builder")
    subprocess.run(command, shell=True, cwd=tmp_path, env=os.environ | workflow["env"], check=True)
    assert "Money, slowly" in (tmp_path / upload["with"]["path"] / "index.html").read_text()
    assert upload["with"]["include-hidden-files"] is True


def test_the_workflow_installs_from_where_this_was_installed(tmp_path, monkeypatch):
    source = {"url": "https://example.org/t", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    installed = SimpleNamespace(read_text=lambda _: json.dumps(source))
    monkeypatch.setattr(new_site, "distribution", lambda _: installed)
    new_site.new_site(tmp_path, course=False)
    workflow = yaml.safe_load((tmp_path / WORKFLOW).read_text())
    assert workflow["env"]["TOKENLORE"] == "git+https://example.org/t@abc"


def test_a_workflow_that_is_there_stays(tmp_path):
    write_site(tmp_path, {WORKFLOW: "mine"})
    new_site.new_site(tmp_path, course=False)
    assert (tmp_path / WORKFLOW).read_text() == "mine"


def test_the_manual_shows_the_workflow():
    assert (STARTER / WORKFLOW).read_text() in (ROOT / "docs/publishing.md").read_text()


@pytest.mark.parametrize("command", ["build", "export"])
def test_it_says_when_it_chose_the_course(site, tmp_path, monkeypatch, capsys, command):
    write_site(tmp_path, {"repository/book/site.toml": ""})
    monkeypatch.setattr(cli, "COURSE", site("A course that is quick to build."))
    monkeypatch.chdir(tmp_path / "repository")
    cli.app([command, "-o", "out.html"], standalone_mode=False)
    said = capsys.readouterr()
    assert re.search(r"this is the course .* name its folder .*: book\.", said.err)
    assert "own course" in said.out


@pytest.mark.parametrize(
    ("setting", "paths"),
    [
        ("", ["index.html", "%C3%A9/index.html", "%C3%A9/a.html", "re-index.html"]),
        ("clean_urls = true", ["", "%C3%A9/", "%C3%A9/a", "re-index"]),
    ],
)
def test_the_addresses_that_search_engines_are_given(site, tmp_path, setting, paths):
    pages = ["index", "é/index", "é/a", "re-index"]
    files = {f"{page}.md": "x" for page in pages}
    files["site.toml"] = f'url = "https://example.org/b"\n{setting}'
    output = build_site(site(files), tmp_path / "out")
    addresses = [f"https://example.org/b/{path}" for path in paths]
    listed = re.findall("<loc>(.*?)</loc>", (output / "sitemap.xml").read_text())
    assert sorted(listed) == sorted(addresses)
    for page, address in zip(pages, addresses, strict=True):
        html = (output / f"{page}.html").read_text()
        assert f'rel="canonical" href="{address}"' in html
        assert f'"og:url" content="{address}"' in html


def test_clean_urls_is_true_or_false(mistakes):
    [only] = mistakes({"index.md": "x", "site.toml": '\nurl = ""\nclean_urls = "no"'})
    assert only.startswith("site.toml:2: `clean_urls` must be true or false")
