"""Whatever is typed, the result is a page or a located mistake, and text stays text."""

import json
import random

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook, new_output, new_raw_cell

from site_builder.build import Builder, Unfinished
from site_builder.writers.pages import site_files
from tests.site_builder.markup import Html
from tests.site_builder.notebooks import code

EVIL = '"><x-evil>'
HEADS = (
    "note", "figure", "image", "table", "list-table", "tab-set", "tab-item", "epigraph", "margin",
    "exercise", "exercise-start", "exercise-end", "solution", "solution-start", "solution-end",
    "prf:proof", "math", "code", "include", "literalinclude", "bibliography", "glossary", "card",
    "only", "quiz", "code-cell", "hint", "starter", "dropdown", "raw text",
)  # fmt: skip
ROLES = ("ref", "eq", "numref", "doc", "cite", "cite:t", "math", "abbr", "sub", "index", "download")
OPTIONS = (
    "name",
    "label",
    "class",
    "width",
    "align",
    "caption",
    "lines",
    "widths",
    "sync",
    "open",
    "hidden",
    "tags",
)
WORDS = (
    *(
        "a",
        "_b.md",
        "k",
        EVIL,
        "1",
        "1-",
        "x <a>",
        "%s <a>",
        "|",
        "'",
        "",
        " ",
        "\n",
        "\n\n",
        "\n  ",
    ),
    *(
        "$",
        "$$",
        "\n$$\n",
        "(a)",
        "\n(a)=\n",
        "\n%",
        "\n+++\n",
        "\n---\n",
        "\n- ",
        "\n* - ",
        "\n> ",
    ),
    *(
        "\n# ",
        "{#a}",
        "[!NOTE]",
        "[x] ",
        "[](#a)",
        "**",
        "「",
        "〖a〗",
        "\n-- ",
        "\n: ",
        "\x01",
        "\x0c",
    ),
    *(r"\begin{align}", r"\end{align}", r"\\", "&", r"\label{a}", r"\eqref{a}", rf"\tag{{{EVIL}}}"),
    *("\n```\n", "\n~~~{code-cell}\n", "\n::::{note}\n", "<!--", "[^a]", "\n[^a]: ", "\n#| tags: "),
    *('\n+++ {"tags": ["remove-cell"]}\n', '\n+++ {"tags": ["hide-cell"]}\n', "[a](n1.ipynb)"),
    *(r"\text{", "}", "^", r"\def\z{", r"\z"),
)


def manuscript(rng, depth=0):
    def words(most):
        return "".join(rng.choices(WORDS, k=rng.randint(0, most)))

    def word():
        return words(1).replace("\n", "")

    def block():
        match rng.randrange(5 if depth < 2 else 3):
            case 0:
                return words(9)
            case 1:
                return f"{{{rng.choice(ROLES)}}}`{word()}` {words(2)}"
            case 2:
                return f"$${words(5)}$$ ({word()})"
        fence = ":" * (6 - depth)
        options = "".join(f":{one}: {word()}\n" for one in rng.sample(OPTIONS, rng.randrange(3)))
        head = f"{fence}{{{rng.choice(HEADS)}}} {word()}"
        return f"{head}\n{options}{manuscript(rng, depth + 1)}\n{fence}"

    return "\n".join(block() for _ in range(rng.randint(0, 4)))


JUNK = (None, 1, True, "", "a", "\ud800", [], [1], ["a"], {}, {"a": 1}, {"text/html": 1})


def parts_of(value):
    for key in value.keys() if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from parts_of(value[key])


def broken_notebook(rng):
    """Of random cells. In half of them, some part of the JSON is of another shape."""

    def cell():
        tags = rng.sample(["remove-cell", "hide-cell", "remove-input", "a"], rng.randrange(2))
        match rng.randrange(5):
            case 0:
                return new_raw_cell(manuscript(rng))
            case 1 | 2:
                return new_markdown_cell(manuscript(rng), metadata={"tags": tags})
        outputs = [
            new_output("stream", text=manuscript(rng)),
            new_output("display_data", {rng.choice(["text/markdown", "text/latex"]): "$x^$ # a"}),
            new_output("error", ename=EVIL, evalue="", traceback=[]),
        ]
        return code(manuscript(rng), *rng.sample(outputs, 2), tags=tags, mystnb={"a": 1})

    made = new_notebook(cells=[cell() for _ in range(rng.randrange(5))])
    whole = json.loads(nbformat.writes(made))
    if rng.randrange(2):
        holder, key = rng.choice(list(parts_of(whole)))
        holder[key] = rng.choice(JUNK)
    return json.dumps(whole).encode()


def check(site, seed, book):
    rng = random.Random(seed)
    files = {f"p{number}.md": manuscript(rng) for number in range(100)}
    files |= {f"n{number}.ipynb": broken_notebook(rng) for number in range(60)}
    files |= {"_b.md": "b", "a": "<svg/>", "r.bib": f"@misc{{k, title = {{{EVIL}}}, year = 1}}"}
    files |= {
        "site.toml": 'bibliography = ["r.bib"]\nhtml = false\nnotebooks = true\n'
        + 'contents = "_toc.yml"' * book
    }
    folder = site(files | ({"_toc.yml": "root: p0"} if book else {}))
    try:
        built = Builder(folder, cached=False, runs_cells=False).build()
    except Unfinished as error:
        built = error.site
        assert all(one.file.partition(":")[0] in files and one.line > 0 for one in error.mistakes)
    pages = site_files(built)
    for lesson in built.pages:
        html = pages[lesson.url]().decode()
        assert "<x-evil" not in html, files.get(lesson.source)
        assert Html(html).all("article"), files.get(lesson.source)


@pytest.mark.parametrize("book", [False, True])
def test_random_lessons(site, book):
    check(site, 1, book)


@pytest.mark.full
@pytest.mark.parametrize("seed", range(2, 12))
def test_many_random_lessons(site, seed):
    check(site, seed, seed % 2)
