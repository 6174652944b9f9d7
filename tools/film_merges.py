"""Film the home page's merges for the README: `python -m tools.film_merges`.

Each glide is held and photographed frame by frame, so a slow machine makes the same film.
"""

import io
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.driver import Figure, chromium_path
from tests.browser.gliding import Glide
from tests.browser.host import Host
from tests.sites import ROOT, build_site, write_site

FILM = ROOT / "docs/merges.gif"
MERGES, FRAMES = 8, 7
FRAME_MS, REST_MS, END_MS = 90, 800, 2500
MARGIN = 10
FILLS, SHADES = 12, 14


def photographs(page: Page) -> Iterator[tuple[Image.Image, int]]:
    """Each frame, and how long it shows."""
    merges = Figure(page, "merges").live().set(step=0)
    page.evaluate("document.activeElement.blur()")  # Or its ring would be in the picture.
    # Only the text and the next merge, so that the file is small.
    box, last = (merges.output.locator(one).bounding_box() for one in (".tokens", ".next"))
    box["height"] = last["y"] + last["height"] - box["y"] - 1.5 * MARGIN
    box |= {side: box[side] - MARGIN for side in ("x", "y")}
    box |= {side: box[side] + 2 * MARGIN for side in ("width", "height")}

    def photograph(*, at_rest: bool = False) -> Image.Image:
        png = page.screenshot(clip=box, animations="disabled" if at_rest else "allow")
        return Image.open(io.BytesIO(png)).convert("RGB")

    for _ in range(MERGES):
        yield photograph(at_rest=True), REST_MS
        glide = Glide(merges, merges.button("Step forward").click)
        for frame in range(1, FRAMES):
            glide.at(1.5 * frame / FRAMES)
            yield photograph(), FRAME_MS
        merges.live()
    yield photograph(at_rest=True), END_MS


def palette_of(stills: Sequence[Image.Image]) -> Image.Image:
    """The commonest colours exactly, since the tokens' pale tints would merge, and a few more."""
    sheet = Image.new("RGB", (stills[0].width, stills[0].height * len(stills)))
    for at, still in enumerate(stills):
        sheet.paste(still, (0, at * still.height))
    pixels = sheet.tobytes()
    fills = Counter(pixels[at : at + 3] for at in range(0, len(pixels), 3)).most_common(FILLS)
    palette = sheet.quantize(SHADES, Image.Quantize.MAXCOVERAGE, kmeans=2)
    palette.putpalette(b"".join(dict(fills)) + bytes(palette.getpalette() or ()))
    return palette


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
    palette = palette_of(frames[::FRAMES])  # With one palette, a frame stores only what changed.
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in frames)
    first.save(FILM, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


if __name__ == "__main__":
    main()
