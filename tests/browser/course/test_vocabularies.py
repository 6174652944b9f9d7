"""The playground's vocabularies in the browser's Python, whose Unicode tables are its own."""

import json
import re

import pytest

import bpe
from tests.bpe.references import reference_encode
from tests.browser.driver import Figure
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


def check_ids(tokenize, model):
    texts = json.dumps([case["text"] for case in CASES])
    found = tokenize.set(model=model).element.evaluate(IDS_OF_EACH, texts)
    for case, ids in zip(CASES, found, strict=True):
        # The cases have gpt-oss for o200k, and no lone surrogates for BERT and T5.
        expected = case["ids"].get("gpt-oss" if model == "o200k" else model)
        if expected is None:
            expected = reference_encode(model, case["text"], special=True)
        assert ids == expected, (model, case["why"])


def test_a_vocabulary_is_fetched_only_when_chosen_and_gives_the_references_ids(page, course):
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
    tokenize.set(versus="none")
    for model in bpe.VOCABULARIES:
        if model not in SAME_CODE_AS_ANOTHER:
            check_ids(tokenize, model)


@pytest.mark.full
@pytest.mark.parametrize("model", SAME_CODE_AS_ANOTHER)
def test_the_other_vocabularies_give_the_references_ids(tokenize, model):
    check_ids(tokenize, model)
