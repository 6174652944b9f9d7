"""Serves a preview from memory, so that no request can reach a file outside the site."""

import json
import posixpath
import sys
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import quote, unquote

from site_builder.assets import media_type
from site_builder.bundled import built
from site_builder.commands.preview.state import Preview
from site_builder.mistakes import NOWHERE, BuildError

DEFAULT_PORT = 8000
_BLANK_PAGE = (
    b'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Tokenlore</title></head>'
)


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, *arguments: Any) -> None:
        self.preview = preview
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def log_message(self, format: str, *arguments: Any) -> None:
        pass

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0]).removeprefix("/")
        host = self.headers.get("Host", "localhost").partition(":")[0]
        # Another site can point a name of its own at loopback, and would then read the draft.
        if host not in ("localhost", "127.0.0.1"):
            self.send_error(HTTPStatus.FORBIDDEN, "Use localhost or 127.0.0.1")
        elif path == "_tokenlore/changes":
            self._stream_changes()
        elif path == "_tokenlore/reload.js":
            self._send(path, built("reload.js"))
        elif not path.endswith("/") and f"{path}/index.html" in self.preview.files:
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", f"/{quote(path)}/")
            self.end_headers()
        else:
            self._send_from_site(path if posixpath.basename(path) else f"{path}index.html")

    do_HEAD = do_GET

    def _send_from_site(self, path: str) -> None:
        with self.preview.changed:
            files, version = self.preview.files, self.preview.version
        status = HTTPStatus.OK
        if path not in files:
            path, status = "404.html", HTTPStatus.NOT_FOUND
        try:
            content = files[path]() if files else _BLANK_PAGE
        except BuildError as error:
            self.preview.fail(error)
            content, status = _BLANK_PAGE, HTTPStatus.INTERNAL_SERVER_ERROR
        if path.endswith(".html") and path != self.preview.builder.settings.download:
            script = f'<script src="/_tokenlore/reload.js" data-version="{version}" defer></script>'
            content = content.replace(b"</head>", f"{script}</head>".encode(), 1)
        self._send(path, content, status)

    def _send(self, path: str, content: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type(path))
        self.send_header("Content-Length", str(len(content)))
        lasting = path.startswith("assets/")
        self.send_header("Cache-Control", "max-age=31536000" if lasting else "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def _stream_changes(self) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        preview = self.preview
        with preview.changed:
            while self.command == "GET":
                state = json.dumps({"version": preview.version, "error": preview.error})
                self.wfile.write(f"retry: 500\ndata: {state}\n\n".encode())
                # The timeout makes a write, which is how a closed page is noticed.
                preview.changed.wait(timeout=15)


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # Elsewhere this frees a port just closed. On Windows it takes one that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def listen(preview: Preview, port: int | None) -> ThreadingHTTPServer:
    """On `port`, or on the first free one from the default up."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]
    for candidate in ports:
        try:
            return _Server(("127.0.0.1", candidate), partial(_Handler, preview))
        except OSError as error:
            reason = error.strerror
    raise NOWHERE.error(f"Cannot listen on port {ports[0]}: {reason}. Choose another with --port.")
