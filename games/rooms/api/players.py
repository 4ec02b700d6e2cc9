"""Guests, browser sessions and accounts."""

from typing import cast

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.rooms import wire
from games.rooms.api.authentication import check_csrf
from games.rooms.api.base import ApiView
from games.rooms.models import Credential, Player
from games.rooms.people import accounts, identity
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
    @extend_schema(responses=wire.Session)
    def get(self, request: Request) -> Response:
        """Who you are signed in as."""
        viewer = self.viewer()
        renewed = request.COOKIES.get(identity.COOKIE) if viewer else None
        return _session(viewer, renewed)

    @extend_schema(request=wire.Named, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Change your name. A browser that is not signed in becomes a guest."""
        name = self.body(wire.Named).name
        if player := self.viewer():
            self.throttle("chat")
            accounts.rename(player, name)
            return _session(player)
        check_csrf(request)
        limits.spend("guest", self.client())
        return _session(*identity.new_guest(name))

    @extend_schema(responses=wire.Session)
    def delete(self, request: Request) -> Response:
        """Log out. Open sockets lose their seats."""
        accounts.log_out(self.credential())
        return _session(None)


class Login(ApiView):
    @extend_schema(request=wire.Login, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Log a browser in. If it was a guest, that guest's games move to the account."""
        check_csrf(request)
        login = self.body(wire.Login)
        limits.spend_login(request.META["REMOTE_ADDR"], f"player:{accounts.normalise(login.username)}")
        player = accounts.log_in(login.username, login.password, cast(Credential | None, request.auth))
        return _session(player, identity.issue_token(player))


class Account(ApiView):
    @extend_schema(request=wire.Login, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Take a username and password."""
        player, login = self.player(), self.body(wire.Login)
        limits.spend("login_by_address", self.client())
        accounts.register(player, login.username, login.password)
        return _session(player)

    @extend_schema(responses=wire.Session)
    def delete(self, request: Request) -> Response:
        """Erase your name, login and chat. Logs stay valid."""
        accounts.erase(self.player())
        return _session(None)


def _session(player: Player | None, token: str | None = None) -> Response:
    response = Response(wire.Session(wire.Me(player.name, player.username) if player else None))
    if token:
        identity.set_cookie(response, token)
    return response
