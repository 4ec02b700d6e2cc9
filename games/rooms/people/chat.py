"""Chat and reactions between a team's players. Play again carries them along."""

import re
from collections.abc import Mapping
from typing import cast

from django.db.models import Q

from games.kernel.refusal import Invalid, Refusal
from games.kernel.shapes import clean_text
from games.rooms import errors, registry, wire
from games.rooms.logs import tables
from games.rooms.models import Message, Room, Seat
from games.rooms.news import revisions
from games.rooms.reading import sanctions
from games.rooms.system import database, turns
from games.rooms.writing import teams

MAX_LENGTH = 300
SHOWN = 50
_BREAK = re.compile(r"\r\n|[\t\n\v\f\r\x85]")  # what pasted text brings with it


def post(room_id: str, seat_number: int, new: wire.NewMessage) -> wire.Message:
    text = clean_text(_BREAK.sub(" ", new.text), "A message", MAX_LENGTH)
    if bool(text) == bool(new.reaction):
        raise Invalid("bad_message", "Send either some text or a reaction.")
    with turns.atomic(room_id):
        seat = Seat.objects.select_related("room", "player").get(room_id=room_id, number=seat_number)
        if seat.player:
            sanctions.require_voice(seat.player)
        if seat.shut_out:
            raise teams.shut_out()
        if text:
            _require_table_talk(seat)
        message = Message.objects.create(seat=seat, text=text, reaction=new.reaction or "")
        revisions.changed(rooms_showing(seat.room))
    return _describe(message, seat_number)


def latest(room_id: str) -> list[wire.Message]:
    """What this room's players have said here and in the team's earlier rooms, each under their seat here."""
    # Most teams have said nothing, and every room's first socket asks.
    if not database.query(
        """SELECT 1 FROM rooms_message JOIN rooms_seat ON rooms_seat.id = seat_id
           JOIN rooms_room ON rooms_room.id = room_id
           WHERE team = (SELECT team FROM rooms_room WHERE id = %s) LIMIT 1""",
        [room_id],
    ):
        return []
    room = Room.objects.only("team", "created").get(id=room_id)
    numbers = dict(room.seats.exclude(player=None).values_list("player", "number"))
    so_far = Room.objects.filter(team=room.team, created__lte=room.created)
    theirs = Q(room=room) | Q(player__in=numbers) | Q(former_player__in=numbers)
    authors = Seat.objects.filter(theirs, room__in=so_far)
    newest = Message.objects.filter(seat__in=authors).select_related("seat").order_by("-id")[:SHOWN]
    return [_describe(message, _number_of(message.seat, room_id, numbers)) for message in newest][::-1]


def rooms_showing(room: Room) -> list[str]:
    """The rooms whose chat holds what is said in this one."""
    return list(Room.objects.filter(team=room.team, created__gte=room.created).values_list("id", flat=True))


def _require_table_talk(author: Seat) -> None:
    """Text written in an earlier room would show at the author's present table too."""
    if author.room.quiet:
        raise errors.no_typing()
    theirs = Seat.objects.filter(room__in=rooms_showing(author.room), player=author.player_id)
    for room_id in theirs.filter(room__listing__playing=True).values_list("room_id", flat=True):
        table = tables.current(room_id)
        if not registry.game_of(table.rules).allows_text(table):
            raise Refusal("no_table_talk", "There is no table talk until this game is over. You can react.")


def _number_of(author: Seat, room_id: str, numbers: Mapping[int, int]) -> int:
    player = author.person_id
    return numbers[player] if player and author.room_id != room_id else author.number


def _describe(message: Message, seat: int) -> wire.Message:
    reaction = cast(wire.Reaction | None, message.reaction or None)
    return wire.Message(message.id, seat, message.text, reaction, message.created)
