"""What the build draws ahead, and what it does with a figure that the browser cannot run."""

import re
import sys
from itertools import product

import pytest

from site_builder.build import Builder
from site_builder.execution.processes import cores
from site_builder.mistakes import BuildError
from site_builder.writers.pages import site_files
from tests.published import everything, leaks
from tests.recordings import pictures, recorded
from tests.site_builder.notebooks import cells
from tests.site_builder.samples import fenced
from tests.sites import write_site

IMPORT = "from typing import *\nfrom htpy import button, p\nfrom site_builder.live import *\n"


def own(source, lesson="{live} f"):
    return fenced("{setup}", IMPORT + source) + (fenced(lesson) if lesson == "{live} f" else lesson)


def at_home(source, lesson="{live} f"):
    return own(source, lesson).replace(IMPORT, f":build-only:\n{IMPORT}")


NEAR = """
@figure(presets={"Other": {"text": "xyz"}})
def f(
    text="ab", step: Annotated[int, Stepper()] = 0, loud=False, mark: Annotated[str, Hidden()] = ""
):
    if step == 3:
        raise InputError("Not three.")
    return View(button(sets(mark="!"))[text[:step]], ranges={"step": (0, len(text))})
"""


def test_what_is_one_gesture_away_is_recorded_nearest_first(site):
    stops = "````{walkthrough} f\n" + fenced("{stop}") + fenced("{stop}", ":text: stop") + "````\n"
    files = {"index.md": stops, "b.md": "[x](index.md#f.text=link&f.step=2)"}
    made, warnings = recorded(site(files | {"figures/a.py": IMPORT + NEAR}))
    assert list(pictures(made["f"])) == [
        *("ab 0 false ", "xyz 0 false ", "stop 0 false ", "link 2 false "),
        *("ab 0 false !", "ab 0 true ", "ab 1 false ", "ab 2 false "),
        *("xyz 1 false ", "xyz 2 false ", "xyz 3 false "),
    ]
    assert ">xy</button>" in pictures(made["f"])["xyz 2 false "]
    assert pictures(made["f"])["xyz 3 false "] == "Not three."
    assert (made["f"].is_complete, warnings) == (False, [])


@pytest.mark.parametrize(("most", "count"), [(0, 0), (5, 5), (300, 300)])
def test_the_budget_counts_pictures(site, most, count):
    figure = f"@figure(record={most})\ndef f(n: Annotated[int, Slider(0, 999)] = 500): return n"
    made, _ = recorded(site(own(figure)))
    shown = sorted(map(int, pictures(made["f"]).values())) if made else []
    assert shown == list(range(501 - (count + 1) // 2, 501 + count // 2))


def test_the_budget_counts_bytes(site):
    noise = "import random\n@figure\ndef f(text='', n: Annotated[int, Slider(0, 99)] = 0):\n"
    made, _ = recorded(site(own(noise + "    return random.randbytes(5000).hex()")))
    assert 3 < len(pictures(made["f"])) < 7


def test_few_enough_combinations_are_all_recorded_with_the_values_that_follow_them(site):
    figure = "@figure\ndef f(x: Annotated[float, Slider(0, 0.3, step=0.1)] = 0.1, twice=False):\n"
    lesson = fenced("{live} f", ":share: x") + "{eval}`round(x * 10)`"
    folder = site(own(figure + "    return x * (1 + twice)", lesson))
    made, _ = recorded(folder)
    assert pictures(made["f"]) == {
        f"{x:g} {str(twice).lower()}": str(x * (1 + twice))
        for x, twice in product([0.0, 0.1, 0.2, 0.3], [False, True])
    }
    assert pictures(made["=1"]) == {"0": "0", "0.1": "1", "0.2": "2", "0.3": "3"}
    assert [one.is_complete for one in made.values()] == [True, True]
    assert b'data-file=":wasm"' not in everything(folder)["export.html"]


@pytest.mark.parametrize(
    ("parameters", "drawn", "prose"),
    [
        ("n: Annotated[int, Number(0, 3)] = 1", "n", ""),
        ("n: Annotated[int, Slider(0, 3)] = 1", "n", "{input}`n`"),
        ("n: Annotated[int, Hidden()] = 1", "p(sets(n=n + 1))", ""),
        ("n=True", "View('x', downloads=[Download('a.txt', 'a')])", ""),
    ],
)
def test_python_stays_wherever_a_reader_can_ask_for_more(site, parameters, drawn, prose):
    figure = f"@figure(record=20)\ndef f({parameters}): return {drawn}"
    made, _ = recorded(site(own(figure, fenced("{live} f", ":share: n") + prose)))
    assert not made["f"].is_complete


def test_a_build_only_figure_is_recorded_in_full_and_its_code_and_data_stay(site):
    code = "secret = open('data/KEEPOUT.txt').read()  # KEEPOUT_CODE\n@figure\n"
    code += "def f(n: Annotated[int, Slider(1, 3)] = 1, text='KEPT'): return len(secret) * n"
    lesson = at_home(code, fenced("{live} f", ":share: n\n:hide: text") + "{eval}`len(secret) + n`")
    folder = site({"index.md": lesson, "data/KEEPOUT.txt": "KEEPOUT_DATA"})
    made, warnings = recorded(folder)
    assert pictures(made["f"]) == {"1 KEPT": "12", "2 KEPT": "24", "3 KEPT": "36"}
    assert (pictures(made["=1"]), warnings) == ({"1": "13", "2": "14", "3": "15"}, [])
    files = everything(folder)
    assert (leaks(files), [name for name in files if "wasm" in name]) == ({}, [])


def test_a_figure_of_the_site_that_imports_what_the_browser_lacks_is_recorded(site):
    code = IMPORT + "import yaml  # KEEPOUT\n@figure\ndef f(on=True): return yaml.dump([on])"
    folder = site({"index.md": "x", "figures/a.py": code})
    assert pictures(recorded(folder)[0]["f"]) == {"true": "- true\n", "false": "- false\n"}
    assert leaks(everything(folder)) == {}


def test_too_many_combinations_thin_the_sliders_evenly(site):
    sliders = "a: Annotated[int, Slider(0, 100)] = 33, b: Annotated[float, Slider(0, 1)] = 0.5"
    figure = f"@figure(record=72)\ndef f({sliders}, on=True): return f'{{a}} {{b:g}}'"
    made, [warning] = recorded(site(at_home(figure)))
    positions = made["f"].positions
    assert positions["a"] == ["0", "20", "33", "60", "80", "100"]
    assert [*positions["b"][::5], "0.5" in positions["b"]] == ["0", "1", True]
    every = product(positions["a"], positions["b"], ["true", "false"])
    assert pictures(made["f"]) == {f"{a} {b} {on}": f"{a} {b}" for a, b, on in every}
    assert "`a` only 0, 20, 33, 60, 80, 100;" in warning
    assert "for a @figure raise `record`" in warning


@pytest.mark.parametrize(
    ("parameter", "said"),
    [
        ("text=''", "`text` is a Text"),
        (
            "at: Annotated[tuple[float, float], Point(x=(0, 1), y=(0, 1))] = (0, 0)",
            "`at` is a Point",
        ),
        ("file: Upload | None = None", "`file` is a File"),
        ("n: Annotated[int, Choice(range(400))] = 0", "over 300 pictures"),
    ],
)
def test_what_can_be_neither_sent_nor_recorded_is_a_mistake(mistakes, parameter, said):
    [only] = mistakes(at_home(f"@figure\ndef f({parameter}): return 'x'"))
    assert only.startswith("index.md:3: this is :build-only:")
    assert said in only


def test_an_exception_names_its_input(site, mistakes):
    figure = "@figure\ndef f(n: Annotated[int, Slider(0, 3)] = 2): return 6 // n"
    [only] = mistakes(at_home(figure))
    assert only.startswith("index.md:7: with n = 0: ZeroDivisionError")
    made, [warning] = recorded(site(own(figure)))
    assert warning.startswith("index.md:8: warning: with n = 0, this fails: ZeroDivisionError")
    assert (made["f"].is_complete, pictures(made["f"])["1"]) == (False, "6")


def test_a_long_recording_is_shared_among_cores_and_outlasts_an_edit_of_the_prose(site, tmp_path):
    log = tmp_path / "log"
    code = "import os, select\n@figure\ndef f(n: Annotated[int, Slider(0, 39)] = 0):\n"
    code += f"    with open({str(log)!r}, 'a') as file: print(os.getpid(), file=file)\n"
    code += "    select.select([], [], [], 0.06)\n    return open(f'data/{n // 39}').read()"
    folder = site({"index.md": at_home(code), "data/0": "a", "data/1": "last"})
    assert pictures(recorded(folder)[0]["f"]) == {**{str(n): "a" for n in range(39)}, "39": "last"}
    assert (len(set(log.read_text().split())) > 1) == (cores() > 1 and sys.platform == "linux")
    log.unlink()
    (folder / "index.md").write_text("Prose.\n\n" + at_home(code))
    assert len(pictures(recorded(folder)[0]["f"])) == 40
    assert len(log.read_text().split()) == 2
    (folder / "data/1").write_text("new")
    assert pictures(recorded(folder)[0]["f"])["39"] == "new"


def test_a_recording_follows_its_data_and_its_code(site):
    code = IMPORT + "@figure(data=['a'])\ndef f(on=False): return on and open('data/a').read()"
    folder = site({"index.md": fenced("{live} f"), "figures/a.py": code, "data/a": "old"})
    assert pictures(recorded(folder)[0]["f"])["true"] == "old"
    (folder / "data/a").write_text("new")
    assert pictures(recorded(folder)[0]["f"])["true"] == "new"
    (folder / "figures/a.py").write_text(code.replace("read()", "read().upper()"))
    assert pictures(recorded(folder)[0]["f"])["true"] == "NEW"


def test_the_preview_records_afterwards(site):
    builder = Builder(site(at_home("@figure\ndef f(on=True): return str(on)")), purpose="preview")
    quick = builder.build(records=False)
    assert quick.awaits_recordings
    assert len(pictures(builder.record(quick, lambda _: None).recordings["index"]["f"])) == 2


def texts(recording):
    return {state: re.sub("<.*?>", "", html) for state, html in pictures(recording).items()}


def test_interact_becomes_a_figure(site):
    lesson = cells(
        "from ipywidgets import *\nscale = 10",
        "@interact(n=(1, 3), unit=fixed('m'))\ndef f(n, unit, loud=True):\n"
        "    print(n * scale, unit, loud)",
        "scale = 0\ninteract(lambda x: x, x=[('one', 1), ('two', 2)]);",
        "pair = IntRangeSlider(value=(0, 1), max=1)\n"
        "w = interactive(lambda r, t: display(r, t), r=pair, t='Hi')\nw",
        "interact_manual(lambda x: print(x), x=(0.0, 1.0, 0.5))\nButton()",
    )
    made, warnings = recorded(site(lesson))
    assert list(made) == ["index_f", "index_lambda", "index_lambda_2", "index_lambda_3"]
    assert texts(made["index_f"]) == {
        f"{n} {str(loud).lower()}": f"{n * 10} m {loud}"
        for n in (1, 2, 3)
        for loud in (True, False)
    }
    assert texts(made["index_lambda"]) == {"0": "1", "1": "2"}
    assert texts(made["index_lambda_2"])["1 0"] == "(0, 1)&#39;Hi&#39;"
    assert texts(made["index_lambda_3"]) == {"0.5": "0.5", "0": "0.0", "1": "1.0"}
    assert [one.split(": warning: ")[1][:25] for one in warnings] == [
        "`t` keeps its first value",
        "this output is not shown,",
    ]


def test_an_interact_shows_its_plots_and_nothing_under_its_cell(render):
    code = "import matplotlib.pyplot as plt\nfrom ipywidgets import interact\n@interact\n"
    page = render(cells(code + "def wave(up=True):\n    plt.plot([0, up])\n    plt.title('Wave')"))
    assert (page.count('aria-label="Wave"'), "<samp>" in page) == (2, False)


def test_a_recording_follows_a_module_that_a_library_imports_late(site, tmp_path, monkeypatch):
    late = "def word():\n    from far import inner\n    return inner.WORD"
    monkeypatch.syspath_prepend(write_site(tmp_path / "lib", {"far/__init__.py": late}))
    lesson = own("import far\n@figure\ndef f(on=False): return on and far.word()")
    folder = site({"index.md": lesson, "site.toml": 'packages = ["far"]'})
    for word in ("old", "new"):
        write_site(tmp_path / "lib", {"far/inner.py": f"WORD = {word!r}"})
        assert pictures(recorded(folder)[0]["f"])["true"] == word


def test_a_figure_that_reads_the_clock_is_recorded_in_every_build(site):
    code = IMPORT + "import time\n@figure\ndef f(on=False): return on and str(time.time_ns())"
    folder = site({"index.md": fenced("{live} f"), "figures/a.py": code})
    assert len({pictures(recorded(folder)[0]["f"])["true"] for _ in range(2)}) == 2


def test_a_module_draws_the_same_for_the_page_and_its_recording_and_follows_the_seed(site):
    code = IMPORT + "import random\nX = random.random()\n@figure\ndef f(on=False): return str(X)"
    before = fenced("{setup}", "import random\nrandom.random()")
    folder = site({"index.md": before + fenced("{live} f"), "figures/a.py": code})
    drawn = set()
    for seed in (0, 1):
        built = Builder(folder, seed=seed).build()
        drawn.add(shown := built.lessons["index"].figures["f"].drawing["html"])
        assert set(pictures(built.recordings["index"]["f"]).values()) == {shown}
    assert len(drawn) == 2


def test_a_figure_that_crashes_python_spoils_no_other_recording(site):
    code = "import os\n@figure\ndef f(on=False): return on and os._exit(1)\n"
    code += "@figure\ndef g(on=False): return str(on)"
    made, [warning] = recorded(site(own(code, fenced("{live} f") + fenced("{live} g"))))
    assert ("with on = true, this fails: it crashes" in warning, made["g"].is_complete) == (1, 1)


OWN_CONTROLS = """
class Spinner(Number):
    widget, unit = "spinner", "kg"
class Pairs(Control):
    widget = "spinner"
    unit = "pairs"
    def parse(self, text, kind): return int(text)
@figure
def f(n: Annotated[int, Spinner(0, 3)] = 1): return str(n)
@figure
def g(n: Annotated[int, Pairs()] = 1): return str(n)
"""


def test_a_subclass_of_a_control_keeps_its_own_widget(site):
    source = "from site_builder.live.controls.base import Control" + OWN_CONTROLS
    lesson = own(source, fenced("{live} f") + fenced("{live} g") + "[Three](#g.n=3)")
    template = "<i>{{ value }} {{ control.unit }}</i>"
    built = Builder(site({"index.md": lesson, "templates/controls/spinner.html": template})).build()
    page = site_files(built)["index.html"]().decode()
    assert re.findall(r"<i>(\d \w+)</i>", page) == ["1 kg", "1 pairs"]
    assert not built.recordings["index"]["f"].is_complete  # A box takes any number.


def test_a_full_recording_has_every_value_that_a_later_figure_can_press(site):
    code = "@figure\ndef f(at: Annotated[str, Hidden()] = ''): return at\n"
    code += "@figure\ndef g(at: Annotated[str, Hidden()] = ''): return p(sets(at=at[:4] + 'x'))"
    shared = fenced("{live} f", ":share: at") + fenced("{live} g", ":share: at")
    made, _ = recorded(site(own(code, shared)))
    assert (made["f"].is_complete, set(pictures(made["f"]))) == (True, {"x" * n for n in range(6)})


def test_a_set_has_one_order_in_the_page_and_its_recording(site):
    code = IMPORT + "@figure\ndef f(on=False): return ''.join(set('abcdefghijklm'))"
    built = Builder(site({"index.md": fenced("{live} f"), "figures/a.py": code})).build()
    shown = built.lessons["index"].figures["f"].drawing["html"]
    assert set(pictures(built.recordings["index"]["f"]).values()) == {shown}


def test_an_interact_shows_an_error_away_from_its_start_and_leaves_the_globals_alone(site):
    lesson = cells(
        "from ipywidgets import interact\n@interact(n=(0, 2))\ndef f(n=1):\n"
        "    global last\n    last = n\n    print(2 // n)",
        "assert last == 1",
    )
    made, warnings = recorded(site(lesson))
    error = "ZeroDivisionError: integer division or modulo by zero"
    assert (texts(made["index_f"]), warnings) == ({"0": error, "1": "2", "2": "1"}, [])
    with pytest.raises(BuildError, match="ZeroDivisionError"):
        recorded(site(lesson.replace("n=1", "n=0")))


def test_interacts_in_boxes_become_figures_and_one_in_another_leaves_a_gap(site):
    lesson = cells(
        "from ipywidgets import *\na = IntSlider(max=1)\ndef f(n): print(n + 5)",
        "display(HBox([a]), interactive_output(f, {'n': a}))",
        "VBox([interactive(f, n=[7])])",
        "@interact\ndef g(on=True): interact(f, n=1)",
    )
    made, [warning] = recorded(site(lesson))
    assert texts(made["index_f"]) == {"0": "5", "1": "6"}
    assert texts(made["index_f_2"]) == {"0": "12"}
    assert "output-gap" in pictures(made["index_g"])["false"]
    assert "interactive needs Jupyter" in warning


def test_a_page_opens_as_the_browser_draws_it_though_its_lesson_changed_the_module(site):
    module = IMPORT + "RATE = [1]\n@figure\ndef f(twice=False): return f'rate {RATE[0]}'"
    lesson = fenced("{setup}", "from figures.a import RATE\nRATE[0] = 7") + fenced("{live} f")
    builder = Builder(site({"index.md": lesson, "figures/a.py": module}))
    html = site_files(builder.build())["index.html"]().decode()
    assert re.findall(r">rate \d<", html) == [">rate 1<"]
    [warning] = builder.warnings
    assert "without this lesson's code" in warning.what
