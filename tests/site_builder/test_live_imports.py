"""An offline file has the second archive of the standard library only if its author needs it."""

import ast

from site_builder.bundled import browser_stdlib
from tests.sites import ROOT


def test_what_authors_import_needs_nothing_from_the_second_archive():
    imported = set()
    for file in (ROOT / "site_builder/live").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {one.name for one in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert {"math", "itertools"} <= imported
    assert not imported & browser_stdlib().late
