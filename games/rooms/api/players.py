"""Guests, browser sessions and accounts."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.refusal import Forbidden, Refusal
from toadstool_games.rooms.api import sessions
from toadstool_games.rooms.api.authentication import check_csrf
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.models import Credential, Player
from toadstool_games.rooms.people import accounts, devices, identity, logins, switching, wire
from toadstool_games.rooms.system import limits


class Guests(ApiView):
    authentication_classes = ()

    @extend_schema(request=wire.Named, responses={201: wire.GuestToken})
    def post(self, request: Request) -> Response:
        """Make a guest, and get their bearer token."""
        name = self.body(wire.Named).name
        limits.spend("guest", self.client())
        with devices.serving(None):  # even if a page asks, the guest is a program's
            player, token = identity.new_guest(name)
        return Response(wire.GuestToken(token, player.name), 201)


class Session(ApiView):
    open_to_banned = ("GET", "DELETE")

    @extend_schema(responses=wire.Session)
    def get(self, request: Request) -> Response:
        """Who you are signed in as."""
        viewer = self.viewer()
        renewed = request.COOKIES.get(identity.COOKIE) if viewer else None
        return sessions.reply(request, viewer, renewed)

    @extend_schema(request=wire.Named, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Change your name. A browser that is not signed in becomes a guest."""
        name = self.body(wire.Named).name
        if player := self.viewer():
            self.throttle("chat")
            accounts.rename(player, name)
            return sessions.reply(request, player)
        check_csrf(request)
        limits.spend("guest", self.client())
        return sessions.reply(request, *identity.new_guest(name))

    @extend_schema(responses=wire.Session)
    def delete(self, request: Request) -> Response:
        """Log out. Open sockets lose their seats, and the browser forgets a guest."""
        accounts.log_out(self.credential())
        switching.forget(devices.of(request._request), self.player().id)
        return sessions.signed_out(request)


class _LoginView(ApiView):
    def giving_way(self, keep_guest: bool) -> Credential | None:
        """The sign-in that the login replaces. If it is a guest's, their games move to the account."""
        return None if keep_guest else self.signed_in()

    def logged_in(self, account: Player, keep_guest: bool, code: str = "") -> Response:
        if keep_guest:
            switching.step_aside(devices.of(self.request._request), self.signed_in())
        return sessions.reply(self.request, account, identity.issue_token(account), code)


class Login(_LoginView):
    @extend_schema(request=wire.BrowserLogin, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Log a browser in. If it was a guest, that guest's games move to the account, unless kept."""
        check_csrf(request)
        login = self.body(wire.BrowserLogin)
        logins.spend_try(request, sessions.account_key(login.username))
        player = accounts.log_in(login.username, login.password, self.giving_way(login.keep_guest))
        return self.logged_in(player, login.keep_guest)


class Recover(_LoginView):
    @extend_schema(request=wire.Recovery, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Log a browser in with the recovery code, and set a new password. Every other sign-in ends."""
        check_csrf(request)
        given = self.body(wire.Recovery)
        current = self.giving_way(given.keep_guest)
        limits.spend("recovery", self.client())
        player, code = accounts.recover(given.username, given.code, given.password, current)
        return self.logged_in(player, given.keep_guest, code)


class RecoveryCode(ApiView):
    @extend_schema(request=wire.Password, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Get a new recovery code. The old one stops working."""
        player, password = self.player(), self.body(wire.Password).password
        if not player.username:
            raise Refusal("no_account", "A guest has no password to recover. Take a username first.")
        logins.spend_try(request, sessions.account_key(player.username))
        return sessions.reply(request, player, code=accounts.renew_recovery_code(player, password))


class Account(ApiView):
    open_to_banned = ("DELETE",)

    @extend_schema(request=wire.Login, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Take a username and password. The reply holds your recovery code, which is shown only once."""
        player, login = self.player(), self.body(wire.Login)
        limits.spend("login_by_address", self.client())
        code = accounts.register(player, login.username, login.password)
        # From now on the device cookie will not do, so the browser must have the session cookie.
        return sessions.reply(request, player, request.COOKIES.get(identity.COOKIE), code)

    @extend_schema(responses=wire.Session)
    def delete(self, request: Request) -> Response:
        """Erase your name, login and chat. Logs stay valid. An account must send `{"password": ...}`."""
        player, password = self.player(), self.body(wire.Erasure).password
        if player.username:
            if not password:
                raise Forbidden("bad_password", f"Erasing the account {player.username} takes its password.")
            logins.spend_try(request, sessions.account_key(player.username))
            accounts.require_password(player, password)
        accounts.erase(player)
        return sessions.signed_out(request)
