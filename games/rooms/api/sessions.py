"""The reply of every route that says, or changes, who is signed in."""

from msgspec import UNSET
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool_games.rooms.models import Player
from toadstool_games.rooms.people import accounts, devices, identity, logins, wire
from toadstool_games.rooms.reading import sanctions


def reply(request: Request, player: Player | None, token: str | None = None, code: str = "") -> Response:
    """A browser is signed in with `token`. `code` is a recovery code that has just been made."""
    session = wire.Session(wire.Me(player.shown_name, player.username) if player else None)
    response = Response(session)
    if token:
        identity.set_cookie(response, token)
    if not _is_program(request):
        device = devices.of(request._request)
        device.set_cookie(response)
        others = device.guests().exclude(player=player).select_related("player")
        known = [wire.KnownGuest(each.player_id, each.player.shown_name, each.used) for each in others]
        session.others = known or UNSET
    if player:
        session.id, session.named = player.id, player.named
        told = sanctions.mute(player.muted_until), sanctions.ban(player.banned_until)
        session.muted, session.banned = (refusal.detail if refusal else UNSET for refusal in told)
    if player and player.username:
        session.recoverable, session.recovery_code = bool(player.recovery_digest), code or UNSET
        logins.remember_browser(request, response, account_key(player.username))
    return response


def signed_out(request: Request) -> Response:
    """Also deletes the cookie. A stale one would be taken for another server's, and would go on occupying its
    cookie slot."""
    response = reply(request, None)
    if not _is_program(request):
        response.delete_cookie(identity.COOKIE)
    return response


def account_key(username: str) -> str:
    return f"player:{accounts.normalise(username)}"


def _is_program(request: Request) -> bool:
    return identity.bearer_token(request.headers.get("Authorization", "")) is not None
