"""Marking a large class, against only reading its files as JSON."""

import json
import tempfile
from pathlib import Path
from random import Random

from site_builder.build import Builder
from site_builder.commands.results.table import write_results
from tests.benchmarks.measure import Row, best_seconds
from tests.site_builder.test_results import handed_in
from tests.sites import write_site

FILES, QUESTIONS = 1000, 50


def run():
    dice = Random(0)
    lesson = "\n".join(f"```{{quiz}} Q{n}\n:answer: {n}\n```" for n in range(QUESTIONS))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = {"index.md": lesson, "site.toml": 'title = "Class"'}
        site = Builder(write_site(folder / "site", files)).build()
        for student in range(FILES):
            work = {
                f"index:quiz-q{n}": {"answer": f"{dice.randrange(99)}"} for n in range(QUESTIONS)
            }
            write_site(folder / "class", {f"{student}.json": handed_in(f"S{student}", work)})
        ours, reading = best_seconds(
            lambda: write_results(site, [folder / "class"], folder / "out.csv", ",", print),
            lambda: [json.loads(one.read_bytes()) for one in (folder / "class").iterdir()],
            rounds=2,
        )
    what = f"Marking {FILES:,} files of {QUESTIONS} typed answers, to parsing them"
    yield Row(what, ours / reading, "×", detail=f"{ours:.1f} s")
