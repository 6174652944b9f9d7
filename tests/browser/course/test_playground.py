import json
import random
import re

import pytest
from playwright.sync_api import expect

import bpe
from tests.bpe.references import (
    reference_encode,
    tiktoken_encoding,
)
from tests.browser.driver import Figure, observers_told
from tests.sites import ROOT

PAGE = "playground.html"
SENTENCE = "The wizard split the sentence with a spell."
LINES = (ROOT / "tests/bpe/cases/encoding.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
SAME_CODE_AS_ANOTHER = ("pythia", "mistral", "o200k", "cl100k")
# Playwright's own typing would mend a lone surrogate on the way.
TYPE_JSON = """(box, text) => {
    box.value = JSON.parse(text);
    box.dispatchEvent(new Event("input", {bubbles: true}));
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
    tokenize.set(model=model)
    for case in CASES:
        # The cases have gpt-oss for o200k, and no lone surrogates for BERT and T5.
        expected = case["ids"].get("gpt-oss" if model == "o200k" else model)
        if expected is None:
            expected = reference_encode(model, case["text"], special=True)
        if "\r" in case["text"]:
            tokenize.set(text_file=file("case.txt", case["text"]))
            expect(tokenize.output).to_contain_text("case.txt")
            assert tokenize.ids() == expected
            tokenize.element.locator("[data-remove]:visible").click()
        else:
            tokenize.control("text").evaluate(TYPE_JSON, json.dumps(case["text"]))
            assert tokenize.live().ids() == expected, case["why"]


def test_counts(tokenize):
    counts = tokenize.set(text="né 🙂", model="gpt2").output.locator(".counts")
    tokens = len(reference_encode("gpt2", "né 🙂"))
    expect(counts).to_contain_text(f"{tokens} tokens 4 characters 8 bytes")
    expect(tokenize.output).to_contain_text("The ids decode to exactly your text.")
    expect(tokenize.set(model="bert").output).to_contain_text("do not decode to exactly")


def test_special_tokens_and_the_template_can_be_switched(tokenize):
    text = "<|start|>user"
    assert tokenize.set(text=text, special=False).ids() == reference_encode("gpt-oss", text)
    assert tokenize.set(special=True).ids() == reference_encode("gpt-oss", text, special=True)
    expect(tokenize.output.locator(".chip.special")).to_have_text("<|start|>")
    assert tokenize.set(text="hi", model="bert", template=True).tokens() == ["[CLS]", "hi", "[SEP]"]


def test_side_by_side(tokenize):
    tokenize.set(text=SENTENCE, model="t5", versus="all")
    models = ["t5", *(name for name in bpe.VOCABULARIES if name != "t5")]
    expect(tokenize.output.locator(".tokens")).to_have_count(len(models))
    for view, model in enumerate(models):
        assert tokenize.ids(view) == reference_encode(model, SENTENCE)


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


def test_the_window_moves_over_a_long_text(lesson, tokenize):
    text = " ".join(f"line {number}" for number in range(1100))
    expected = reference_encode("gpt-oss", text)
    assert tokenize.set(text=text).ids() == expected[:1000]
    expect(tokenize.output.locator(".counts")).to_contain_text(f"{len(expected):,} tokens")
    view = tokenize.output.locator(".tokens")
    view.evaluate("view => view.scrollTo(0, 9999)")
    assert tokenize.press("Later").ids() == expected[1000:2000]
    assert view.evaluate("view => view.scrollTop") == 0
    expect(tokenize.button("Later")).to_be_focused()
    assert tokenize.press("From token 3,001").ids() == expected[3000:]
    assert tokenize.press("Earlier").ids() == expected[2000:3000]
    with lesson.expect_download() as download:
        tokenize.button("Download ids.json").click()
    assert json.loads(download.value.path().read_text()) == expected
    assert tokenize.set(text=SENTENCE).ids() == reference_encode("gpt-oss", SENTENCE)


def test_an_endless_word_is_refused(tokenize):
    tokenize.set(text_file=file("long.txt", "a" * 100_001))
    expect(tokenize.output.locator(".refusal")).to_contain_text("unbroken run of over 100,000")


def test_the_ids_of_an_earlier_tokenizer_are_never_copied(page, course):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(course.url + PAGE)
    tokenize, held = Figure(page, "tokenize").live().set(text=SENTENCE), []
    tokenize.button("Copy ids").click()
    expect(tokenize.button("Copied")).to_be_visible()
    page.evaluate("navigator.clipboard.writeText('untouched')")
    page.route("**/*qwen*", lambda route: held.append(route))
    tokenize.control("model").select_option("qwen")
    for state in ("busy", "failed"):
        tokenize.reaches(state).button("Copy ids").click()
        expect(tokenize.notice).to_contain_text("Nothing was copied")
        assert page.evaluate("navigator.clipboard.readText()") == "untouched"
        page.route("**/*qwen*", lambda route: route.fulfill(status=404))
        while held:
            held.pop().fulfill(status=404)
    page.unroute("**/*qwen*")
    tokenize.element.locator("[data-action=retry]").click()
    tokenize.live().button("Copy ids").click()
    expect(tokenize.button("Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert json.loads(copied) == reference_encode("qwen", SENTENCE)
    expect(tokenize.button("Copy ids")).to_be_visible()


@pytest.mark.full
def test_a_long_text_reports_its_progress(tokenize):
    chance = random.Random(0)
    runs = ("".join(chr(chance.randrange(0x4E00, 0x9FA6)) for _ in range(999)) for _ in range(600))
    text = "\n".join(runs)
    tokenize.control("text_file").set_input_files(file("chinese.txt", text))
    expect(tokenize.element.locator("progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    count = len(reference_encode("gpt-oss", text))
    expect(tokenize.output.locator(".counts")).to_contain_text(f"{count:,} tokens")


def test_on_a_wide_screen_the_text_stands_beside_its_tokens(tokenize):
    text, tokens = tokenize.control("text").bounding_box(), tokenize.output.bounding_box()
    assert text["x"] + text["width"] < tokens["x"]
    assert tokens["y"] < text["y"] < tokens["y"] + tokens["height"]


def test_a_chat_has_its_makers_ids_and_counts_the_formats_share(lesson):
    case = json.loads((ROOT / "tests/content/chats.json").read_text("utf-8"))["cases"][0]
    chat = Figure(lesson, "chat").live()
    chat.set(**dict(zip(("system", "user", "assistant", "follow_up"), case["chat"], strict=True)))
    for model, expected in case["ids"].items():
        turns = range(chat.set(model=model).output.locator(".tokens").count())
        assert [id for turn in turns for id in chat.ids(turn)] == expected
        own = sum(len(reference_encode(model, text)) for text in case["chat"])
        counts = f"{len(expected)} tokens {own} in your messages {len(expected) - own} added"
        expect(chat.output.locator(".counts")).to_contain_text(counts)


def test_a_chats_ids_decode_with_its_tokenizer_unless_the_reader_insists(lesson, tokenize):
    ids = Figure(lesson, "chat").set(model="qwen", user="Olé").button("Copy ids")
    figure = Figure(lesson, "detokenize").set(ids=ids.get_attribute("data-copy"))
    expect(figure.output.locator(".decoded")).to_contain_text("<|im_start|>user Olé<|im_end|>")
    figure.button("Decode with gpt-oss anyway").click()
    expect(figure.output).to_contain_text("according to gpt-oss")


def test_detokenize(lesson, tokenize):
    figure = Figure(lesson, "detokenize").set(model="gpt2", ids="tensor([[15496,\n 995]])")
    expect(figure.output.locator(".decoded")).to_have_text("Hello world")
    pasted = "{'input_ids': tensor([[15496, 11]], device='cuda:0'), 'attention_mask': [[1, 1]]}"
    expect(figure.set(ids=pasted).output.locator(".decoded")).to_have_text("Hello,")
    half = reference_encode("gpt2", "🙂")[0]
    expect(figure.set(ids=half).output.locator(".decoded")).to_have_text(r"\xf0\x9f")
    expect(figure.set(ids="1 two").output).to_contain_text("'two' is not an id")
    expect(figure.set(ids="50257").output).to_contain_text("No token has the id 50257")


def test_vocabulary_search(lesson):
    gpt2 = tiktoken_encoding("gpt2")
    tokens = {id: gpt2.decode_single_token_bytes(id) for id in range(gpt2.n_vocab)}
    expected = [id for id, token in tokens.items() if b"izard" in token]
    figure = Figure(lesson, "vocabulary_search").set(model="gpt2", piece="izard")
    assert figure.ids() == expected
    assert figure.set(piece="", order="length").ids()[0] == max(
        tokens, key=lambda id: len(tokens[id])
    )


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
