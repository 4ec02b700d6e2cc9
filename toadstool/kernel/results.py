"""How a game ended for each seat."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec


class SeatResult(msgspec.Struct, frozen=True, omit_defaults=True):
    """How the game ended for one seat. `ranked` and `together` make these."""

    seat: int
    rank: int  # the best is 1. Seats that tie share a rank, and the next is skipped: 1, 1, 3.
    points: int
    won: bool
    team: int | None = None  # the same number for the seats of one side


def ranked(
    points: Mapping[int, int], *, teams: Sequence[Iterable[int]] = (), lowest_wins: bool = False
) -> list[SeatResult]:
    """Results from each seat's points, best first. All who share the first rank win.

    The seats of one of the `teams` share the sum of their points, and count as one in the ranking.
    """
    sides: list[tuple[int | None, list[int]]] = [
        (team, members) for team, seats in enumerate(teams) if (members := [s for s in seats if s in points])
    ]
    in_teams = {seat for _, seats in sides for seat in seats}
    sides += [(None, [seat]) for seat in points if seat not in in_teams]
    totals = [sum(points[seat] for seat in seats) for _, seats in sides]
    results = []
    for (team, seats), total in zip(sides, totals, strict=True):
        rank = 1 + sum(other < total if lowest_wins else other > total for other in totals)
        results += [SeatResult(seat, rank, total, rank == 1, team) for seat in seats]
    return sorted(results, key=lambda result: (result.rank, result.seat))


def ranked_teams(
    teams: Sequence[Iterable[int]], points: Sequence[int], *, lowest_wins: bool = False
) -> list[SeatResult]:
    """Results from one score for each of the `teams`, in the same order, whatever their sizes."""
    sides = [list(seats) for seats in teams]
    shares = {
        seat: total if seat == seats[0] else 0
        for seats, total in zip(sides, points, strict=True)
        for seat in seats
    }
    return ranked(shares, teams=sides, lowest_wins=lowest_wins)


def together(seats: Iterable[int], *, won: bool, points: int = 0) -> list[SeatResult]:
    """The results of a game that all win or lose together."""
    return [SeatResult(seat, 1, points, won) for seat in sorted(seats)]


def status_of(results: Sequence[SeatResult]) -> str:
    """The room's one status: "won" or "lost" if that is true of everybody, and otherwise "finished"."""
    winners = sum(result.won for result in results)
    return "lost" if not winners else "won" if winners == len(results) else "finished"
