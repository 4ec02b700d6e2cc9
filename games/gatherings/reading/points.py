"""Each round's points: from the log if it has them, and otherwise from the best source that there is."""

from collections.abc import Mapping

from toadstool_games.gatherings.history.actions import Head
from toadstool_games.gatherings.history.roll import Points, Round
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.reading import tables
from toadstool_games.gatherings.reading.tables import Pulse

Tallies = Mapping[int, Points]  # by round


def tallies_of(row: Gathering) -> Tallies:
    return {round: dict(points) for round, points in row.tallies.values_list("round", "points")}


def by_room(round: Round, tallies: Tallies, pulses: Mapping[str, Pulse]) -> Mapping[str, Points]:
    """For the tables that are over. `pulses` matter only while the round is in play."""
    if round.ended_at is None:
        over = [Head(room, pulse.seq, pulse.head) for room, pulse in pulses.items() if not pulse.is_open]
        return tables.points_now(round, over)
    return {**round.scores, **unrecorded(round, tallies)}


def unrecorded(round: Round, tallies: Tallies) -> dict[str, Points]:
    """By room, the points that the log has yet to record. A stored tally is preferred to scoring the table
    again."""
    kept = tallied(round, tallies)
    return kept | tables.points_now(round, [head for head in round.unscored if head.room not in kept])


def tallied(round: Round, tallies: Tallies) -> dict[str, Points]:
    """A tally lacks the members of any table that could not be scored when it was made."""
    if round.number not in tallies:
        return {}
    tally, seated = tallies[round.number], round.members_by_room()
    return {
        head.room: {member: tally[member] for member in seated[head.room]}
        for head in round.unscored
        if all(member in tally for member in seated[head.room])
    }
