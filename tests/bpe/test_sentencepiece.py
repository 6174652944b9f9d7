"""A .model file gives the ids of `sentencepiece`."""

import io
import random
import struct
from functools import cache

import pytest
import sentencepiece

import bpe
from bpe import BpeError
from tests.bpe import references, texts
from tests.bpe.references import hub_file, sentencepiece_encode, sentencepiece_processor
from tests.bpe.test_explain import assert_explained
from tests.bpe.test_files import mutate_some_bytes, outcome, rounds
from tests.bpe.test_saving import assert_saved_faithfully

SAMPLES = [
    *(case["text"] for case in texts.known_answers()),
    *texts.random_unicode(200, seed=8),
    *(texts.prose(3_000), texts.mixed_scripts(100), texts.source_code(2_000)),
    *(
        "",
        " ",
        "▁",
        " a  b ▁",
        "\x01",
        "<sep> ﬁ<sep>x<se p>ﬁx",
        "e\u0323\u0302",
        "." * 77,
        " " * 40,
    ),
]
PLAIN = {"normalization_rule_name": "identity"}
AS_TYPED = PLAIN | {"remove_extra_whitespaces": False, "allow_whitespace_only_pieces": True}
OWN_PIECES = {"user_defined_symbols": ["<sep>", "ﬁx", "..."], "control_symbols": ["<mask>"]}
OPTIONS = {
    "default": {},
    "bytes": AS_TYPED | {"byte_fallback": True},
    "squeezed": PLAIN,
    "own pieces": OWN_PIECES,
    "no prefix": AS_TYPED | OWN_PIECES | {"add_dummy_prefix": False, "byte_fallback": True},
    "folded": {"normalization_rule_name": "nfkc_cf", "remove_extra_whitespaces": False},
    "suffix": {"treat_whitespace_as_suffix": True},
    "phrases": PLAIN | {"split_by_whitespace": False},
}
NORMAL, UNKNOWN, USER_DEFINED, UNUSED = 1, 2, 4, 5


@cache
def trained(algorithm, name):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter((texts.prose(12_000) + texts.mixed_scripts(12)).splitlines()),
        model_writer=model,
        model_type=algorithm,
        vocab_size=700,
        hard_vocab_limit=False,
        num_threads=1,
        minloglevel=2,
        **OPTIONS[name],
    )
    return model.getvalue()


def written(algorithm, pieces):
    """A model that no trainer would make, from (text, score, type), with no normalizing."""

    def field(number, data):
        return bytes([number << 3 | 2, len(data)]) + data

    entries = (
        field(1, field(1, text.encode()) + b"\x15" + struct.pack("<f", score) + bytes([24, kind]))
        for text, score, kind in [("<unk>", 0, UNKNOWN), *pieces]
    )
    kind = ("unigram", "bpe", "word").index(algorithm) + 1
    return b"".join(entries) + field(2, bytes([24, kind])) + field(3, b"\x18\0\x20\0")


def assert_alike(data, samples=SAMPLES):
    ours = bpe.load(data)
    for text in samples:
        for special in (False, True):
            ids = sentencepiece_encode(data, text, special=special)
            assert ours.encode(text, special=special) == ids, ascii(text[:200])
        assert [token.id for token in ours.tokens(text, special=True)] == ids, ascii(text[:200])


@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.parametrize("algorithm", ["bpe", "unigram"])
def test_each_option_of_the_trainer(algorithm, name):
    data = trained(algorithm, name)
    assert_alike(data)
    ours, theirs = bpe.load(data), sentencepiece_processor(data)
    assert_explained(ours)
    ids = theirs.encode("the  whale, at sea")
    assert ours.decode(ids) == theirs.decode(ids).removesuffix(" ")
    assert [*map(ours.spelling, ours.vocabulary)] == theirs.id_to_piece([*range(len(theirs))])


@pytest.mark.parametrize("algorithm", ["bpe", "unigram"])
def test_tied_scores_missing_characters_and_overlapping_pieces(algorithm):
    for seed in range(150):
        chance = random.Random(seed)

        def word(most, chance=chance):
            return "".join(chance.choices("abé▁", k=chance.randint(1, most)))

        kinds = [NORMAL] * 8 + [USER_DEFINED] + [UNUSED] * (algorithm == "unigram")
        spellings = dict.fromkeys(word(4) for _ in range(25))
        pieces = [(one, -chance.randint(1, 9) / 3, chance.choice(kinds)) for one in spellings]
        assert_alike(written(algorithm, pieces), [word(12) for _ in range(8)])


def test_a_long_text_rounds_its_scores_as_sentencepiece_does():
    data = written("unigram", [("a", -1000, NORMAL), ("b", -1, NORMAL), ("bb", -2.00001, NORMAL)])
    samples = ["a" * count + "bb" for count in (0, 1, 100, 101, 102, 202)]
    assert len({len(sentencepiece_encode(data, text)) - len(text) for text in samples}) == 2
    assert_alike(data, samples)
    reports = []
    bpe.load(data).encode("ab" * 5000, progress=lambda done, _: reports.append(done))
    assert 0 < reports[-2] < 10_000


@pytest.mark.parametrize("name", ["bytes", "own pieces", "phrases"])
def test_a_long_text_without_spaces_is_encoded_in_parts_with_the_same_ids(name):
    data, reports = trained("bpe", name), []
    text = "".join((texts.prose(9_000) + texts.mixed_scripts(200) + "<sep>..." * 99).split())
    ids = bpe.load(data).encode(text, progress=lambda done, _: reports.append(done))
    assert ids == sentencepiece_encode(data, text)
    assert len(reports) > 2


def published(name):
    if name == "t5":
        return hub_file("google-t5/t5-small", "spiece.model").read_bytes()
    if name == "xlm-r":
        return hub_file("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model").read_bytes()
    member = "mistral_common/data/mistral_instruct_tokenizer_240323.model.v3"
    return references.wheel_file(references.MISTRAL_7B[0], member).read_bytes()


@pytest.mark.parametrize("name", ["t5", "mistral-v3"])
def test_a_published_model(name):
    assert_alike(published(name), [*SAMPLES, "a[REFERENCE_DOC_3] b[INST]"])


@pytest.mark.full
@pytest.mark.parametrize("name", ["t5", "xlm-r", "mistral-v3"])
def test_a_published_model_on_the_whole_corpus(name):
    data = published(name)
    ours, everything = bpe.load(data), [texts.prose(), texts.source_code()]
    for text in [*everything, *texts.translations().values(), *texts.random_unicode(5_000)]:
        assert ours.encode(text) == sentencepiece_encode(data, text), ascii(text[:200])


def test_settings_beside_it_add_tokens_and_a_template():
    config = hub_file("google-t5/t5-small", "tokenizer_config.json").read_bytes()
    ours = bpe.load({"spiece.model": published("t5"), "tokenizer_config.json": config})
    text, theirs = (
        "The <extra_id_0> walks <extra_id_99>",
        references.hugging_face("google-t5/t5-small"),
    )
    assert ours.encode(text, special=True, template=True) == theirs.encode(text).ids


@pytest.mark.parametrize("name", ["bytes", "squeezed", "no prefix", "phrases"])
def test_it_is_saved_with_the_same_ids(name):
    tokenizer = bpe.load(trained("bpe", name))
    assert_saved_faithfully(tokenizer, SAMPLES)
    fewer = tokenizer.with_merges(first=60, banned=tokenizer.merges[:1])
    assert len(fewer.encode(SAMPLES[-12])) > len(tokenizer.encode(SAMPLES[-12]))
    assert_saved_faithfully(fewer, SAMPLES[-12:])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: trained("unigram", "bytes"), "breaks ties"),
        (lambda: trained("bpe", "default"), "normalizer"),
        (lambda: published("mistral-v3"), "user-defined"),
        (
            lambda: written("bpe", [(one, -1, NORMAL) for one in ("a", "b", "ab", "ba")]),
            "one score",
        ),
        (lambda: written("bpe", [("a", -1, NORMAL), ("ab", -2, NORMAL)]), "not a piece itself"),
    ],
)
def test_or_it_says_why_not(make, cause):
    with pytest.raises(BpeError, match=cause):
        bpe.load(make()).to_json()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (written("word", []), "SentencePiece word model"),
        (written("bpe", [("a", 0, NORMAL), ("a", 0, NORMAL)]), "piece 2 repeats"),
        (written("bpe", [("a", 0, UNKNOWN)]), "exactly one unknown"),
        (written("bpe", [("", 0, NORMAL)]), "piece 1 should have from 1"),
        (written("unigram", [("a", float("nan"), NORMAL)]), "impossible score"),
        (written("bpe", [("a", 0, NORMAL), ("aa", 0, UNUSED)]), "unused"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BpeError, match=cause):
        bpe.load(data)


def test_a_file_cut_anywhere_says_so():
    data = written("bpe", [("a", 0, NORMAL), ("é", -1, NORMAL)])
    for size in range(4, len(data)):
        with pytest.raises(BpeError, match="cut short"):
            bpe.load(data[:size])


@rounds
def test_a_mutated_model_gives_a_result_or_our_error(rounds):
    chance = random.Random(0)
    pieces = [(one, -len(one) - at, NORMAL) for at, one in enumerate([*"Thea▁é", "he", "The"])]
    files = [written(name, pieces) for name in ("bpe", "unigram")]
    outcomes = {outcome(mutate_some_bytes(data, chance)) for data in files * 8 * rounds}
    with_table = trained("unigram", "own pieces")
    for _ in range(rounds):
        at = chance.randrange(len(with_table))
        outcomes.add(outcome(with_table[:at] + chance.randbytes(999) + with_table[at + 999 :]))
    assert outcomes == {"worked", "refused"}
