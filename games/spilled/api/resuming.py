"""The daily's button, which leads to the player's one game of the day wherever it is pressed."""

from django.db import transaction

from games.rooms.errors import Unavailable
from games.rooms.models import Credential, Player, Room
from games.rooms.writing import lifecycle, submit, teams
from games.spilled.api import record
from games.spilled.dealing import daily
from toadstool.rules import Refusal


def daily_room(credential: Credential, visibility: str) -> Room:
    """Seats them again if they had left. If their team has shut them out, they get a room of their own."""
    player, today = credential.player, daily.today()
    daily.setup_for(today)  # dealing is slow, so it must be done before the lock is taken
    tried: set[str] = set()
    while True:
        with transaction.atomic():
            # Two tabs that ask at once take turns, so the second finds the first one's room.
            Player.objects.select_for_update(no_key=True).get(id=player.id)
            games = {room: game for room, game in record.games_of(player).items() if room not in tried}
            mine = record.daily_game(games, today)
            if mine is None:
                return lifecycle.open_room(player, "spilled", {"daily": True}, visibility)
        tried.add(mine.room)
        if _take_seat(mine.room, credential):
            return Room.objects.get(id=mine.room)


def _take_seat(room_id: str, credential: Credential) -> bool:
    if credential.player.seats.filter(room_id=room_id, present=True).exists():
        return True
    try:
        submit.join(room_id, credential.digest, teams.invite_for(credential.player, room_id))
    except Unavailable:
        raise
    except Refusal:
        return False
    return True
