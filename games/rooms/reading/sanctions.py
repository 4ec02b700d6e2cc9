"""Whether a player is muted or banned now, and the words in which they are told."""

from datetime import UTC, datetime

from django.utils.timesince import timeuntil

from toadstool.kernel.refusal import Forbidden
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.system import clock

FOR_GOOD = 2**52  # as an end, in milliseconds since 1970


def mute(until: int) -> Forbidden | None:
    if until <= clock.now():
        return None
    can = "You can play, but you cannot chat, react, type names or vote with the crowd."
    return Forbidden("muted", f"A moderator has muted you {how_long(until)}. {can}")


def ban(until: int) -> Forbidden | None:
    if until <= clock.now():
        return None
    return Forbidden("banned", f"A moderator has banned you from this server {how_long(until)}.")


def require_voice(player: Player) -> None:
    if refusal := mute(player.muted_until):
        raise refusal


def require_welcome(player: Player) -> None:
    if refusal := ban(player.banned_until):
        raise refusal


def bans() -> dict[int, Forbidden]:
    """Those in force, by player."""
    banned = Player.objects.filter(banned_until__gt=clock.now()).values_list("id", "banned_until")
    return {player: refusal for player, until in banned if (refusal := ban(until))}


def how_long(until: int) -> str:
    if until >= FOR_GOOD:
        return "until further notice"
    # Rounded up, so that an hour is not at once 59 minutes, nor its last seconds none.
    end, now = (datetime.fromtimestamp(at / 1000, UTC) for at in (until + 59_999, clock.now()))
    return f"for {timeuntil(end, now)}".replace("\N{NO-BREAK SPACE}", " ")
