"""Making and building sites in tests."""

import json
import subprocess
import sys
from contextlib import chdir, contextmanager
from importlib import import_module
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from unittest.mock import patch

from site_builder.build import Builder
from site_builder.writers.disk import write_folder
from site_builder.writers.pages import site_files

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "tests/browser/example_site"
BOOK = ROOT / "tests/browser/book"
GALLERY = ROOT / "docs/gallery"


def write_site(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        )
    return folder


def build_site(folder, output):
    write_folder(site_files(Builder(folder).build()), output, folder.resolve())
    return output


def tokenlore(*arguments, **options):
    """The command, as a user runs it."""
    command = [sys.executable, "-m", "site_builder", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@contextmanager
def figures_of(folder):
    """Imports a site's figures into this Python. Gives the real figure of each use on its pages."""

    def own_modules():
        return [name for name in sys.modules if name.partition(".")[0] == "figures"]

    def real_figure(use):
        module = use.figure.module
        if "/" in module:
            if module not in lessons:
                lessons[module] = vars(sys.modules.setdefault("_lesson", ModuleType("_lesson")))
                for number in range(int(module.split("/")[1])):
                    file = f"{module.split('/')[0]}/{number + 1}.json"
                    exec(json.loads(use.needs.modules[file])["code"], lessons[module])
                del sys.modules["_lesson"]
            return lessons[module][use.figure.name].__figure__
        return getattr(import_module(module), use.figure.name).__figure__

    lessons, others = {}, {name: sys.modules.pop(name) for name in own_modules()}
    path = [str(folder), *(one for one in sys.path if not Path(one, "figures").is_dir())]
    with chdir(folder), patch.multiple(sys, path=path, dont_write_bytecode=True):
        try:
            yield real_figure
        finally:
            for name in own_modules():
                del sys.modules[name]
            sys.modules.update(others)
