"""Serves static files straight from the installed packages, with no collectstatic step."""

import asyncio
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from whitenoise import WhiteNoise

from games.rooms.asgi_types import Application, Receive, Scope, Send

_NAMED_BY_CONTENT = r"^/static/toadstool/(chunks|assets)/"
_CONDITIONS = {b"accept-encoding", b"if-none-match", b"if-modified-since"}


def with_static_files(application: Any) -> Application:
    """WhiteNoise picks the file and its headers. Its own middleware is synchronous, and would hold a
    thread and run all of Django's stack for each file."""
    files = WhiteNoise(
        None,
        autorefresh=settings.DEBUG,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=_NAMED_BY_CONTENT,
    )
    for finder in get_finders():
        for storage in getattr(finder, "storages", {}).values():
            files.add_files(storage.location, prefix=settings.STATIC_URL)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        found = files.find_file(scope["path"]) if settings.DEBUG else files.files.get(scope["path"])
        if found is None:
            await application(scope, receive, send)
            return
        status, headers, body = await asyncio.to_thread(_respond, found, scope)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return serve


def _respond(found: Any, scope: Scope) -> tuple[int, list[tuple[bytes, bytes]], bytes]:
    conditions = {
        f"HTTP_{name.decode().upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
        if name in _CONDITIONS
    }
    response = found.get_response(scope["method"], conditions)
    headers = {name.lower().encode(): value.encode() for name, value in response.headers}
    headers[b"x-content-type-options"] = b"nosniff"
    body = b""
    if response.file:
        with response.file:
            body = response.file.read()
        # A rebuild may have changed the file since it was listed.
        headers[b"content-length"] = b"%d" % len(body)
    return int(response.status), list(headers.items()), body
