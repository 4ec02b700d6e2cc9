"""Guests, browser sessions and accounts."""

from typing import cast

from drf_spectacular.utils import extend_schema
from msgspec import UNSET
from rest_framework.request import Request
from rest_framework.response import Response

from games.kernel.refusal import Refusal
from games.rooms.api.authentication import check_csrf
from games.rooms.api.base import ApiView
from games.rooms.models import Credential, Player
from games.rooms.people import accounts, identity, logins, wire
from games.rooms.reading import sanctions
from games.rooms.system import limits


class Guests(ApiView):
    authentication_classes = ()

    @extend_schema(request=wire.Named, responses={201: wire.GuestToken})
    def post(self, request: Request) -> Response:
        """Make a guest, and get their bearer token."""
        name = self.body(wire.Named).name
        limits.spend("guest", self.client())
        player, token = identity.new_guest(name)
        return Response(wire.GuestToken(token, player.name), 201)


class Session(ApiView):
    open_to_banned = ("GET", "DELETE")

    @extend_schema(responses=wire.Session)
    def get(self, request: Request) -> Response:
        """Who you are signed in as."""
        viewer = self.viewer()
        renewed = request.COOKIES.get(identity.COOKIE) if viewer else None
        return _session(request, viewer, renewed)

    @extend_schema(request=wire.Named, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Change your name. A browser that is not signed in becomes a guest."""
        name = self.body(wire.Named).name
        if player := self.viewer():
            self.throttle("chat")
            accounts.rename(player, name)
            return _session(request, player)
        check_csrf(request)
        limits.spend("guest", self.client())
        return _session(request, *identity.new_guest(name))

    @extend_schema(responses=wire.Session)
    def delete(self, request: Request) -> Response:
        """Log out. Open sockets lose their seats."""
        accounts.log_out(self.credential())
        return _signed_out(request)


class Login(ApiView):
    @extend_schema(request=wire.Login, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Log a browser in. If it was a guest, that guest's games move to the account."""
        check_csrf(request)
        login = self.body(wire.Login)
        logins.spend_try(request, _account(login.username))
        player = accounts.log_in(login.username, login.password, cast(Credential | None, request.auth))
        return _session(request, player, identity.issue_token(player))


class Recover(ApiView):
    @extend_schema(request=wire.Recovery, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Log a browser in with the recovery code, and set a new password. Every other sign-in ends."""
        check_csrf(request)
        given, current = self.body(wire.Recovery), cast(Credential | None, request.auth)
        limits.spend("recovery", self.client())
        player, code = accounts.recover(given.username, given.code, given.password, current)
        return _session(request, player, identity.issue_token(player), code)


class RecoveryCode(ApiView):
    @extend_schema(request=wire.Password, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Get a new recovery code. The old one stops working."""
        player, password = self.player(), self.body(wire.Password).password
        if not player.username:
            raise Refusal("no_account", "A guest has no password to recover. Take a username first.")
        logins.spend_try(request, _account(player.username))
        return _session(request, player, code=accounts.renew_recovery_code(player, password))


class Account(ApiView):
    open_to_banned = ("DELETE",)

    @extend_schema(request=wire.Login, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Take a username and password. The reply holds your recovery code, which is shown only once."""
        player, login = self.player(), self.body(wire.Login)
        limits.spend("login_by_address", self.client())
        return _session(request, player, code=accounts.register(player, login.username, login.password))

    @extend_schema(responses=wire.Session)
    def delete(self, request: Request) -> Response:
        """Erase your name, login and chat. Logs stay valid."""
        accounts.erase(self.player())
        return _signed_out(request)


def _session(request: Request, player: Player | None, token: str | None = None, code: str = "") -> Response:
    session = wire.Session(wire.Me(player.shown_name, player.username) if player else None)
    response = Response(session)
    if token:
        identity.set_cookie(response, token)
    if player:
        told = sanctions.mute(player.muted_until), sanctions.ban(player.banned_until)
        session.muted, session.banned = (refusal.detail if refusal else UNSET for refusal in told)
    if player and player.username:
        session.recoverable, session.recovery_code = bool(player.recovery_digest), code or UNSET
        logins.remember_browser(request, response, _account(player.username))
    return response


def _signed_out(request: Request) -> Response:
    """A dead cookie would pass for another server's, and keep its slot."""
    response = _session(request, None)
    if identity.bearer_token(request.headers.get("Authorization", "")) is None:
        response.delete_cookie(identity.COOKIE)
    return response


def _account(username: str) -> str:
    return f"player:{accounts.normalise(username)}"
