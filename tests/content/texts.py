"""The course's texts, read without the course's code."""

import json
from unicodedata import normalize

from tests.sites import ROOT

DATA = ROOT / "content/data"
DECLARATION = json.loads(normalize("NFC", (DATA / "udhr.json").read_text("utf-8")))


def chapters(*names):
    return "\n".join((DATA / f"moby-dick-{name}.txt").read_text("utf-8") for name in names)
