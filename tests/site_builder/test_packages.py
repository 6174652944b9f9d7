"""Installed libraries, and wheels."""

import zipfile
from importlib.metadata import version

import pytest

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from site_builder.writers.single_file import single_file
from tests.published import everything, published
from tests.site_builder.samples import fenced
from tests.sites import tokenlore

BROWSER = "cp314-cp314-pyemscripten_2026_0_wasm32"
YAML = version("PyYAML")


def wheel(
    folder,
    name="PyYAML",
    number=YAML,
    tag=BROWSER,
    package="yaml",
    more="",
    licence="",
    source="MARK = 'the content'",
    inner="",
):
    folder.mkdir(exist_ok=True)
    path, about = folder / f"{name}-{number}-{tag}.whl", f"{name}-{number}.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{package}/__init__.py", source)
        archive.writestr(f"{package}/inner.py", inner)
        archive.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n{more}"
        )
        archive.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
        archive.writestr(f"{about}/licenses/COPYING", licence or f"The licence of {name}")
        archive.writestr(f"{about}/RECORD", f"{about}/licenses/COPYING,,\n")
    return path


def using(packages, imports, result="'x'"):
    """The figure has a text box, so that no recording can stand in for the browser."""
    code = f"{imports}\nfrom site_builder.live import figure\n@figure\ndef f(a=''): return {result}"
    return {
        "index.md": fenced("{live} f"),
        "plain.md": fenced("{setup}", "from site_builder.live import figure")
        + fenced("{setup}", "@figure\ndef g(): return 'g'")
        + fenced("{live} g"),
        "figures/a.py": code,
        "site.toml": f"packages = {packages}",
    }


def only_mistake(folder):
    result = tokenlore("build", folder)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    return line


def test_numpy_goes_only_into_the_offline_pages_that_import_it(site):
    built = Builder(site(using(["numpy"], "import numpy", "numpy.arange(3)"))).build()
    assert b"[0 1 2]" in site_files(built)["index.html"]()
    assert b'data-file=":package/numpy"' in single_file(built, "index")
    assert b'data-file=":package/numpy"' not in single_file(built, "plain")
    assert b"NumPy Developers" in site_files(built)["notices.txt"]()


def test_an_unlisted_package_is_one_mistake_however_often_it_is_imported(mistakes):
    files = using([], "import numpy\nimport numpy.fft") | {"figures/b.py": "from numpy import pi"}
    assert mistakes(files) == [
        "figures/a.py:1: `import numpy` cannot work in the browser: it is not sent there. "
        'To send it, add "numpy" to `packages` in site.toml. Or let the build record every '
        "picture: `a` is a Text, which has no end of values, so make it a Slider or a Choice, "
        "or :hide: it."
    ]


def test_a_library_is_judged_by_the_imports_that_a_figure_reaches(render, mistakes):
    imports = "import networkx as nx"
    assert ">3<" in render(using(["networkx"], imports, "nx.diameter(nx.path_graph(4))"))
    layout = "len(nx.circular_layout(nx.path_graph(4)))"
    [only] = mistakes(using(["networkx"], imports, layout))
    assert only.startswith("figures/a.py:4: `networkx` imports `numpy` for this")
    assert ">4<" in render(using(["networkx", "numpy"], imports, layout))


def test_an_installed_package_goes_with_its_metadata_and_what_it_requires(site):
    files = everything(site(using(["markdown_it"], "import markdown_it")))
    names = {name.rpartition("!")[2] for name, _ in published(files)}
    about = f"markdown_it_py-{version('markdown-it-py')}.dist-info/"
    assert {name for name in names if name.startswith(about)} == {
        f"{about}METADATA",
        f"{about}entry_points.txt",
    }
    assert "mdurl/_url.py" in names
    assert b"mdurl " in files["notices.txt"]


def test_what_a_library_always_imports_is_blamed_on_the_authors_line(site):
    folder = site(using(["yaml"], "\nimport yaml"))
    wheel(folder / "wheels", source="from . import inner", inner="import mdurl")
    only = only_mistake(folder)
    assert only.startswith("figures/a.py:1: `import yaml` cannot work in the browser: ")
    assert 'it imports `mdurl`, and it is not sent there. To send it, add "mdurl"' in only


def test_a_compiled_requirement_is_named(mistakes):
    [only] = mistakes(using(["referencing"], "import referencing"))
    assert "it imports `rpds`" in only
    assert "`tokenlore add rpds`" in only


def test_a_packages_file_may_still_be_declared(render):
    files = using(["yaml"], "import yaml")
    files["figures/a.py"] = files["figures/a.py"].replace("@figure", "@figure(data=['yaml/*.py'])")
    assert ">x<" in render(files)


def test_a_compiled_library_is_one_mistake(mistakes):
    [only] = mistakes(using(["numpy", "contourpy"], "import contourpy"))
    assert "`contourpy._contourpy` is compiled" in only
    assert "`tokenlore add contourpy`" in only


def test_a_licence_is_found_where_the_import_name_is_another(render):
    assert f"PyYAML {YAML}\n\nCopyright" in render(using(["yaml"], "import yaml"), "notices.txt")


def test_a_wheels_licence_and_those_of_what_it_requires_reach_the_notices(site):
    folder = site(using(["yaml"], "import yaml"))
    windows = "Requires-Dist: absent; sys_platform == 'linux'\nRequires-Dist: x; extra == 'all'"
    wheel(folder / "wheels", more=f"Requires-Dist: Small.Thing>=1\n{windows}")
    wheel(folder / "wheels", "small_thing", "1.2", "py3-none-any", "small")
    (folder / "wheels/unrelated-1.0-py3-none-any.whl").write_bytes(b"not for us to judge")
    notices = site_files(Builder(folder).build())["notices.txt"]()
    assert b"The licence of PyYAML" in notices
    assert b"The licence of small_thing" in notices


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"tag": "cp313-cp313-pyemscripten_2025_0_wasm32"}, "is for cp313-cp313-pyemscripten_2025"),
        ({"tag": "cp314-cp314-win_amd64"}, "the browser has Python 3.14.2 on pyemscripten_2026_0"),
        ({"tag": "py3-none-any", "more": "Requires-Python: <3.12"}, "is for Python <3.12"),
        ({"number": "1.0"}, f"would have pyyaml 1.0 and the build has {YAML}"),
        ({"more": "Requires-Dist: other>2"}, "needs other>2, and it is not in wheels/"),
        ({"more": "Requires-Dist: numpy<2"}, "needs numpy<2, and the browser would have 2."),
        ({"name": "absent"}, "the build needs absent too, to draw the figures. Run `pip install"),
    ],
)
def test_a_wheel_that_will_not_do(site, options, advice):
    folder = site(using(["yaml"], "import yaml"))
    wheel(folder / "wheels", **options)
    assert advice in only_mistake(folder)


@pytest.mark.parametrize(
    "damage",
    [lambda good: good[:200], lambda good: good.replace(b"content", b"CONTENT"), lambda _: b""],
)
def test_a_damaged_wheel(site, damage):
    folder = site(using(["yaml"], "import yaml"))
    path = wheel(folder / "wheels")
    path.write_bytes(damage(path.read_bytes()))
    assert only_mistake(folder).startswith(f"wheels/{path.name}:1: this wheel is damaged")
