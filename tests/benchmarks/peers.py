"""One small explorable, a slider with a plot and a text box, built with us and with two peers.

The peers get Pyodide from a CDN. Here each has a copy beside its page, made from Pyodide's npm
package and from wheels. That has no matplotlib, so all three draw the plot with `picture`.
"""

import hashlib
import json
import os
import subprocess
import sys
import tarfile
from textwrap import indent

import nbformat
from packaging.utils import parse_wheel_filename

from tests.sites import ROOT, build_site, write_site

HOME = ROOT / ".cache/peers"
MARIMO = "0.25.2"
TOOLS = [
    f"marimo=={MARIMO}",
    "jupyterlite-pyodide-kernel==0.8.8",
    "jupyterlab-widgets==3.0.17",
    "jupyterlab-server",  # It lists the notebooks.
    "uv",  # marimo finds imports with it.
]
PICTURE = """
def picture(waves, title):
    from html import escape
    from math import sin
    points = " ".join(f"{x},{50 - 40 * sin(waves * x / 48):.0f}" for x in range(300))
    line = f'<svg viewBox="0 0 300 100"><polyline points="{points}" fill="none" stroke="teal"/>'
    return f"{line}</svg><p>{escape(title)}: {waves} waves</p>"
"""
OURS = f"""
from typing import Annotated
from markupsafe import Markup
from site_builder.live import Slider, figure
{PICTURE}
@figure
def wave(waves: Annotated[int, Slider(1, 20)] = 3, title: str = "Sine"):
    return Markup(picture(waves, title))
"""
MARIMOS = f"""import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    waves, title = mo.ui.slider(1, 20, value=3), mo.ui.text("Sine", debounce=False)
    mo.hstack([waves, title])
    return mo, title, waves

@app.cell
def _(mo, title, waves):
{indent(PICTURE, "    ")}
    mo.Html(picture(waves.value, title.value))
    return
"""
JUPYTERS = f"""%pip install -q ipywidgets
from IPython.display import HTML
from ipywidgets import interact
{PICTURE}
interact(lambda waves=3, title="Sine": HTML(picture(waves, title)), waves=(1, 20));
"""


def call(*command, **options):
    path = {"PATH": f"{HOME / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    options |= {"env": os.environ | path, "capture_output": True, "text": True}
    result = subprocess.run([*map(str, command)], check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr


def tool(name):
    if not (HOME / "bin" / name).exists():
        call(sys.executable, "-m", "venv", HOME)
        call(HOME / "bin/pip", "install", *TOOLS)
    return HOME / "bin" / name


def download(folder, names):
    # PyYAML has no wheel for the browser, and works without its compiled part.
    for yaml in (one for one in names if one.startswith("pyyaml==")):
        call(sys.executable, "-m", "pip", "download", "-d", folder, yaml)
        next(folder.glob("pyyaml-*")).rename(folder / f"{yaml.replace('==', '-')}-py3-none-any.whl")
        names = [one for one in names if one != yaml]
    options = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
    call(sys.executable, "-m", "pip", "download", "--no-deps", *options, "-d", folder, *names)


def pyodide(folder, version, wanted, extra=None):
    """With the packages wanted and what they need. `extra` gives the needs of those it lacks."""
    call("npm", "pack", f"pyodide@{version}", cwd=folder.parent)
    with tarfile.open(folder.parent / f"pyodide-{version}.tgz") as archive:
        archive.extractall(folder.parent, filter="data")
    (folder.parent / "package").rename(folder)
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    blank = lock["packages"]["micropip"] | {"imports": [], "version": None}
    known = lock["packages"] | {
        name: blank | {"name": name.partition("==")[0], "depends": needs}
        for name, needs in (extra or {}).items()
    }
    names = list(wanted)
    for name in names:
        names += [one.replace("_", "-") for one in known[name]["depends"] if one not in names]
    download(folder, [f"{n}=={known[n]['version']}" if known[n]["version"] else n for n in names])
    entries = {name.partition("==")[0]: known[name] for name in names}
    lock["packages"] = {}
    for wheel in folder.glob("*.whl"):
        name, release, *_ = parse_wheel_filename(wheel.name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        found = {"file_name": wheel.name, "sha256": digest, "version": str(release)}
        lock["packages"][name] = entries[name] | found
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def tokenlore(root):
    files = {"index.md": "```{live} wave\n```", "figures/wave.py": OURS}
    return build_site(write_site(root / "site", files), root / "out"), "index.html"


def marimo(root):
    out = write_site(root, {"waves.py": MARIMOS}) / "out"
    call(tool("marimo"), "export", "html-wasm", "--no-sandbox", root / "waves.py", "-o", out)
    base = f"marimo-base=={MARIMO}"
    unlisted = dict.fromkeys(
        ["markdown", "pymdown-extensions", "msgspec", "narwhals", "tomlkit"], ()
    )
    needs = [*unlisted, "docutils", "jedi", "pygments", "packaging", "pyyaml", "pyodide-http"]
    pyodide(out / "pyodide", "314.0.0", ["micropip", base], unlisted | {base: needs})
    for script in out.glob("assets/*worker*.js"):
        text, copy = script.read_text(), "${location.origin}/pyodide/"
        text = text.replace("https://cdn.jsdelivr.net/pyodide/${e.pyodideVersion}/full/", copy)
        script.write_text(text.replace("https://wasm.marimo.app/", copy))
    return out, "index.html"


def jupyterlite(root):
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    cells = [nbformat.v4.new_code_cell(JUPYTERS)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    write_site(root, {"files/wave.ipynb": nbformat.writes(notebook)})
    download(root / "pypi", ["ipywidgets==8.1.9", "jupyterlab-widgets==3.0.17", "comm"])
    (root / "static").mkdir()
    pyodide(root / "static/pyodide", "314.0.8", ["micropip", "ipython", "jedi"])
    call(tool("jupyter-lite"), "build", cwd=root)
    return root / "_output", "notebooks/index.html?path=wave.ipynb"
