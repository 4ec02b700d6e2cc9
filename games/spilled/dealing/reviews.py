"""The post-mortem of a game that is over, with the events from which each day can be played again."""

from msgspec.structs import asdict

from toadstool.game import Table
from toadstool.rules import Refusal
from toadstool.server import results, rooms
from toadstool.server.models import Player
from toadstool_games.spilled import wire
from toadstool_games.spilled.dealing import solving
from toadstool_games.spilled.hands import review


def of_puzzle(table: Table, reader: Player | None) -> wire.Review:
    # Mid-game it would be a hint that leaves no trace in the result.
    if table.state.board.status == "playing":
        raise Refusal("not_over", "The post-mortem comes once the game is over. Ask for a hint instead.")
    report = asdict(solving.post_mortem(table.state))
    if reader:
        results.note_study(reader, table)
    return wire.Review(**report, seq=table.seq, mornings=_mornings(table))


def of_hands(table: Table) -> wire.HandsReview:
    review.require_over(table.state)
    report = asdict(solving.hands_post_mortem(table.state))
    return wire.HandsReview(**report, seq=table.seq, mornings=_mornings(table))


def _mornings(ended: Table) -> tuple[int | None, ...]:
    """For each day played, the event to fork from in order to play that day again."""
    latest: dict[int, int] = {}
    for table in rooms.replay(ended.room):
        if table.seq >= ended.seq:
            break
        latest[len(table.state.line)] = table.seq
    return tuple(latest.get(day) for day in range(len(ended.state.line)))
