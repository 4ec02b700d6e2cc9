"""Who is asking. A program's bearer token and a browser's cookie are the same kind of credential."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from toadstool import names
from toadstool.game import Game
from toadstool.kernel.shapes import clean_text
from toadstool_games.rooms.models import Credential, Player
from toadstool_games.rooms.people import cookie_slots, devices, tokens
from toadstool_games.rooms.people.tokens import digest as digest
from toadstool_games.rooms.system import database, groups

COOKIE = "toadstool_session"
PLAYER_HEADER = "X-Player"
NOBODY = "none"

_MOODS = ["Brave", "Cosy", "Curious", "Dapper", "Gentle", "Jolly", "Lucky", "Merry", "Nimble", "Quiet"]
_PLANTS = ["Acorn", "Bramble", "Clover", "Fern", "Hazel", "Juniper", "Maple", "Nettle", "Sorrel", "Willow"]


def clean_name(name: str) -> str:
    name = clean_text(name)
    names.require_visible(name)
    return names.tidy(name) or f"{secrets.choice(_MOODS)} {secrets.choice(_PLANTS)}"


def new_guest(name: str) -> tuple[Player, str]:
    """The guest and their token. If a browser is asking, it has its guest even if the reply is lost."""
    with transaction.atomic():
        player = Player.objects.create(name=clean_name(name), named=bool(names.tidy(name)))
        device = devices.asking.get()
        return player, device.sign_in(player) if device else issue_token(player)


def issue_token(player: Player) -> str:
    token = secrets.token_hex(32)
    Credential.objects.create(digest=digest(token), player=player)
    return token


def credential_for(token: str | None) -> Credential | None:
    found = (
        Credential.objects.select_related("player").filter(digest=digest(token)).first() if token else None
    )
    if found and found.player.seen < (today := timezone.localdate()):
        with suppress(*database.FAILURES):  # reading goes on while the disk is full
            Player.objects.filter(id=found.player_id).update(seen=today)
    return found


def browser_credential(request: HttpRequest) -> Credential | None:
    """Ask before `set_cookie`, which would otherwise overwrite that of another server on this host."""
    if found := cookie_slots.claim(request, COOKIE, credential_for):
        return found
    if token := devices.token_in(request.COOKIES):
        request.COOKIES[COOKIE] = token
    return credential_for(token)


def credential_in(cookies: Mapping[str, str]) -> Credential | None:
    """`browser_credential`, for a socket, which sets no cookie."""
    _, found = cookie_slots.find(cookies, COOKIE, credential_for)
    return found or credential_for(devices.token_in(cookies))


def player_tag(credential: Credential | None) -> str:
    return str(credential.player_id) if credential else NOBODY


def require_same_player(believed: str | None, credential: Credential | None) -> None:
    """Tabs share their cookies, so a page may show one person while its requests are another's."""
    if believed is not None and believed != player_tag(credential):
        raise devices.wrong_player()


def bearer_token(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def set_cookie(response: HttpResponseBase, token: str) -> None:
    tokens.set_cookie(response, COOKIE, token)


def ensure_player(request: HttpRequest, response: HttpResponseBase) -> Player:
    """The browser's player. A stranger becomes a guest, through a cookie set on `response`."""
    if credential := browser_credential(request):
        return credential.player
    player, token = new_guest("")
    set_cookie(response, token)
    return player


def staff_may(cookies: Mapping[str, str], permission: str | None = None) -> bool:
    """Whether these cookies hold an admin session, with the permission if one is named."""
    user = _staff_member(cookies)
    return user is not None and (permission is None or user.has_perm(permission))


def is_moderator(cookies: Mapping[str, str]) -> bool:
    """Moderators may watch private and hidden rooms."""
    return staff_may(cookies, "rooms.view_room")


def is_author(cookies: Mapping[str, str], game: Game) -> bool:
    """A game's authors may play its drafts. A game with no content of its own has only superusers."""
    user = _staff_member(cookies)
    return user is not None and (user.is_superuser or any(map(user.has_perm, groups.authoring(game))))


def _staff_member(cookies: Mapping[str, str]) -> User | None:
    return cookie_slots.find(cookies, settings.SESSION_COOKIE_NAME, _staff_member_of)[1]


def _staff_member_of(session_key: str) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, User) and user.is_staff else None
