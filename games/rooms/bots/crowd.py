"""Giving a seat to the spectators. The crowd is a bot that takes its moves from a poll."""

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Credential, Listing, Player, Room
from toadstool_games.rooms.writing import seating, teams


def add(room: Room, asked_by: int, seconds: int) -> int:
    """The crowd's seat. A team has one crowd, so asking again only sets its clock."""
    tables.current(room.id).seats.require_host(asked_by, "give a seat to the crowd")
    require_place(room)
    assert room.team_id is not None  # a gathering's tables are private
    credential = f"crowd-{room.team_id}"  # no token hashes to this, so nobody can sign in as the crowd
    with teams.locked(room.team_id) as current:
        if current.id != room.id:
            raise seating.game_over()
        if not Player.objects.filter(credentials=credential).update(vote_seconds=seconds):
            crowd = Player.objects.create(name="The crowd", bot=True, vote_seconds=seconds)
            Credential.objects.create(digest=credential, player=crowd)
        crowd = Player.objects.get(credentials=credential)
        Listing.objects.filter(room=room).update(bots_seen=Listing.NOTHING_SEEN)
        seat = seating.seat_of(current, crowd.id)
        return seating.sit(current, crowd) if seat is None else seat


def require_place(room: Room) -> None:
    table = tables.current(room.id)
    variant = registry.variant_of(table.rules)
    if table.seal:
        why = "Each seat here has secrets, and any player could read the crowd's in a second tab."
    elif room.restricted:
        why = "This game is private, so nobody could come and vote."
    elif variant.status(table) != "playing":
        why = "This game is over."
    elif variant.proposals(table, table.seats.issued) is None:
        why = f"{variant.title} has no list of moves to vote on."
    else:
        return
    raise Refusal("no_crowd", f"The crowd cannot have a seat. {why}")
