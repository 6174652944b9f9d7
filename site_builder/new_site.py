"""`tokenlore new`: a copy of the starter or of the course."""

import shutil
from pathlib import Path

from site_builder.bundled import COURSE, STARTER
from site_builder.mistakes import NOWHERE
from site_builder.reading.files import walk


def _is_vacant(folder: Path) -> bool:
    """A new repository's own files are in nobody's way."""
    return folder.is_dir() and all(
        one.name.startswith(".") or one.stem.lower() in ("readme", "license", "licence")
        for one in folder.iterdir()
    )


def new_site(folder: Path, *, course: bool) -> None:
    if folder.exists() and not _is_vacant(folder):
        raise NOWHERE.error(
            f"{folder} already exists and is not an empty folder. Choose a new name."
        )
    model = COURSE if course else STARTER
    try:
        for path in list(walk(model)):
            copy = folder / path.relative_to(model)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    except OSError as error:
        raise NOWHERE.error(f"Cannot write {folder}: {error.strerror}.") from None
