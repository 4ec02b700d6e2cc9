"""Admin pages for a game's content, such as its cards and levels.

A `ContentAdmin` is a `ModelAdmin` that keeps every version of a record and can restore one. It also notices a
save from a stale page, and saves a form once if it is sent twice.
"""

from django.http import HttpRequest, HttpResponseRedirect

from toadstool.rules import JsonObject
from toadstool.server import rooms
from toadstool_games.content_admin.pages import ContentAdmin
from toadstool_games.rooms.people import identity

__all__ = ["ContentAdmin", "playtest"]


def playtest(request: HttpRequest, response: HttpResponseRedirect, game: str, options: JsonObject) -> None:
    """Open a private room with `staff=True`, and point `response` at it. If the game refuses the options,
    that is raised, and `response` still leads where it did."""
    player = identity.ensure_player(request, response)
    response["Location"] = rooms.open_room(player, game, options, "private", staff=True).get_absolute_url()
