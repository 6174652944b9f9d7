"""An `.ipynb` file as the Markdown that it amounts to, so that both are read in one way."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from site_builder.mistakes import BuildError, Mistake, Mistakes, Place
from site_builder.reading.cell_tags import tags_in
from site_builder.reading.files import is_notebook, read_text
from site_builder.reading.front_matter import FrontMatter, split_front_matter
from site_builder.worker.show import Output, forms_of

MAX_NOTEBOOK_BYTES = 100_000_000
_SETTINGS = ("draft", "mystnb", "execution", "execute", "skip_execution", "settings")
_FRONT_MATTER = re.compile(r"\s*?---[ \t]*\r?\n(?:(?:#.*|\r)?\n)*[\w-]+:")
_OPTIONS = ("tags", "mystnb", "render", "data")
# An address ends at its closing quote or bracket. A bare one may hold brackets in pairs.
_ATTACHMENT = re.compile(
    r"""(?<=")attachment:[^"\n]+|(?<=')attachment:[^'\n]+|(?<=<)attachment:[^>\n]+"""
    r"|(?<!`)attachment:(?:[^\s()>]|\([^\s()]*\))+"
)

Saved = list[list[Output]]
"""A cell's outputs, each in all its forms, the richest first."""


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


@dataclass
class Notebook:
    lines: list[str] = field(default_factory=lambda: [""])
    """The first is of no cell, and stands for the whole file."""
    starts: list[int] = field(default_factory=list)
    """The line of the Markdown at which each cell begins."""
    text_starts: list[int] = field(default_factory=list)
    """That of its own text, which may follow a fence."""
    saved: dict[int, Saved] = field(default_factory=dict)
    """By the line of each `{code-cell}`."""
    fronts: list[FrontMatter] = field(default_factory=list)
    """What its metadata says, and its first cell even if that is removed."""
    json: Any = None

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def add(self, above: list[str], text: str, below: list[str]) -> None:
        self.starts.append(len(self.lines) + 1)
        self.text_starts.append(self.starts[-1] + len(above))
        self.lines += [*above, *lines_of(text), *below]

    def locate(self, place: Place) -> Place:
        """As its author sees it: `waves.ipynb:cell 3:2`."""
        if not (number := bisect_right(self.starts, place.line)):
            return place
        line = max(1, place.line - self.text_starts[number - 1] + 1)
        return Place(f"{place.file}:cell {number}", line)

    def locate_in(self, text: str, file: str) -> str:
        def located(found: re.Match[str]) -> str:
            return "{}:{}".format(*self.locate(Place(file, int(found[1]))))

        return re.sub(rf"{re.escape(file)}:(\d+)", located, text) if self.starts else text


def _forms(output: Any) -> list[Output]:
    match output["output_type"]:
        case "stream":
            stream = "stderr" if output["name"] == "stderr" else "stdout"
            return [Output(stream, "".join(output["text"]))]
        case "error":
            texts = ["\n".join(output.get("traceback", ())), "{ename}: {evalue}".format_map(output)]
            return [Output("error", text) for text in texts if text]
        case "display_data" if "mpl.figure" in output["data"].get("application/javascript", ""):
            return []  # `%matplotlib notebook` saves its script, and then the plot as a picture.
        case "display_data" | "execute_result":
            return list(forms_of(output["data"], output.get("metadata")))
    raise ValueError(f"no output is of the type {output['output_type']!r}")


def _with_attachments(cell: Any) -> str:
    attachments = cell.get("attachments", {})

    def address(found: re.Match[str]) -> str:
        for kind, content in attachments.get(unquote(found[0].partition(":")[2]), {}).items():
            return f"data:{kind};base64,{''.join(content.split())}"
        return found[0]

    return _ATTACHMENT.sub(address, cell["source"])


def _add_cell(notebook: Notebook, cell: Any, language: str) -> None:
    source, metadata = cell["source"], cell.get("metadata", {})
    tags = tags_in(json.dumps(metadata.get("tags", "")))
    fence = "~" * max([3, *(len(run) + 1 for run in re.findall("~+", source))])
    if cell["cell_type"] not in ("code", "markdown", "raw"):
        raise ValueError(f"no cell is of the type {cell['cell_type']!r}")
    is_front_matter = not notebook.starts and _FRONT_MATTER.match(source)
    if cell["cell_type"] == "code" and source.strip():
        options = [f"{key}: {json.dumps(metadata[key])}" for key in _OPTIONS if metadata.get(key)]
        block = ["---", *options, "---"] if options else []
        notebook.saved[len(notebook.lines) + 1] = list(map(_forms, cell.get("outputs", ())))
        notebook.add([f"{fence}{{code-cell}} {language}", *block, ""], source, [fence, ""])
    elif "remove-cell" in tags or cell["cell_type"] == "code":
        notebook.add([], "", [])
    elif cell["cell_type"] == "raw" and not is_front_matter:
        kind = " ".join(str(metadata.get("format") or metadata.get("raw_mimetype") or "").split())
        notebook.add([f"{fence}{{raw-cell}}", f":format: {kind}", ""], source, [fence, ""])
    else:
        opening = '+++ {"tags": ["hide-cell"]}' if "hide-cell" in tags else "+++"
        notebook.add([] if is_front_matter else [opening, ""], _with_attachments(cell), [])


def read_notebook(path: Path, name: str) -> Notebook:
    import nbformat  # Here, since it is slow to load.

    text, notebook = read_text(path, name, MAX_NOTEBOOK_BYTES), Notebook()
    try:
        read = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        about = read["metadata"]
        language = about.get("kernelspec", {}).get("language")
        language = language or about.get("language_info", {}).get("name") or "python"
        own = "".join(f"{key}: {json.dumps(about[key])}\n" for key in _SETTINGS if key in about)
        first = ["\n".join([*lines_of(cell["source"]), ""]) for cell in read["cells"][:1]]
        fronts = (split_front_matter(one, name, Mistakes()) for one in (f"---\n{own}---\n", *first))
        notebook.json, notebook.fronts = read, [front for front, _ in fronts]
        for cell in read["cells"]:
            _add_cell(notebook, cell, re.sub(r"[^\w+#-]", "", language))
    except Exception as error:  # nbformat has no one exception for a file of the wrong shape.
        cause = str(error.__cause__ or error).partition("\n")[0][:120]
        cause = f"a part of it lacks {cause}" if isinstance(error, KeyError) else cause
        raise Place(name).error(
            f"this is not a whole notebook: {cause}. Open it in Jupyter, and save it again."
        ) from None
    return notebook


class Locator:
    """Rewrites the places in notebooks, whose lines are otherwise those of their Markdown."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[str, Notebook] = {}

    def _notebook(self, name: str) -> Notebook:
        if name not in self._read:
            try:
                self._read[name] = read_notebook(self._folder / name, name)
            except BuildError:
                self._read[name] = Notebook()
        return self._read[name]

    def place(self, place: Place) -> Place:
        is_in_a_cell = is_notebook(place.file) and place.line > 1
        return self._notebook(place.file).locate(place) if is_in_a_cell else place

    def mistake(self, mistake: Mistake) -> Mistake:
        file, line, what = mistake
        for name in {file, *re.findall(r"([^\s(]+):\d", what)}:
            if is_notebook(name) and re.search(rf"{re.escape(name)}:\d", what):
                what = self._notebook(name).locate_in(what, name)
        return Mistake(*self.place(Place(file, line)), what)
