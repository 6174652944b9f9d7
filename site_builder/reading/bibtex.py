"""BibTeX files, through pybtex."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote

from site_builder.mistakes import Mistakes, Place

_MARKS = re.compile(r'(?m)^[ \t]*%|^[ \t]*@\w+\s*\(?|[{}"]')
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution", "publisher")
_ARXIV = "https://arxiv.org/abs/"


class Work(NamedTuple):
    """As plain text, which may hold maths."""

    key: str
    authors: str
    short_authors: str
    year: str
    title: str
    venue: str
    url: str
    anchor: str
    unknown: tuple[Place, str] | None = None
    """A command in it that we could not read."""


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _url(fields: Any) -> str:
    doi = re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi:)", "", fields.get("doi", ""))
    doi = quote(doi.replace("\\", ""), safe="/():;%")  # Older ones hold <, > and #.
    is_arxiv = fields.get("archiveprefix", fields.get("eprinttype", "")).lower() == "arxiv"
    written = re.search(
        r"https?://[^\s{}]+", f"{fields.get('url', '')} {fields.get('howpublished', '')}"
    )
    url = f"https://doi.org/{doi}" if doi else written[0] if written else ""
    return (url or (_ARXIV + fields.get("eprint", "") if is_arxiv else "")).replace("\\", "")


def _work(entry: Any, parent: Any, plain: Callable[[str], str]) -> Work:
    fields = {k.lower(): v for one in (parent, entry) if one for k, v in one.fields.items()}
    people = entry.persons.get("author") or entry.persons.get("editor") or []
    surnames = [plain(" ".join(one.prelast_names + one.last_names)) for one in people]
    names = [
        plain(" ".join([*one.first_names, *one.middle_names, surname, *one.lineage_names]))
        for one, surname in zip(people, surnames, strict=True)
    ]
    title, body = plain(fields.get("title", "")), plain(fields.get("organization", ""))
    is_many = len(surnames) > 2 or "others" in surnames
    issue = fields.get("volume", "") + (f"({fields['number']})" if fields.get("number") else "")
    venue = next((fields[name] for name in _VENUES if fields.get(name)), "")
    published = fields.get("howpublished", "") * ("http" not in fields.get("howpublished", ""))
    details = (f"{venue or published} {issue}", fields.get("pages", ""), fields.get("note", ""))
    return Work(
        key=entry.key,
        authors=_joined(names) or body,
        short_authors=f"{surnames[0]} et al." if is_many else _joined(surnames) or body or title,
        year=plain(fields.get("year") or fields.get("date", "")[:4]),
        title=title,
        venue=", ".join(filter(None, map(plain, details))),
        url=_url(fields),
        anchor="cite-" + re.sub(r"[^\w.:-]", "-", entry.key),
    )


def _line_of(key: str, text: str) -> int:
    uses = list(re.finditer(rf"(?i)[{{(]\s*{re.escape(key)}\s*,", text))
    return text.count("\n", 0, uses[-1].start()) + 1 if uses else 1


def _without_comments(text: str) -> str:
    """A line that begins with `%` is one, unless it is inside a field's value."""
    kept, copied, depth, is_quoted = [], 0, 0, False
    for mark in _MARKS.finditer(text):
        if mark.start() < copied:
            continue
        if "@" in mark[0]:
            depth, is_quoted = int(mark[0].endswith("(")), False
        elif mark[0] == '"':
            is_quoted ^= depth == 1
        elif mark[0] in "{}":
            depth = max(depth + (1 if mark[0] == "{" else -1), 0)
        elif depth < 2 and not is_quoted:
            kept.append(text[copied : mark.start()])
            copied = text.index("\n", mark.end())
    return "".join([*kept, text[copied:]])


def read_works(text: str, file: str) -> tuple[list[Work], Mistakes]:
    """A faulty entry is a warning: citing it is then a mistake, and many files have unused ones."""
    from pybtex import errors  # Here, so that a site with no bibliography never loads it.
    from pybtex.database.input.bibtex import Parser

    from site_builder.reading.latex_text import LatexText

    mistakes, parser = Mistakes(), Parser()
    with errors.capture() as problems:
        data = parser.parse_string(_without_comments(text))
    entries, plain, works = data.entries, LatexText(data.preamble), []
    for problem in problems:
        what, line = str(problem), getattr(problem, "lineno", None)
        if not line and (key := re.search(r"entry: (\S+)", what)):
            line = _line_of(key[1], text)
        cause = re.sub(r" in line \d+", "", what).rstrip(".")
        mistakes.warn(Place(file, line or 1), f"in the BibTeX, {cause}. Mend that entry.")
    for key, entry in entries.items():
        if any(one.lineage_names[1:] for one in entry.persons.get("author", ())):
            what = f"the authors of `{key}` are read as one person. Put `and` between them."
            mistakes.warn(Place(file, _line_of(key, text)), what)
        works.append(_work(entry, entries.get(entry.fields.get("crossref", "")), plain))
        if plain.unknown:
            place = Place(file, _line_of(key, text))
            works[-1] = works[-1]._replace(unknown=(place, min(plain.unknown)))
            plain.unknown.clear()
    return works, mistakes
