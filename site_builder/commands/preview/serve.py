"""The author's loop: build, serve, wait for a save."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from site_builder.build import Builder
from site_builder.commands.preview.server import listen
from site_builder.commands.preview.state import Preview
from site_builder.commands.preview.watch import Saves, Superseded
from site_builder.commands.progress import showing_progress
from site_builder.mistakes import Mistake


def serve_site(builder: Builder, port: int | None) -> None:
    preview, told = Preview(builder), set[Mistake]()

    def tell() -> bool:
        for warning in sorted(set(builder.warnings) - told):
            print(warning, file=sys.stderr, flush=True)
        told.update(builder.warnings)
        if preview.error:
            print(preview.error, file=sys.stderr, flush=True)
        return not preview.error

    with listen(preview, port) as server, Saves(builder) as saves:
        answering = threading.Thread(target=server.serve_forever, daemon=True)
        for _ in saves:
            started = time.monotonic()
            try:
                Path.cwd()
            except FileNotFoundError:  # No process can be started from a folder that was deleted.
                os.chdir(builder.folder.anchor)
            with suppress(Superseded):
                with showing_progress(saves.raise_if_any) as watch:
                    preview.rebuild(watch)
                is_good = tell()
                if not answering.is_alive():
                    answering.start()
                    address = f"http://127.0.0.1:{server.server_port}/"
                    print(f"Serving {address} (Ctrl-C stops)", flush=True)
                elif is_good:
                    print(f"Rebuilt in {time.monotonic() - started:.2f} s", flush=True)
                if is_good:
                    with showing_progress(saves.raise_if_any) as watch:
                        preview.record(watch)
                    tell()
                told.intersection_update(builder.warnings)
