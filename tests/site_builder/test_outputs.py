"""Outputs, saved and fresh. The expected values are what JupyterLab and MyST-NB show."""

import base64
import json

import altair
import plotly.graph_objects as go
import plotly.io
import pytest
from nbformat.v4 import new_output, new_raw_cell

from site_builder.build import Builder
from site_builder.worker.formulas import in_html
from site_builder.worker.kernel.terminal import played
from site_builder.worker.show import PLOTLY
from site_builder.writers.pages import site_files
from site_builder.writers.single_file import single_file
from tests.site_builder.markup import Html
from tests.site_builder.notebooks import cells, code, notebook, printed
from tests.site_builder.samples import fenced

PNG = {"image/png": "aGk="}
BARS = {"data": [{"type": "bar", "y": [3, 1]}], "layout": {"title": {"text": "It's <b>$a$ & b"}}}
RAIN = altair.Chart(altair.Data(values=[{"month": "May", "rain": 3}])).mark_bar()
RAIN = RAIN.encode(x="month:N", y="rain:Q")


def shown(data, **metadata):
    return new_output("display_data", data, metadata=metadata)


@pytest.fixture
def saved(site):
    """Gives the article and the warnings of a notebook that is not run."""

    def build(*parts, files=()):
        folder = site({"index.ipynb": notebook("# A", *parts), **dict(files)})
        builder = Builder(folder, runs_cells=False)
        page = site_files(builder.build())["index.html"]().decode()
        return Html(page).one("article"), [str(one) for one in builder.warnings]

    return build


def svg_of(image):
    return base64.b64decode(image["src"].partition("svg+xml;base64,")[2]).decode()


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("10%\r20%\r100%\n", "100%"),
        ("loading\rdone", "doneing"),
        ("a\r\nb\r", "a\nb"),
        ("1/3\b\b\b2/3", "2/3"),
        ("a\n\b\bb", "a\nb"),
        ("loading\r\x1b[Kdone\x1b[?25h", "done"),
        ("outer 0\ninner\x1b[A\router 1", "outer 1\ninner"),
        ("\x1b]8;;https://example.org\x1b\\link\x1b]8;;\x1b\\", "link"),
        ("\x1b[1;31m<\x1b[0mb", '<span style="font-weight:bold;color:var(--bad)">&lt;</span>b'),
        ("\x1b[38;5;34ma\x1b[39mb", '<span style="color:var(--good)">a</span>b'),
        ("\x1b[38;2;200;1;4ma\x1b[m", '<span style="color:var(--bad)">a</span>'),
    ],
)
def test_control_codes_are_played(written, left):
    assert played(written) == left


@pytest.mark.parametrize(
    ("html", "formulas"),
    [
        (r"<th>$\sigma^2$</th><td>$ a &lt; b $</td>", [r"\sigma^2", "a < b"]),
        (r"\[x\] \(y\) $$z$$ $2x$", ["x", "y", "z", "2x"]),
        (r"<td>$5 to $10</td><td>$a</td><td>b$</td> 5$ or 6$, \$c\$", []),
        ("<code>$a$</code><style>$a$</style><a title='> $a$'>b</a><!-- $a$ -->", []),
        ('<table class="mathjax_ignore"><tr><td>$a$</td></tr></table>', []),
    ],
)
def test_maths_is_found_in_the_text_of_html(html, formulas):
    found = Html(in_html(html)).all("span") + Html(in_html(html)).all("div")
    assert sorted(one["data-tex"] for one in found) == sorted(formulas)


def test_saved_streams_merge_and_a_traceback_is_whole_unless_code_is_removed(saved):
    streams = [("stdout", "0%"), ("stdout", "\r99%\n"), ("stderr", "a"), ("stdout", "b")]
    lines = ["\x1b[0;31m----> 1\x1b[0m secret()", "KeyError: 3"]
    outputs = [new_output("stream", name=name, text=text) for name, text in streams]
    cell = code("1", *outputs, new_output("error", ename="KeyError", evalue="3", traceback=lines))
    assert saved(cell)[0].texts("samp") == ["99%", "a", "b", "----> 1 secret() KeyError: 3"]
    assert saved(code("2", tags=["remove-input"]), cell)[0].texts("samp")[-1] == "KeyError: 3"


def test_saved_maths_is_typeset_and_what_is_not_maths_stays(saved):
    outputs = [
        shown({"text/html": r"<table><tr><th>$\sigma^2$</th><td>$a_$</td></tr></table>"}),
        shown({"text/latex": r"\[x\]"}),
        shown({"text/markdown": r"\\[y\\] <b>$z$</b> \$a\$ `\\(c\\)`"}),
    ]
    page, warnings = saved(code("1", *outputs))
    assert page.texts("math mi") == ["σ", "x", "y", "z"]
    assert page.one("td").text == "$a_$"
    assert page.one("b math")
    assert r"$a$ \\(c\\)" in page.text
    assert not warnings


def test_fresh_html_has_maths_and_sizes_but_an_element_keeps_its_dollars(render):
    page = render(
        cells(
            "import htpy, pandas\npandas.DataFrame({'$a$': [1]})",
            "from IPython.display import HTML, JSON, Image\nHTML('$b$')",
            "htpy.p['$c$']",
            "Image(b'hi', format='png', width=200)",
            "JSON({'a': 1})",
        )
    )
    assert Html(page).texts("mi") == ["a", "b"]
    assert "<p>$c$</p>" in page
    assert Html(page).one(".plate")["width"] == "200"
    assert json.loads(printed(page)[0]) == {"a": 1}


def test_a_picture_has_its_metadatas_size_or_else_its_cells(saved):
    options = {"image": {"width": "50%", "alt": 'A "fish"', "align": "left", "classes": "a b"}}
    sized = shown(PNG, **{"image/png": {"width": 200, "height": 100}}, needs_background="dark")
    page, warnings = saved(
        code("1", sized, shown(PNG), mystnb=options),
        code("2", shown(PNG), render={"image": {"width": "wide"}}),
    )
    first, second, _ = page.all("img")
    assert (first["width"], first["style"]) == ("200", "margin-inline:0 auto;")
    assert first["class"] == "plate on-black a b"
    assert (second["alt"], second["style"]) == ('A "fish"', "width:50%;margin-inline:0 auto;")
    assert ["cell 3" in one and "`width: wide`" in one for one in warnings] == [True]


def test_output_stderr_can_ask_for_a_warning(saved):
    error = new_output("stream", name="stderr", text="oh")
    hows = ("show", "remove", "warn", "remove-warn")
    page, warnings = saved(*(code("1", error, mystnb={"output_stderr": how}) for how in hows))
    assert page.texts("samp") == ["oh", "oh"]
    assert [one.split(":")[1] for one in warnings] == ["cell 4", "cell 5"]


def test_a_raw_cell_of_html_is_treated_as_saved_html(saved):
    html = '<p id="here" style="color: red; position: fixed">$a$</p><script>evil()</script>'
    raw = [
        new_raw_cell(html, metadata={"raw_mimetype": "text/html"}),
        new_raw_cell("KEEPOUT", metadata={"format": "text/html", "tags": ["remove-cell"]}),
        new_raw_cell("KEEPOUT", metadata={"format": "text/latex"}),
        new_raw_cell("KEEPOUT"),
    ]
    page, [warning] = saved(*raw)
    assert page.one("p mi").text == "a"
    assert [one["style"] for one in page.all("p") if one["style"]] == ["color:red"]
    assert not page.all("script")
    assert "KEEPOUT" not in page.text
    assert warning.startswith("index.ipynb:cell 5:1: warning: this raw cell is left out")
    assert saved(*raw, files={"site.toml": "html = true"})[0].one("script").text == "evil()"


def test_what_cannot_be_shown_leaves_a_gap_and_a_warning(saved):
    remote = RAIN.properties(data=altair.UrlData("https://example.invalid/rain.csv"))
    lost = [
        ({"application/javascript": "a()", "text/plain": "a"}, "application/javascript"),
        ({"application/vnd.jupyter.widget-view+json": {}, "text/plain": "0%"}, "Run the cells"),
        ({"application/x-new": "a"}, "application/x-new"),
        ({"text/html": '<div id="a"></div>Play<script>a()</script>'}, "html = true"),
        ({"text/html": '<iframe src="https://example.org/a"></iframe>'}, "<iframe>"),
        ({"text/html": '<img src="a.png">'}, "<img>"),
        ({PLOTLY: {"data": [{"type": "choropleth"}]}}, "its map from another host"),
        ({"application/vnd.vegalite.v5+json": remote.to_dict()}, "give the chart a DataFrame"),
        ({"application/vnd.vegalite.v6.json": '{"mark": 3}'}, "Mend the chart"),
        ({PLOTLY: "{"}, "Mend the chart"),
    ]
    whole = [
        shown({"application/vnd.google.colaboratory.intrinsic+json": {}, "text/plain": "'a'"}),
        shown({"text/html": "<style>a {}</style>", "text/plain": "<HTML object>"}),
        shown({"text/html": "<script>window.PlotlyConfig = {}</script>"}),
        shown({"text/html": '<svg width="9"><text>Drawn</text></svg>'}),
    ]
    removed = code("1", shown(lost[0][0]), shown(lost[3][0]), tags=["remove-output"])
    page, warnings = saved(
        *(code("1", shown(data)) for data, _ in lost), code("1", *whole), removed
    )
    assert len(page.all(".output-gap")) == len(warnings) == len(lost)
    for number, (_, remedy) in enumerate(lost, 2):
        assert any(f"cell {number}:" in one and remedy in one for one in warnings), remedy
    assert page.one(".output-gap a")["href"] == "https://example.org/a"
    assert page.texts("samp") == ["'a'"]
    assert "Drawn" in svg_of(page.one("img"))


def test_saved_charts_appear_however_they_were_saved(saved):
    figure = go.Figure(**BARS, frames=[{"name": "a"}])
    from_file = RAIN.properties(data=altair.UrlData("https://example.invalid/rain.csv"))
    page, warnings = saved(
        code("1", shown({PLOTLY: BARS, **PNG})),
        code("1", shown(plotly.io.renderers["colab"].to_mimebundle(figure.to_dict()))),
        code("1", shown(RAIN._repr_mimebundle_())),
        code("1", shown({"application/vnd.vegalite.v4+json": from_file.to_dict()})),
        files={"example.invalid/rain.csv": "month,rain\nJune,4"},
    )
    plain, of_colab = (json.loads(one["data-figure"]) for one in page.all("plotly-chart"))
    assert plain == BARS
    assert (of_colab["data"], of_colab["frames"]) == (BARS["data"], [{"name": "a"}])
    meanwhile, may, june = page.all("img")
    assert meanwhile["src"].endswith(PNG["image/png"])
    assert (">May<" in svg_of(may), ">June<" in svg_of(june)) == (True, True)
    assert may["alt"] == "rain by month"
    assert not (warnings or page.all("script"))


def test_without_its_library_a_chart_is_its_saved_picture_or_a_gap(saved):
    lacking = ("plotly", "vl-convert-python")
    uninstall = f"""from importlib import metadata
real = metadata.distributions
metadata.distributions = lambda **of: () if of.get("name") in {lacking} else real(**of)"""
    setup = fenced("{setup}", f":build-only:\n{uninstall}")
    outputs = [{PLOTLY: BARS}, RAIN._repr_mimebundle_(), {PLOTLY: BARS, **PNG}]
    page, warnings = saved(setup, *(code("1", shown(one)) for one in outputs))
    assert [one.split("`")[1] for one in warnings] == [f"pip install {one}" for one in lacking]
    assert (len(page.all(".output-gap")), len(page.all("img"))) == (2, 1)


def test_fresh_charts_appear_and_only_their_pages_carry_plotly(site):
    lesson = cells(
        f"import plotly.graph_objects as go\nbars = go.Figure({BARS})\nbars",
        "bars.show()\nbars.show('notebook_connected')",
        f"import altair\naltair.Chart.from_dict({RAIN.to_dict()})",
    )
    builder = Builder(site({"index.md": lesson, "plain.md": "# Plain"}))
    built = builder.build()
    files = site_files(built)
    page = Html(files["index.html"]().decode()).one("article")
    drawn = [json.loads(one["data-figure"])["data"] for one in page.all("plotly-chart")]
    assert drawn == [BARS["data"]] * 3
    assert ">May<" in svg_of(page.one("img"))
    assert not (builder.warnings or page.all("script"))
    assert b"plotly " in files["notices.txt"]()
    assert b'data-file=":plotly"' not in single_file(built, "plain")


def test_what_jupyter_does_not_show_is_neither_shown_nor_missed(saved):
    page, warnings = saved(
        code("1", shown({"application/javascript": "mpl.figure = 1"}), shown(PNG)),
        code("1", shown({"text/html": "<style></style><script>MathJax.Hub.Config()</script>"})),
        code("1", shown({"text/html": "<p hidden>a</p><unsafe-script>KEEPOUT</unsafe-script>"})),
    )
    assert not (warnings or page.all(".output-gap"))
    assert "KEEPOUT" not in page.text
    assert page.one(".rich p")["hidden"] == ""
