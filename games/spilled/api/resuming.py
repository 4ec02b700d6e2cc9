"""Buttons that lead to a player's one game of a deal, wherever and however often they are pressed."""

from datetime import date

from django.db import transaction

from toadstool.rules import Refusal
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.models import Credential, Player, Room, Seat
from toadstool_games.rooms.people import joining
from toadstool_games.rooms.reading import access
from toadstool_games.rooms.wire import Knock
from toadstool_games.rooms.writing import lifecycle, teams
from toadstool_games.spilled.api import record
from toadstool_games.spilled.dealing import challenges, daily, dates
from toadstool_games.spilled.models import Acceptance, Challenge


def daily_room(
    credential: Credential, visibility: str, day: date | None = None, *, archive: bool = False
) -> Room:
    """Seats them again if they had left. If their team has shut them out, they get a room of their own."""
    player, day = credential.player, day or dates.today()
    dates.require_playable(day)
    daily.setup_for(day)  # dealing is slow, so it must be done before the lock is taken
    tried: set[str] = set()
    while True:
        with transaction.atomic():
            _take_turns(player)
            dailies = record.dailies_of(player).items()
            games = {room: game for room, game in dailies if room not in tried and not game.result.forked}
            mine = record.daily_game(games, day)
            if mine is None:
                options = {"daily": day.isoformat(), "archive": archive}
                return lifecycle.open_room(player, "spilled", options, visibility)
        tried.add(mine.room)
        if _take_seat(mine.room, credential):
            return Room.objects.get(id=mine.room)


def challenge_room(credential: Credential, challenge: Challenge, visibility: str, *, archive: bool) -> Room:
    """A daily leads to the friend's own game of that date. Any other deal stays out of the lobby, where the
    next friend might see it played."""
    player = credential.player
    if day := challenges.game_of(challenge).daily:
        room = daily_room(credential, visibility, day, archive=archive)
        _accept(player, challenge, room)
        return room

    opening = challenges.opening(challenge)
    visibility = Room.Visibility.UNLISTED if visibility == Room.Visibility.PUBLIC else visibility
    tried: set[str] = set()
    while True:
        with transaction.atomic():
            _take_turns(player)
            theirs = Seat.ever_held_by(player).exclude(room__in=tried)
            seat = (
                theirs.filter(acceptances__challenge=challenge).order_by("id").first()
                or theirs.filter(room=challenge.seat.room).first()
            )
            if seat is None:
                room = lifecycle.open_dealt(player, "spilled", opening, visibility)
                _accept(player, challenge, room)
                return room
        tried.add(seat.room_id)
        if _take_seat(seat.room_id, credential):
            _accept(player, challenge, seat.room)
            return seat.room


def _accept(player: Player, challenge: Challenge, room: Room) -> None:
    """Another room takes the place of the first only if that one never ended for them."""
    if challenge.seat.person == player:
        return
    seat, mine = player.seats.get(room=room), challenge.acceptances.filter(seat__in=Seat.ever_held_by(player))
    if not mine.filter(seat__results__status__in=("won", "lost")).exists():
        mine.exclude(seat=seat).delete()
        Acceptance.objects.get_or_create(challenge=challenge, seat=seat)


def _take_turns(player: Player) -> None:
    """Of two tabs that ask at once, the second waits here, and then finds the first one's room."""
    Player.objects.select_for_update(no_key=True).get(id=player.id)


def _take_seat(room_id: str, credential: Credential) -> bool:
    player, room = credential.player, Room.objects.get(id=room_id)
    if access.seats_of(player, [room_id]):
        return True
    if room.past:
        return False
    try:
        joining.join(room, player, Knock(teams.invite_for(player, room)))
    except Unavailable:
        raise
    except Refusal:
        return False
    return True
