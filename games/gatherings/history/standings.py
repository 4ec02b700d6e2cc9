"""Points, from a gathering's log and its tables'."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.gatherings.history.roll import Roll, Round

Points = Mapping[int, int]


class Standing(NamedTuple):
    member: int
    points: int
    rank: int
    rounds: list[int | None]


def points_of(round: Round, by_room: Mapping[str, Points]) -> dict[int, int]:
    """From points by seat, for the tables that are over, to points by member."""
    return {
        member: by_room[room][seat]
        for member, (room, seat) in round.chairs.items()
        if seat in by_room.get(room, ())
    }


def from_tables(roll: Roll, by_room: Mapping[str, Points]) -> list[Standing]:
    return standings(roll, [points_of(round, by_room) for round in roll.rounds])


def standings(roll: Roll, by_round: Sequence[Points]) -> list[Standing]:
    """Best first. Whoever has left keeps what they scored, unless they were removed."""
    members = sorted(set(roll.players).union(*by_round) - roll.removed)
    scored = {member: [points.get(member) for points in by_round] for member in members}
    totals = {member: sum(filter(None, rounds)) for member, rounds in scored.items()}
    ranks: dict[int, int] = {}
    return [
        Standing(member, totals[member], ranks.setdefault(totals[member], place), scored[member])
        for place, member in enumerate(sorted(members, key=lambda member: -totals[member]), start=1)
    ]
