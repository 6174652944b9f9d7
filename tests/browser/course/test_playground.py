import json
import random
import re

import pytest
from playwright.sync_api import expect

import bpe
from tests.bpe.references import (
    reference_encode,
)
from tests.browser.driver import Figure, observers_told
from tests.sites import ROOT

PAGE = "playground.html"
SENTENCE = "The wizard split the sentence with a spell."
LINES = (ROOT / "tests/bpe/cases/encoding.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
SAME_CODE_AS_ANOTHER = ("pythia", "mistral", "o200k", "cl100k")
# In JSON, since Playwright would mend a lone surrogate on the way.
IDS_OF_EACH = """async (figure, texts) => {
    const found = [];
    for (const text of JSON.parse(texts)) {
        figure.set({ text });
        while (figure.outdated) await new Promise(done => setTimeout(done, 5));
        const chips = figure.output.querySelectorAll(".tokens [data-token-id]");
        found.push([...chips].map(chip => Number(chip.dataset.tokenId)));
    }
    return found;
}"""


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content.encode()}


def test_a_vocabulary_is_fetched_only_when_chosen(page, course):
    def fetched():
        return sorted(re.search(r"(\w+)-vocab", path)[1] for path in course.fetched("-vocab"))

    page.goto(course.url + PAGE)
    tokenize = Figure(page, "tokenize").live()
    assert page.locator("live-figure").first.get_attribute("name") == "tokenize"
    options = tokenize.control("model").locator("option")
    assert options.evaluate_all("all => all.map(one => one.value)") == list(bpe.VOCABULARIES)
    Figure(page, "detokenize").set(ids="1 2")
    Figure(page, "vocabulary_search").set(piece="wizard")
    tokenize.set(text=SENTENCE)
    assert fetched() == ["o200k"]
    tokenize.set(model="bert")
    assert fetched() == ["bert", "o200k"]
    tokenize.set(versus="gpt2", model="o200k")
    assert fetched() == ["bert", "gpt2", "o200k"]
    tokenize.set(versus="open")
    assert fetched() == ["bert", "gpt2", "mistral", "o200k", "pythia", "qwen"]


@pytest.mark.parametrize(
    "model",
    [
        pytest.param(name, marks=pytest.mark.full) if name in SAME_CODE_AS_ANOTHER else name
        for name in bpe.VOCABULARIES
    ],
)
def test_the_ids_are_those_of_the_references(tokenize, model):
    texts = json.dumps([case["text"] for case in CASES])
    found = tokenize.set(model=model).element.evaluate(IDS_OF_EACH, texts)
    for case, ids in zip(CASES, found, strict=True):
        # The cases have gpt-oss for o200k, and no lone surrogates for BERT and T5.
        expected = case["ids"].get("gpt-oss" if model == "o200k" else model)
        if expected is None:
            expected = reference_encode(model, case["text"], special=True)
        assert ids == expected, case["why"]


def test_a_token_its_id_and_its_bytes_light_up_together(tokenize):
    tokenize.set(text=SENTENCE).output.locator(".chip", has_text="wizard").hover()
    lit = tokenize.output.locator("[data-lit]")
    expect(lit).to_have_text([" wizard", "67537", "20 77 69 7A 61 72 64"])
    tokenize.output.get_by_role("img", name="Ids").press("ArrowRight")
    expect(lit).to_have_text(["The", "976", "54 68 65"])


def test_copied_ids_decode_to_the_text(lesson, tokenize):
    lesson.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tokenize.set(text="Olé 🙂", model="cl100k").button("Copy ids").click()
    expect(tokenize.button("Copied")).to_be_visible()
    copied = lesson.evaluate("navigator.clipboard.readText()")
    assert json.loads(copied) == reference_encode("cl100k", "Olé 🙂")
    expect(Figure(lesson, "detokenize").set(ids=copied).output.locator(".decoded")).to_have_text(
        "Olé 🙂"
    )


def test_a_later_window_starts_at_its_top_and_keeps_the_focus(lesson, tokenize):
    text = " ".join(f"line {number}" for number in range(1100))
    expected = reference_encode("gpt-oss", text)
    assert tokenize.set(text=text).ids() == expected[:1000]
    view = tokenize.output.locator(".tokens")
    view.evaluate("view => view.scrollTo(0, 9999)")
    assert tokenize.press("Later").ids() == expected[1000:2000]
    assert view.evaluate("view => view.scrollTop") == 0
    expect(tokenize.button("Later")).to_be_focused()
    with lesson.expect_download() as download:
        tokenize.button("Download ids.json").click()
    assert json.loads(download.value.path().read_text()) == expected


@pytest.mark.full
def test_a_long_text_reports_its_progress(tokenize):
    chance = random.Random(0)
    runs = ("".join(chr(chance.randrange(0x4E00, 0x9FA6)) for _ in range(999)) for _ in range(600))
    text = "\n".join(runs)
    tokenize.control("text_file").set_input_files(file("chinese.txt", text))
    expect(tokenize.element.locator("progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    count = len(reference_encode("gpt-oss", text))
    expect(tokenize.output.locator(".counts")).to_contain_text(f"{count:,} tokens")


def test_a_key_press_restyles_only_what_it_changes(browser, lesson, tokenize):
    """One careless selector in any style sheet has every chip restyled, which doubles the wait."""
    tokenize.set(text=SENTENCE * 40).control("text").press("Control+End")
    observers_told(lesson)
    browser.start_tracing(page=lesson, categories=["devtools.timeline"])
    lesson.keyboard.press("x")
    expect(tokenize.output).to_contain_text("spell.x")
    observers_told(lesson)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyles = [one["args"] for one in events if one["name"] == "UpdateLayoutTree"]
    assert 0 < sum(one.get("elementCount", 0) for one in restyles) < len(tokenize.tokens())
