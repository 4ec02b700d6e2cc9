"""Filling a place with a bot."""

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Player, Room, Seat
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.reading import access
from toadstool_games.rooms.writing import seating, teams

NAMES = (
    *("Sprout", "Pebble", "Thistle", "Button", "Twig", "Puddle", "Burr", "Pip"),
    *("Clover", "Fern", "Hazel", "Moss", "Nettle", "Rowan", "Sorrel", "Teasel"),
)


def add(room: Room, asked_by: int) -> int:
    """The bot's seat."""
    access.require_independent(room)
    table = tables.current(room.id)
    variant = registry.variant_of(table.rules)
    table.seats.require_host(asked_by, "add a bot")
    if variant.strategy(table) is None:
        raise Refusal("no_bots", "No bot knows how to play this game.")
    if variant.status(table) != "playing":
        raise Refusal("game_over", "This game is over. Play again, and add a bot there.")

    assert room.team_id is not None
    with teams.locked(room.team_id) as current:
        if current.id != room.id:
            raise seating.game_over()
        return seating.sit(current, new_bot(unused_name(room.id))[0])


def add_companions(room: Room) -> None:
    """Seat the bots that a new room's game comes with."""
    table = tables.current(room.id)
    for _ in range(registry.variant_of(table.rules).companions(table)):
        add(room, asked_by=0)


def new_bot(name: str) -> tuple[Player, str]:
    """The bot, and its credential. Nobody ever holds the token."""
    bot = Player.objects.create(name=name, bot=True)
    return bot, identity.digest(identity.issue_token(bot))


def unused_name(room_id: str) -> str:
    seats = list(Seat.objects.filter(room_id=room_id).values_list("player__name", "present"))
    taken = {name for name, _ in seats}, {name for name, present in seats if present}
    return next((name for names in taken for name in NAMES if name not in names), NAMES[0])
