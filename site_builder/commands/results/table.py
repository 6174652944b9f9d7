"""The table of a class's results, and what is said of it."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from site_builder.commands.results.marking import Column, Entry, Mark, columns_of, listed, read_work
from site_builder.mistakes import NOWHERE
from site_builder.reading.names import composed
from site_builder.site import Site
from site_builder.writers.changes import changing, explaining_failure

_HARDEST = 5
_FIRST_COLUMNS = (
    *("name", "file", "quizzes right at first", "quizzes right in the end"),
    *("exercises solved (self-reported)", "notes"),
)


class Row(NamedTuple):
    name: str
    file: str
    time: float
    marks: list[Mark]
    notes: list[str]


def _one_line(text: str) -> str:
    """Control characters could steer a terminal, and a lone surrogate has no UTF-8."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text).strip()


def _as_text(cell: str) -> str:
    """A spreadsheet would make a formula of `=A1`, a date of `3/4`, and 7 of `007`."""
    cell = _one_line(cell)
    is_safe = not cell or cell[0].isalpha() or re.fullmatch(r"[1-9][0-9]{0,10}", cell)
    return cell if is_safe else f"'{cell}"


def _files(given: Iterable[Path], output: Path) -> Iterator[Path]:
    seen = {output.resolve()}
    for one in given:
        inside = (path for path in sorted(one.rglob("*")) if path.is_file())
        shown = (
            path for path in inside if not re.search(r"(^|/)\.", path.relative_to(one).as_posix())
        )
        for path in shown if one.is_dir() else [one]:
            if path.resolve() not in seen:
                seen.add(path.resolve())
                yield path


def _row(file: str, work: Mapping[str, Entry], columns: Sequence[Column]) -> Row:
    marks = [one.mark(work.get(one.name, {})) for one in columns]
    asked = {one.name for one in columns}
    notes = [
        f"no longer on the site: {name} ({' · '.join(listed(entry.get('answer', 'solved')))})"
        for name, entry in work.items()
        if name not in asked and (entry.get("answer") or entry.get("solved"))
    ]
    time = max((entry.get("time", 0) for entry in work.values()), default=0)
    # One student may type their name on two devices, which spell accents and spaces differently.
    reader = " ".join(composed(work.get(":reader", {}).get("name", "")).split())
    return Row(reader, file, time, marks, notes)


def _latest(rows: Sequence[Row]) -> list[Row]:
    """Each name's newest file. The others get a note."""
    newest = {row.name or row.file: row for row in sorted(rows, key=lambda row: row.time)}
    for row in rows:
        if (other := newest[row.name or row.file]) is not row:
            row.notes.append(f"{other.file} has the same name, and is counted in its place")
    return list(newest.values())


def _table(rows: Sequence[Row], columns: Sequence[Column], delimiter: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*_FIRST_COLUMNS, *(_as_text(one.heading) for one in columns)])
    for row in sorted(rows, key=lambda row: (row.name.casefold(), row.file)):
        quizzes = [mark for mark, one in zip(row.marks, columns, strict=True) if one.is_quiz]
        right = sum(mark.in_the_end for mark in quizzes)
        solved = sum(mark.in_the_end for mark in row.marks) - right
        totals = [sum(bool(mark.at_first) for mark in quizzes), right, solved]
        texts = map(_as_text, ["; ".join(row.notes)[:2000], *(mark.text for mark in row.marks)])
        writer.writerow([_as_text(row.name), _as_text(row.file), *totals, *texts])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a legacy encoding.


def _findings(rows: Sequence[Row], columns: Sequence[Column]) -> Iterator[str]:
    shares = []
    for index, column in enumerate(columns):
        marks = [row.marks[index] for row in rows]
        if changed := sum(mark.has_changed for mark in marks):
            yield f"Changed since {changed:,} answered it, and not marked there: {column.heading}"
        tries = Counter(mark.at_first for mark in marks)
        if tries[False]:
            count, how = (
                tries[True] + tries[False],
                "right at first" if column.is_quiz else "solved",
            )
            line = f"  {tries[True]:,} of {count:,} {how}: {column.heading}"
            shares.append((tries[True] / count, -count, line))
    if shares:
        yield "Hardest, among those who tried:"
        yield from (line for *_, line in sorted(shares)[:_HARDEST])
    if gone := sum(any(note.startswith("no longer") for note in row.notes) for row in rows):
        yield f"Files that answer a reworded or removed question: {gone:,}. See their notes."
    if not all(one.is_quiz for one in columns):
        yield "“Solved” is self-reported: it is what each student's browser said. No code was run."


def check_results_file(output: Path, *, force: bool) -> None:
    if output.suffix.lower() != ".csv":
        raise NOWHERE.error(f"{output} is not the name of a CSV file. Give -o one ending in .csv.")
    if output.exists() and not force:  # A teacher may have added marks to an earlier table.
        raise NOWHERE.error(
            f"{output} exists. Choose another name with -o, or replace it with --force."
        )


def write_results(
    site: Site, given: Sequence[Path], output: Path, delimiter: str, warn: Callable[[str], None]
) -> list[str]:
    """Gives the lines to print."""
    columns = columns_of(site)
    if not columns:
        raise NOWHERE.error("This site has no {quiz} and no code {exercise}, so nothing to mark.")
    rows, skipped = [], 0
    paths = list(_files(given, output))
    around = os.path.commonpath([path.absolute().parent for path in paths or given])
    for path in paths:
        try:
            work = read_work(path, site)
        except ValueError as error:
            skipped += 1
            warn(f"Skipped: {_one_line(str(error))}")
        else:
            rows.append(_row(os.path.relpath(path, around), work, columns))
    if not rows:
        raise NOWHERE.error("None of those is a file of work for this site. Nothing was written.")
    counted = _latest(rows)
    with explaining_failure(output), changing(output.resolve().parent) as changes:
        changes.put(changes.draft(_table(rows, columns, delimiter)), output.resolve())
    wrote = f"Wrote {output}: {len(rows):,} file{'s' * (len(rows) != 1)}"
    return [*_findings(counted, columns), wrote + f", and {skipped:,} skipped" * bool(skipped)]
