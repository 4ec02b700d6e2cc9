"""Serves static files straight from the installed packages, with no collectstatic step."""

import asyncio
import re
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from whitenoise import WhiteNoise

from games.rooms.system.asgi_types import Application, Message, Receive, Scope, Send

_STATIC_PATH = re.compile(r"/static(/[\w-][\w.-]{0,100}){1,8}", re.ASCII)
_NAMED_BY_CONTENT = r"^/static/toadstool/(chunks|assets)/"
_CONDITIONS = {b"accept-encoding", b"if-none-match", b"if-modified-since"}


def with_static_files(application: Any) -> Application:
    """WhiteNoise picks the file and its headers. Its own middleware is synchronous, and would hold a
    thread and run all of Django's stack for each file."""
    # Looking on disk each time lets the front end be rebuilt under a running server.
    files = WhiteNoise(
        None, autorefresh=True, max_age=0, allow_all_origins=False, immutable_file_test=_NAMED_BY_CONTENT
    )
    for finder in get_finders():
        for storage in getattr(finder, "storages", {}).values():
            files.add_files(storage.location, prefix=settings.STATIC_URL)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        reply = await asyncio.to_thread(_reply, files, scope) if _STATIC_PATH.fullmatch(scope["path"]) else []
        if not reply:
            await application(scope, receive, send)
        for message in reply:
            await send(message)

    return serve


def _reply(files: WhiteNoise, scope: Scope) -> list[Message]:
    try:
        found = files.find_file(scope["path"])
    except NotADirectoryError:
        found = None
    if found is None:
        return []
    conditions = {
        f"HTTP_{name.decode().upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
        if name in _CONDITIONS
    }
    response = found.get_response(scope["method"], conditions)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.headers]
    headers.append((b"x-content-type-options", b"nosniff"))
    body = b""
    if response.file:
        with response.file:
            body = response.file.read()
    return [
        {"type": "http.response.start", "status": int(response.status), "headers": headers},
        {"type": "http.response.body", "body": body},
    ]
