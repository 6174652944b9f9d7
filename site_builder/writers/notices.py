"""The licences of all that a site carries besides its lessons."""

import re
from collections.abc import Container
from importlib import metadata
from itertools import islice

from site_builder.bundled import built, bundled_numpy
from site_builder.lesson import Wheel
from site_builder.reading.files import read_text
from site_builder.site import Site
from site_builder.worker.late_files import PACKAGE

_LICENCE = re.compile(r"(?i)-info/(licen[cs]es/.+|(licen[cs]e|copying|notice)[^/]*)$")


def _notice(distribution: metadata.Distribution) -> str:
    """Without a licence file, the licence that its metadata names."""
    files = [one for one in distribution.files or () if _LICENCE.search(one.as_posix())]
    texts = [one.locate().read_bytes().decode(errors="replace") for one in files]  # type: ignore[attr-defined]
    fields = (distribution.metadata.get_all(key) for key in ("License-Expression", "License"))
    named = next(filter(None, fields), ["It names no licence."])
    return "\n\n".join([f"{distribution.name} {distribution.version}", *(texts or named)])


def _of_wheel(wheel: Wheel) -> str:
    if not wheel.path:
        return f"NumPy {wheel.version}\n\n{bundled_numpy().licence}"
    from site_builder.shipping.wheels import distribution  # A site without any never loads it.

    return _notice(distribution(wheel.path))


def _installed(libraries: list[str]) -> list[str]:
    found = (metadata.distributions(name=name) for name in ("htpy", "MarkupSafe", *libraries))
    return [_notice(one) for copies in found for one in islice(copies, 1)]


def notices(site: Site, files: Container[str] | None = None) -> str:
    """With `files`, only of the wheels that are among them."""
    shipped, charts = site.shipped, {"plotly" for one in site.pages if one.has_plotly}
    libraries = sorted({*shipped.libraries, *charts})
    parts = [built("NOTICES.txt").decode(), *site.cache.call(_installed, libraries)]
    wheels = shipped.all_wheels()
    parts += (_of_wheel(it) for it in wheels if files is None or PACKAGE + it.packages[0] in files)
    parts += [f"{name}\n\n{read_text(path, name)}" for name, path in shipped.notices.items()]
    return f"\n\n{'=' * 72}\n\n".join(part.strip() for part in parts) + "\n"
