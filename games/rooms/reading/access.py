"""Who may read a room, and what they may see of it. Routes, sockets and feeds all ask here."""

import hmac
import re
from collections.abc import Collection

from toadstool.kernel.refusal import Forbidden, Invalid, Refusal
from toadstool.kernel.rules import Viewer
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, gathering_hooks
from toadstool_games.rooms.models import Player, Room
from toadstool_games.rooms.reading import history, membership
from toadstool_games.rooms.system import clock, database


def may_read(room: Room, seat: int | None, *, privileged: bool) -> bool:
    """`seat` is the one that the reader holds now. Moderators are `privileged`, and so are `onlookers` and
    those for whom the room `is_open_to_members`."""
    return not room.restricted or seat is not None or privileged


def is_open_to_members(room: Room) -> bool:
    """A team's private games are for all of it, the bench too. A hidden record is only for its players."""
    return not (room.hidden and room.past)


def onlookers(room: Room, player_ids: Collection[int]) -> set[int]:
    """Those of these players whom a gathering lets watch its table."""
    if not room.gathering or room.hidden or not player_ids:
        return set()
    return gathering_hooks.current.watchers(room, player_ids)


def require_independent(room: Room) -> None:
    """Refuses a gathering's table. Call it before an invite, a fork or a next game, since the gathering
    decides those."""
    if room.gathering:
        raise errors.gathering_table()


def require_unspoiled(room: Room, player_id: int | None) -> None:
    """Whoever is playing a deal at a gathering cannot study it in another room meanwhile."""
    if player_id is None:
        return
    # Plain SQL, as every read of a room asks it.
    if database.query(
        """SELECT 1 FROM rooms_sight sight
           JOIN rooms_seat seat ON seat.id = sight.seat_id
           JOIN rooms_room theirs ON theirs.id = seat.room_id
           JOIN rooms_room other ON other.id = %s
           WHERE sight.person_id = %s
             AND sight.deal = (SELECT deal FROM rooms_sight JOIN rooms_seat ON rooms_seat.id = seat_id
                               WHERE room_id = %s LIMIT 1)
             AND seat.present AND seat.playing AND theirs.gathering IS NOT NULL
             AND (theirs.ends_at IS NULL OR theirs.ends_at > %s)
             AND (other.gathering IS NULL
                  OR (other.gathering <> theirs.gathering AND other.created > theirs.created))""",
        [room.id, player_id, room.id, clock.now()],
    ):
        raise Forbidden(
            "still_playing", "You are playing this very deal at a gathering. Finish it there first."
        )


def finished_in(room: Room, player: Player | None) -> int | None:
    """A finished game stays readable to those who played it, for as long as it holds nothing new to them.
    They get no socket, which would bring them the team's later chat."""
    if player is None or not room.restricted:
        return None
    return history.final_results(player).filter(room=room).values_list("seat__number", flat=True).first()


def require_reader(room: Room, seat: int | None, *, privileged: bool) -> None:
    """The refusal does not say whether the room exists."""
    if not may_read(room, seat, privileged=privileged):
        raise errors.no_room()


def is_invite(given: str, current: str) -> bool:
    return hmac.compare_digest(given.encode(), current.encode())


def is_open_table(room_id: str) -> bool:
    """Whether a stranger may sit down with no invite."""
    room = Room.objects.select_related("listing").get(id=room_id)
    return room.takes_strangers and room.listing.playing


def may_lead_to(room: Room, later: Room) -> bool:
    """Whether anybody who can read `room` may be told the id of `later`. Knowing an unlisted room's id is
    enough to read it."""
    if later.restricted:
        return False
    return later.visibility == Room.Visibility.PUBLIC or room.visibility != Room.Visibility.PUBLIC


def seats_of(player: Player | None, room_ids: Collection[str]) -> dict[str, int]:
    """The seats that a reader holds now, by room. Each is whose view they get."""
    if player is None:
        return {}
    held = membership.held_seats().filter(player=player, room__in=room_ids)
    return dict(held.values_list("room_id", "number"))


def viewer(now: Table, seat: int | None, asked: str | None) -> Viewer:
    """Whose view a reader gets: their own, unless they may have another. Staff are no exception."""
    if asked is None:
        return seat
    if asked == "spectator":
        return None
    if not re.fullmatch(r"all|[0-9]{1,6}", asked):
        raise Invalid("bad_query", "`as` must be a seat's number, spectator or all.")
    wanted: Viewer = "all" if asked == "all" else int(asked)
    if now.keeps_secrets and wanted != seat:
        raise Forbidden("sealed", "What other players know stays hidden until the game is over.")
    return wanted


def require_revealed(now: Table, to_do: str) -> None:
    """Refuses while the game keeps secrets. Call it before using the whole state rather than a view."""
    if now.keeps_secrets:
        raise Refusal("sealed", f"This game keeps secrets, so it cannot {to_do} until it is over.")
