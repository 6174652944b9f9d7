"""The browser's NumPy gives the integers that the builder's does."""

import json

import pytest

from tests.numpy_corpus import EVERYDAY, every_call, results, whole_numbers
from tests.pyodide import in_pyodide

PROGRAM = """
import gzip, io, json, pathlib, sys
archive = io.BytesIO(gzip.open("/project/theme/dist/numpy.bin").read()[8:])
for name, size in json.loads(archive.readline())["sizes"]:
    path = pathlib.Path("/site", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(archive.read(size))
sys.path.append("/site")

pathlib.Path("/site/compiled").mkdir()
pathlib.Path("/site/compiled/part.so").touch()
pathlib.Path("/site/compiled/__init__.py").write_text("import numpy; order = numpy.argsort([2, 1])")
from compiled import order

from tests.numpy_corpus import EVERYDAY, results, whole_numbers
print(json.dumps([results(EVERYDAY, repr), results({calls!r}, whole_numbers), order.dtype.name]))
"""


@pytest.fixture(scope="module")
def calls():
    found = results(every_call(), whole_numbers)
    return {call: result for call, result in found.items() if "gives" in result}


@pytest.fixture(scope="module")
def browser_gives(calls):
    everyday, every, order = json.loads(in_pyodide(PROGRAM.format(calls=list(calls))))
    return {"everyday": everyday, "calls": every, "a compiled package": order}


def test_everyday_expressions(browser_gives):
    here = results(EVERYDAY, repr)
    assert here["np.arange(100000).sum()"] == {"gives": f"np.int64({sum(range(100000))})"}
    assert [one for one in here.values() if "raises" in one] == []
    assert browser_gives["everyday"] == here


def test_no_function_gives_other_integers_or_refuses_the_default_ones(calls, browser_gives):
    """The two are different releases, so a call may be refused for another reason."""
    compared = {
        call: result
        for call, result in browser_gives["calls"].items()
        if "gives" in result or "int32" in result["raises"]
    }
    assert len(compared) > 0.95 * len(calls) > 3000
    assert compared == {call: calls[call] for call in compared}


def test_a_compiled_package_gets_the_indices_that_its_c_expects(browser_gives):
    assert browser_gives["a compiled package"] == "int32"
