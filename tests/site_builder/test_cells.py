import re

import nbformat
import pytest
from nbclient import NotebookClient

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from tests.site_builder.notebooks import FIGURE, cells, code, editable, notebook, printed
from tests.site_builder.samples import fenced


def built(folder, **options):
    builder = Builder(folder, **options)
    page = site_files(builder.build())["index.html"]().decode()
    return page, [str(one) for one in builder.warnings]


def showing(method, value):
    return f"class A:\n    def {method}(self, **_): return {value!r}\nA()"


def test_cells_run_in_order_and_share_names_with_the_prose(render):
    lesson = fenced("{setup}", "a = 2") + cells("b = a * 3\nprint('b is', b)\nb + 1")
    lesson += "Now {eval}`b`.\n" + fenced("{example}", "b = 'x'\nb * 2") + cells("b", "b;  # quiet")
    page = render(lesson + cells("None", "display(1, [b])\nprint(__name__, __builtins__.len(b))"))
    assert printed(page) == ["b is 6", "7", "'xx'", "'x'", "1", "['x']", "__main__ 1"]
    assert "Now 6." in page


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (showing("_repr_html_", "<b>bold</b>"), "<b>bold</b>"),
        (showing("_repr_markdown_", "**bold**"), "<strong>bold</strong>"),
        (showing("_repr_latex_", r"$\frac{a}{b}$"), "<mfrac>"),
        (showing("_repr_png_", b"hi"), 'src="data:image/png;base64,aGk="'),
        (showing("_repr_svg_", "<svg/>"), 'src="data:image/svg+xml;base64,PHN2Zy8+"'),
        (showing("_repr_mimebundle_", ({"text/html": "<i>it</i>"}, {})), "<i>it</i>"),
        ("from htpy import b\nb['<']", "<b>&lt;</b>"),
    ],
)
def test_cells_examples_and_values_show_the_richest_form(render, source, shown):
    definition, _, value = source.rpartition("\n")
    page = render(
        cells(source, tags="remove-input")
        + fenced("{example}", f"{definition}\ndisplay({value})")
        + fenced("{eval}", value)
    )
    assert page.count(shown) == 3


def test_text_stays_text_and_a_class_is_not_its_instance(render):
    source = (
        "class A:\n    def _repr_html_(self): return None\n    def __repr__(self): return '<a>'"
    )
    page = render(cells(source, "A", "A()", "print('\\x1b[31m10%\\r\\x1b[0m<b>')"))
    assert printed(page) == ["__main__.A", "<a>", "<b>"]
    assert "<samp>&lt;b&gt;" in page


def test_ipythons_display_works_and_a_logger_follows_the_cell(render):
    first = "import logging\nfrom IPython.display import HTML, display\nlogging.warning('one')"
    page = render(cells(first, "logging.warning('two')\ndisplay(HTML('<u>' + 'u</u>'))"))
    assert printed(page) == ["WARNING:root:one", "WARNING:root:two"]
    assert "<u>u</u>" in page


def test_plots_come_in_order_once_each_and_the_same_at_each_build(site):
    folder = site(
        cells(
            "import matplotlib.pyplot as plt\nplt.plot([1, 2], 'k')\nplt.title('First')\n"
            "plt.show()\nprint('between')\nplt.title('Second')\nplt.plot([1])",
            "figure, axes = plt.subplots()\naxes.set_title('Third')\n"
            "axes.pcolormesh([[0, 1]], cmap='gray')\nfigure",
        )
        + fenced("{example}", "plt.title('Fourth')")
    )
    page, warnings = built(folder, cached=False)
    seen = re.findall(r'role="img" aria-label="(\w+)"|<samp>(.*?)</samp>', page)
    assert list(map("".join, seen)) == ["First", "between", "Second", "Third", "Fourth"]
    first, _, third, _ = re.findall(r'(?s)<svg class="matplotlib.*?</svg>', page)
    assert "#000000" not in first
    assert "#ffffff" not in first
    assert "fill: #000000" in third  # There it stands for a value.
    ids = re.findall(r' id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert (page, []) == (built(folder, cached=False)[0], warnings)


@pytest.mark.parametrize(
    ("tag", "kept", "folded"),
    [
        ("hide-input", "code out err", "Show the code"),
        ("hide-output", "code out err", "Show the output"),
        ("hide_cell", "code out err", "Show the cell"),
        ("remove-input", "out err", None),
        ("remove-output", "code", None),
        ("remove-stderr", "code out", None),
        ("remove-stdout", "code err", None),
        ("remove-cell", "", None),
        ("skip-execution", "code", None),
    ],
)
def test_tags(render, tag, kept, folded):
    source = "import sys  # SECRET\nprint(111 * 3)\nprint(111 * 4, file=sys.stderr)"
    page = render(cells(source, tags=tag) + cells("1"))
    signs = {"code": "SECRET", "out": ">333<", "err": ">444<"}
    assert [part for part, sign in signs.items() if sign in page] == kept.split()
    assert re.findall(r"<summary>(Show.*?)</summary>", page) == [folded] * bool(folded)


def test_an_exception_fails_the_build_once_unless_it_is_expected(render, mistakes):
    failing = "print('before')\nx = 1 / 0"
    [only] = mistakes(cells(failing, "x"))
    assert only.startswith("index.md:3: ZeroDivisionError")
    page = render(cells(failing, "def f(:", tags="raises-exception") + cells("'after'"))
    before, error, syntax, after = printed(page)
    assert (before, after) == ("before", "'after'")
    assert error.startswith("Line 2\n    x = 1 / 0")
    assert error.endswith("ZeroDivisionError: division by zero")
    assert syntax.startswith("Line 1\n")


def test_no_shell_is_run(site):
    folder = site(
        cells(
            "%matplotlib inline\nif True:\n    !touch one\nx = (7\n% 4)\nx",
            "%%bash\ntouch two",
            "found = !touch three\n%pip install nothing\n%conda install nothing\nlen?\nfound",
            "%%script sh\ntouch four",
            "%mkdir five",
        )
    )
    page, warnings = built(folder)
    assert printed(page) == ["3", "[]"]
    assert [one.split(". ")[0] for one in warnings] == [
        f"index.md:{line}: warning: a shell command is never run"
        for line in (4, 10, 14, 15, 16, 21, 25)
    ]
    assert [one.name for one in folder.iterdir()] == ["index.md"]


AS_IN_JUPYTER = [
    "6 * 7",
    "_ + 1, Out[1], type(get_ipython().execution_count)",
    "from IPython.display import clear_output\nfor n in range(3):\n"
    "    clear_output(wait=True)\n    print('round', n)\nclear_output(wait=True)",
    "status = display('waiting', display_id=True)",
    "status.update('finished')",
    "%%capture kept\nprint('unseen')",
    "kept.stdout",
    "%%writefile made.py\ndef double(x): return 2 * x",
    "%run made.py\ndouble(4)",
    "{n: list(range(n)) for n in range(0, 40, 13)}",
    "{'b', 'a', 'c'}, int, double",
    "import collections\ncollections.Counter('hello'), collections.defaultdict(list)",
    "%precision 2\n1 / 3",
    "import asyncio\nawait asyncio.sleep(0, 'slept')",
    "1 + 1;  # quiet",
    "%who_ls function",
]


def test_cells_show_what_nbclient_gets(site, tmp_path):
    reference = nbformat.reads(notebook(*map(code, AS_IN_JUPYTER)).decode(), 4)
    (elsewhere := tmp_path / "jupyter").mkdir()
    NotebookClient(reference, resources={"metadata": {"path": elsewhere}}).execute()
    outputs = (one for cell in reference.cells for one in cell.outputs)
    expected = [(one.get("text") or one.data["text/plain"]).rstrip() for one in outputs]
    assert {"round 2", "'finished'", "8"} <= set(expected)
    assert printed(built(site(cells(*AS_IN_JUPYTER)))[0]) == expected


def test_a_lesson_without_cells_never_imports_ipython(render):
    lesson = fenced("{example}", "import sys\n1") + "{eval}`'IPython' in sys.modules`"
    assert "<p>False</p>" in render(lesson)


def test_a_figure_can_return_whatever_a_cell_can_show(render):
    half = "class Half:\n    def _repr_latex_(self): return r'$\\frac{1}{2}$'"
    values = {"__import__('sympy').sqrt(2)": "<msqrt>", "0.25": "0.25", "[1, 2.5]": "[1, 2.5]"}
    values |= {"Half()": "<mfrac>", "{'a': 1}": "a&#39;: 1"}
    figures = [f"{FIGURE}def f{at}(on=True): return {one}" for at, one in enumerate(values)]
    page = render(cells(half, *figures))
    outputs = re.findall(r'(?s)class="figure-output"[^>]*>(.*?)</div>\n<button', page)
    assert [part in one for part, one in zip(values.values(), outputs, strict=True)] == [True] * 5


def test_a_slip_in_a_tag_gets_a_warning(site):
    [warning] = built(site(cells("1", tags="hide-inputs, scroll-output")))[1]
    assert "Did you mean `hide-input`?" in warning


def test_without_running_nothing_of_a_cell_runs(site):
    lesson = cells("x = open('ran', 'w')", FIGURE + "def f(): return x") + "It is {eval}`x`."
    for folder, options in [
        (site(lesson), {"runs_cells": False}),
        (site({"index.md": lesson, "site.toml": "run_cells = false"}), {}),
    ]:
        page, [warning] = built(folder, **options)
        assert "It is <code>x</code>." in page
        assert "needs a cell that is not run" in warning
        assert not (folder / "ran").exists()
        assert editable(page) == []
