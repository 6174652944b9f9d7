"""An embed is a guest in someone's page, so it leaves out the stylesheets of other figures."""

import re

from site_builder.lesson import FigureUse
from site_builder.site import Site
from site_builder.styles import THEME_SHEET

_WORD = re.compile(r"[\w-]+")


def _may_apply(css: str, words: set[str]) -> bool:
    """In doubt, yes. No only if each selector begins with a class that is not among `words`."""
    css = re.sub(r"(?s)/\*.*?\*/", "", css)
    for prelude in re.findall(r"(?<![^{};])([^{};]+)\{", css):
        if prelude.lstrip().startswith(("@media", "@container", "@supports")):
            continue
        for selector in re.sub(r"\([^()]*\)", "", prelude).split(","):
            first = re.match(r"\s*(?:\w*\.|@keyframes\s+)([\w-]+)", selector)
            is_keyframe = re.fullmatch(r"\s*(from|to|[\d.]+%)\s*", selector)
            if first[1] in words if first else not is_keyframe:
                return True
    return False


def embed_stylesheet(site: Site, use: FigureUse) -> str:
    shipment = site.shipment
    files = {shipment.source_file(name) for name in (use.figure.module, *use.needs.imports)}
    code = [shipment.sources[file] for file in files if file and file.startswith("figures/")]
    theme = site.stylesheets[THEME_SHEET]
    words = set(_WORD.findall(" ".join([*code, *use.needs.modules.values(), use.drawing["html"]])))
    words |= set(re.findall(r"\.([\w-]+)", theme))
    return "\n".join(
        css
        for name, css in site.stylesheets.items()
        if not name.startswith("figures/") or _may_apply(css, words)
    )
