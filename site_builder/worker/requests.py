"""What the worker's script calls; docs/architecture.md lists the messages.

Requests and replies are JSON, which carries lone surrogates unharmed.
"""

import binascii
import gc
import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from site_builder.live import InputError, Upload
from site_builder.live._figure import Figure
from site_builder.live._view import progress_listener
from site_builder.worker import dispatch, late_files

arrived = late_files.arrived
_latest_uploads: dict[str, Upload] = {}


def start(late_modules: str, on_progress: Callable[[float, float], None]) -> None:
    late_files.watch(json.loads(late_modules))
    progress_listener.set(on_progress)
    # A figure makes thousands of short-lived tuples and no cycles; collecting often drops frames.
    gc.freeze()
    gc.set_threshold(100_000)


def open_page(page: str) -> None:
    _latest_uploads.clear()
    late_files.expect(**json.loads(page))


def _figure(address: str) -> Figure:
    module, _, name = address.rpartition(":")
    found: Figure = getattr(import_module(module), name).__figure__
    return found


def _carry_out(request: dict[str, Any], uploads: dict[str, Upload]) -> object:
    if request["do"] == "attempt":
        from site_builder.worker.kernel.attempt import attempt

        return attempt(request["code"], request["checks"])
    if request["do"] == "cell":
        from site_builder.worker.kernel.cells import run_cell

        return run_cell(request["earlier"], request["code"])
    inputs = request["inputs"]
    if request["do"] == "evaluate":
        values = {
            name: uploads.get(name) or _figure(owner).parameters[name].parse(inputs[name])
            for name, owner in request["owners"].items()
        }
        namespace = vars(import_module(request["module"])) | values
        return {"html": dispatch.evaluate(request["expression"], namespace)}
    figure = _figure(request["figure"])
    if request["do"] == "blame":
        from site_builder.worker.blame import blame

        return blame(figure, inputs, uploads, request["defaults"], request["untouched"])
    if request["do"] == "download":
        content = dispatch.make_download(figure, inputs, uploads, request["name"])
        return binascii.b2a_base64(content, newline=False).decode()
    return dispatch.draw(figure, inputs, uploads)


def answer(request: str, files: Any) -> str:
    """`files` names the inputs that have a file. Its bytes come along only the first time."""
    reply: dict[str, object] = {}
    late_files.asked_for.clear()
    try:
        for file in files:
            if hasattr(file, "data"):
                _latest_uploads[file.input] = Upload(file.name, file.data.to_bytes())
        uploads = {file.input: _latest_uploads[file.input] for file in files}
        reply = {"result": _carry_out(json.loads(request), uploads)}
    except late_files.NotArrived:
        pass
    except InputError as error:
        reply = {"refusal": str(error)}
    except MemoryError:
        reply = {"exhausted": True}
    except (Exception, SystemExit) as error:
        reply = {"error": f"{type(error).__name__}: {error}"[:2000]}
    if late_files.asked_for:
        late_files.forget_orphans()
        reply = {"needs": late_files.asked_for[0]}
    return json.dumps(reply)
