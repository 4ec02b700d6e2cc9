"""Lean event frames, which leave out the fields that have not changed since the socket's last frame."""

from functools import lru_cache

import msgspec
from msgspec import Raw


class _Whole(msgspec.Struct):
    """An EventFrame whose values stay as JSON, which is quicker to compare and to write again."""

    event: Raw
    state: dict[str, Raw]
    quiet: bool | msgspec.UnsetType = msgspec.UNSET


class _Lean(msgspec.Struct, tag_field="type", tag="lean_event"):
    event: Raw
    changed: dict[str, Raw]
    quiet: bool | msgspec.UnsetType


_read = msgspec.json.Decoder(_Whole).decode


# A room's sockets ask one after another, and nearly all about the same two frames.
@lru_cache(maxsize=32)
def after(last: str, frame: str) -> str:
    """What to send for `frame` to one who was sent `last`. It is whole if the state has lost a field."""
    if not last:
        return frame
    known, latest = _read(last).state, _read(frame)
    if not known.keys() <= latest.state.keys():
        return frame
    changed = {name: value for name, value in latest.state.items() if known.get(name) != value}
    return msgspec.json.encode(_Lean(latest.event, changed, latest.quiet)).decode()
