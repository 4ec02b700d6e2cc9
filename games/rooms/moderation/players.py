"""What staff can do to a player."""

from django.db import transaction

from toadstool_games.rooms import gathering_hooks
from toadstool_games.rooms.models import Player, Seat
from toadstool_games.rooms.moderation import record
from toadstool_games.rooms.people import accounts, identity
from toadstool_games.rooms.reading import sanctions
from toadstool_games.rooms.system import clock

_HOUR = 3_600_000
TERMS = {"an hour": _HOUR, "a day": 24 * _HOUR, "a week": 7 * 24 * _HOUR, "good": None}
_STATES = {"mute": "muted", "ban": "banned"}


@transaction.atomic
def rename(staff: str, player: Player, name: str, reason: str) -> None:
    """A blank name gets a random one."""
    player.name = identity.clean_name(name)
    gathering_hooks.current.renamed_by_staff(player)  # first, as a gathering is locked before its rooms
    accounts.save_name(player, player.name)
    # The teams that they have left still show the old name.
    Seat.ever_held_by(player).filter(room__team__isnull=False).update(alias="")
    record.add(staff, "rename", player, reason)


def mute(staff: str, player: Player, term: str, reason: str, shorten: bool = False) -> str:
    """Returns how things now stand."""
    return _sanction(staff, player, "mute", term, reason, shorten)


@transaction.atomic
def unmute(staff: str, player: Player) -> None:
    Player.objects.filter(id=player.id).update(muted_until=0)
    record.add(staff, "unmute", player)


def ban(staff: str, player: Player, term: str, reason: str, shorten: bool = False) -> str:
    """Returns how things now stand. Their sign-ins stay, so that each can be told why it is refused. Every
    worker's sweep closes their sockets."""
    standing = _sanction(staff, player, "ban", term, reason, shorten)
    accounts.withdraw(player)
    return standing


@transaction.atomic
def unban(staff: str, player: Player) -> None:
    Player.objects.filter(id=player.id).update(banned_until=0)
    record.add(staff, "unban", player)


def erase(staff: str, player: Player, reason: str) -> None:
    accounts.withdraw(player)
    with transaction.atomic():
        record.add(staff, "erase", player, reason)
        player.reports.all().delete()  # a moderator has now dealt with them all
        accounts.forget(player)


@transaction.atomic
def _sanction(staff: str, player: Player, action: str, term: str, reason: str, shorten: bool) -> str:
    """A longer one that is in force stays, unless the moderator asks to shorten it."""
    state, end = _STATES[action], _end_of(term)
    column, row = f"{state}_until", Player.objects.filter(id=player.id)
    standing = row.select_for_update().values_list(column, flat=True).first() or 0
    if standing > end and not shorten:
        record.add(staff, action, player, f"{reason}, for {term}; a longer {action} stands")
        return f"They stay {state} {sanctions.how_long(standing)}, which is longer."
    row.update(**{column: end})
    record.add(staff, action, player, f"{reason}, {'shortened to' if standing > end else 'for'} {term}")
    return f"They are {state} {sanctions.how_long(end)}."


def _end_of(term: str) -> int:
    length = TERMS[term]
    return sanctions.FOR_GOOD if length is None else clock.now() + length
