"""What a socket's opening request says."""

import re
from urllib.parse import parse_qs

from django.http.cookie import parse_cookie

from toadstool.kernel.refusal import Invalid
from toadstool_games.rooms import errors
from toadstool_games.rooms.models import Credential
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.reading import sanctions
from toadstool_games.rooms.sockets.cursor import Cursor
from toadstool_games.rooms.system.asgi_types import Scope, header


def credential(scope: Scope) -> Credential | None:
    bearer = identity.bearer_token(header(scope, b"authorization"))
    if bearer is None:
        found = identity.credential_in(cookies(scope))
    elif (found := identity.credential_for(bearer)) is None:
        raise errors.bad_token()
    for believed in query(scope).get("player", []):
        identity.require_same_player(believed, found)
    if found:
        sanctions.require_welcome(found.player)
    return found


def since(scope: Scope) -> int | None:
    given = query(scope).get("since")
    if given is None:
        return None
    if not re.fullmatch(r"-1|[0-9]{1,16}", given[-1]):
        raise Invalid("bad_query", "`since` must be the number of the last event that you have.")
    return int(given[-1])


def cursor(scope: Scope) -> Cursor | None:
    """A poll's cursor. A socket that takes over from polls gives it too, so as not to be counted twice."""
    given = query(scope).get("cursor")
    return Cursor.decode(given[-1]) if given else None


def cookies(scope: Scope) -> dict[str, str]:
    return parse_cookie(header(scope, b"cookie"))


def query(scope: Scope) -> dict[str, list[str]]:
    return parse_qs(scope["query_string"].decode("latin-1"), keep_blank_values=True)
