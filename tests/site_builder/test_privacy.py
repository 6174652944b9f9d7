"""What an author keeps back is in no published byte. KEEPOUT marks it."""

import gzip
import io
import zipfile

from tests.published import everything, leaks
from tests.site_builder.samples import fenced


def test_the_search_for_leaks_finds_what_is_packed(site):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.gz", gzip.compress(b"KEEPOUT_ZIP " * 9))
    figure = "from site_builder.live import figure\n@figure(data=['a.txt'])\n"
    files = everything(
        site(
            {
                "index.md": "[a](a.zip)\n" + fenced("{live} shown", ""),
                "a.zip": packed.getvalue(),
                "a.txt": "KEEPOUT_DATA",
                "figures/a.py": figure + "def shown(n: int = 1): return n  # KEEPOUT_CODE",
            }
        )
    )
    export = {"export.html": files.pop("export.html")}
    assert {*leaks(files)} == {*leaks(export)} == {"KEEPOUT_ZIP", "KEEPOUT_DATA", "KEEPOUT_CODE"}
