"""The work that the database does for a list does not depend on how many rooms there are."""

import re

import httpx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rooms.models import Listing, Player, Room, Seat
from tests.support.bot import ok


def add_rooms(count):
    other = Player.objects.create(name="Other")
    rooms = Room.objects.bulk_create(Room(game="dip", visibility="public") for _ in range(count))
    Seat.objects.bulk_create(Seat(room=room, number=0, player=other) for room in rooms)
    Listing.objects.bulk_create(
        Listing(room=room, game="dip", seq=0, playing=n % 2, summary="{}", updated=n, listed_from=0)
        for n, room in enumerate(rooms)
    )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


def work_of(sql):
    """Steps of SQLite's virtual machine, or pages that PostgreSQL touched."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"EXPLAIN (ANALYZE, BUFFERS) {sql}")
            return int(re.search(r"shared hit=(\d+)", str(cursor.fetchall()) + "shared hit=0")[1])
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        cursor.execute(sql).fetchall()
        connection.connection.set_progress_handler(None, 1)
        return len(steps)


@pytest.mark.parametrize(
    "path",
    [
        "rooms",
        "rooms?game=festival&status=ended",
        "rooms?cursor=500-0",
        "me/rooms",
        "rooms?live=true",
        "rooms?live=true&game=dip",
        "featured",
    ],
)
def test_ten_times_the_rooms_is_no_more_work(guest, path):
    ann = guest()
    ann.create("dip")
    measured = []
    for count in (1000, 9000):
        add_rooms(count)
        with CaptureQueriesContext(connection) as captured:
            ok(ann.get(httpx.URL(path).copy_add_param("brief", "true")))  # these rooms have no logs
        queries = [query["sql"] for query in captured]
        measured.append((len(queries), sum(map(work_of, queries))))

    (queries_before, work_before), (queries_after, work_after) = measured
    assert queries_after == queries_before > 0
    assert work_after < 2.5 * work_before
