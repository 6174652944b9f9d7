"""vocab.json with merges.txt, vocab.txt and Tekken's JSON, alone and in a model's folder."""

import json
import random
import shutil
from base64 import b64encode
from functools import cache

import pytest
from tokenizers import Tokenizer

import bpe
from bpe import BpeError
from tests.bpe import references, texts
from tests.bpe.families import LLAMA_3, byte_level
from tests.bpe.references import hub_file, hugging_face, hugging_face_encode
from tests.bpe.test_explain import assert_explained
from tests.bpe.test_files import mutate_a_field, mutate_some_bytes, outcome, rounds
from tests.bpe.test_saving import assert_saved_faithfully
from tests.bpe.test_tokenizer_json import SAMPLES, assert_alike

PAIR, CONFIG = ("vocab.json", "merges.txt"), "tokenizer_config.json"
VOCAB_TXT = b"[PAD]\n[UNK]\n[CLS]\n[SEP]\nthe\nThe\n##s\n,\n"
LFS = b"version https://git-lfs.github.com/spec/v1\n"


def published(repository, *names):
    return {name: hub_file(repository, name).read_bytes() for name in names}


@cache
def small(pattern=None):
    """A tokenizer, and its pair of files."""
    theirs = byte_level(pattern)
    model = json.loads(theirs.to_str())["model"]
    merges = "".join(f"{left} {right}\n" for left, right in model["merges"])
    contents = json.dumps(model["vocab"]), f"#version: 0.2\n{merges}"
    return theirs, dict(zip(PAIR, map(str.encode, contents), strict=True))


def tekken(**changes):
    tokens = [*(bytes([byte]) for byte in range(256)), b"he", b"The", b" a"]
    vocab = [{"rank": n, "token_bytes": b64encode(t).decode()} for n, t in enumerate(tokens)]
    config = {"pattern": r" ?\w+|.", "default_vocab_size": 261, "default_num_special_tokens": 3}
    special = [{"rank": 0, "token_str": "<s>"}, {"rank": 1, "token_str": "[X]"}]
    return {"config": config | changes, "vocab": vocab, "special_tokens": special}


FOLDERS = {
    "FacebookAI/roberta-base": PAIR,
    "google-bert/bert-base-cased": ("vocab.txt", CONFIG),
    "openai-community/gpt2": (*PAIR, CONFIG, "config.json"),
    "google-bert/bert-base-uncased": ("vocab.txt", CONFIG),
    "sentence-transformers/all-mpnet-base-v2": ("vocab.txt", CONFIG),
}


@pytest.mark.parametrize(
    "repository",
    [
        one if at < 2 else pytest.param(one, marks=pytest.mark.full)
        for at, one in enumerate(FOLDERS)
    ],
)
def test_a_published_folder_gives_the_ids_of_its_tokenizer_json(repository, tmp_path):
    for name in FOLDERS[repository]:
        shutil.copy(hub_file(repository, name), tmp_path)
    (tmp_path / "README.md").write_text("# A model")
    ours = bpe.load(tmp_path)
    theirs = json.loads(hugging_face(repository).to_str())
    if "mpnet" in repository:  # Only that file has this token, so AutoTokenizer loses it too.
        theirs["added_tokens"] = [it for it in theirs["added_tokens"] if it["content"] != "<unk>"]
    assert_alike(ours, Tokenizer.from_str(json.dumps(theirs)))
    assert_explained(ours)
    assert_alike(ours, Tokenizer.from_str(ours.to_json()), SAMPLES[-12:])


@pytest.mark.full
@pytest.mark.parametrize("repository", [*FOLDERS, "openai/whisper-tiny"])
def test_a_published_folder_on_the_whole_corpus(repository):
    names = FOLDERS.get(repository, (*PAIR, CONFIG, "added_tokens.json"))
    ours, theirs = bpe.load(published(repository, *names)), hugging_face(repository)
    for text in [texts.prose(), texts.source_code(), *texts.translations().values(), "<|en|>"]:
        assert ours.encode(text, special=True) == hugging_face_encode(theirs, text, special=True)


def test_either_half_finds_the_other_or_names_it(tmp_path):
    theirs, files = small()
    expected = theirs.encode("the whale").ids
    for name, other in (PAIR, reversed(PAIR)):
        with pytest.raises(BpeError, match=f"Add the {other}"):
            bpe.load(files[name])
        (tmp_path / f"my-{name}").write_bytes(files[name])
    paths = sorted(tmp_path.iterdir())
    renamed = {"a (1).json": files["vocab.json"], "b (1).txt": files["merges.txt"], "c.md": b"Hi"}
    for source in (*paths, paths, tmp_path, renamed):
        assert bpe.load(source).encode("the whale") == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", [" \r\n", "\r"])
def test_it_does_not_matter_how_an_editor_saved_them(encoding, newline):
    def saved(data):
        return data.decode().replace("\n", newline).encode(encoding)

    theirs, files = small()
    ours = bpe.load({name: saved(data) for name, data in files.items()})
    assert ours.encode("the whale") == theirs.encode("the whale").ids
    assert bpe.load(saved(VOCAB_TXT), lowercase=False).encode("Thes,") == [5, 6, 7]


def test_a_pair_made_with_another_split_needs_its_pattern():
    theirs, files = small(r"\S+\s*|\s+")
    with pytest.raises(BpeError, match="not made with GPT-2's split"):
        bpe.load(files)
    text = texts.prose(2_000)
    assert bpe.load(files, pattern=r"\S+\s*|\s+").encode(text) == theirs.encode(text).ids


def test_qwens_settings_bring_its_split_and_added_tokens():
    theirs, files = small(LLAMA_3.replace("{1,3}", ""))
    added = {"700": {"content": "<|im_end|>", "special": True}}
    config = {"tokenizer_class": "Qwen2Tokenizer", "added_tokens_decoder": added}
    ours = bpe.load(files | {CONFIG: json.dumps(config).encode()})
    expected = theirs.encode("in 1851 (the é).\n").ids
    assert ours.encode("in 1851 (the e\u0301).\n<|im_end|>", special=True) == [*expected, 700]


def test_casing_comes_from_the_option_or_the_settings(tmp_path):
    (path := tmp_path / "vocab.txt").write_bytes(VOCAB_TXT)
    with pytest.raises(BpeError, match=r"tokenizer_config\.json.*lowercase.*probably cased"):
        bpe.load(path)
    assert bpe.load(path, lowercase=True).encode("Thé", template=True) == [2, 4, 3]
    (tmp_path / CONFIG).write_text('{"do_lower_case": true}')
    assert bpe.load(path).encode("The") == [4]
    assert bpe.load(path, lowercase=False).encode("The") == [5]


def test_a_folders_tokenizer_json_comes_first_and_its_fault_is_not_passed_over():
    theirs, files = small()
    whole = byte_level(prefix_space=True)
    ours = bpe.load(files | {"tokenizer.json": whole.to_str().encode(), "tokenizer.model": LFS})
    assert ours.encode("the") == whole.encode("the").ids != theirs.encode("the").ids
    with pytest.raises(BpeError, match=r"tokenizer\.json: This is a Git LFS pointer"):
        bpe.load(files | {"tokenizer.json": LFS})


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("merges.txt", lambda data: data[: data.index(b"\n", 500) + 1], "cut short"),
        ("merges.txt", lambda data: data[: data.rindex(b" ")], "cut short"),
        ("merges.txt", lambda data: data + b"qq zz\n", "from one model"),
        ("vocab.json", lambda data: data[:-40], "vocab.json: The JSON is cut short"),
        ("vocab.json", lambda data: data.replace(b": 0,", b": -1,"), "should be an id"),
        ("other-vocab.json", lambda _: b'{"a": 0}', "Choose one"),
    ],
)
def test_a_broken_pair_is_refused_by_name(name, change, cause):
    files = small()[1]
    with pytest.raises(BpeError, match=cause):
        bpe.load(files | {name: change(files.get(name))})


def test_a_tekken_file_reserves_its_first_ids_and_uses_only_its_default_size():
    tokenizer = bpe.load(json.dumps(tekken()).encode())
    ids = tokenizer.encode("[X]The a<SPECIAL_2>", special=True, template=True)
    assert ids == [0, 1, 3 + 257, 3 + ord(" "), 3 + ord("a"), 2]
    assert_saved_faithfully(tokenizer)
    assert bpe.load(tokenizer.to_json().encode()).encode("", template=True) == [0]
    with pytest.raises(BpeError, match=r"config\.default_vocab_size"):
        bpe.load(json.dumps(tekken(default_vocab_size=999)).encode())


@pytest.mark.full
def test_the_published_tekken_file_is_the_packed_vocabulary():
    ours = bpe.load(references.wheel_file(*references.TEKKEN))
    assert ours.vocabulary == bpe.load("mistral").vocabulary
    for text in SAMPLES:
        expected = references.reference_encode("mistral", text, special=True)
        assert ours.encode(text, special=True) == expected


@rounds
def test_mutated_files_give_a_result_or_our_error(rounds):
    chance = random.Random(0)
    added = {"800": {"content": "<x>", "special": True, "lstrip": False}}
    config = {"do_lower_case": True, "unk_token": "[UNK]", "added_tokens_decoder": added}
    config |= {
        "additional_special_tokens": ["the"],
        "chat_template": [{"name": "default", "template": "a"}],
    }
    tekkens = [mutate_a_field(tekken(), chance) for _ in range(2 * rounds)]
    assert set(map(outcome, tekkens)) == {"worked", "refused"}
    whole = {"tokenizer.json": small()[0].to_str().encode()}
    for name, files in (("Bert", {"vocab.txt": VOCAB_TXT}), ("GPT2", small()[1]), ("Qwen2", whole)):
        config["tokenizer_class"] = f"{name}Tokenizer"
        mutated = [files | {CONFIG: mutate_a_field(config, chance)} for _ in range(rounds)]
        for file in chance.choices(list(files), k=rounds):
            changed = {file: mutate_some_bytes(files[file], chance)}
            mutated.append(files | {CONFIG: json.dumps(config).encode()} | changed)
        assert set(map(outcome, mutated)) == {"worked", "refused"}
