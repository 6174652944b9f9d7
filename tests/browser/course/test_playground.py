"""The playground: pointing, copying, and the files that a reader drops."""

import json
import random
import re

import pytest
from playwright.sync_api import expect
from tokenizers import Tokenizer

from tests.bpe.references import (
    MISTRAL_7B,
    hub_file,
    hugging_face,
    reference_encode,
    wheel_file,
)
from tests.browser.driver import Figure, observers_told

PAGE = "playground.html"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SENTENCE = "The wizard split the sentence with a spell."


def drop_all(figure, files):
    transfer = figure.element.evaluate_handle(
        """(_, files) => {
            const transfer = new DataTransfer();
            for (const name in files) transfer.items.add(new File([files[name]], name));
            return transfer;
        }""",
        files,
    )
    figure.output.dispatch_event("drop", {"dataTransfer": transfer})


def drop(figure, name, content):
    drop_all(figure, {name: content})
    expect(figure.element.locator(".file-name", has_text=name)).to_be_visible()


def gpt2_pair():
    names = ("vocab.json", "merges.txt")
    return {name: hub_file("openai-community/gpt2", name).read_text("utf-8") for name in names}


def small_tokenizer(**sections):
    model = {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}
    return json.dumps({"model": model} | sections)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content.encode()}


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


def test_a_dropped_tokenizer_also_decodes(lesson, tokenize):
    drop(tokenize, "small.json", small_tokenizer())
    decoded = Figure(lesson, "detokenize").set(ids="2").output.locator(".decoded")
    expect(decoded).to_have_text("ab")


def test_a_dropped_text_keeps_its_carriage_returns(tokenize):
    drop(tokenize, "notes.txt", "one\r\ntwo")
    expect(tokenize.output.locator(".unseen")).to_have_text("CR")
    assert tokenize.ids() == reference_encode("gpt-oss", "one\r\ntwo")


def test_typing_sets_a_loaded_text_aside_and_undo_brings_it_back(tokenize):
    drop(tokenize, "notes.txt", "one two")
    assert tokenize.live().set(text=SENTENCE).ids() == reference_encode("gpt-oss", SENTENCE)
    tokenize.notice.filter(has_text="notes.txt was set aside").get_by_text("Undo").click()
    assert tokenize.live().ids() == reference_encode("gpt-oss", "one two")


def test_choosing_from_the_menu_sets_a_loaded_tokenizer_aside(tokenize):
    drop(tokenize.set(text="ab"), "small.json", small_tokenizer())
    assert tokenize.live().ids() == [2]
    assert tokenize.set(model="gpt2").ids() == reference_encode("gpt2", "ab")


def test_a_prompt_in_json_is_a_text_even_beside_a_tokenizers_files(tokenize):
    prompt = json.dumps({"model": "gpt-4o", "messages": [{"role": "user", "content": "Hi"}]})
    drop(tokenize, "prompt.json", prompt)
    assert tokenize.live().ids() == reference_encode("gpt-oss", prompt)
    drop_all(tokenize, gpt2_pair() | {"other.json": "[1]"})
    expect(tokenize.output).to_contain_text(re.compile("other.json.*vocab.json . merges.txt"))
    assert tokenize.live().ids() == reference_encode("gpt2", "[1]")


def test_half_of_a_pair_asks_for_the_other_half(tokenize):
    pair = gpt2_pair()
    drop(tokenize.set(text=SENTENCE), "merges.txt", pair["merges.txt"])
    expect(tokenize.output.locator(".refusal")).to_contain_text("Add the vocab.json")
    drop(tokenize, "vocab.json", pair["vocab.json"])
    assert tokenize.live().ids() == reference_encode("gpt2", SENTENCE)


def test_of_two_texts_the_reader_is_told_which_was_used(tokenize):
    drop_all(tokenize, {"a.txt": "one", "b.txt": "two"})
    expect(tokenize.element).to_contain_text("only a.txt was used")


def test_a_models_folder_can_be_dropped_and_saved_as_a_tokenizer_json(lesson, tokenize, tmp_path):
    (tmp_path / "tokenizer.model").write_bytes(wheel_file(*MISTRAL_7B).read_bytes())
    (tmp_path / "config.json").write_text('{"model_type": "mistral"}')
    (tmp_path / "tokenizer_config.json").write_text('{"add_bos_token": true}')
    (tmp_path / "README.md").write_text("# A model")
    with (tmp_path / "model.safetensors").open("wb") as weights:
        weights.truncate(10**9)
    tokenize.set(text=SENTENCE, template=True).output.scroll_into_view_if_needed()
    box, session = tokenize.output.bounding_box(), lesson.context.new_cdp_session(lesson)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 200, "y": box["y"] + 100}
        session.send("Input.dispatchDragEvent", {"type": kind, "data": data, **place})
    expect(tokenize.output).to_contain_text("Your set of 3 files")
    expected = [1, *reference_encode("mistral-7b", SENTENCE)]
    assert tokenize.live().ids() == expected
    with lesson.expect_download() as download:
        Figure(lesson, "own_tokenizer").live().button("Download tokenizer.json").click()
    assert Tokenizer.from_file(str(download.value.path())).encode(SENTENCE).ids == expected


def test_a_models_own_chat_template_is_used_and_only_then_is_jinja_fetched(lesson, tokenize):
    def has_jinja():
        fetched = lesson.evaluate("performance.getEntriesByType('resource').map(one => one.name)")
        return any("jinja" in url for url in fetched)

    chat = Figure(lesson, "chat").set(system="Be brief.", user="Hi", assistant="", follow_up="")
    assert not has_jinja()
    names = ("tokenizer.json", "tokenizer_config.json", "config.json")
    files = {name: hub_file(SMOL, name).read_text("utf-8") for name in names}
    drop_all(chat, files)
    expect(chat.output).to_contain_text("place of the chosen format", timeout=60_000)
    text = "<|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\nHi<|im_end|>\n"
    text += "<|im_start|>assistant\n"
    ids = hugging_face(SMOL).encode(text).ids
    assert chat.live().ids() == ids
    assert has_jinja()
    decoded = Figure(lesson, "detokenize").set(ids=str(ids)).output.locator(".decoded")
    assert decoded.text_content() == text
    endless = "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}"
    drop_all(chat, files | {"chat_template.jinja": endless})
    expect(chat.output.locator(".refusal")).to_contain_text("runs on and on", timeout=60_000)


def test_a_vocab_txt_takes_its_casing_from_the_options(lesson, tokenize):
    drop(tokenize.set(text="The"), "vocab.txt", "[UNK]\nthe\nThe\n")
    expect(tokenize.output.locator(".refusal")).to_contain_text("under “Your own tokenizer”")
    options = Figure(lesson, "own_tokenizer")
    for lowercase, expected in {"lower": [1], "kept": [2]}.items():
        options.set(lowercase=lowercase)
        assert tokenize.live().ids() == expected
    options.press("Reset")


@pytest.mark.parametrize(
    ("content", "named"),
    [('{"model": {"type": "WordLevel"}}', "WordLevel"), ('{"model": ', "JSON")],
)
def test_a_broken_tokenizer_is_refused_by_name(tokenize, content, named):
    drop(tokenize.set(text=SENTENCE), "broken.json", content)
    expect(tokenize.output.locator(".refusal")).to_contain_text(re.compile(f"broken.json.*{named}"))
    tokenize.element.locator("[data-remove]:visible").click()
    assert tokenize.live().ids() == reference_encode("gpt-oss", SENTENCE)


@pytest.mark.full
def test_a_pattern_that_never_finishes_ends_in_a_message(page, course):
    page.goto(course.url + PAGE)
    tokenize = Figure(page, "tokenize").live().set(text="a" * 200)
    split = {"pattern": {"Regex": "a*" * 20 + "b"}, "behavior": "Isolated", "invert": False}
    drop(tokenize, "endless.json", small_tokenizer(pre_tokenizer={"type": "Split", **split}))
    expect(tokenize.reaches("failed").failure).to_contain_text("stopped")
    expect(tokenize.control("text")).to_have_value("a" * 200)
    tokenize.element.locator("[data-remove]:visible").click()
    assert tokenize.live().ids() == reference_encode("gpt-oss", "a" * 200)


def test_the_ids_of_an_earlier_tokenizer_are_never_copied(lesson, tokenize):
    """No other test here fetches Qwen's vocabulary."""
    lesson.context.grant_permissions(["clipboard-read", "clipboard-write"])
    held = []
    tokenize.set(text=SENTENCE)
    tokenize.button("Copy ids").click()
    expect(tokenize.button("Copied")).to_be_visible()
    lesson.evaluate("navigator.clipboard.writeText('untouched')")
    lesson.route("**/*qwen*", lambda route: held.append(route))
    tokenize.control("model").select_option("qwen")
    for state in ("busy", "failed"):
        tokenize.reaches(state).button("Copy ids").click()
        expect(tokenize.notice.filter(has_text="Nothing was copied")).to_be_visible()
        assert lesson.evaluate("navigator.clipboard.readText()") == "untouched"
        lesson.route("**/*qwen*", lambda route: route.fulfill(status=404))
        while held:
            held.pop().fulfill(status=404)
    lesson.unroute("**/*qwen*")
    tokenize.element.locator("[data-action=retry]").click()
    tokenize.live().button("Copy ids").click()
    expect(tokenize.button("Copied")).to_be_visible()
    copied = lesson.evaluate("navigator.clipboard.readText()")
    assert json.loads(copied) == reference_encode("qwen", SENTENCE)
    expect(tokenize.button("Copy ids")).to_be_visible()
