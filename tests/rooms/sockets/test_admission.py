"""A crowd shares one reading of a room's details, which must never decide anybody's rights wrongly."""

from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.models import Room, Seat
from toadstool_games.rooms.moderation import rooms
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.sockets import admission


@pytest.fixture(autouse=True)
def within_one_period(monkeypatch):
    monkeypatch.setattr(admission, "time", SimpleNamespace(monotonic=lambda: 0))


def admit(room, token=None):
    headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
    return admission.admit({"headers": headers, "query_string": b""}, room["id"])


def seat_of(room, token):
    admitted = admit(room, token)
    return admitted.details.seat_of(admitted.credential)


def test_a_spectator_after_the_first_costs_one_query(guest):
    room = guest().create("festival")
    admit(room)
    with CaptureQueriesContext(connection) as queries:
        assert admit(room).table.seq == 0
    assert len(queries) == 1


def test_one_who_has_just_joined_or_signed_in_has_their_seat(guest):
    ann, bo = guest(), guest()
    room = ann.create("festival")
    assert seat_of(room, bo.token) is None
    bo.join(room)
    assert seat_of(room, bo.token) == 1
    second_device = identity.issue_token(Seat.objects.get(room=room["id"], number=0).player)
    assert seat_of(room, second_device) == 0


def test_a_room_that_has_just_been_hidden_admits_no_stranger(guest):
    room = guest().create("festival")
    admit(room)
    rooms.set_hidden("staff", Room.objects.get(id=room["id"]), True)
    with pytest.raises(NotFound):
        admit(room)
