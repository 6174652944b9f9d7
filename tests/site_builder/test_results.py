"""`tokenlore results`, on files as a class hands them in."""

import csv
import io
import json

import pytest

from site_builder.build import Builder
from site_builder.commands.results.table import check_results_file, write_results
from site_builder.mistakes import BuildError
from tests.sites import write_site

LESSON = """
    # Sums

    ```{quiz} Pick
    - [ ] one
    - [x] two
    ```
    ```{quiz} How many $?
    :answer: 1500
    ```
    ````{exercise} Code
    ```{starter}
    x = 0
    ```
    ```{checks}
    assert x
    ```
    ```{solution}
    x = 1
    ```
    ````
"""
PICK, NUMBER, CODE = "sums:quiz-pick", "sums:quiz-how-many", "sums:exercise-code"


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    files = {"01-sums.md": LESSON, "site.toml": 'title = "Class"\nurl = "https://example.org/"'}
    return Builder(write_site(tmp_path_factory.mktemp("sums"), files)).build()


def handed_in(name, work, title="Class", url=""):
    head = {"format": "tokenlore-work", "version": 1, "site": {"title": title, "url": url}}
    return json.dumps(head | {"name": name, "work": work}).encode()


@pytest.fixture
def results(sums, tmp_path):
    def run(files):
        folder, skipped = write_site(tmp_path / "class", files), []
        said = write_results(sums, [folder], tmp_path / "out.csv", ",", skipped.append)
        content = (tmp_path / "out.csv").read_bytes()
        assert content.startswith(b'\xef\xbb\xbf"name",')
        rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        return list(rows)[1:], "\n".join(said), skipped

    return run


@pytest.mark.parametrize(
    ("name", "entry", "cell", "totals"),
    [
        (PICK, {"answer": "two"}, "right: two", "110"),
        (PICK, {"answer": "one", "right": True}, "wrong: one", "000"),
        (PICK, {"answer": "two", "first": "one"}, "right later: two (first: one)", "010"),
        (PICK, {"answer": "two", "first": []}, "right later: two (after Reveal)", "010"),
        (PICK, {"answer": "one", "first": "two"}, "wrong: one (first: two)", "100"),
        (PICK, {"answer": "two", "version": "earlier"}, "question changed: two", "000"),
        (PICK, {"answer": "three"}, "question changed: three", "000"),
        (NUMBER, {"answer": "$1,500"}, "right: $1,500", "110"),
        (NUMBER, {"answer": "1,500", "decimalMark": ","}, "wrong: 1,500", "000"),
        (NUMBER, {"answer": "=A1"}, "not a number: =A1", "000"),
        (CODE, {"draft": "raise SystemExit"}, "tried", "000"),
        (CODE, {"draft": "raise SystemExit", "solved": True}, "solved", "001"),
    ],
)
def test_each_answer_is_marked_from_the_sites_key(results, name, entry, cell, totals):
    [row], _, _ = results({"a.json": handed_in("A", {name: entry})})
    assert row[6:] == [cell * (one == name) for one in (PICK, NUMBER, CODE)]
    assert "".join(row[2:5]) == totals


def test_a_name_stays_text(results):
    names = {"=A1": "'=A1", "\t@x": "'@x", "-1": "'-1", "007": "'007", "3/4": "'3/4", "123": "123"}
    names |= {'Ng, "Al"\r\n王': 'Ng, "Al" 王', "a\ud800\x1b[2J": "a [2J"}
    rows, _, _ = results({f"{n}.json": handed_in(name, {}) for n, name in enumerate(names)})
    assert [row[0] for row in sorted(rows, key=lambda row: row[1])] == list(names.values())


def test_a_files_name_stays_text(results):
    [row], _, _ = results({"=1+1.json": handed_in("A", {})})
    assert row[1] == "'=1+1.json"


def test_a_students_newest_file_counts_whatever_it_is_called(results):
    works = {"a.json": {"answer": "one", "time": 2}, "b.json": {"answer": "two", "time": 1}}
    _, said, _ = results({file: handed_in("A", {PICK: one}) for file, one in works.items()})
    assert "0 of 1 right at first" in said


def test_bad_files_are_named_and_skipped(results):
    good = handed_in("A", {PICK: {"answer": "two"}})
    bad = {
        "cut.json": (good[:-9], "damaged"),
        "empty.json": (b"", "damaged"),
        "odd.json": (handed_in("B", {PICK: {"first": [[["x"]]]}}), "damaged"),
        "deep.json": (b"[" * 200_000, "not a file from"),
        "other.json": (handed_in("C", {}, title="Other"), "another site, “Other”"),
        "photo.png": (b"\x89PNG\xff", "not text"),
    }
    files = {
        "a/work (1).txt": b"\xef\xbb\xbf" + good,
        "renamed.json": handed_in("D", {}, title="Its old title", url="https://example.org/"),
        ".DS_Store": b"\xff",
    }
    rows, said, skipped = results(files | {name: content for name, (content, _) in bad.items()})
    assert [row[0] for row in rows] == ["A", "D"]
    assert said.endswith("2 files, and 6 skipped")
    for line, (name, (_, words)) in zip(skipped, sorted(bad.items()), strict=True):
        assert name in line
        assert words in line


def test_the_hardest_come_first_and_each_student_counts_once(results):
    works = {
        "a0": {PICK: {"answer": "one", "time": 1}},
        "a1": {PICK: {"answer": "two", "time": 2}, NUMBER: {"answer": "1"}},
        "b0": {PICK: {"answer": "one"}, NUMBER: {"answer": "2"}, "sums:quiz-old": {"answer": "x"}},
        "c0": {PICK: {"answer": "two"}, CODE: {"solved": True, "version": "earlier"}},
    }
    rows, said, _ = results({f"{n}.json": handed_in(n[0], work) for n, work in works.items()})
    hardest = ["  0 of 2 right at first: Sums: How many $?", "  2 of 3 right at first: Sums: Pick"]
    assert [line for line in said.splitlines() if line.startswith(" ")] == hardest
    assert "Changed since 1 answered it, and not marked there: Sums: Code" in said
    assert "self-reported" in said
    assert "a1.json has the same name" in rows[0][5]
    assert rows[2][5] == "no longer on the site: sums:quiz-old (x)"


def test_an_earlier_table_is_not_overwritten(tmp_path):
    (tmp_path / "marks.csv").write_text("name,mark")
    with pytest.raises(BuildError, match="--force"):
        check_results_file(tmp_path / "marks.csv", force=False)


def test_a_name_is_one_student_however_its_accents_and_spaces_were_typed(results):
    work = {PICK: {"answer": "one"}}
    names = {"a.json": "Zo\u00eb Oak", "b.json": "Zoe\u0308\u00a0Oak "}
    rows, said, _ = results({file: handed_in(name, work) for file, name in names.items()})
    assert [row[0] for row in rows] == ["Zo\u00eb Oak"] * 2
    assert "0 of 1 right at first" in said
