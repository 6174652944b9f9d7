"""The site's styles: the theme's, then the figures', then those that site.toml names."""

import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from site_builder.bundled import built
from site_builder.links import local_file
from site_builder.mistakes import Mistakes, Place
from site_builder.reading.files import is_file, read_text, walk
from site_builder.site import Site

THEME_SHEET = ":theme"
# Comments and strings are matched too, so that a `url(` inside one is passed over.
_URL = re.compile(
    r"""/\*.*?(?:\*/|\Z) | \\. | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+'
    | url\(\s*+ (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare>[^"'()]*) ) \s*\)""",
    re.DOTALL | re.VERBOSE,
)
_LOCAL = re.compile(r"(?![a-z]+:|/)([^#?]+)[^#]*(#.*)?")


def _address(found: re.Match[str]) -> str:
    """Empty for a comment or a string."""
    return found[found.lastgroup].strip() if found.lastgroup else ""


def css_urls(css: str) -> Iterator[tuple[str, int]]:
    """Each address, and where it stands."""
    for found in _URL.finditer(css):
        if address := _address(found):
            yield address, found.start()


def replace_urls(css: str, replacement: Callable[[str], str | None]) -> str:
    """`replacement` gives each address a new one, or None to leave it."""

    def replaced(found: re.Match[str]) -> str:
        address = (old := _address(found)) and replacement(old)
        return f'url("{address}")' if address else found[0]

    return _URL.sub(replaced, css)


def rewrite_urls(css: str, address: Callable[[str], str]) -> str:
    """Give each relative URL the address that its path now has."""

    def moved(url: str) -> str | None:
        local = _LOCAL.fullmatch(url)
        return address(local[1]) + (local[2] or "") if local else None

    return replace_urls(css, moved)


def _author_css(name: str, site: Site) -> str:
    if not is_file(site.folder / name):
        raise site.settings.place("css").error(f"there is no `{name}`. Mend the name in `css`.")
    css = read_text(site.folder / name, name)

    if found := re.search(r"(?m)^\s*@import\b", css):
        raise Place(name, css.count("\n", 0, found.end()) + 1).error(
            "@import does not work here. Put the file in the site; list it in `css` in site.toml."
        )

    def publish(address: str) -> str:
        place = Place(name, css.count("\n", 0, css.find(address)) + 1)
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address)))
        return posixpath.relpath(local_file(site, path, place, "url()"), "assets")

    return rewrite_urls(css, publish)


def stylesheets(site: Site, mistakes: Mistakes) -> dict[str, str]:
    def publish_font(name: str) -> str:
        return posixpath.basename(site.assets.add(name, built(name)))

    sheets = {THEME_SHEET: rewrite_urls(built("site.css").decode(), publish_font)}
    beside_figures = [
        path.relative_to(site.folder).as_posix()
        for path in walk(site.folder / "figures")
        if path.suffix.lower() == ".css"
    ]
    for name in dict.fromkeys(beside_figures + site.settings.css):
        with mistakes.collecting():
            sheets[name] = _author_css(name, site)
    return sheets
