"""The built browser app's files, as Vite's manifest lists them."""

from functools import lru_cache
from pathlib import Path

import msgspec
from django.conf import settings
from django.templatetags.static import static

from toadstool_games.rooms.errors import Unavailable

ENTRY = "src/app.tsx"


class Bundle(msgspec.Struct, frozen=True):
    script: str
    stylesheets: list[str]


class _Chunk(msgspec.Struct):
    file: str
    css: list[str] = []


def current() -> Bundle:
    """Follows a rebuild under a running server."""
    manifest = settings.FRONTEND / "static/toadstool/manifest.json"
    try:
        return _read(manifest, manifest.stat().st_mtime_ns)
    except FileNotFoundError:
        raise Unavailable("not_built", "The front end is not built. Run `make setup`.") from None


@lru_cache(maxsize=1)
def _read(manifest: Path, modified: int) -> Bundle:
    entry = msgspec.json.decode(manifest.read_bytes(), type=dict[str, _Chunk])[ENTRY]
    return Bundle(static(f"toadstool/{entry.file}"), [static(f"toadstool/{name}") for name in entry.css])
