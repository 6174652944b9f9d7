import gzip
import json
import math
from itertools import pairwise

import numpy as np
import pytest

from figures.glitch import grow, hunt, tiny_model
from figures.glitch.distances import distances, under
from site_builder.live import InputError
from tests.content.drawn import Tried
from tools import pack_distances
from tools.published_files import hub_file

# In GPT-2's byte order, C0 and C1 are ids 124 and 125, and F5 to FF are 177 to 187.
UNUSED = [124, 125, *range(177, 188)]


def test_the_distances_name_their_source():
    with gzip.open(pack_distances.PACKED) as file:
        header = json.loads(file.readline())
    assert header["sha256"] == pack_distances.SHA256
    assert pack_distances.REPOSITORY in header["source"]
    assert "MIT" in header["licence"]
    assert header["unused"] == UNUSED


def test_a_distance_goes_by_direction_from_the_mean():
    table = [[1, 1], [1, -1], [50, 0], [0, 3], [-2, 0]]
    slant = 1 - math.sqrt(0.5)
    assert pack_distances.distances(table, [0, 1]) == pytest.approx([slant, slant, 0, 1, 2])


@pytest.mark.full
def test_the_distances_are_those_of_the_published_weights():
    path = hub_file(pack_distances.REPOSITORY, "model.safetensors")
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        start = json.loads(file.read(length))["wte.weight"]["data_offsets"][0]
    rows = np.memmap(path, "<f4", "r", 8 + length + start, (50_257, 768))
    mean = rows[UNUSED].mean(axis=0)
    exact = 1 - rows @ mean / np.sqrt(np.einsum("ij,ij->i", rows, rows) * (mean @ mean))
    assert np.abs(exact - distances()).max() < 0.006
    assert sorted(under(0.05)) == np.flatnonzero(exact < 0.1).tolist()


def test_the_distances_agree_with_land_and_bartolo():
    # From their report on GPT-2, in github.com/cohere-ai/magikarp.
    published = {42089: 0.0016, 30208: 0.0076, 37574: 0.0365, 42066: 0.1359, 39655: 0.1993}
    assert {id: distances()[id] for id in published} == pytest.approx(published, abs=0.003)


@pytest.mark.parametrize("line", [0, 0.01, 0.25, 0.5, hunt.TOP])
def test_under_finds_every_row_below_the_line(line):
    assert sorted(under(line)) == [id for id, one in enumerate(distances()) if one < line]


def test_the_plot_holds_every_row():
    assert sum(map(sum, hunt.grid())) == 50_257


def test_the_slopes_are_those_of_the_mean_surprise():
    ids, read = [0, 1, 0, 2, 1, 0, 1], [0, 1, 2]
    pairs = list(pairwise(ids))
    shares = np.array([[pairs.count((one, id)) / len(pairs) for id in range(4)] for one in read])

    def surprise(tables):
        scores = tables[0] @ tables[1].T
        return np.mean([np.log(np.exp(scores[one]).sum()) - scores[one, id] for one, id in pairs])

    tables = np.array(tiny_model.untrained(4, seed=3)) * 10
    slopes = np.array(tiny_model.slopes(tiny_model.Model(*tables), read, shares))
    for place in np.ndindex(tables.shape):
        nudge = np.zeros_like(tables)
        nudge[place] = 1e-5
        measured = (surprise(tables + nudge) - surprise(tables - nudge)) / 2e-5
        assert slopes[place] == pytest.approx(measured, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "mentions"), [("PurpleWalrus", 0), ("a" * 20, 100), ("the", 100), ("Q", 1)]
)
def test_training_moves_just_the_rows_that_it_reads(name, mentions):
    run = grow.experiment(name, mentions, 7)
    ids = run.tokenizer.encode(grow.chapters()[1] + f" {name}!" * mentions)
    first, last = run.history[0], run.history[-1]
    assert run.tokenizer.decode([run.name]) == f" {name}"
    assert set(np.flatnonzero((first.reading != last.reading).any(axis=1))) == set(ids[:-1])
    chances = last.chances(range(run.tokenizer.vocab_size))
    assert -np.log2(chances[ids[:-1], ids[1:]]).mean() < 5.5


@pytest.mark.parametrize("name", ["", " ", "two words", "<b>", "\ud83d", "é", "R2D2"])
def test_a_name_that_cannot_be_one_token_is_refused(name):
    with pytest.raises(InputError):
        grow.grow_a_glitch(name=name)


@pytest.mark.parametrize("text", ["<script>", "\ud83d", "\0", "<|endoftext|>", "語" * 200])
def test_any_text_can_be_looked_up(text):
    assert hunt.glitch_lookup(text).summary.startswith("The least distance is")


def test_the_highest_line_is_above_every_longer_token():
    top = Tried(hunt.glitch_hunt, line=hunt.TOP)
    assert f"{50_257 - 256:,} longer tokens under the line" in top.text


def test_a_row_is_seen_to_move_only_if_the_model_reads_it():
    start = Tried(grow.grow_a_glitch, name="Zebedee", mentions=0, step=0)
    common, name = start.texts(".values")
    end = start.set(step=20)
    assert end.texts(".values")[0] != common and end.texts(".values")[1] == name
    often = end.preset("met often")
    assert often.texts("td")[0] == "50" and often.texts(".values")[1] != name
