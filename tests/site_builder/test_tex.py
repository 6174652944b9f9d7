"""`tex` in pictures that the builder draws."""

from site_builder.maths.temml import Converter
from site_builder.maths.typeset import typeset
from site_builder.mistakes import NOWHERE


def lesson(returned):
    return f"""
        ```{{setup}}
        from typing import Annotated
        from site_builder.live import Slider, figure, tex

        @figure
        def shown(n: Annotated[int, Slider(0, 9, label=tex("n_0") + " & on")] = 2):
            return {returned}
        ```

        ```{{live}} shown
        ```
    """


def test_a_figure_a_value_and_a_label_have_mathml_with_the_sites_macros(render):
    text = lesson(r"""[tex(rf"\R^{n}"), "$a$", tex("a<b", display=True)]""")
    files = {"index.md": text + "    {eval}`tex('q_i')`", "site.toml": "[macros]\nR = 'x'"}
    page = render(files)
    assert r'<span data-tex="\R^2"><math><msup><mi>x</mi><mn' in page
    assert '</span>$a$<div data-tex="a&lt;b"><math display="block"' in page
    assert '<span data-tex="q_i"><math><msub><mi>q</mi><mi>i</mi>' in page
    assert "</msub></math> &amp; on</label>" in page


def test_bad_tex_is_a_mistake_at_its_figure(mistakes):
    [mistake] = mistakes(lesson(r"tex(r'\nosuch')"))
    assert mistake.startswith("index.md:10") and r"unknown command `\nosuch`" in mistake


def test_text_that_looks_like_a_formula_stays_text(render):
    assert "<mi>z</mi>" not in render(lesson("""'<span data-tex="z">z</span>'"""))


def test_a_librarys_bad_tex_stays_as_it_is_typed():
    html = r'<span data-tex="\nosuch">\nosuch</span>'
    assert typeset(html, Converter({}), NOWHERE, forgiving=True) == html
