import random

import pytest

from tests.browser.host import Host
from tests.site_builder.samples import fenced
from tests.sites import build_site, tokenlore, write_site
from tools.published_files import PINS, verified

CONTOURPY = "contourpy==1.4.0"
PACKAGES = ["numpy", "networkx", "ballast", "latex2mathml", "pygal"]
FIGURE = "from site_builder.live import figure\n{}\n@figure\ndef {}(n: int = 4): return {}"
EXERCISE = "````{exercise} Try\n" + "".join(
    fenced(f"{{{part}}}", code)
    for part, code in {"starter": "x = 0", "checks": "assert x", "solution": "x = 1"}.items()
)
FIGURES = {
    "spectrum": (
        "import numpy as np",
        "f'{np.fft.fft(np.ones(n)).real.max():.0f} {np.linalg.det(np.eye(2) * n):.0f} '"
        " + str(np.random.default_rng(n).integers(100))",
    ),
    "contour": (
        "from contourpy import contour_generator",
        "f'{contour_generator(z=[[0, n], [0, n]]).lines(1)[0][0, 0]:.3f}'",
    ),
    "graph": (
        "import networkx as nx",
        "f'{nx.diameter(nx.cycle_graph(n))} {len(nx.circular_layout(nx.path_graph(n)))}'",
    ),
    "squares": ("import numpy as np", "f'{(np.arange(n) ** 2).sum()}'"),
    "deep": (
        "from functools import cache\n@cache\ndef fib(n): return n if n<2 else fib(n-1)+fib(n-2)",
        "str(fib(n))",
    ),
    "formula": (
        "from latex2mathml.converter import convert",
        "str(convert(f'x^{n}').count('<mn>7'))",
    ),
    "chart": (
        "import pygal",
        "str(pygal.Bar().add('a', range(n)).render().count(b'class=\"bar\"'))",
    ),
    "light": ("", "n + 1"),
    "heavy": ("import ballast", "n * ballast.FACTOR"),
}


@pytest.fixture(scope="session")
def packages_site(tmp_path_factory):
    noise = random.Random(0)
    files = {
        "index.md": "[Next](spectrum.md)\n\n" + fenced("{live} light") + EXERCISE + "````",
        "site.toml": f'packages = {PACKAGES}\ndownload = "all.html"',
        "ballast/__init__.py": "FACTOR = 3",
        **{f"ballast/{index}.dat": noise.randbytes(60_000) for index in range(90)},
    }
    for name, (imports, result) in FIGURES.items():
        files[f"figures/{name}.py"] = FIGURE.format(imports, name, result)
        if name != "light":
            files[f"{name}.md"] = fenced(f"{{live}} {name}") + fenced("{live} light")
    folder = write_site(tmp_path_factory.mktemp("packages") / "site", files)
    added = tokenlore("add", CONTOURPY, folder)
    assert added.returncode == 0, added.stderr
    verified(next(folder.glob("wheels/contourpy-*.whl")), PINS["wheels"][CONTOURPY])
    return build_site(folder, folder.parent / "out")


@pytest.fixture
def host(packages_site):
    with Host(packages_site) as started:
        yield started
