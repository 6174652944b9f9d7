import json
from math import exp

import pytest

from figures.next_token.next_token import next_token, sampling
from figures.next_token.other_cuts import move_the_cuts, surprise
from site_builder.live import InputError
from tests.content.drawn import Tried
from tests.content.record_model import RECORD


def test_the_chances_are_those_of_transformers():
    id, log = next(iter(json.loads(RECORD.read_text("utf-8"))[0]["best"][4].items()))
    [shown] = Tried(next_token, text="The United States of").texts(f"[id=token-{id}] .share")
    assert float(shown.rstrip("%")) == pytest.approx(100 * exp(log), abs=1)
    with pytest.raises(InputError, match="reads 100 at most"):
        Tried(next_token, text=" a" * 101)


def test_a_seed_gives_the_same_text_again():
    first = Tried(sampling, step=8)
    assert first.set(seed=2).tokens() != first.tokens()
    assert first.set(seed=1).tokens() == first.tokens()
    assert first.set(step=3).tokens() == first.tokens()[:-5]


def test_a_cut_is_made_undone_and_forgotten_with_its_text():
    drawn = Tried(move_the_cuts)
    for first in ("T", "Thank", "T"):
        drawn = drawn.press_part(*drawn.all("[id=cut-1]"))
        assert drawn.texts(".surprises .chip")[0] == first
    assert drawn.set(text="Good morning").texts(".surprises .chip") == ["Good", " morning"]


def test_the_cuts_start_as_the_usual_ones_where_a_token_ends_inside_a_character():
    usual = Tried(surprise, text="naïve 😀").texts(".chip")
    assert Tried(move_the_cuts, text="naïve 😀").texts(".surprises .chip") == usual
