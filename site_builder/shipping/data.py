"""The files that live code reads: those that it declares, and those that it should have."""

from pathlib import Path, PurePosixPath

from site_builder.lesson import Data
from site_builder.mistakes import Place, suggestion
from site_builder.reading.files import is_file, is_lesson, is_litter, walk
from site_builder.shipping.packages import ShippedFiles


def _matches_whole(name: str, pattern: str) -> bool:
    """From the root: a relative pattern would match any tail of the name."""
    return PurePosixPath("/", name).match(f"/{pattern}")


def _matches(pattern: str, folder: Path, shipped: ShippedFiles) -> Data:
    packaged = shipped.large_files | shipped.small_files
    found = {name: path for name, path in packaged.items() if _matches_whole(name, pattern)}
    for path in sorted(folder.glob(pattern)) or sorted(folder.glob(f"data/{pattern}")):
        name = path.relative_to(folder)
        unasked = set(name.parts) - set(Path(pattern).parts)
        if path.is_file() and not any(map(is_litter, unasked)):
            found[name.as_posix()] = path
    return found


def declared_files(pattern: str, place: Place, folder: Path, shipped: ShippedFiles) -> Data:
    if not pattern or Path(pattern).is_absolute() or ".." in Path(pattern).parts:
        raise place.error(f"the data file `{pattern}` must be a path inside the site's folder.")
    try:
        found = _matches(pattern, folder, shipped)
    except (ValueError, OSError) as error:
        raise place.error(f"`{pattern}` is no path or glob: {error}.") from None
    if not found and pattern.partition("/")[0] not in shipped.wheels:  # A wheel goes whole.
        own = [path.relative_to(folder).as_posix() for path in walk(folder / "data")]
        advice = suggestion(pattern, [*own, *shipped.large_files], "Put it in data/.")
        raise place.error(f"no data file matches `{pattern}`. {advice}")
    return {name: path for name, path in found.items() if name not in shipped.small_files}


def name_to_declare(opened: str, folder: Path, shipped: ShippedFiles) -> str | None:
    """What a figure would declare the file as, or None if it needs no declaring."""
    if opened.endswith((".py", ".pyc")) or not is_file(path := Path(opened)):
        return None
    real = path.resolve()
    if packaged := next((name for name, one in shipped.large_files.items() if one == real), None):
        return packaged
    if not path.is_relative_to(folder):
        return None
    name = path.relative_to(folder).as_posix()
    # Python opens a lesson to show a line of its code.
    passed_over = is_lesson(name) or any(map(is_litter, name.split("/")))
    return None if passed_over or name in shipped.small_files else name
