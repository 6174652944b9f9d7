"""What the worker's script calls; docs/architecture.md lists the messages.

Requests and replies are JSON, which carries lone surrogates unharmed.
"""

import binascii
import gc
import json
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from site_builder.live import InputError, Upload
from site_builder.live._figure import Figure
from site_builder.live._view import progress_listener
from site_builder.worker import chance, dispatch, late_files, program

Names = dict[str, Any]
arrived = late_files.arrived
_latest_uploads: dict[str, Upload] = {}


def start(late_modules: str, on_progress: Callable[[float, float], None]) -> None:
    late_files.watch(json.loads(late_modules))
    chance.seed_imports(*json.loads(Path(late_files.SITE, late_files.SEEDING).read_bytes()))
    progress_listener.set(on_progress)
    # A figure makes thousands of short-lived tuples and no cycles; collecting often drops frames.
    gc.freeze()
    gc.set_threshold(100_000)


def open_page(page: str) -> None:
    _latest_uploads.clear()
    late_files.expect(**json.loads(page))


def carry_out(
    request: dict[str, Any], uploads: dict[str, Upload], names_after: Callable[[str], Names]
) -> object:
    """`names_after` gives the names that a program leaves."""

    def figure_at(address: str) -> Figure:
        module, _, name = address.rpartition(":")
        names = names_after(module) if "/" in module else vars(import_module(module))
        found: Figure = eval(name, names).__figure__
        return found

    if request["do"] == "attempt":
        from site_builder.worker.kernel.attempt import attempt

        return attempt(request["code"], request["checks"])
    if request["do"] == "cell":
        from site_builder.worker.kernel.cells import run_cell

        return run_cell(request["program"], request["edits"], request["code"])
    inputs = request["inputs"]
    if request["do"] == "evaluate":
        values = {
            name: uploads.get(name) or figure_at(owner).argument(name, inputs)
            for name, owner in request["owners"].items()
        }
        names = names_after(request["program"])
        return dispatch.evaluate(
            request["expression"], names, inputs, values, inline=request["inline"]
        )
    figure = figure_at(request["figure"])
    if request["do"] == "blame":
        from site_builder.worker.blame import blame

        return blame(figure, inputs, uploads, request["defaults"], request["untouched"])
    if request["do"] == "download":
        content = dispatch.make_download(figure, inputs, uploads, request["name"])
        return binascii.b2a_base64(content, newline=False).decode()
    return dispatch.draw(figure, inputs, uploads)


def reply_of(call: Callable[[], object]) -> dict[str, Any]:
    try:
        return {"result": call()}
    except InputError as error:
        return {"refusal": str(error)}
    except MemoryError:
        return {"exhausted": True}
    except (Exception, SystemExit) as error:
        return {"error": f"{type(error).__name__}: {error}"[:2000]}


def answer(request: str, files: Any) -> str:
    """`files` names the inputs that have a file. Its bytes come along only the first time."""

    def call() -> object:
        for file in files:
            if hasattr(file, "data"):
                _latest_uploads[file.input] = Upload(file.name, file.data.to_bytes())
        uploads = {file.input: _latest_uploads[file.input] for file in files}
        return carry_out(json.loads(request), uploads, program.names_after)

    reply: dict[str, object] = {}
    late_files.asked_for.clear()
    with suppress(late_files.NotArrived):
        reply = reply_of(call)
    if late_files.asked_for:
        late_files.forget_orphans()
        reply = {"needs": late_files.asked_for[0]}
    return json.dumps(reply)
