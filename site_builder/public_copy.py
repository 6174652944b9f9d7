"""A linked notebook or Markdown file, without whatever its page would leave out."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from site_builder.directives import KINDS
from site_builder.lesson import Lesson
from site_builder.markdown.lesson_parser import LessonParser
from site_builder.markdown.manuscript import Manuscript
from site_builder.markdown.parser import make_parser
from site_builder.mistakes import Mistakes, Place
from site_builder.reading.cell_tags import tags_in, without_quotes
from site_builder.reading.files import is_notebook, read_bytes, read_text
from site_builder.reading.names import Chapter
from site_builder.reading.notebook import Notebook, lines_of, read_notebook
from site_builder.reading.settings import Settings

_REMOVE_SOURCE = {"remove-cell", "remove-input"}


class _Removed:
    def __init__(self, text: str, notebook: Notebook, name: str, settings: Settings) -> None:
        manuscript = Manuscript(name, settings, Mistakes(), lambda *_: ("", ""))
        markdown = make_parser(KINDS, manuscript.dialect, html=settings.html)
        parser = LessonParser(Lesson(name, Chapter(name)), markdown, manuscript)
        parser.parse(text, notebook)
        self.tags: dict[int, set[str]] = {}
        """Of each code cell, by its line."""
        self.source = ""
        spans = parser.withheld_lines
        for token, one in parser.to_run:
            if one.name == "code-cell":
                self.tags[one.place.line] = tags_in(one.options["tags"])
            is_removed = one.name == "code-cell" and self.tags[one.place.line] & _REMOVE_SOURCE
            is_secret = one.name == "setup" and "build-only" in one.options
            if token.map and (is_removed or is_secret or (one.name == "only" and not one.title)):
                spans.append(range(*token.map))
                self.source += one.body + "\n"
        self._lines = {line + 1 for span in spans for line in span[: text.count("\n") + 1]}

    def from_output(self, output: Any) -> Any:
        if self.source and "traceback" in output:
            return output | {"traceback": []}
        is_message = output.get("name") == "stderr"
        return (
            output | {"text": without_quotes(output["text"], self.source)} if is_message else output
        )

    def rest_of(self, text: str, first_line: int) -> str:
        lines = lines_of(text)
        kept = [one for number, one in enumerate(lines, first_line) if number not in self._lines]
        return text if kept == lines else "\n".join(kept)


def _public_cell(cell: Any, start: int, text_start: int, removed: _Removed) -> Any:
    tags = removed.tags.get(start) or tags_in(" ".join(cell.get("metadata", {}).get("tags", ())))
    source = "" if "remove-cell" in tags else removed.rest_of(cell["source"], text_start)
    public = cell | {"source": source}
    if "attachments" in cell:
        pictures = cell["attachments"].items()
        public["attachments"] = {name: one for name, one in pictures if name in unquote(source)}
    if "outputs" in cell:
        public["outputs"] = [
            removed.from_output(one)
            for one in cell["outputs"]
            if tags.isdisjoint({"remove-cell", "remove-output", f"remove-{one.get('name')}"})
        ]
    return public if source.strip() or public.get("outputs") or not cell["source"].strip() else None


def public_copy(path: Path, name: str, settings: Settings) -> bytes:
    """The file itself, if nothing in it is removed."""
    if not is_notebook(name):
        text = read_text(path, name)
        rest = _Removed(text, Notebook(), name, settings).rest_of(text, 1)
        return read_bytes(path, Place(name)) if rest == text else rest.encode()
    notebook = read_notebook(path, name)
    removed, saved = _Removed(notebook.text, notebook, name, settings), notebook.json
    places = zip(saved["cells"], notebook.starts, notebook.text_starts, strict=True)
    cells = [cell for one in places if (cell := _public_cell(*one, removed))]
    if cells == saved["cells"]:
        return read_bytes(path, Place(name))
    about = {key: one for key, one in saved["metadata"].items() if key != "widgets"}  # Outputs too.
    return json.dumps(saved | {"cells": cells, "metadata": about}, indent=1).encode()
