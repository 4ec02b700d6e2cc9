"""Serves static files straight from the installed packages, with no collectstatic step.

Every script and stylesheet that a page names has a hash in its address, and may be cached for ever. So no
cache, in a browser or a CDN, can pair a new page with an old script.
"""

import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI

from toadstool_games.rooms.system.asgi_types import Application, Receive, Scope, Send

_BUILT = "toadstool/assets/"  # Vite has put hashes in these names already
_HASHED_KINDS = (".js", ".mjs", ".css", ".svg")
_HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")


class HashedStorage(StaticFilesStorage):
    """Makes `static("acorns/board.js")` give /static/acorns/board.HASH.js."""

    def url(self, name: str | None) -> str:
        return super().url(name and _hashed(name))


def _hashed(name: str) -> str:
    """The hash goes in the file's name, as a CDN may ignore a query. Relative imports still work."""
    if not name.endswith(_HASHED_KINDS) or name.startswith(_BUILT) or not (found := finders.find(name)):
        return name
    stem, _, extension = name.rpartition(".")
    status = Path(found).stat()
    return f"{stem}.{_digest(found, status.st_mtime_ns, status.st_size)}.{extension}"


@lru_cache(maxsize=1024)
def _digest(path: str, modified: int, size: int) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:12]


class _FilesOnDisk(ServeStaticASGI):  # type: ignore[misc]
    def find_file(self, url: str) -> Any:
        plain_url = _HASH.sub("", url)
        if (exact := super().find_file(url)) or not (plain := super().find_file(plain_url)):
            return exact
        prefix = str(settings.STATIC_URL)
        name = plain_url.removeprefix(prefix)
        if prefix + _hashed(name) == url:
            return self.get_static_file(finders.find(name), url)
        # A page from before an upgrade is asking. It gets today's file, not to be kept under that hash.
        return plain


def with_static_files(application: Any) -> Application:
    prefix = str(settings.STATIC_URL)
    options = {
        "max_age": 0,
        "allow_all_origins": False,
        "immutable_file_test": lambda path, url: url.startswith(prefix + _BUILT) or bool(_HASH.search(url)),
        "add_headers_function": lambda headers, path, url: headers.add_header(
            "X-Content-Type-Options", "nosniff"
        ),
    }
    # Looking on disk each time lets a board be edited, or the front end rebuilt, under a running server.
    changing = _FilesOnDisk(application, autorefresh=True, **options)
    for finder in reversed(list(finders.get_finders())):  # the last one added is searched first
        for storage in reversed(getattr(finder, "storages", {}).values()):
            changing.add_files(storage.location, prefix)
    # That costs three times the CPU, so files that cannot change, which are most, are listed once.
    files = ServeStaticASGI(changing, **options)
    if found := finders.find(_BUILT):
        files.add_files(found, prefix + _BUILT)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await (files if scope["path"].startswith(prefix) else application)(scope, receive, send)

    return serve
