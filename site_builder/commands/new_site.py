"""`tokenlore new`: a copy of the starter or of the course, and a workflow that publishes it."""

import json
import os
from importlib.metadata import distribution
from pathlib import Path

from site_builder.bundled import COURSE, STARTER
from site_builder.mistakes import NOWHERE
from site_builder.reading.files import has_content, walk
from site_builder.writers.changes import changing, explaining_failure

WORKFLOW = Path(".github/workflows/pages.yml")
_UNKNOWN_ORIGIN = "git+https://github.com/THE_OWNER/tokenlore"


def _is_vacant(path: Path, files: dict[Path, bytes]) -> bool:
    """Whether it holds at most what a killed `new` had written."""
    if path in files:
        return has_content(path, files[path])
    return any(path in file.parents for file in files) and all(
        _is_vacant(one, files) for one in path.iterdir()
    )


def _has_room(folder: Path, files: dict[Path, bytes]) -> bool:
    """A new repository's own files are in nobody's way."""
    return (
        folder.is_dir()
        and not all(path.exists() for path in files)
        and all(
            one.name.startswith(".")
            or one.stem.lower() in ("readme", "license", "licence")
            or _is_vacant(one, files)
            for one in folder.iterdir()
        )
    )


def _origin() -> str:
    """The public repository that this Tokenlore was installed from, as pip names it."""
    source = json.loads(distribution("tokenlore").read_text("direct_url.json") or "{}")
    if "vcs_info" not in source or not source["url"].startswith("https://"):
        return _UNKNOWN_ORIGIN
    return f"{source['vcs_info']['vcs']}+{source['url']}@{source['vcs_info']['commit_id']}"


def _workflow(folder: Path) -> tuple[bytes, str]:
    """The workflow, and what its owner has yet to do."""
    real = Path(os.path.realpath(folder))
    repository = next((one for one in (real, *real.parents) if (one / ".git").exists()), real)
    site, origin = real.relative_to(repository).as_posix(), _origin()
    text = (STARTER / WORKFLOW).read_text("utf-8").replace(_UNKNOWN_ORIGIN, origin)
    text = text.replace('SITE: "."', f"SITE: {json.dumps(site, ensure_ascii=False)}")
    advice = [f"{folder / WORKFLOW} publishes it on GitHub Pages."]
    if origin == _UNKNOWN_ORIGIN:
        advice.append("First set TOKENLORE there to the address of Tokenlore's repository.")
    if repository != real:
        advice.append(f"GitHub runs it once you move it to {repository / WORKFLOW.parent}.")
    return text.encode(errors="backslashreplace"), " ".join(advice)


def new_site(folder: Path, *, course: bool) -> str:
    """Returns advice on publishing."""
    model = COURSE if course else STARTER
    with explaining_failure(folder):
        files = {folder / path.relative_to(model): path.read_bytes() for path in walk(model)}
        if os.path.lexists(folder) and not _has_room(folder, files):
            raise NOWHERE.error(
                f"{folder} already exists and is not an empty folder. Choose a new name."
            )
        workflow, advice = _workflow(folder)
        if os.path.lexists(folder / WORKFLOW):
            advice = f"{folder / WORKFLOW} was there already, and is unchanged."
        else:
            files = {folder / WORKFLOW: workflow} | files
        with changing(folder) as changes:
            for path, content in files.items():
                changes.put(changes.draft(content), path)
    return advice
