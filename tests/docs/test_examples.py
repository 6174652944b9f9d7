"""The examples of the reference pages work as printed, and none is passed over."""

import re
import shutil
import tomllib
from urllib.parse import parse_qsl

import pytest
import tomlkit

from site_builder.commands.new_site import new_site
from tests.browser.host import CSP
from tests.docs.examples import (
    DOCS,
    EXAMPLES,
    NOT_RUN,
    Terminal,
    broken_promises,
    on_page,
    pages_of,
    save,
    squeezed,
    visible_text,
)
from tests.sites import BOOK, EXAMPLE, ROOT, tokenlore, write_site

# Files that the examples mention and do not print.
PROPS = {
    "data/words.txt": "cat hat dog",
    "leaf.png": (EXAMPLE / "pictures/card.png").read_bytes(),
    "pictures/card.png": (EXAMPLE / "pictures/card.png").read_bytes(),
    "mine/__init__.py": "",
    "style.css": "",
}
SINGLES = {
    ("books", "toml"): "book",
    ("embedding", "html"): "snippet",
    ("publishing", "text"): "policy",
    ("sites", "text"): "link",
    ("architecture", "text"): "diagram",
}


def kind(example):
    """Which test takes it."""
    if not example.steps_to_run:
        return "not run"
    if example.page in ("tutorial", "contributing"):
        is_followed = example.file or example.language == {"tutorial": "sh"}.get(
            example.page, "markdown"
        )
        return example.page if is_followed else None
    if example.language == "pycon" and example.page.startswith("bpe"):
        return "tests/bpe/test_docs.py"
    if example.language == "console" and example.page == "bpe-command":
        return "tests/bpe/test_cli.py"
    if (example.page, example.language) in SINGLES:
        return SINGLES[example.page, example.language]
    if example.language == "sh":
        return "commands"
    return "site" if example.file or example.language in ("markdown", "python") else None


def of_kind(name):
    return [one for one in EXAMPLES if kind(one) == name]


def test_no_example_is_passed_over():
    assert list(map(str, of_kind(None))) == []


@pytest.mark.parametrize(("page", "start"), NOT_RUN)
def test_what_is_excused_is_still_in_the_manual(page, start):
    assert any(step.startswith(start) for one in on_page(page) for step in one.steps)


def test_each_reference_page_has_an_example_before_its_first_section():
    others = {"README", "SUMMARY", "architecture", "performance"}
    pages = [path for path in sorted(DOCS.glob("*.md")) if path.stem not in others]
    assert [
        one.name for one in pages if "```" not in one.read_text("utf-8").split("\n## ")[0]
    ] == []


def add_settings(example, site):
    settings = tomllib.loads((site / "site.toml").read_text("utf-8"))
    for key, value in tomllib.loads(example.code).items():
        settings[key] = sorted({*settings.get(key, []), *value}) if type(value) is list else value
    (site / "site.toml").write_text(tomlkit.dumps(settings), "utf-8")


def lesson_of(example):
    is_lesson = example.file.endswith(".md")
    return re.sub(r"^\d+-|\.md$", "", example.file) if is_lesson else f"from-{example.page}"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """One site has the examples of all pages, since a build for each would be slow."""
    site, output = tmp_path_factory.mktemp("examples"), tmp_path_factory.mktemp("built")
    new_site(site, course=False)
    write_site(site, PROPS)
    for one in of_kind("site"):
        if one.file == "site.toml":
            add_settings(one, site)
        elif one.file:
            save(one, site)
        with (site / f"from-{one.page}.md").open("a", encoding="utf-8") as lesson:
            form = {"python": "```{{code-cell}}\n{}```\n\n", "markdown": "{}\n"}
            lesson.write("" if one.file else form[one.language].format(one.code))
    return output, pages_of(site, output)


@pytest.mark.parametrize("page", sorted({one.page for one in of_kind("site")}))
def test_a_pages_examples_show_what_it_says(built, page):
    output, texts = built
    examples = [one for one in of_kind("site") if one.page == page]
    assert [what for one in examples for what in broken_promises(one, texts[lesson_of(one)])] == []
    defined = {name for one in examples for name in re.findall(r"@figure.*\ndef (\w+)", one.code)}
    assert defined <= {path.stem for path in output.glob("embed/*.html")}


@pytest.mark.parametrize("page", sorted({one.page for one in of_kind("commands")}))
def test_a_pages_commands(page, tmp_path):
    examples = [one for one in of_kind("commands") if one.page == page]
    if "tokenlore new" not in examples[0].code:
        new_site(tmp_path / "my-site", course=False)
        write_site(tmp_path / "my-site", {"loans.md": "# Loans", "pensions.md": "# Pensions"})
    shutil.copytree(BOOK, tmp_path / "my-book")
    write_site(tmp_path, {"post.md": "# A post"})
    for one in examples:
        assert broken_promises(one, Terminal(tmp_path).run(one)) == []
        for name in re.findall(r"-o (\S+\.html)", one.code):
            [exported] = tmp_path.rglob(name)
            assert exported.read_text("utf-8").rstrip().endswith("</html>")


def test_a_book_with_settings_of_ours_keeps_its_contents(tmp_path):
    [example] = of_kind("book")
    book = write_site(tmp_path / "book", {"_toc.yml": "root: start", "start.md": "The beginning."})
    save(example, book)
    assert "The beginning." in pages_of(book, tmp_path / "out")["index"]


def test_the_snippet_names_what_a_build_makes(built):
    [example], (output, _) = of_kind("snippet"), built
    frame, script = re.findall(r'src="https://example.org/money/(.*?)"', example.code)
    page, figure, control = re.fullmatch(r"(.*)#(\w+)\.(\w+)=\w+", frame).groups()
    html = (output / page).read_text("utf-8")
    assert f'name="{figure}"' in html
    assert f'name="{control}"' in html
    assert (output / script).is_file()


def test_the_link_names_a_real_page_and_input(built):
    [example], (output, texts) = of_kind("link"), built
    parts = dict(parse_qsl(example.code.strip().removeprefix("#")))
    assert parts.pop("page") in texts
    [(figure, control)] = [key.split(".") for key in parts if key != "at"]
    assert f'name="{control}"' in (output / f"embed/{figure}.html").read_text("utf-8")


def test_the_policy_is_the_one_that_the_browser_tests_run_under():
    [example] = of_kind("policy")
    assert squeezed(example.code) == CSP


def test_a_contributors_directive_and_control(tmp_path):
    """In a copy of the builder, which Python finds first because the command runs beside it."""
    for name in ("site_builder", "theme"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("node_modules"))
    examples = of_kind("contributing")
    for one in examples:
        if one.file:
            save(one, tmp_path)
    lesson = "\n".join(one.code for one in examples if not one.file)
    write_site(tmp_path / "site", {"index.md": lesson})
    done = tokenlore("build", "site", "--strict", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    html = (tmp_path / "site/_site/index.html").read_text("utf-8")
    assert [what for one in examples for what in broken_promises(one, visible_text(html))] == []
    assert '<input type="color"' in html
