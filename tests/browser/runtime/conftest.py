import pytest

from tests.browser.host import Host
from tests.sites import build_site, write_site

FIGURES = """
    import time
    from pathlib import Path
    from typing import Annotated
    from site_builder.live import *

    def spin(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            pass

    @figure
    def shout(text: Annotated[str, Text(max_length=50)] = "hello"):
        if text.startswith("slow"):
            spin(0.3)
        if text == "for ever":
            spin(1e9)
        if text == "with progress":
            for done in range(10**9):
                progress(done % 100, 100)
        if text == "raise":
            return 1 / 0
        if text == "hoard":
            return [bytearray(2**26) for _ in range(100)]
        if text == "crash":
            import os
            os.abort()
        return text.upper()

    @figure(data=["data/*.txt"], record=0)
    def reads(name: Annotated[str, Choice(["none", "a"])] = "none"):
        try:
            return "nothing" if name == "none" else Path(f"data/{name}.txt").read_text()
        except Exception:
            return "swallowed"
"""


@pytest.fixture(scope="session")
def built_rig(tmp_path_factory):
    """A site whose figures misbehave on request."""
    files = {
        "index.md": "```{live} shout\n```\n```{live} reads\n```\n[on](next.md) [plain](plain.md)",
        "next.md": "```{live} shout\n```",
        "plain.md": "No figures here.",
        "figures/rig.py": FIGURES,
        "data/a.txt": "from a file",
    }
    folder = tmp_path_factory.mktemp("rig")
    return build_site(write_site(folder / "site", files), folder / "out")


@pytest.fixture
def rig(built_rig):
    with Host(built_rig) as host:
        yield host
