import pytest

from tests.browser.host import Host
from tests.sites import build_site, write_site

TALL = "\n".join(f"{n}. Line {n}" for n in range(1, 41))
LONG_LINE = "x = [" + ", ".join(f'"word{n}"' for n in range(40)) + "]"
FIGURES = """
    from typing import Annotated
    from site_builder.live import Slider, figure

    @figure
    def doubling(years: Annotated[int, Slider(0, 40)] = 10, note: str = "Now"):
        return f"{note}: {2**years:,}"

    @figure
    def counting(step: Annotated[int, Slider(0, 9)] = 0):
        return f"At {step}"
"""
LESSON = f"""
# Growth

## Doubling

{"An opening paragraph. " * 8}

```{{live}} doubling
:caption: Its caption. [Twenty years](#doubling.years=20) or [the quiz](#quizzes).
```

````{{walkthrough}} counting
```{{stop}}
:step: 1
First stop.
```
```{{stop}}
:step: 5
Second stop.
```
````

## Quizzes

```{{quiz}} Which are even?
- [x] two
  > Two is.
- [ ] three
  > Three is not.
- [x] four
  > Four is.
```

```{{quiz}} What is 2 to the 10th?
:answer: 2**10

Ten doublings.
```

## A long list

{TALL}

## Code

````{{exercise}} Wide
```{{starter}}
{LONG_LINE}
```
```{{checks}}
assert x == 1
```
```{{solution}}
x = 1
```
````

```python
{LONG_LINE}
```
"""


@pytest.fixture(scope="session")
def class_folder(tmp_path_factory):
    files = {
        "index.md": "# Home\n```{lessons}\n```",
        "01-growth.md": LESSON,
        "figures/growth.py": FIGURES,
    }
    return write_site(tmp_path_factory.mktemp("class") / "site", files)


@pytest.fixture(scope="session")
def built_class(class_folder):
    return build_site(class_folder, class_folder.parent / "out")


@pytest.fixture
def address(built_class):
    with Host(built_class) as host:
        yield host.url + "growth.html"
