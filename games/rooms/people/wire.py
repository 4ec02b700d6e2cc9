"""The shapes of requests and replies about who a player is."""

from msgspec import UNSET, Struct, UnsetType


class Named(Struct):
    """A blank name gets a random one."""

    name: str = ""


class GuestToken(Struct):
    token: str
    name: str


class Login(Struct):
    username: str
    password: str


class Password(Struct):
    password: str


class Recovery(Struct):
    username: str
    code: str
    password: str  # the new one


class Me(Struct):
    name: str
    username: str | None


class Session(Struct):
    player: Me | None
    recoverable: bool | UnsetType = UNSET  # for an account: whether it has a recovery code
    recovery_code: str | UnsetType = UNSET  # only in the reply that makes it
    # While a moderator's ruling holds: a sentence that tells the player so.
    muted: str | UnsetType = UNSET
    banned: str | UnsetType = UNSET
