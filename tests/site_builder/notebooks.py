"""Cells and notebooks for tests."""

import html
import json
import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.site_builder.samples import fenced

FIGURE = "from site_builder.live import figure\n@figure\n"


def cells(*sources, tags=""):
    return "".join(
        fenced("{code-cell}", f":tags: [{tags}]\n" * bool(tags) + one) for one in sources
    )


def code(source, *outputs, **metadata):
    return new_code_cell(source, outputs=list(outputs), metadata=metadata)


def notebook(*parts, **metadata):
    """A bare string is a Markdown cell."""
    made = [new_markdown_cell(one) if isinstance(one, str) else one for one in parts]
    return nbformat.writes(new_notebook(cells=made, metadata=metadata)).encode()


def printed(page):
    return [html.unescape(one) for one in re.findall(r"(?s)<samp>(.*?)</samp>", page)]


def editable(page):
    return [json.loads(one) for one in re.findall(r"<code-cell [^>]*data-spec='([^']*)'", page)]


def random_cells(random, count):
    """Aliases, mutation and draws, some of it in cells that the browser cannot run. Each prints."""
    statements = [
        "{a} = {b}",
        "{a} = [{n}]",
        "{a} = [{n}, {n}]",
        "{a} = {b} + [{n}]",
        "{a}.append({n})",
        "grow({a})",
        "{a}[0] += {n}",
        "{a}.append(random.randint(1, 99))",
        "box['k'] = {a}",
        "box['k'].append({n})",
    ]
    made = ["import random\nbox = {'k': [0]}\ngrow = lambda x: x.append(7)\n"]
    made[0] += "a, b, c, d, e, f, g, h = ([n] for n in range(8))\nprint(a)"
    fixed = random.sample(range(1, count), count // 7)
    for number in range(1, count):
        lines = ["import yaml"] * (number in fixed)
        for statement in random.choices(statements, k=random.randint(1, 2)):
            a, b = random.sample("abcdefgh", 2)
            lines.append(statement.format(a=a, b=b, n=random.randint(1, 9)))
        shown = random.choice([f"sum({a})", f"len({b})", random.choice("abcdefgh"), "box", "''"])
        made.append("\n".join([*lines, f"print({number}, {shown})"]))
    return made
