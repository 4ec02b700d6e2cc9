"""Chat and reactions between a room's players."""

import re
from typing import cast

from django.db import transaction

from games.kernel.refusal import Invalid
from games.kernel.shapes import clean_text
from games.rooms import wire
from games.rooms.models import Message, Seat
from games.rooms.news import revisions

MAX_LENGTH = 300
SHOWN = 50
_BREAK = re.compile(r"\r\n|[\t\n\v\f\r\x85\u2028\u2029]")  # what pasted text brings with it


def post(room_id: str, seat_number: int, new: wire.NewMessage) -> wire.Message:
    text = clean_text(_BREAK.sub(" ", new.text), "A message", MAX_LENGTH)
    if bool(text) == bool(new.reaction):
        raise Invalid("bad_message", "Send either some text or a reaction.")
    with transaction.atomic():
        seat = Seat.objects.get(room_id=room_id, number=seat_number)
        message = Message.objects.create(seat=seat, text=text, reaction=new.reaction or "")
        revisions.changed([room_id])
    return _describe(message)


def latest(room_id: str) -> list[wire.Message]:
    newest = Message.objects.filter(seat__room_id=room_id).select_related("seat").order_by("-id")[:SHOWN]
    return [_describe(message) for message in newest][::-1]


def _describe(message: Message) -> wire.Message:
    reaction = cast(wire.Reaction | None, message.reaction or None)
    return wire.Message(message.id, message.seat.number, message.text, reaction, message.created)
