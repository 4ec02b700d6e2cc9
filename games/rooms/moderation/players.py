"""What staff can do to a player."""

from django.db import transaction

from games.rooms.models import Player
from games.rooms.moderation import record
from games.rooms.people import accounts, identity
from games.rooms.reading import sanctions
from games.rooms.system import clock

_HOUR = 3_600_000
TERMS = {"an hour": _HOUR, "a day": 24 * _HOUR, "a week": 7 * 24 * _HOUR, "good": None}


@transaction.atomic
def rename(staff: str, player: Player, name: str, reason: str) -> None:
    """A blank name gets a random one."""
    accounts.save_name(player, identity.clean_name(name))
    record.add(staff, "rename", player, reason)


@transaction.atomic
def mute(staff: str, player: Player, term: str, reason: str) -> None:
    Player.objects.filter(id=player.id).update(muted_until=_end_of(term))
    record.add(staff, "mute", player, f"{reason}, for {term}")


@transaction.atomic
def unmute(staff: str, player: Player) -> None:
    Player.objects.filter(id=player.id).update(muted_until=0)
    record.add(staff, "unmute", player)


def ban(staff: str, player: Player, term: str, reason: str) -> None:
    """Their sign-ins stay, so that each can be told why it is refused. Every worker's sweep closes their
    sockets."""
    with transaction.atomic():
        Player.objects.filter(id=player.id).update(banned_until=_end_of(term))
        record.add(staff, "ban", player, f"{reason}, for {term}")
    accounts.withdraw(player)


@transaction.atomic
def unban(staff: str, player: Player) -> None:
    Player.objects.filter(id=player.id).update(banned_until=0)
    record.add(staff, "unban", player)


def erase(staff: str, player: Player, reason: str) -> None:
    accounts.withdraw(player)
    with transaction.atomic():
        record.add(staff, "erase", player, reason)
        accounts.forget(player)


def _end_of(term: str) -> int:
    length = TERMS[term]
    return sanctions.FOR_GOOD if length is None else clock.now() + length
