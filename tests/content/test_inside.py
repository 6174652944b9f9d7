import gzip
import json

import numpy as np
import pytest

from figures.inside import probes
from figures.inside.attention import PAIRS, cut_attention, looked_into, two_meanings
from figures.model import transformer
from figures.model.prediction import chances, chances_after, moved
from figures.model.tokens import encoded
from site_builder.live import InputError
from tests.bpe.references import reference_encode
from tools import fit_probes


def test_a_move_is_the_chance_that_changes_hands():
    assert moved(np.array([0.5, 0.5, 0]), np.array([0.2, 0.5, 0.3])) == 0.3


@pytest.mark.parametrize("text", PAIRS["plant"])
def test_with_attention_cut_a_token_is_read_as_if_it_stood_alone(text):
    ids = encoded(text)
    attention, shares = looked_into(ids, cut=True)
    np.testing.assert_allclose(shares, chances_after(transformer.forward([ids[-1]])), rtol=1e-7)
    assert (attention == np.eye(len(ids) + 1)).all()


def test_uncut_attention_shares_out_only_the_earlier_places():
    ids = encoded(PAIRS["plant"][0])
    attention, shares = looked_into(ids, cut=False)
    np.testing.assert_allclose(shares, chances(ids), rtol=1e-7)
    np.testing.assert_allclose(attention.sum(-1), 1)
    assert not np.triu(attention, 1).any()


def test_the_figures_say_when_the_rows_and_the_predictions_are_the_same():
    [plant] = reference_encode("pythia", " plant")
    assert two_meanings().summary.startswith(f"Both end in row {plant}. The predictions differ")
    assert cut_attention(cut=True).summary.endswith("The predictions are the same.")
    assert "different tokens. The predictions differ" in cut_attention("a b", "a c", True).summary
    for texts in (("", "a"), ("a", " a" * 13)):
        with pytest.raises(InputError):
            cut_attention(*texts)


def test_a_row_is_read_by_a_probe_that_was_fitted_without_its_group():
    random = np.random.default_rng(1)
    rows, facts, groups = (
        random.normal(size=(60, 5)),
        random.normal(size=(60, 2)),
        np.arange(60) % 3,
    )
    readings = fit_probes.held_out_readings(rows, facts, groups)
    rows = np.column_stack([rows, np.ones(60)])
    # Ridge regression is least squares with a row added for each weight.
    others = (
        np.vstack([rows[groups > 0], np.eye(6)]),
        np.vstack([facts[groups > 0], np.zeros((6, 2))]),
    )
    np.testing.assert_allclose(
        readings[groups == 0], rows[groups == 0] @ np.linalg.lstsq(*others)[0]
    )


def test_a_words_other_forms_are_held_out_with_it():
    ids = reference_encode("gpt2", " strawberry Strawberry strawberries straw")
    assert len({fit_probes.group_of(fit_probes.spellings()[id]) for id in ids}) == 1


def test_rows_that_hold_the_spelling_are_packed_and_read_back(monkeypatch):
    table = np.zeros((50_257, 53))
    for id, word in fit_probes.spellings().items():
        table[id, [ord(word[0]) - 97, *(ord(letter) - 71 for letter in word)]] = 1
        table[id, 52] = word.count("r")
    planes = fit_probes.packed(table).partition(b"\n")[2]
    monkeypatch.setattr(probes, "_planes", lambda: planes)
    read = map(probes.reading, reference_encode("gpt2", " strawberry lazy 42"))
    assert [*read] == [("s", "aberstwy", 3), ("l", "alyz", 0), None]


def test_the_probes_name_their_source():
    with gzip.open(fit_probes.PACKED) as file:
        header = json.loads(file.readline())
    assert header["sha256"] == fit_probes.SHA256
    assert "MIT" in header["licence"]


def test_the_x_ray_sets_each_token_beside_the_truth():
    html = str(probes.x_ray("Strawberry <b>").html)
    assert "<td>a b e r s t w y</td>" in html and "<td>3</td>" in html
    assert "<b>" not in html and "only tokens of the letters" in html
