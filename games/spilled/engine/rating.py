"""A deal's level, as event 0 holds it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Ladder = Literal["toadstool-ladder/1"]


class Rating(Struct, frozen=True, forbid_unknown_fields=True):
    ladder: Ladder
    level: Annotated[int, Meta(ge=1, le=7)]
