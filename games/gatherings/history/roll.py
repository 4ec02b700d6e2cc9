"""What a gathering's log adds up to. It knows members by number, and tables by their rooms' ids."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from toadstool.kernel.refusal import Forbidden, Refusal
from toadstool_games.gatherings.history.actions import FIRST_FORMAT, Head

Points = Mapping[int, int]  # by member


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
    format: str  # the log's when the round began
    absent: frozenset[int]  # players who got no chair at the start
    newcomers: frozenset[int] = frozenset()  # joined the gathering for the first time during this round
    vacated: tuple[tuple[int, Chair], ...] = ()  # each member who has risen, and from where
    onlookers: frozenset[int] = frozenset()  # have hosted with no chair, so may have seen every table
    purged: frozenset[str] = frozenset()  # rooms, which keep their tables' numbers
    ended_at: int | None = None
    heads: tuple[Head, ...] = ()
    scores: Mapping[str, Points] = {}  # by room, as the log records them

    @property
    def game(self) -> str:
        return self.rules.partition("/")[0]

    @property
    def kept_rooms(self) -> list[str]:
        return [room for room in self.rooms if room not in self.purged]

    @property
    def given_up(self) -> dict[int, Chair]:
        """For each member who has left a table in this round, their last seat."""
        return dict(self.vacated)

    @property
    def unscored(self) -> list[Head]:
        return [head for head in self.heads if head.room not in self.scores]

    @property
    def credits_idle_members(self) -> bool:
        return self.format == FIRST_FORMAT

    def chairs_of(self, member: int) -> list[Chair]:
        """Everywhere that they have sat in this round."""
        earlier = [chair for other, chair in self.vacated if other == member]
        return [*earlier, self.chairs[member]] if member in self.chairs else earlier

    def awaits_first_chair(self, member: int) -> bool:
        return member not in self.chairs and member not in self.onlookers and member not in self.given_up

    def members_by_room(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {room: [] for room in self.rooms}
        for member, chair in self.chairs.items():
            found[chair.room].append(member)
        return found


class Roll(Struct, frozen=True):
    """A gathering just after event `seq`."""

    id: str
    format: str
    class_mode: bool
    seq: int
    head: str
    at: int
    host: int = 0
    issued: int = 1  # a member's number is never given to a second person
    players: tuple[int, ...] = ()  # in order of arrival
    arrived: frozenset[int] = frozenset()  # all who have ever joined
    removed: frozenset[int] = frozenset()
    removed_players: frozenset[int] = frozenset()  # those of them who had not left first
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

    @property
    def waiting(self) -> list[int]:
        """Players who are new since the round in play began, and have not been let in to it."""
        round = self.in_play
        if round is None or not round.newcomers:
            return []
        return [each for each in self.players if each in round.newcomers and round.awaits_first_chair(each)]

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
