"""Recordings as files, and what a page's script must know of them."""

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from site_builder.assets import Assets
from site_builder.lesson import Lesson, Recording
from site_builder.site import Site


class PageRecordings(NamedTuple):
    files: dict[str, str]
    config: dict[str, dict[str, object]]
    """By `PAGE/NAME`; see theme/runtime/figure/recording.js."""
    is_complete: bool
    """Nothing on these pages needs Python to answer."""


def _script(parts: Mapping[str, bytes]) -> bytes:
    """A frame in a sandbox may run a script from its host, though it may fetch nothing."""
    content = json.dumps({name: b64encode(part).decode() for name, part in parts.items()})
    return f"{{const r={content};Object.assign(document.currentScript,{{offered:r}})}}".encode()


def recordings_for(
    lessons: Iterable[Lesson], site: Site, assets: Assets, figure: str | None = None
) -> PageRecordings:
    """With `figure`, for that one alone. The first parts of a page's are one file."""
    files, config, is_complete = {}, {}, True

    def publish(parts: Mapping[str, bytes]) -> str:
        path = assets.add("recording.js", _script(parts))
        files[name := f":{path.rpartition('/')[2]}"] = path
        return name

    for lesson in lessons:
        names = [figure] if figure else [*lesson.figures, *(one.name for one in lesson.values)]
        known: Mapping[str, Recording] = site.recordings.get(lesson.name, {})
        own = {name: known[name] for name in names if name in known}
        is_complete &= len(own) == len(names) and all(one.is_complete for one in own.values())
        firsts = {name: one.parts[0] for name, one in own.items() if one.parts}
        first = [publish(firsts)] if firsts else []
        for name, one in own.items():
            later = [publish({name: part}) for part in one.parts[1:]]
            flags = {
                "isComplete": one.is_complete,
                "isAlone": one.is_alone,
                "positions": one.positions,
            }
            config[f"{lesson.name}/{name}"] = {
                "files": first + later if one.parts else [],
                **{flag: value for flag, value in flags.items() if value},
            }
    return PageRecordings(files, config, is_complete)
