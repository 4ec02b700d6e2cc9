"""A game as one HTML file that needs no network."""

import base64
import hashlib
from pathlib import Path

import msgspec
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from toadstool.variants import ResolvedVariant
from toadstool_games.rooms import registry
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.logs import audits, signing, tables
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.reading import access, details


def replay_page(room: Room) -> str:
    table = tables.current(room.id)
    access.require_revealed(table, "be saved as a replay")
    variant = registry.variant_of(table.rules)
    viewer = _viewer_for(variant)
    script, style = _static(f"{viewer}.js"), _static(f"{viewer}.css")
    scripts = _source(script)
    replay = msgspec.json.decode(audits.check_room(room.id))
    replay |= {
        "room": room.id,
        "title": variant.title,
        "variant": variant.name,
        "credit": variant.game.credit,
        "players": msgspec.to_builtins(details.load(room.id).names_for(None)),
    }
    if variant.board:
        css = _static(variant.stylesheet) if variant.stylesheet else ""
        replay["board"] = {"module": _static(variant.board), "css": css}
        scripts += " blob:"  # the only way to import a module from its text; only a script can make one
    policy = (
        f"default-src 'none'; script-src {scripts}; style-src {_source(style)}; "
        "img-src data:; font-src data:; base-uri 'none'"
    )
    context = {"script": mark_safe(script), "style": mark_safe(style), "csp": policy, "replay": replay}
    # The game may have moved on meanwhile, so sign the last event that is in the page.
    receipt = signing.receipt_for(room.id, up_to=max(len(replay["reel"]) - 1, 0))
    context |= {"receipt": msgspec.to_builtins(receipt), "site_name": settings.SITE_NAME}
    return render_to_string("replay_export.html", context)


def _viewer_for(variant: ResolvedVariant) -> str:
    """A board that is built into the app has a build of the viewer to itself."""
    own = f"toadstool/export-{variant.game.name}-{variant.name}"
    return own if not variant.board and finders.find(f"{own}.js") else "toadstool/export"


def _static(name: str) -> str:
    path = finders.find(name)
    if path is None:
        raise Unavailable("not_built", "The front end is not built. Run `make setup`.")
    return Path(path).read_text(encoding="utf-8")


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
