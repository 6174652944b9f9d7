"""A reader's code behaves as it would in a file that Python runs."""

import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import Exercise
from tests.browser.driver import reader
from tests.browser.host import Host

SPOIL = """import builtins, collections, math, os, sys
math.pi, builtins.len, os.environ["LEFT"] = 3, None, "over"
collections.Counter.total = None
sys.setrecursionlimit(99)
open("left.txt", "w").close()"""
LOOK = """import collections, math, os, sys
print(math.pi, len("ab"), os.getenv("LEFT"), collections.Counter("ab").total())
print(sys.getrecursionlimit() > 99, os.path.exists("left.txt"))"""
PROGRAM = '''import dataclasses, doctest, inspect, pickle, unittest
@dataclasses.dataclass
class Pair:
    """
    >>> Pair(1).left
    1
    """
    left: "int"
class Test(unittest.TestCase):
    def test_pickle(self):
        self.assertEqual(pickle.loads(pickle.dumps(Pair(2))), Pair(2))
print(doctest.testmod(), inspect.getsource(Test).split()[1])
x = 1
if __name__ == "__main__":
    unittest.main()'''


@pytest.fixture(scope="module")
def visit(browser, packages_site):
    with Host(packages_site) as host, reader(browser) as page:
        page.goto(host.url)
        yield Exercise(page), host


@pytest.fixture
def exercise(visit):
    return visit[0]


def test_each_run_starts_clean(exercise):
    exercise.run(SPOIL)
    expect(exercise.run(LOOK).output).to_have_text("3.141592653589793 2 None 2 True False")


def test_it_is_a_real_main(exercise):
    expect(exercise.run(PROGRAM).verdict).to_have_text("All checks pass.")
    expect(exercise.output).to_contain_text("failed=0, attempted=1) Test(unittest.TestCase):")
    expect(exercise.output).to_contain_text("Ran 1 test")
    expect(exercise.run(PROGRAM.replace("), Pair(2)", "), 0")).message).to_contain_text("status 1")


def test_ending_the_program_does_not_skip_the_checks(exercise):
    expect(exercise.run("x = 0\nraise SystemExit").verdict).to_have_text("A check failed.")


def test_help_is_useful_or_says_why_not(exercise):
    exercise.run("import random\nhelp(random.choice)\nhelp(len)\nhelp('for')\nhelp()\nhelp(str)")
    for text in ["Choose a random element", "number of items", "not included", "no keyboard"]:
        expect(exercise.output).to_contain_text(text)
    expect(exercise.output).to_contain_text("… and more.")


def test_a_package_arrives_when_first_imported_and_what_ran_before_is_undone(visit):
    exercise, host = visit
    exercise.run("x = 1")
    assert host.fetched("numpy") == []
    code = "import math\nmath.e += 1\ntry:\n    import numpy\nexcept:\n    pass\n"
    exercise.run(code + "print(numpy.floor(math.e), numpy.prod(numpy.arange(1, 14)))")
    expect(exercise.output).to_have_text("3.0 6227020800")
