import json
from collections import Counter
from fractions import Fraction
from math import exp, fsum, log2
from random import Random

import pytest

from figures.measuring import languages, small_models
from figures.measuring.score import Score
from figures.model import prediction, tokens
from figures.model.counting import CountingModel
from figures.shared import corpora
from site_builder.live import InputError
from tests.content.drawn import Tried, text_of
from tests.content.texts import DECLARATION, chapters
from tests.sites import ROOT

A, B, C = range(3)


def by_search(training, before, id, size, memory):
    """The same chance with no tables: each count is a search of the training ids."""
    if memory < 0:
        return Fraction(1, size)
    shorter = by_search(training, before, id, size, memory - 1)
    if memory > len(before):
        return shorter
    ending = before[len(before) - memory :]
    after = [
        training[at] for at in range(memory, len(training)) if training[at - memory : at] == ending
    ]
    if not after:
        return shorter
    kept = after.count(id) - Fraction(3, 4) if id in after else 0
    return (kept + Fraction(3, 4) * len(set(after)) * shorter) / len(after)


def test_a_counting_model_worked_by_hand():
    model = CountingModel([A, B, A, B], size=3, memory=1)
    # A and B each keep 1.25 of their 2, and the 1.5 that is left is shared among three.
    assert [model.chance([], id) for id in (A, B, C)] == pytest.approx([7 / 16, 7 / 16, 2 / 16])
    # B followed A twice and keeps 1.25. The other 0.75 is shared in the proportions above.
    after_a = [21 / 128, 101 / 128, 6 / 128]
    assert [model.chance([C, A], id) for id in (A, B, C)] == pytest.approx(after_a)
    assert model.doubt([A]) == pytest.approx(-sum(one * log2(one) for one in after_a))
    # Nothing ever followed C.
    assert model.surprises([C, A, B]) == pytest.approx([3, log2(16 / 7), log2(128 / 101)])


@pytest.mark.parametrize("memory", range(4))
@pytest.mark.parametrize("length", [0, 1, 2, 60])
def test_chances_add_up_to_one_and_agree_with_a_search(memory, length):
    random = Random(length)
    training = random.choices(range(4), k=length)
    model = CountingModel(training, size=5, memory=memory)
    for _ in range(40):
        before = random.choices(range(5), k=random.randrange(6))
        chances = [model.chance(before, id) for id in range(5)]
        assert min(chances) > 0
        assert fsum(chances) == pytest.approx(1)
        expected = [float(by_search(training, before, id, 5, memory)) for id in range(5)]
        assert chances == pytest.approx(expected)


def test_scores_worked_by_hand():
    score = Score.of("café!", [1, 2, 6])
    assert (score, score.perplexity, score.bits_per_byte) == ((9, 3, 6), 8, 1.5)


def test_the_byte_model_agrees_with_a_search_of_the_novel():
    training, text = small_models.training_text().encode(), "a zé".encode()
    expected = [-log2(by_search(training, text[:at], id, 256, 2)) for at, id in enumerate(text)]
    assert small_models.surprises("a zé", 256) == pytest.approx(expected)


def test_no_long_line_of_the_unseen_text_was_trained_on():
    lines = [line for line in corpora.unseen().splitlines() if len(line) > 40]
    assert lines
    assert not [line for line in lines if line in small_models.training_text()]


def test_pythias_perplexity_is_that_of_transformers():
    record = json.loads((ROOT / "tests/content/model.json").read_text("utf-8"))[1]
    ids = tuple(record["ids"])
    score = Score.of(tokens.tokenizer().decode(ids), prediction.surprises(ids))
    assert score.perplexity == pytest.approx(exp(-fsum(record["logs"]) / len(ids)), rel=0.05)


@pytest.mark.parametrize("text", ["\ud83d", "<script>&", "\0\r\n", " ", "🍓" * 100])
def test_any_text_is_drawn(text):
    view = small_models.two_models(text)
    html = "".join(map(str, view.html))
    assert "<script>" not in html
    assert html.encode().count(b'class="surprises"') == 2


def test_no_text_and_an_unknown_language_are_refused():
    with pytest.raises(InputError, match="Type something"):
        small_models.two_models("")
    with pytest.raises(InputError, match="not in the list"):
        languages.scores_by_language(language="<b>\ud83d")


def test_the_totals_of_the_readers_text_are_per_byte():
    training, text = small_models.training_text().encode(), "zé".encode()
    bits = fsum(-log2(by_search(training, text[:at], id, 256, 2)) for at, id in enumerate(text))
    summary = small_models.two_models("zé", totals=True).summary
    assert f"The byte model: {bits:.1f} bits in 3 bytes: {bits / 3:.2f} bits per byte" in summary


def scores(drawn):
    rows = {}
    for name, *cells in drawn.all("tbody tr"):
        shown = [next(iter(cell.findall(".//*[@class='value']")), cell) for cell in cells]
        rows[text_of(name).replace(",", "")] = [
            float(text_of(one).replace(",", "")) for one in shown
        ]
    return rows


def test_the_byte_model_has_a_column_for_each_byte():
    drawn = Tried(small_models.two_models, text="the é")
    [by_bytes] = [one for one in drawn.all(".surprises") if "byte" in one.get("aria-label")]
    assert drawn.texts(".chip", by_bytes) == ["t", "h", "e", " ", "C3", "A9"]


def test_without_memory_the_byte_row_is_the_cost_of_each_bytes_frequency():
    training = Counter(chapters("opening", "sequel")[:100_000].encode())
    unseen = chapters("unseen").encode()
    spare = 0.75 * len(training) / 256
    bits = sum(-log2((max(training[one] - 0.75, 0) + spare) / training.total()) for one in unseen)
    mean = bits / len(unseen)
    board = scores(Tried(small_models.scoreboard, memory=0, test="unseen"))
    assert board["256"] == [len(unseen), round(bits), round(2**mean, 1), round(mean, 2)]


def test_the_best_perplexity_has_the_worst_bits_per_byte():
    board = scores(Tried(small_models.scoreboard, memory=2, test="unseen"))
    assert min(board, key=lambda size: board[size][2]) == "256"
    assert max(board, key=lambda size: board[size][3]) == "256"
    assert scores(Tried(small_models.scoreboard, memory=3, test="seen"))["2048"][3] < 0.5


def test_a_chosen_language_is_shown_and_each_is_scored_by_its_bytes():
    start = Tried(languages.scores_by_language)
    russian = start.press("Russian")
    assert "in 40 tokens" in russian.text and scores(russian) == scores(start)
    english = russian.set(article=9).press("English")
    tokens = english.texts("[aria-label=English] .chip")
    assert tokens[0] == "No" and "".join(tokens) == DECLARATION["English"][8]
    for language, (_, rate, bits) in scores(english).items():
        assert rate == pytest.approx(bits / len(DECLARATION[language][8].encode()), abs=0.02)
