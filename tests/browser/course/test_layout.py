"""Where the parts of a picture land. This Python draws it, so the page need not start its own."""

import json
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, Figure, reader
from tests.browser.host import Host
from tests.content.conftest import in_the_course  # noqa: F401
from tests.content.drawn import Tried
from tests.sites import ROOT

# isort: split
from figures.encoding.replay import replay
from figures.home.merges import merges
from figures.next_token.next_token import sampling
from figures.pipeline.pipeline import pipeline
from figures.playground.playground import tokenize
from figures.real_tokenizers.boundaries import boundaries
from figures.three_algorithms.longest_match import longest_match
from figures.training.count_and_merge import count_and_merge
from figures.vectors.embeddings import embedding_lookup
from figures.what_a_model_sees.next_id import next_id

CASES = (ROOT / "tests/bpe/cases/encoding.jsonl").read_text(encoding="utf-8").splitlines()
BOXES = "chips => chips.map(chip => chip.getBoundingClientRect().toJSON())"


class Screen:
    def __init__(self, page, url):
        self.page, self._url = page, url
        page.add_init_script("delete window.WebAssembly")

    def open(self, name):
        if self.page.url != f"{self._url}{name}.html":
            self.page.goto(f"{self._url}{name}.html")
        return self.page

    def show(self, name, function, **inputs):
        figure, html = Figure(self.open(name), function.__name__), Tried(function, **inputs).html
        figure.output.evaluate("(output, html) => { output.innerHTML = html }", str(html))
        return figure


@pytest.fixture(scope="module")
def wide(browser, built_course):
    with Host(built_course) as host, reader(browser) as page:
        yield Screen(page, host.url)


@pytest.fixture(scope="module")
def phone(browser, built_course):
    with Host(built_course) as host, reader(browser, **PHONE) as page:
        yield Screen(page, host.url)


@pytest.fixture(params=[False, True], ids=["inline", "with ids"])
def ids(request):
    return request.param


@pytest.fixture
def tokenized(wide, ids):
    return lambda **inputs: wide.show("playground", tokenize, ids=ids, **inputs)


def boxes(figure):
    return figure.output.locator(".tokens [data-token-id]").evaluate_all(BOXES)


def left_to_right(figure):
    placed = sorted(zip(boxes(figure), figure.tokens(), strict=True), key=lambda one: one[0]["x"])
    assert all(one["right"] <= other["left"] for (one, _), (other, _) in pairwise(placed))
    return [text.strip() for _, text in placed if text.strip()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("של את זה", ["זה", "את", "של"]),
        ("say של את now", ["say", "את", "של", "now"]),
        ("של open file את", ["את", "open", "file", "של"]),
        ("של 1234567.89 את", ["את", "123", "456", "7", ".", "89", "של"]),
        ("في 12 34 من", ["من", "34", "12", "في"]),
        ("say של 12 את now", ["say", "את", "12", "של", "now"]),
        ("في (PDF) من!", ["!", "من", ")", "PDF", "(", "في"]),
        ("one\u200f 2 3", ["one", "RLM", "2", "3"]),
    ],
)
def test_chips_stand_in_reading_order(tokenized, text, expected):
    assert left_to_right(tokenized(text=text)) == expected


def test_the_bytes_of_right_to_left_letters_run_leftwards(tokenized):
    lefts = [box["x"] for box in boxes(tokenized(model="gpt2", text="שלום עולם"))]
    assert len(lefts) > len("שלום עולם")
    assert lefts == sorted(lefts, reverse=True)


def test_each_line_has_its_own_direction(tokenized):
    one, two, _, first, second = boxes(tokenized(text="one two\nשל את"))
    assert one["x"] < two["x"] < second["x"] < first["x"]
    assert one["y"] < first["y"]


def test_a_token_of_two_newlines_is_one_chip_and_leaves_a_blank_line(tokenized):
    a, breaks, b, _, c = boxes(tokenized(text="a\n\nb\nc"))
    assert breaks["height"] == pytest.approx(a["height"], abs=4)
    assert b["y"] - a["y"] > 1.3 * (c["y"] - b["y"]) > 0


def test_on_a_wide_screen_the_text_stands_beside_its_tokens(wide):
    figure = wide.show("playground", tokenize)
    text, tokens = figure.control("text").bounding_box(), figure.output.bounding_box()
    assert text["x"] + text["width"] < tokens["x"]
    assert tokens["y"] < text["y"] < tokens["y"] + tokens["height"]


@pytest.mark.parametrize("model", ["gpt2", "gpt-oss"])
def test_no_case_overflows_a_phone(phone, ids, model):
    texts = [json.loads(line)["text"] for line in CASES if "\\ud83e here" not in line]
    text = "\n".join([*texts, "=" * 200, "\u2003" * 30])
    figure = phone.show("playground", tokenize, ids=ids, model=model, text=text)
    view = figure.output.locator(".tokens")
    assert view.evaluate("view => view.scrollWidth - view.clientWidth") == 0
    assert all(box["width"] > 4 for box in boxes(figure))


@pytest.mark.parametrize(
    ("name", "function", "inputs"),
    [
        ("vectors", embedding_lookup, {"text": "-" * 64}),
        ("three-algorithms", longest_match, {"word": "telecommunications" * 2, "step": 9}),
        ("index", merges, {"text": "Pneumonoultramicroscopicsilicovolcano " * 9, "step": 25}),
    ],
)
def test_a_long_token_in_a_narrow_row_wraps_whole(phone, name, function, inputs):
    chips = phone.show(name, function, **inputs).output.locator("b.chip")
    assert max(map(len, chips.all_text_contents())) > 18
    cut_short = """chips => chips.filter(({parentElement: row}) =>
        row.scrollWidth > row.clientWidth + 1 && row.clientWidth).map(chip => chip.textContent)"""
    assert chips.evaluate_all(cut_short) == []


def test_no_candidate_for_the_next_id_spills_out_of_its_row(wide):
    figure = wide.show("what-a-model-sees", next_id, prompt="Here comes Captain", step=0)
    rows = figure.output.locator(".candidates li")
    expect(rows).to_have_count(5)
    for row in rows.all():
        cells = row.locator(".id, .chip, .chance").evaluate_all(BOXES)
        assert max(cell["height"] for cell in cells) <= row.bounding_box()["height"]


def test_stepping_keeps_the_height_and_shows_all_twelve_rules(wide):
    heights = set()
    for step in (0, 1, 11, 12):
        output = wide.show("training", count_and_merge, step=step).output
        heights.add(round(output.bounding_box()["height"]))
    assert len(heights) == 1
    assert output.locator(".rules").evaluate("rules => rules.scrollHeight <= rules.clientHeight")


@pytest.mark.parametrize(("step", "made"), [(1, ["bc"]), (3, ["ab", "abd", "bc"])])
def test_the_tree_shows_only_the_merges_made_so_far(wide, step, made):
    figure = wide.show("encoding", replay, words="bc 9, ab 3, abd 2", word="abdabc", step=step)
    assert figure.output.locator(".made .chip:visible").all_text_contents() == made


@pytest.mark.parametrize("text", ["I said مرحبا بالعالم today", "قلت hello big world اليوم"])
def test_a_boundary_is_marked_at_the_front_of_its_token_where_the_direction_turns(wide, text):
    figure = wide.show("real-tokenizers", boundaries, model="gpt-oss", text=text)
    marks = figure.output.locator(".tokens [data-set]").evaluate_all(
        """chips => chips.map(chip => {
            const {left, width} = getComputedStyle(chip, "::before");
            const from = chip.getBoundingClientRect().left + parseFloat(left);
            return [from, from + parseFloat(width), parseFloat(left) > 0, chip.textContent];
        })"""
    )
    assert marks
    for _, _, on_the_right, token in marks:
        assert on_the_right == (not token.isascii()), token
    assert all(one[1] <= other[0] + 0.5 for one, other in pairwise(sorted(marks)))


def test_on_a_phone_the_switches_and_the_ids_share_the_screen(phone):
    for special, last in ((True, ".tokens"), (False, ".chip")):
        figure = phone.show("pipeline", pipeline, special=special)
        figure.control("special").evaluate("one => one.scrollIntoView()")
        for part in (figure.control("special"), figure.output.locator(last).last):
            expect(part).to_be_in_viewport(ratio=0.9)


def test_on_a_phone_a_language_and_its_tokens_share_the_screen(phone):
    output = Figure(phone.open("language-tax"), "language_tax").output
    output.evaluate("one => one.scrollIntoView()")
    for part in (output.locator(".chosen"), output.locator(".tokens").last):
        expect(part).to_be_in_viewport(ratio=0.95)


def test_a_phone_shows_the_newest_token_of_a_long_text(phone):
    figure = phone.show("next-token", sampling, **sampling.__figure__.presets["warm"])
    assert figure.output.locator(".tokens").evaluate("one => one.scrollHeight <= one.clientHeight")


def test_the_tables_of_scores_fit_a_phone(phone):
    page = phone.open("measuring-fairly")
    page.evaluate("document.querySelectorAll('main details').forEach(one => one.open = true)")
    overflowing = page.locator(".score-table, .score-table :is(th, td)").evaluate_all(
        "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.innerText)"
    )
    assert page.locator(".score-table:visible").count() == 2
    assert overflowing == []
