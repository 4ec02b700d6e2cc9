"""Who has which points, and in what order that puts them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from toadstool_games.gatherings.history.roll import Points, Roll, Round


class Standing(NamedTuple):
    member: int
    points: int
    rank: int
    rounds: list[int | None]


def awards(
    round: Round, members: Iterable[int], by_seat: Mapping[int, int], movers: Mapping[str, Collection[int]]
) -> dict[int, int]:
    """One table's points by member. `movers` are, by room, the seats that have made a move. A member who was
    moved gets the new table's points, at whichever table they acted."""
    return {
        member: by_seat[round.chairs[member].seat]
        for member in members
        if round.chairs[member].seat in by_seat
        and (
            round.credits_idle_members
            or any(seat in movers.get(room, ()) for room, seat in round.chairs_of(member))
        )
    }


def merged(tables: Iterable[Points]) -> dict[int, int]:
    return {member: points for table in tables for member, points in table.items()}


def standings(roll: Roll, by_round: Sequence[Points]) -> list[Standing]:
    """Best first. Whoever has left is still in them, and whoever was removed is not."""
    members = sorted(set(roll.players).union(*by_round) - roll.removed)
    scored = {member: rounds_of(member, by_round) for member in members}
    totals = {member: total(rounds) for member, rounds in scored.items()}
    ranks: dict[int, int] = {}
    return [
        Standing(member, totals[member], ranks.setdefault(totals[member], place), scored[member])
        for place, member in enumerate(sorted(members, key=lambda member: -totals[member]), start=1)
    ]


def rounds_of(member: int, by_round: Sequence[Points]) -> list[int | None]:
    return [points.get(member) for points in by_round]


def total(rounds: Iterable[int | None]) -> int:
    return sum(filter(None, rounds))
