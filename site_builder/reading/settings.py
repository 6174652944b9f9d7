"""`site.toml`."""

import re
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path, PurePosixPath
from typing import Any, Literal
from urllib.parse import quote

from site_builder.bundled import theme_words
from site_builder.mistakes import Mistakes, Place, odd_space_advice, unknown
from site_builder.reading.cell_tags import SKIP, Switches
from site_builder.reading.dialect import OURS, Dialect
from site_builder.reading.files import is_notebook, read_text
from site_builder.reading.languages import LANGUAGE_ADVICE, is_language
from site_builder.reading.numbering import Numbering

FILE = "site.toml"


@dataclass
class Settings:
    title: str = ""
    description: str = ""
    url: str = ""
    clean_urls: bool = False
    language: str = "en"
    image: str = ""
    download: str = ""
    packages: list[str] = field(default_factory=list)
    css: list[str] = field(default_factory=list)
    html: bool = False
    notebooks: bool | None = None
    run_cells: bool = True
    bibliography: list[str] = field(default_factory=list)
    contents: str = ""
    macros: dict[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=lambda: dict(theme_words()))
    # The rest is found out, and is not for site.toml to set.
    dialect: Dialect = OURS
    inventories: list[str] = field(default_factory=list)
    """The other projects that a book refers to."""
    switches: Switches = field(default_factory=dict)
    cells_folder: Literal["site", "own", "temporary"] = "site"
    """Where cells run. Jupyter runs them in their own file's folder."""
    never_run: list[str] = field(default_factory=list)
    """Patterns for the lessons whose cells a book does not run."""
    numbering: Numbering = field(default_factory=dict)
    hides_solutions: bool = False
    for_paper: bool = False
    """The build is for a worksheet or its key, and keeps the hidden solutions."""
    is_lone: bool = False
    """There is one lesson, with no site around it."""
    _text: str = ""
    _places: dict[str, Place] = field(default_factory=dict)
    """Of what the book's own files set."""

    def dialect_of(self, source: str) -> Dialect:
        return self.dialect.in_a_notebook() if is_notebook(source) else self.dialect

    def switches_for(self, source: str) -> Switches:
        is_excluded = any(
            PurePosixPath("/", source).match(one) for one in self.never_run if one.strip("./")
        )
        return self.switches | ({SKIP: True} if is_excluded else {})

    def adopt(self, key: str, value: object, place: Place) -> None:
        if value:
            setattr(self, key, value)
            self._places[key] = place

    def address(self, page: str) -> str:
        """Where the host serves a page such as `basics/sums.html` without a redirect."""
        if self.clean_urls:
            page = re.sub(r"(?<![^/])index\.html$|\.html$", "", page)
        return self.url + quote(page)

    def place(self, key: str) -> Place:
        """Where `key` is set. tomllib keeps no positions."""
        found = re.search(
            rf"""(?m)^[ \t\[]*(words\.|macros\.)?["']?{re.escape(key)}\b""", self._text
        )
        if not found:
            return self._places.get(key, Place(FILE))
        return Place(FILE, self._text.count("\n", 0, found.start()) + 1)


_FIELDS = [one.name for one in fields(Settings)]
_NAMES = _FIELDS[: _FIELDS.index("dialect")]


def _objection(key: str, value: Any) -> str | None:
    if key not in _NAMES:
        return unknown("setting", key, _NAMES)
    if key in ("words", "macros"):
        return None if isinstance(value, dict) else f"`{key}` must be a table: write [{key}]."
    if key in ("clean_urls", "html", "notebooks", "run_cells"):
        return None if isinstance(value, bool) else f"`{key}` must be true or false, unquoted."
    if key in ("packages", "css", "bibliography"):
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return None
        return f'`{key}` must be a list of names in quotes, as in {key} = ["one", "two"].'
    if not isinstance(value, str):
        return f'`{key}` must be text in quotes, as in {key} = "…".'
    if key == "url" and value and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", value):
        return "`url` must be the site's whole address, such as https://example.org/course/."
    if key == "language" and not is_language(value):
        return LANGUAGE_ADVICE
    if key == "download" and value and not re.fullmatch(r"\w[\w.-]*\.html", value):
        return "`download` must be a plain file name that ends in .html, such as course.html."
    if key == "download" and value in ("index.html", "404.html", "contents.html"):
        return f"the site needs {value} for a page. Give `download` another name."
    return None


def _translate(settings: Settings, words: dict[str, Any], mistakes: Mistakes) -> None:
    for key, word in words.items():
        if key not in settings.words:
            mistakes.add(settings.place(key), unknown("word", key, settings.words))
        elif not isinstance(word, str):
            mistakes.add(settings.place(key), f"`{key}` must be text in quotes.")
        else:
            settings.words[key] = word


def _define(settings: Settings, macros: dict[str, Any], mistakes: Mistakes) -> None:
    for name, meaning in macros.items():
        place = settings.place(name)
        if not re.fullmatch(r"\\?[A-Za-z]+|\\?.", name) or not isinstance(meaning, str):
            mistakes.add(place, r"a macro is letters and their LaTeX, as in R = '\mathbb{R}'.")
        elif re.search(r"[\b\f\r\t][a-z]|^\n[a-z]", meaning):
            mistakes.add(place, f"between double quotes, `{name}` lost a backslash. Use 'these'.")
        else:
            settings.macros[name] = meaning


def parse_toml(text: str, file: str = FILE) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        where = re.search(r"at line (\d+)", str(error))
        place = Place(file, int(where[1]) if where else text.count("\n"))
        advice = odd_space_advice(text.split("\n")[place.line - 1]) or (
            'A setting looks like title = "My site", '
            "with straight quotes, and single ones around LaTeX."
        )
        raise place.error(f"this is not TOML: {error}. {advice}") from None


def read_own_settings(folder: Path, mistakes: Mistakes) -> tuple[str, dict[str, Any]]:
    """The file's text, and what it sets."""
    with mistakes.collecting():
        if (folder / FILE).exists():
            text = read_text(folder / FILE, FILE)
            return text, parse_toml(text)
    return "", {}


def apply(settings: Settings, text: str, values: dict[str, Any], mistakes: Mistakes) -> None:
    settings._text = text
    for key, value in values.items():
        if objection := _objection(key, value):
            mistakes.add(settings.place(key), objection)
        elif key == "words":
            _translate(settings, value, mistakes)
        elif key == "macros":
            _define(settings, value, mistakes)
        else:
            setattr(settings, key, value)
    if settings.url:
        settings.url = settings.url.rstrip("/") + "/"
