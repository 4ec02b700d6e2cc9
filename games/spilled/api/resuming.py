"""Buttons that lead to a player's one game of a deal, wherever and however often they are pressed."""

from datetime import date
from functools import partial

from toadstool.server import Visibility, results, rooms
from toadstool.server.models import Player, Room, Seat
from toadstool_games.spilled.api import record
from toadstool_games.spilled.dealing import challenges, daily, dates
from toadstool_games.spilled.models import Acceptance, Challenge
from toadstool_games.spilled.variants import variant_of


def daily_room(player: Player, visibility: Visibility, day: date | None, *, archive: bool) -> Room:
    """Seats them again if they had left. If their team has shut them out, they get a room of their own."""
    day = day or dates.today()
    dates.require_playable(day)
    daily.setup_for(day)  # dealing is slow, so it must be done before the player is locked

    def earlier() -> list[str]:
        games = record.games_on(record.dailies_of(player), day)
        return [game.room for game in games if not game.summary.result.forked]

    options = {"daily": day.isoformat(), "archive": archive}
    return rooms.resume_or_open(
        player, earlier, partial(rooms.open_room, player, "spilled", options, visibility)
    )


def challenge_room(player: Player, challenge: Challenge, visibility: Visibility, *, archive: bool) -> Room:
    """A daily leads to the friend's own game of that date. Any other deal stays out of the lobby, where the
    next friend might see it played."""
    if day := challenges.game_of(challenge).daily:
        return _accept(player, challenge, daily_room(player, visibility, day, archive=archive))
    sent = rooms.table(challenge.seat.room_id)
    opening = variant_of(sent).for_a_friend(sent)

    def earlier() -> list[str]:
        theirs = Seat.ever_held_by(player).order_by("id")
        seats = [*theirs.filter(acceptances__challenge=challenge), *theirs.filter(room=challenge.seat.room)]
        return [seat.room_id for seat in seats]

    def new() -> Room:
        room = rooms.open_room(
            player, "spilled", opening, "private" if visibility == "private" else "unlisted"
        )
        return _accept(player, challenge, room)  # before the lock is released, so that a second tab finds it

    return _accept(player, challenge, rooms.resume_or_open(player, earlier, new))


def _accept(player: Player, challenge: Challenge, room: Room) -> Room:
    """Counts this room as the player's answer to the link, unless they have finished another already."""
    if challenge.seat.person == player:
        return room
    mine = challenge.acceptances.filter(seat__in=Seat.ever_held_by(player))
    endings = results.endings([each.seat_id for each in mine]).values()
    if not any(ending.status in ("won", "lost") for of_seat in endings for ending in of_seat):
        seat = Seat.objects.get(room=room, player=player)
        mine.exclude(seat=seat).delete()
        Acceptance.objects.get_or_create(challenge=challenge, seat=seat)
    return room
