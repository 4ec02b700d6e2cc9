"""The shapes of requests and replies about who a player is."""

from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType


class Named(Struct):
    """A blank name gets a random one."""

    name: str = ""


class GuestToken(Struct):
    token: str
    name: str


class Login(Struct):
    username: str
    password: str


class BrowserLogin(Login):
    keep_guest: bool = False  # the browser's guest is somebody else, so their games stay theirs


class Password(Struct):
    password: str


class Erasure(Struct):
    password: str = ""  # a guest has none


class Recovery(Struct):
    username: str
    code: str
    password: str  # the new one
    keep_guest: bool = False  # as in a login


class Me(Struct):
    name: str
    username: str | None


class KnownGuest(Struct):
    id: int
    name: str
    last_here: datetime


class Session(Struct):
    player: Me | None
    id: int | UnsetType = UNSET  # the player's, to send as X-Player
    named: bool | UnsetType = UNSET  # false while they have a random name, and have had no say in it
    others: list[KnownGuest] | UnsetType = UNSET  # who else this browser remembers, if anybody; latest first
    recoverable: bool | UnsetType = UNSET  # for an account: whether it has a recovery code
    recovery_code: str | UnsetType = UNSET  # only in the reply that makes it
    # While a moderator's ruling holds: a sentence that tells the player so.
    muted: str | UnsetType = UNSET
    banned: str | UnsetType = UNSET


class GuestChoice(Struct):
    """One of a session's `others`."""

    guest: Annotated[int, Meta(ge=0, le=2**53)]


class Switch(Struct):
    """One of a session's `others`, or null for somebody new."""

    guest: Annotated[int, Meta(ge=0, le=2**53)] | None


class NewDeviceLink(Struct):
    # The page of this site that the other device goes on to.
    to: Annotated[str, Meta(pattern=r"^(/[A-Za-z0-9_-]+)+$", max_length=100)] = "/me"


class DeviceOffer(Struct):
    """Good once, until `expires_at`. `qr` is `link` as a data URL."""

    key: str
    link: str
    qr: str
    expires_at: int


class DeviceClaim(Struct):
    key: str
