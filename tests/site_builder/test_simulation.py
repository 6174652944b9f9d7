"""A simulation's state follows from its value alone, whatever was asked before."""

import json
import random
import weakref
from typing import Annotated

import numpy as np
import pytest

from site_builder.live import InputError, Simulation, Slider, figure
from site_builder.live._view import progress_listener
from site_builder.worker.dispatch import draw


def simulating(step, first=None, **options):
    @figure
    def shown(
        size: int = 1,
        push: Annotated[int, Slider(0, 9)] = 1,
        run: Annotated[object, Simulation(step, **options)] = first,
    ):
        return repr(run)

    return shown.__figure__


def spoiling(state, push, modulus=1_000_003):
    state[0] = (state[0] * 3 + push) % modulus
    return state


def test_any_run_in_any_order_is_that_of_a_plain_loop():
    shown, dice, changes = simulating(spoiling, start=lambda size: [size]), random.Random(1), []
    for _ in range(300):
        step, size, now = dice.randrange(700), dice.choice([1] * 9 + [2]), dice.randrange(10)
        if dice.random() < 0.4:
            at = dice.randrange(700)
            changes = [
                *(one for one in changes if one[0] < at),
                [at, "push", str(dice.randrange(10))],
            ]
        expected, push = [size], now
        for done in range(step):
            push = next((int(value) for at, _, value in changes if at == done), push)
            spoiling(expected, push)
        inputs = {"size": str(size), "push": str(now), "run": f"{step} {json.dumps(changes)}"}
        got = shown.parse(inputs)["run"]
        assert got == expected
        got[0] = -1  # Nor can the figure spoil it.


def test_the_default_is_never_changed_and_a_failed_step_leaves_no_trace():
    def failing(state, push):
        state.append(push)
        return 1 / 0 if push == 0 else state

    first = []
    shown = simulating(failing, first)
    assert shown.parse({"run": "2"})["run"] == [1, 1]
    with pytest.raises(ZeroDivisionError):
        shown.parse({"run": '3 [[0,"push","1"],[2,"push","0"]]'})
    assert (shown.parse({"run": "3"})["run"], first) == ([1, 1, 1], [])


@pytest.mark.parametrize(
    "chance", [random.random, np.random.random, lambda: np.random.default_rng().random()]
)
def test_unseeded_draws_belong_to_the_run(chance):
    def walk(path):
        return [*path, chance()]

    wandering = simulating(walk, [])
    for step in (3, 40, 17, 18):
        draw(wandering, {"run": str(step)})
        chance()
    path = wandering.parse({"run": "45"})["run"]
    assert path == simulating(walk, []).parse({"run": "45"})["run"]
    assert len(set(path)) == 45


def test_a_late_step_is_one_call_and_few_states_are_kept():
    class State:
        def __deepcopy__(self, memo):
            alive.add(copy := State())
            return copy

    alive, calls, told = weakref.WeakSet(), [], []
    shown = simulating(lambda state: calls.append(1) or state, State())
    listening = progress_listener.set(lambda done, total: told.append((done, total)))
    shown.parse({"run": "4999"})
    progress_listener.reset(listening)
    assert told[-1] == (4998, 4999)
    shown.parse({"run": "5000"})
    assert len(calls) == 5000 and len(alive) <= 33
    shown.parse({"run": "4000"})
    assert len(calls) < 5000 + 5000 / 16


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("10001", "from 0 to 10,000"),
        ("1.5", "whole number"),
        ("3 <b>", "number of steps"),
        ("3 " + "[" * 9000, "number of steps"),
        ('3 [[1,"size","2"]]', "cannot use"),
        ('3 [[2,"push","2"],[1,"push","2"]]', "cannot use"),
        ('3 [[1,"push","99"]]', "from 0 to 9"),
        ("3 " + json.dumps([[1, "push", "1"]] * 1001), "at most 1,000 changes"),
    ],
    ids=range(8),
)
def test_a_bad_value_is_refused(value, message):
    with pytest.raises(InputError, match=message):
        simulating(spoiling, [0]).parse({"run": value})


def test_an_authors_slips_are_named():
    with pytest.raises(TypeError, match="reads `wind`, which is no input"):
        simulating(lambda state, wind: state)
    with pytest.raises(TypeError, match="must return the next state"):
        simulating(lambda state: None, 0).parse({"run": "1"})


LESSON = """
    ```{setup}
    from typing import Annotated
    from site_builder.live import Simulation, figure

    @figure
    def adding(by: int = 1, total: Annotated[int, Simulation(lambda n, by: n + by)] = 100):
        return f"[{total}]"
    ```
    ```{live} adding
    :by: 3
    :total: 5
    :share: SHARED
    ```
    It is {eval}`total`.
"""


def test_an_option_is_a_number_of_steps_and_a_sentence_can_read_the_state(render, mistakes):
    page = render(LESSON.replace("SHARED", "total by"))
    assert "[115]" in page and ">115</live-value>" in page
    assert "`total` reads `by`, so share that too" in mistakes(LESSON.replace("SHARED", "total"))[0]
