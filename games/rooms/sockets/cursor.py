"""All that a polling client has been told. The client carries it, so any worker can answer its next poll."""

import base64
import secrets
from typing import Annotated, Self

import msgspec

from toadstool.kernel.refusal import Invalid

NO_EVENT = -2  # lower than any `since`
UNKNOWN_SEAT = -1
MAX_LENGTH = 400


class Cursor(msgspec.Struct, array_like=True):
    """It needs no signature: it grants nothing, and only says what may be left out of a reply."""

    poller: Annotated[str, msgspec.Meta(max_length=16)]  # stays the same from one poll to the next
    seq: Annotated[int, msgspec.Meta(ge=NO_EVENT, lt=10**16)]  # the last event
    replies: Annotated[int, msgspec.Meta(ge=0, le=2**53)] = 0
    seat: int | None = UNKNOWN_SEAT  # whose view the client has
    told: dict[str, bytes] = {}  # a digest of the last frame of each kind that replaces the one before

    @classmethod
    def new(cls, since: int | None) -> Self:
        return cls(secrets.token_urlsafe(12), NO_EVENT if since is None else since)

    @classmethod
    def decode(cls, text: str) -> Self:
        try:
            if len(text) <= MAX_LENGTH:
                return msgspec.msgpack.decode(base64.urlsafe_b64decode(text + "=="), type=cls)
        except (ValueError, msgspec.DecodeError):
            pass
        raise Invalid("bad_query", "`cursor` must be that of the last reply. Leave it out to start again.")

    def encode(self) -> str:
        return base64.urlsafe_b64encode(msgspec.msgpack.encode(self)).decode().rstrip("=")
