"""What a socket's opening request says."""

from urllib.parse import parse_qs

from django.http.cookie import parse_cookie

from games.rooms import errors
from games.rooms.models import Credential
from games.rooms.people import cookie_slots, identity
from games.rooms.reading import sanctions
from games.rooms.system.asgi_types import Scope, header


def credential(scope: Scope) -> Credential | None:
    bearer = identity.bearer_token(header(scope, b"authorization"))
    if bearer is None:
        _, found = cookie_slots.find(cookies(scope), identity.COOKIE, identity.credential_for)
    elif (found := identity.credential_for(bearer)) is None:
        raise errors.bad_token()
    if found:
        sanctions.require_welcome(found.player)
    return found


def cookies(scope: Scope) -> dict[str, str]:
    return parse_cookie(header(scope, b"cookie"))


def query(scope: Scope) -> dict[str, list[str]]:
    return parse_qs(scope["query_string"].decode("latin-1"), keep_blank_values=True)
