"""Serves static files straight from the installed packages, with no collectstatic step."""

from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

from toadstool_games.rooms.system.asgi_types import Application, Receive, Scope, Send

_NAMED_BY_CONTENT = ("toadstool/chunks/", "toadstool/assets/")


def with_static_files(application: Any) -> Application:
    prefix = str(settings.STATIC_URL)
    layer = partial(
        ServeStaticASGI,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=lambda path, url: url.removeprefix(prefix).startswith(_NAMED_BY_CONTENT),
        add_headers_function=lambda headers, path, url: headers.add_header(
            "X-Content-Type-Options", "nosniff"
        ),
    )
    # Looking on disk each time lets a board be edited, or the front end rebuilt, under a running server.
    changing = layer(application, autorefresh=True)
    for finder in finders.get_finders():
        for storage in getattr(finder, "storages", {}).values():
            changing.add_files(storage.location, prefix)
    # That costs three times the CPU, so files that cannot change, which are most, are listed once.
    files: Any = layer(changing)
    for folder in _NAMED_BY_CONTENT:
        if found := finders.find(folder):
            files.add_files(found, prefix + folder)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await (files if scope["path"].startswith(prefix) else application)(scope, receive, send)

    return serve
