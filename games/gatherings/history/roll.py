"""What a gathering's log adds up to. It knows members by number, and tables by their rooms' ids."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from games.gatherings.history.actions import Head
from games.kernel.refusal import Forbidden, Refusal


class Chair(NamedTuple):
    room: str
    seat: int


class Round(Struct, frozen=True):
    number: int  # from 1
    rules: str
    table_size: int
    commitment: str
    started_at: int
    ends_at: int | None
    rooms: tuple[str, ...]  # table 1 first
    chairs: Mapping[int, Chair]  # by member
    given_up: Mapping[int, Chair] = {}  # the last chair that each has risen from
    onlookers: frozenset[int] = frozenset()  # have hosted with no chair, so may have seen every table
    purged: frozenset[str] = frozenset()  # rooms, which keep their tables' numbers
    ended_at: int | None = None
    heads: tuple[Head, ...] = ()

    @property
    def game(self) -> str:
        return self.rules.partition("/")[0]

    @property
    def kept_rooms(self) -> list[str]:
        return [room for room in self.rooms if room not in self.purged]

    def members_by_room(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {room: [] for room in self.rooms}
        for member, chair in self.chairs.items():
            found[chair.room].append(member)
        return found


class Roll(Struct, frozen=True):
    """A gathering just after event `seq`."""

    id: str
    class_mode: bool
    seq: int
    head: str
    at: int
    host: int = 0
    issued: int = 1  # a member's number is never given to a second person
    players: tuple[int, ...] = ()  # in order of arrival
    removed: frozenset[int] = frozenset()
    locked: bool = False
    closed: bool = False
    rounds: tuple[Round, ...] = ()

    @property
    def latest(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def in_play(self) -> Round | None:
        return self.latest if self.latest and self.latest.ended_at is None else None

    @property
    def purged(self) -> int:
        return sum(len(round.purged) for round in self.rounds)

    def require_host(self, member: int) -> None:
        if member != self.host:
            raise Forbidden("host_only", "Only the gathering's host can do that.")

    def require_open(self) -> None:
        if self.closed:
            raise Refusal("closed", "This gathering is over.")

    def require_round(self) -> Round:
        if self.in_play is None:
            raise Refusal("no_round", "No round is being played.")
        return self.in_play
