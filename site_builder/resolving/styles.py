"""The site's styles: the theme's, then the figures', then those that site.toml names."""

import posixpath
import re
from urllib.parse import quote

from site_builder.bundled import built
from site_builder.css import import_lines, local_url, replace_urls
from site_builder.mistakes import Mistakes, Place
from site_builder.reading.files import is_file, read_text, walk
from site_builder.reading.settings import Settings
from site_builder.resolving.files import SiteFiles
from site_builder.site import THEME_STYLES

# esbuild has written the theme's sheets, so they need no parser, which is slow.
_FONT = re.compile(r"url\(([\w-]+\.woff2)\)")


def _author_css(name: str, settings: Settings, files: SiteFiles) -> str:
    if not is_file(files.folder / name):
        raise settings.place("css").error(f"there is no `{name}`. Mend the name in `css`.")
    css = read_text(files.folder / name, name)
    for line in import_lines(css):
        raise Place(name, line).error(
            "@import does not work here. Put the file in the site; list it in `css` in site.toml."
        )

    def address(url: str, line: int) -> str | None:
        if not (local := local_url(url)):
            return None
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), local.path))
        published = files.address(path, Place(name, line), "url()")
        return quote(posixpath.relpath(published, "assets")) + local.fragment

    return replace_urls(css, address)


def stylesheets(settings: Settings, files: SiteFiles, mistakes: Mistakes) -> dict[str, str]:
    def font(found: re.Match[str]) -> str:
        return f"url({posixpath.basename(files.asset(found[1], built(found[1])))})"

    sheets = {name: _FONT.sub(font, built(file).decode()) for name, file in THEME_STYLES.items()}
    beside_figures = [
        path.relative_to(files.folder).as_posix()
        for path in walk(files.folder / "figures")
        if path.suffix.lower() == ".css"
    ]
    for name in dict.fromkeys(beside_figures + settings.css):
        with mistakes.collecting():
            sheets[name] = _author_css(name, settings, files)
    return sheets
