"""Who belongs to a gathering, and who may look at its tables."""

from collections.abc import Callable, Collection

from toadstool.kernel.refusal import Forbidden
from toadstool_games.gatherings import store
from toadstool_games.gatherings.history import fold
from toadstool_games.gatherings.history.roll import Roll
from toadstool_games.gatherings.models import Gathering, Member
from toadstool_games.rooms.models import Listing, Room


def number_of(roll: Roll, player_id: int) -> int:
    """Refuses a stranger, and one who has been removed."""
    mine = Member.objects.filter(gathering_id=roll.id, player_id=player_id)
    return admitted(roll, mine.values_list("number", flat=True).first())


def admitted(roll: Roll, member: int | None) -> int:
    if member is None:
        raise store.no_gathering()
    if member in roll.removed:
        raise fold.removed()
    return member


def may_watch(roll: Roll, member: int, has_ended: Callable[[str], bool]) -> bool:
    """Whether a member may see every table of the latest round: only once it can no longer help them."""
    round = roll.in_play
    if round is None:
        return True
    if chair := round.chairs.get(member):
        return has_ended(chair.room)
    return member == roll.host and member in round.onlookers


def require_watcher(roll: Roll, member: int) -> None:
    if not may_watch(roll, member, _has_ended):
        raise Forbidden("still_playing", "The other tables stay hidden until your own game is over.")


def watchers(room: Room, player_ids: Collection[int]) -> set[int]:
    """Those of these players who may see this table with no seat at it."""
    roll = store.roll_of(Gathering.objects.get(id=room.gathering))
    is_past = roll.in_play is None or room.id not in roll.in_play.rooms
    members = Member.objects.filter(gathering_id=roll.id, player__in=player_ids)
    return {
        player
        for player, member in members.values_list("player", "number")
        if member not in roll.removed and (is_past or may_watch(roll, member, _has_ended))
    }


def _has_ended(room_id: str) -> bool:
    return Listing.objects.filter(room_id=room_id, playing=False).exists()
