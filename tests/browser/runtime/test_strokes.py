"""The arithmetic of strokes, scrubbed numbers and stops, under Node."""

import json
from decimal import Decimal
from itertools import groupby
from math import floor
from random import Random

from tests.pyodide import run_node
from tests.sites import ROOT

SCRIPT = """
import { json } from "node:stream/consumers";
const [file, name, calls] = await json(process.stdin);
const found = await import(`./runtime/touch/${file}.js`);
console.log(JSON.stringify(calls.map((one) => found[name](...one))));
"""


def call(file, name, calls):
    return json.loads(run_node(SCRIPT, ROOT / "theme", [file, name, calls]))


def test_a_stroke_crosses_the_cells_that_tiny_steps_do_and_leaves_no_gap():
    dice = Random(1)
    strokes = [[[dice.uniform(-3, 40) for _ in "xy"] for _ in "ab"] for _ in range(60)]
    for (start, end), found in zip(strokes, call("places", "cellsCrossed", strokes), strict=True):
        cells = [cell for cell, _ in groupby(map(tuple, found))]
        along = [
            tuple(floor(a + (b - a) * step / 2000) for a, b in zip(start, end, strict=True))
            for step in range(2001)
        ]
        assert set(along) <= set(cells)
        assert len(cells) == 1 + sum(abs(a - b) for a, b in zip(along[0], along[-1], strict=True))


def test_a_snapped_number_is_the_nearest_stop_exactly():
    dice, calls, expected = Random(2), [], []
    for _ in range(300):
        low, step = (
            Decimal(dice.choice(one)) for one in (["0", "-0.3", "7"], ["0.1", "0.005", "25"])
        )
        value = dice.uniform(float(low - 3 * step), float(low + 15 * step))
        stops = [low + count * step for count in range(11)]
        calls.append(
            [value, {"min": float(low), "max": float(stops[-1] + step / 3), "step": float(step)}]
        )
        expected.append(float(min(stops, key=lambda stop: abs(float(stop) - value))))
    assert call("places", "snap", calls) == expected


def test_a_number_is_shown_as_python_formats_it():
    dice, calls, expected = Random(3), [], []
    for _ in range(300):
        digits, grouped, percent = dice.randrange(4), dice.random() < 0.5, dice.random() < 0.5
        value = dice.randrange(-(10**6), 10**6) / 10 ** (digits + 2 * percent)
        calls.append([str(value), {"digits": digits, "grouped": grouped, "percent": percent}])
        expected.append(f"{value:{',' * grouped}.{digits}{'%' if percent else 'f'}}")
    assert call("shown-number", "spellShown", calls) == expected


def test_a_typed_number_is_read_right_or_left_for_python_to_refuse():
    plain = {"digits": 1, "grouped": False, "percent": False}
    grouped, percent = plain | {"grouped": True}, plain | {"percent": True}
    cases = [
        ("7,5", plain, "7.5"),
        ("0,125", plain, "0.125"),
        ("1,500", plain, "1500"),
        ("$250,000", grouped, "250000"),
        ("€5", plain, "€5"),
        ("١٢٫٥", plain, "12.5"),
        ("1,500", grouped, "1500"),
        ("1 500", plain, "1500"),
        ("−３", plain, "-3"),
        ("7", percent, "0.07"),
        ("7,5 %", percent, "0.075"),
        ("0x10", plain, "0x10"),
        ("1,2,3", grouped, "1,2,3"),
    ]
    read = call("shown-number", "readTyped", [[*case[:2], "It costs $", "en"] for case in cases])
    assert read == [case[2] for case in cases]
    german = [("1,500", plain), ("1.500", plain), ("1,500", grouped)]
    read = call("shown-number", "readTyped", [[*case, "", "de"] for case in german])
    assert read == ["1.500", "1.500", "1500"]
