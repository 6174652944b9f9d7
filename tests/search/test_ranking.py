"""The search engine under Node, on the passages of the course and of the manual."""

import gzip
import json
import tomllib
from pathlib import Path

import pytest

from tests.conftest import built_once
from tests.pyodide import run_node
from tests.sites import ROOT

QUERIES = tomllib.loads(Path(__file__).with_name("queries.toml").read_text("utf-8"))
SEARCH = """
import { json } from "node:stream/consumers";
globalThis.document = {};
const { index } = await import("./entries/search.js");
const [passages, queries] = await json(process.stdin);
const search = await index(passages.flat(), "Lesson {number}");
console.log(JSON.stringify(queries.map((one) => search(one).slice(0, 3).map(({ page }) => page))));
"""


def first_three(built, queries):
    [packed] = built.glob("assets/passages.*")
    passages = json.loads(gzip.decompress(packed.read_bytes())[8:])
    found = json.loads(run_node(SEARCH, ROOT / "theme", [passages, [*queries]]))
    return dict(zip(queries, found, strict=True))


@pytest.fixture(scope="module")
def missed(built_course, tmp_path_factory):
    sites = {"course": built_course, "manual": built_once(ROOT / "docs", tmp_path_factory)}
    return {
        query: pages
        for half in QUERIES.values()
        for site, wanted in half.items()
        for query, pages in first_three(sites[site], wanted).items()
        if wanted[query] not in pages
    }


def test_nine_in_ten_queries_find_their_page_among_the_first_three(missed):
    count = sum(len(wanted) for half in QUERIES.values() for wanted in half.values())
    assert len(missed) <= count / 10, missed


@pytest.mark.parametrize("query", ["count tokens", "token counter", "lesson 5", "add a quiz"])
def test_a_plain_request_is_always_met(missed, query):
    assert query not in missed
