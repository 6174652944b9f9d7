"""The course's Pythia against the published one, as transformers runs it."""

import json
import subprocess
from collections import Counter
from random import Random

import numpy as np
import pytest

from figures.model import tokens, transformer, weights
from figures.model.prediction import chances, continued, surprises
from figures.model.tokens import encoded
from figures.prompt_end.endings import loose_end
from figures.prompt_end.healing import healed
from site_builder.live import InputError
from tests.content import record_model
from tests.sites import ROOT

RECORD = json.loads(record_model.RECORD.read_text("utf-8"))


def test_the_packed_model_is_at_most_15_mb():
    assert (ROOT / "content" / weights.FILE).stat().st_size <= 15_000_000


@pytest.mark.parametrize(("text", "record"), [*zip(record_model.TEXTS, RECORD, strict=True)])
def test_it_gives_the_stored_answers(text, record):
    ids = encoded(text)
    assert list(ids) == record["ids"]
    errors = list(np.array(surprises(ids)) * np.log(2) + record["logs"])
    for at, best in enumerate(record["best"]):
        errors += [np.log(chances(ids[:at])[int(id)]) - log for id, log in best.items()]
    # Rounding the tables accounts for this much. A mistake in a layer gives whole units.
    assert np.abs(errors).mean() < 0.05
    assert np.abs(errors).max() < 0.5


@pytest.mark.full
def test_it_is_close_to_transformers_on_every_token(tmp_path):
    python = record_model.python_with_transformers()
    record = [python, "-m", record_model.__name__, tmp_path / "logs.npz"]
    subprocess.run(record, cwd=ROOT, check=True)
    divergences = []
    with np.load(tmp_path / "logs.npz") as published:
        for text, rows in zip(record_model.TEXTS, published.values(), strict=True):
            for at, logs in enumerate(rows[:, : tokens.tokenizer().vocab_size]):
                ours = np.log(chances(encoded(text)[:at]))
                divergences.append(np.exp(logs) @ (logs - ours))
    print(f"Mean KL divergence: {np.mean(divergences):.4f} at {len(divergences)} places")
    assert np.mean(divergences) <= 0.01


def test_edits_give_what_a_fresh_reading_does():
    random, ids = Random(1), ()
    for _ in range(25):
        kept = ids[: random.randint(0, len(ids))]
        ids = (*kept, *random.choices(range(50_000), k=random.randint(0, 4)))
        vectors = transformer.forward([0, *ids]).vectors
        fresh = transformer.softmax(transformer.scores(vectors[-1]))
        np.testing.assert_allclose(chances(ids), fresh, rtol=1e-7)


def test_an_edit_reads_only_the_tokens_that_changed(monkeypatch):
    chances(encoded("A long start that stays as it is, and then one"))
    read, forward = [], transformer.forward
    monkeypatch.setattr(
        transformer, "forward", lambda ids, past: read.append(ids) or forward(ids, past)
    )
    chances(encoded("A long start that stays as it is, and then another"))
    assert read == [list(encoded(" another"))]


def test_tokens_are_drawn_as_often_as_their_chances_say():
    prompt = encoded("The results of this")
    drawn = Counter(continued(prompt, 1, 0.8, seed)[0] for seed in range(400))
    expected = chances(prompt) ** (1 / 0.8)
    [(id, count)] = drawn.most_common(1)
    assert id == expected.argmax()
    assert count / 400 == pytest.approx(expected[id] / expected.sum(), abs=0.07)


def test_a_longer_text_is_refused():
    assert len(encoded(" a" * 100)) == 100
    with pytest.raises(InputError, match=r"101 tokens.* 100 at most"):
        encoded(" a" * 101)


@pytest.mark.parametrize(
    ("text", "tail"), [("of ", b" "), ("of Ameri", b" Ameri"), ("at http:", b":")]
)
def test_healing_allows_just_the_tokens_that_begin_with_the_loose_end(text, tail):
    tokenizer, ids = tokens.tokenizer(), encoded(text)
    back = loose_end(ids)
    assert tokenizer.decode(ids[-back:]).encode() == tail
    allowed, shares = healed(ids, back)
    scanned = [id for id in range(2, 50_277) if tokenizer.token_bytes(id).startswith(tail)]
    assert allowed == scanned == shares.nonzero()[0].tolist()
    assert shares.sum() == pytest.approx(1)
