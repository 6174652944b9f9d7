"""Finds the site's own files that links and styles name, and gives each its address."""

import unicodedata
from functools import cached_property
from pathlib import Path

from site_builder.assets import asset_path, fingerprint
from site_builder.mistakes import Place, suggestion
from site_builder.public_copy import public_copy
from site_builder.reading.files import LESSON_SUFFIXES, is_file, list_files, read_bytes, walk
from site_builder.reading.settings import Settings


class SiteFiles:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder, self._settings = folder, settings
        static = folder / "static"
        self.static = {path.relative_to(static).as_posix(): path for path in walk(static)}
        self.assets: dict[str, bytes] = {}
        self._addresses: dict[str, str] = {}

    @cached_property
    def _names(self) -> list[str]:
        return list_files(self.folder)

    def has(self, path: str) -> bool:
        return path in self.static or is_file(self.folder / path)

    def asset(self, name: str, content: bytes) -> str:
        address = asset_path(name, fingerprint(content))
        self.assets[address] = content
        return address

    def address(self, path: str, place: Place, kind: str) -> str:
        """Where a file of the site's folder is in the built site."""
        if path not in self._addresses:
            self._addresses[path] = self._find(path, place, kind)
        return self._addresses[path]

    def _find(self, path: str, place: Place, kind: str) -> str:
        if path.startswith("../"):
            raise place.error(f"the {kind} `{path}` is outside the site's folder. Move it inside.")
        for static in (path, path.removeprefix("static/")):
            if static in self.static:
                return static
        for spelling in (path, *(unicodedata.normalize(form, path) for form in ("NFC", "NFD"))):
            if is_file(file := self.folder / spelling):
                if path.lower().endswith(LESSON_SUFFIXES):
                    return self.asset(path, public_copy(file, spelling, self._settings))
                return self.asset(path, read_bytes(file, place))
        ending = path[-3:].lower()
        alike = [name for name in self._names if name[-3:].lower() == ending]
        raise place.error(f"broken {kind}: there is no `{path}`. {suggestion(path, alike)}")
