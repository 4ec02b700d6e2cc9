"""The page's own HTTP server. It shares no route with `serve`, and answers only this machine's own pages."""

import mimetypes
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import msgspec
from django.core.exceptions import SuspiciousFileOperation
from django.utils._os import safe_join

from toadstool.kernel.log_file import MAX_PAGE_BYTES
from toadstool.kernel.refusal import Refusal
from toadstool_config.dev.script import OpenLog, read_command
from toadstool_config.dev.session import Session

BUILT = (Path(__file__).parents[2] / "toadstool_frontend/dev-page").resolve()  # it has our own boards too
POLL_SECONDS = 20

_LIMITS = {"/command": 2**20, "/log": MAX_PAGE_BYTES}
# Any port, so that a tunnel works. A name that someone else controls could be rebound to this machine.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
_HEADERS = {
    "Cache-Control": "no-store",
    # As on a real site, so that a board which breaks it does so here first.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; font-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_PAGE = b"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>toadstool dev</title>
<link rel="icon" href="/static/toadstool/favicon.svg">
<link rel="stylesheet" href="/dev/dev.css">
<div id="app"></div>
<script src="/dev/dev.js"></script>
"""


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # sixteen boards load at once
    allow_reuse_address = sys.platform != "win32"  # where it would let two servers share a port
    session: Session

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab was closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        is_page = url.path in ("/", "/seat")
        if not self._admits(from_anywhere=url.path == "/"):
            return
        if is_page:
            self._send(_PAGE, "text/html")
        elif url.path == "/shown":
            after = parse_qs(url.query).get("after", [""])[0][:20]
            self._send(self.server.session.shown(int(after) if after.isdecimal() else None, POLL_SECONDS))
        elif file := self._file_at(unquote(url.path)):
            # Windows' registry may call a script text/plain.
            kind = "text/javascript" if file.suffix in (".js", ".mjs") else mimetypes.guess_type(file)[0]
            self._send(file.read_bytes(), kind or "application/octet-stream")
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "not_found", "`toadstool dev` has nothing at this address.")

    def do_POST(self) -> None:
        if not self._admits():
            return
        length, limit = self.headers.get("Content-Length", "")[:20], _LIMITS.get(self.path)
        # A form on another site cannot add a header, and a script there may not.
        if "X-Toadstool-Dev" not in self.headers:
            self._refuse(HTTPStatus.FORBIDDEN, "other_site", "A command needs the header X-Toadstool-Dev.")
        elif limit is None:
            self._refuse(HTTPStatus.NOT_FOUND, "not_found", "`toadstool dev` has nothing at this address.")
        elif not length.isdecimal() or int(length) > limit:
            detail = f"This needs a Content-Length of at most {limit // 2**20} MiB."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", detail)
        else:
            self._run(self.rfile.read(int(length)))

    def _run(self, body: bytes) -> None:
        try:
            command = OpenLog(body) if self.path == "/log" else read_command(body)
        except Refusal as refusal:
            self._refuse(HTTPStatus.BAD_REQUEST, refusal.code, refusal.detail)
            return
        session = self.server.session
        reply = session.run(command)
        crashed = ("crashed", reply.crash.strip().rpartition("\n")[2]) if reply.crash else None
        refused = reply.refusal or crashed
        outcome = {"ok": False, "code": refused[0], "detail": refused[1]} if refused else {"ok": True}
        self._send(msgspec.json.encode({"outcome": outcome, "shown": msgspec.Raw(session.shown())}))

    def _admits(self, *, from_anywhere: bool = False) -> bool:
        """`from_anywhere` is for the empty page itself, which a link on any site may open."""
        host, own = self.headers.get("Host", ""), ("same-origin", "none")
        same_site = self.headers.get("Sec-Fetch-Site", "none") in own
        same_origin = self.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if _OWN_HOST.fullmatch(host) and (from_anywhere or (same_site and same_origin)):
            return True
        detail = "`toadstool dev` answers only its own page, at localhost or 127.0.0.1."
        self._refuse(HTTPStatus.FORBIDDEN, "other_site", detail)
        return False

    def _file_at(self, path: str) -> Path | None:
        top, _, name = path.removeprefix("/").partition("/")
        own_static = str(BUILT.parent / "static")
        folders = {"dev": [str(BUILT)], "static": [own_static, *self.server.session.static_folders]}
        for folder in folders.get(top, ()):
            try:
                if (file := Path(safe_join(folder, name))).is_file():
                    return file
            except (SuspiciousFileOperation, ValueError, OSError):
                return None
        return None

    def _refuse(self, status: HTTPStatus, code: str, detail: str) -> None:
        self._send(msgspec.json.encode({"code": code, "detail": detail}), status=status)

    def _send(self, body: bytes, kind: str = "application/json", status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        for name, value in (_HEADERS | {"Content-Type": kind, "Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is kept for what the game prints."""
