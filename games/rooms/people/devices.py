"""A browser is a device, which several people may share. The server remembers each device's guests.

A browser gets its device cookie with its first page, before it has asked for anything. So when the reply that
makes it a guest is lost, the server still knows whose its next request is.

The device cookie never opens an account. That takes the session cookie, which only a login gives."""

import hmac
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.models import Credential, Player, new_code, new_secret
from toadstool_games.rooms.models.people import DeviceGuest
from toadstool_games.rooms.people import tokens

COOKIE = "toadstool_device"
MAX_GUESTS = 100  # past this, a device forgets whoever has been away from it longest

_SECRET = re.compile(r"[0-9a-f]{64}")
_OF_REQUEST = "toadstool.device"


@dataclass(frozen=True)
class Device:
    secret: str
    is_new: bool = False  # the request came without the cookie

    @property
    def digest(self) -> str:
        return tokens.digest(self.secret)

    def guests(self) -> QuerySet[DeviceGuest]:
        """Latest first. One who has since taken a username is left out."""
        return DeviceGuest.objects.filter(device=self.digest, player__username=None).order_by("-used")

    def token(self) -> str | None:
        """That of the guest who is at the device now."""
        salt = self.guests().exclude(credential=None).values_list("salt", flat=True).first()
        return self._token_from(salt) if salt else None

    def sign_in(self, guest: Player) -> str:
        """Returns the guest's token. Whoever was at the device must have been signed out."""
        salt = new_code()
        token = self._token_from(salt)
        try:
            with transaction.atomic():
                credential = Credential.objects.create(digest=tokens.digest(token), player=guest)
                self._save(guest, credential=credential, salt=salt)
        except IntegrityError:  # another tab has just signed somebody in
            raise wrong_player() from None
        return token

    def remember(self, guest: Player) -> None:
        self._save(guest)

    def set_cookie(self, response: HttpResponseBase) -> None:
        tokens.set_cookie(response, COOKIE, self.secret)

    def _save(self, guest: Player, **fields: object) -> None:
        DeviceGuest.objects.filter(device=self.digest, player__username__isnull=False).delete()
        DeviceGuest.objects.update_or_create(device=self.digest, player=guest, defaults=fields)
        DeviceGuest.objects.filter(id__in=self.guests().values("id")[MAX_GUESTS:]).delete()

    def _token_from(self, salt: str) -> str:
        """It takes both the browser's secret and the database's salt, so neither alone gives the token."""
        return hmac.new(self.secret.encode(), salt.encode(), "sha256").hexdigest()


# The device whose write is being handled. It is None for a program's.
asking: ContextVar[Device | None] = ContextVar("asking", default=None)


@contextmanager
def serving(device: Device | None) -> Iterator[None]:
    before = asking.set(device)
    try:
        yield
    finally:
        asking.reset(before)


def of(request: HttpRequest) -> Device:
    if _OF_REQUEST not in request.META:
        request.META[_OF_REQUEST] = _named_by(request.COOKIES) or Device(new_secret(), is_new=True)
    device: Device = request.META[_OF_REQUEST]
    return device


def token_in(cookies: Mapping[str, str]) -> str | None:
    """The session cookie that a browser should have, if a guest is at it."""
    device = _named_by(cookies)
    return device.token() if device else None


def wrong_player() -> Refusal:
    return Refusal("wrong_player", "This page was out of date about who is playing, so nothing was changed.")


def _named_by(cookies: Mapping[str, str]) -> Device | None:
    secret = cookies.get(COOKIE, "")
    return Device(secret) if _SECRET.fullmatch(secret) else None
