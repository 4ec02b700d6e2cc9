"""Opening rooms for a player, and reading rooms. Only `Route.room` checks that a caller may see one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from msgspec.json import decode

from toadstool.game import Opening, Table
from toadstool.rules import JsonObject, Refusal
from toadstool.server import Unavailable, Visibility
from toadstool.server.models import Player, Room
from toadstool_games.rooms.bots import seating
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.people import joining
from toadstool_games.rooms.reading import access
from toadstool_games.rooms.wire import Knock
from toadstool_games.rooms.writing import lifecycle, teams


def open_room(
    player: Player,
    game: str,
    start: JsonObject | Opening,
    visibility: Visibility = "unlisted",
    *,
    variant: str | None = None,
    staff: bool = False,
) -> Room:
    """A new room, which the player hosts. `start` is the variant's options, or an opening already dealt."""
    if isinstance(start, Opening):
        room = lifecycle.open_dealt(player, game, start, visibility)
    else:
        room = lifecycle.open_room(player, game, start, visibility, variant=variant, staff=staff)
    transaction.on_commit(partial(seating.add_companions, room))
    return room


def resume_or_open(player: Player, earlier: Callable[[], Iterable[str]], new: Callable[[], Room]) -> Room:
    """For a button that must lead to one room, however often it is pressed.

    `earlier` gives the ids of the rooms that would do, best first. The player gets the first in which they
    have a seat, or can have one again. Failing that, `new` opens one. Both are called `one_at_a_time`.
    """
    refused: set[str] = set()
    while True:
        with one_at_a_time(player):
            room_id = next((each for each in earlier() if each not in refused), None)
            if room_id is None:
                return new()
        room = Room.objects.get(id=room_id)
        if is_seated(player, room_id) or _rejoin(player, room):
            return room
        refused.add(room_id)


@contextmanager
def one_at_a_time(player: Player) -> Iterator[None]:
    """A transaction that waits for any other of this player's, as from a second tab. Do slow work, such as
    dealing, before you enter it."""
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(id=player.id)
        yield


def is_seated(player: Player, room_id: str) -> bool:
    """Whether the player has a seat in the room now."""
    return bool(access.seats_of(player, [room_id]))


def table(room_id: str, at: int | None = None) -> Table:
    """The room now, or just after event `at`."""
    return tables.current(room_id) if at is None else tables.at(room_id, at)


def replay(room_id: str) -> Iterator[Table]:
    """The room after each of its events."""
    return (after for _, after in tables.history(room_id))


def summary(room: Room) -> JsonObject:
    """The variant's latest `summary` of the room. It is stored, so nothing is replayed."""
    return decode(room.listing.summary, type=JsonObject)


def require_shareable(room: Room) -> None:
    """Call it before giving a room's deal to others. It refuses while the game has secrets to keep, and for
    a gathering's table, since other tables have the same deal."""
    access.require_independent(room)
    access.require_revealed(tables.current(room.id), "be sent to a friend")


def _rejoin(player: Player, room: Room) -> bool:
    if room.past:
        return False
    try:
        joining.join(room, player, Knock(teams.invite_for(player, room)))
    except Unavailable:
        raise
    except Refusal:
        return False
    return True
