"""Pruning beside a server on which people are playing."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.support.bot import ok, refusal

LET_DAYS_PASS = """
from toadstool_games.rooms.models import Listing, Message, Player
Player.objects.update(seen="2020-01-01")
Listing.objects.update(updated=1)
Message.objects.update(created="2020-01-01T00:00Z")
"""


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_play_goes_on_and_a_pruned_rooms_socket_is_closed(request, new_server, vendor):
    url = request.getfixturevalue("cluster").postgres.new_database() if vendor == "postgresql" else ""
    server = new_server(DATABASE_URL=url).start()
    ann, idle = server.guest("Ann"), [server.guest() for _ in range(10)]
    room, unplayed = ann.create("festival"), [bot.create("festival") for bot in idle]
    idle[0].join(room)
    ok(idle[0].post(f"rooms/{room['id']}/chat", {"text": "Hello"}))
    with ann.socket(room) as playing, ann.socket(unplayed[0]) as watching, ThreadPoolExecutor(1) as thread:
        server.manage("shell", "-c", LET_DAYS_PASS)
        assert playing.act({"type": "forage"})["type"] == "ack"
        pruning = thread.submit(server.manage, "prune", "--guests=30", "--rooms=30", "--chat=30")
        while not wait([pruning], timeout=0.05).done:
            assert playing.act({"type": "forage"})["type"] == "ack"
        assert [line.split(", ")[-1] for line in pruning.result().stdout.splitlines()] == [
            f"{count} removed." for count in (1, 10, 9)
        ]
        assert watching.close_code() == 4404
    assert refusal(idle[1].get("me/rooms"))[0] == 401
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
    assert "Traceback" not in server.output
