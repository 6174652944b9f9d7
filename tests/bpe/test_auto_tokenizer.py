"""A model's folder gives the ids of transformers' AutoTokenizer, or a refusal that says why."""

import json

import pytest
from tokenizers import Tokenizer

import bpe
from bpe import BpeError
from bpe.files import classes
from tests.bpe import references, texts
from tests.bpe.auto_tokenizer import ask, classes_of_model_types, ids_from_folders
from tests.bpe.families import LLAMA_3, family
from tests.bpe.test_model_folders import CONFIG, published, small
from tests.bpe.test_saving import assert_saved_faithfully
from tests.bpe.test_sentencepiece import trained
from tools.published_files import PINS

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REPOSITORIES = [name for name, files in PINS["hub"].items() if "config.json" in files]
OPTIONAL = ("config.json", CONFIG, "special_tokens_map.json", "added_tokens.json")
TEXTS = [
    *map(references.mended, texts.random_unicode(150, seed=11)),
    *(texts.prose(3_000), texts.mixed_scripts(150), texts.source_code(2_000)),
    *("", " Hello  world ", "in  1851,\n\n12", *(f"Wait{'.' * n} {'-' * n}" for n in range(40))),
    "<s>a <mask> b</s> <pad>c<unk> [CLS] [MASK] [PAD]x <extra_id_0> y <|endoftext|> <|padding|>",
    "a<tool> <TOOL> b <|eot|> <|en|><|0.00|> <|im_start|>user <bos><eos> <image> <sep>",
]


def saved(value):
    return json.dumps(value).encode()


def folder_of(repository, *without):
    names = PINS["hub"][repository].keys() - {"revision", "model.safetensors", *without}
    return published(repository, *names)


def test_the_settings_add_tokens_to_a_tokenizer_json():
    added = {"50257": {"content": "<tool>", "special": False}}
    files = folder_of("openai-community/gpt2") | {CONFIG: saved({"added_tokens_decoder": added})}
    tokenizer = bpe.load(files)
    assert tokenizer.encode("a<tool>") == [64, 50257]
    assert Tokenizer.from_str(tokenizer.to_json()).encode("a<tool>").ids == [64, 50257]


def test_a_unigram_folder_is_saved_with_its_ties_broken_alike():
    ours = bpe.load(folder_of("google-t5/t5-small"))
    assert_saved_faithfully(ours, [mark * count for mark in ".-0*" for count in range(60)])


def test_whispers_pair_has_its_template():
    tokenizer = bpe.load(folder_of("openai/whisper-tiny", "tokenizer.json"))
    assert tokenizer.encode("Hello", template=True) == [50258, 50363, 15947, 50257]


@pytest.mark.parametrize("without", [(), ("config.json",), (CONFIG,), ("config.json", CONFIG)])
def test_pieces_that_may_be_renumbered_are_refused(without):
    with pytest.raises(BpeError, match=r"SentencePiece.* alone"):
        bpe.load(folder_of(MULTILINGUAL, "tokenizer.json", *without))


def test_xlm_roberta_renumbers_its_pieces():
    data, config = trained("unigram", "default"), saved({"model_type": "xlm-roberta"})
    ours = bpe.load({"sentencepiece.bpe.model": data, "config.json": config})
    shifted = [id + 1 for id in references.sentencepiece_encode(data, "the whale")]
    assert ours.encode("the whale", template=True) == [0, *shifted, 2]


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        (CONFIG, {"tokenizer_class": "CLIPTokenizer"}, 'do not know .*"CLIPTokenizer"'),
        ("config.json", {"model_type": "deberta"}, 'do not know .*"deberta"'),
        (CONFIG, {"auto_map": {"AutoTokenizer": ["a.B", None]}}, "code that comes with"),
        (CONFIG, {"tokenizer_class": "T5Tokenizer"}, "T5Tokenizer, which cannot use"),
        (CONFIG, {"tokenizer_class": "WhisperTokenizer"}, "needs the token"),
        (CONFIG, {"eos_token": 5}, r"tokenizer_config\.json\.eos_token"),
    ],
)
def test_a_folder_that_we_cannot_follow_is_refused(name, settings, cause):
    theirs, pair = small()
    for files in (pair, {"tokenizer.json": theirs.to_str().encode()}):
        with pytest.raises(BpeError, match=cause):
            bpe.load(files | {name: saved(settings)})


def assert_as_transformers(folders, tmp_path):
    """Returns the names of the folders that we read."""
    for at, files in enumerate(folders.values()):
        (tmp_path / str(at)).mkdir()
        for name, data in files.items():
            (tmp_path / str(at) / name).write_bytes(data)
    paths, read = [tmp_path / str(at) for at in range(len(folders))], set()
    for name, path, theirs in zip(folders, paths, ask(ids_from_folders, paths, TEXTS), strict=True):
        try:
            ours = bpe.load(path)
        except BpeError as error:
            print(name, "is refused:", error)
            continue
        read.add(name)
        if theirs is None:  # These files are only a vocabulary, and transformers needs more.
            assert "config.json" not in folders[name], name
            continue
        for text, ids in zip(TEXTS, theirs["ids"], strict=True):
            assert ours.encode(text, special=True, template=True) == ids, (name, ascii(text[:80]))
        if set(OPTIONAL) & set(folders[name]):
            assert (ours.named_tokens, ours.vocab_size) == (theirs["named"], theirs["size"]), name
    return read


@pytest.mark.full
@pytest.mark.parametrize("repository", REPOSITORIES)
def test_a_published_folder_with_and_without_each_file(repository, tmp_path):
    has = PINS["hub"][repository].keys()
    lacks = {
        tuple(sorted(has & {whole, optional}))
        for whole in ("", "tokenizer.json")
        for optional in ("", *OPTIONAL)
    }
    folders = {without: folder_of(repository, *without) for without in sorted(lacks)}
    read = assert_as_transformers(folders, tmp_path)
    assert (() in read) == ("wav2vec2" not in repository)


TOOL = {"content": "<tool>", "special": False, "lstrip": True}
CHANGES = [
    {},
    {"add_prefix_space": True, "add_bos_token": True, "legacy": True},
    {"add_prefix_space": False, "add_eos_token": True, "do_lower_case": False, "legacy": False},
    {"added_tokens_decoder": {"9000": TOOL, "8000": {"content": "<|eot|>", "special": True}}},
    {"pad_token": "[PAD]", "image_token": "<image>", "additional_special_tokens": ["<tool>"]},
]


@pytest.mark.full
@pytest.mark.parametrize("name", classes.BY_NAME)
def test_each_class_with_each_format_and_setting(name, tmp_path):
    kind = classes.BY_NAME[name]
    if kind.model.get("type") == "WordPiece":
        names = ("tokenizer.json", "vocab.txt")
        vocabularies = [published("google-bert/bert-base-uncased", one) for one in names]
    elif kind.model.get("type") == "Unigram":
        vocabularies = [published("google-t5/t5-small", "tokenizer.json")]
        file = "spiece.model" if kind is classes.T5 else "sentencepiece.bpe.model"
        vocabularies.append({file: trained("unigram", "own pieces")})
    else:
        wholes = ("qwen", "llama-3", "llama-2", "gemma")
        vocabularies = [{"tokenizer.json": family(one)[0].encode()} for one in wholes]
        vocabularies += [
            small()[1],
            small(LLAMA_3)[1],
            {"tokenizer.model": references.mistral_7b()},
        ]
    full_name = name if name == "TokenizersBackend" else f"{name}TokenizerFast"
    usual = {"tokenizer_class": full_name, "do_lower_case": True}
    extra = {"added_tokens.json": saved({"<|startoftranscript|>": 7000, "<|notimestamps|>": 7001})}
    folders = {
        (at, *files, json.dumps(changes)): files
        | {CONFIG: saved(usual | changes)}
        | (extra if kind is classes.WHISPER else {})
        for at, files in enumerate(vocabularies)
        for changes in (CHANGES if name == kind.name else CHANGES[:1])
    }
    assert assert_as_transformers(folders, tmp_path)


@pytest.mark.full
def test_a_model_type_overrules_the_class_that_is_named(tmp_path):
    vocabularies = [{"tokenizer.json": family(one)[0].encode()} for one in ("llama-2", "llama-3")]
    vocabularies.append({"tokenizer.model": references.mistral_7b()})
    folders = {
        (at, model_type, marked): files
        | {"config.json": saved({"model_type": model_type})}
        | {
            CONFIG: saved(
                {"tokenizer_class": "LlamaTokenizer", "add_bos_token": True} if marked else {}
            )
        }
        for at, files in enumerate(vocabularies)
        for model_type in ("mistral", "qwen2", "llama")
        for marked in (False, True)
    }
    assert len(assert_as_transformers(folders, tmp_path)) == 14


@pytest.mark.full
def test_model_types_have_the_classes_that_transformers_gives_them():
    registered, overruling = ask(classes_of_model_types)

    def known(name):
        return classes.BY_NAME.get(name.removesuffix("Fast").removesuffix("Tokenizer"))

    for model_type, kind in (classes.BY_MODEL_TYPE | classes.OVERRULING).items():
        assert known(registered.get(model_type, "TokenizersBackend")) is kind, model_type
    generic = {one for one, name in registered.items() if name == "TokenizersBackend"}
    assert {*generic, *overruling} - classes.OVERRULING.keys() == {"EvollaModel", "siglip2"}
