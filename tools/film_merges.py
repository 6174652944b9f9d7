"""Film the home page's merges for the README: `python -m tools.film_merges`.

Each glide is held and photographed frame by frame, so a slow machine makes the same film.
"""

import io
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.driver import Figure, chromium_path
from tests.browser.gliding import Glide
from tests.browser.host import Host
from tests.sites import ROOT, build_site, write_site

FILM = ROOT / "docs/merges.gif"
MERGES, FRAMES = 8, 13
FRAME_MS, REST_MS, END_MS = 60, 600, 2500
MARGIN = 12


def photographs(page: Page) -> Iterator[tuple[Image.Image, int]]:
    """Each frame, and how long it shows."""
    merges = Figure(page, "merges").live().set(step=0)
    box = merges.output.bounding_box()
    box |= {side: box[side] - MARGIN for side in ("x", "y")}
    box |= {side: box[side] + 2 * MARGIN for side in ("width", "height")}

    def photograph() -> Image.Image:
        return Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB")

    for _ in range(MERGES):
        yield photograph(), REST_MS
        glide = Glide(merges, merges.button("Step forward").click)
        for frame in range(1, FRAMES):
            glide.at(1.5 * frame / FRAMES)
            yield photograph(), FRAME_MS
        merges.live()
    yield photograph(), END_MS


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        files = {"index.md": "```{live} merges\n```", "site.toml": 'packages = ["bpe"]'}
        site = write_site(Path(scratch, "site"), files)
        for name in ("home", "shared"):
            shutil.copytree(ROOT / "content/figures" / name, site / "figures" / name)
        browser = playwright.chromium.launch(executable_path=chromium_path())
        with Host(build_site(site, Path(scratch, "built"))) as host:
            page = browser.new_page(viewport={"width": 900, "height": 1000})
            page.goto(host.url)
            frames, times = zip(*photographs(page), strict=True)
    # With one palette, a frame stores only what changed.
    samples = frames[::7]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for at, frame in enumerate(samples):
        sheet.paste(frame, (0, at * frame.height))
    palette = sheet.quantize(40, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in frames)
    first.save(FILM, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


if __name__ == "__main__":
    main()
