"""Whoever is let into a gathering or a room can go on to play, however crowded the server becomes."""

import pytest

from tests.gatherings.support import Party
from tests.spilled.support import play_first_moves
from tests.support.bot import ok, refusal
from tests.support.polling import Poller
from tests.support.server import patched
from toadstool_games.rooms.errors import Throttled
from toadstool_games.rooms.live import quotas
from toadstool_games.rooms.live.census import Census
from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.system import limits


class Peer:
    def __init__(self, player, client="school"):
        self.player, self.client = player, client


@pytest.fixture
def counted(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(quotas, "worker_ceiling", lambda: 60_000)
    return quotas.Quotas(Census())


def connect(counted, peer):
    try:
        counted.add(peer)
        counted.identify(peer)
    except Throttled:
        counted.remove(peer)
        return False
    return True


def test_five_full_gatherings_fit_behind_one_address_with_a_second_tab_each(counted):
    for player in range(1, 1006):
        counted.require_space_for_newcomer("school")
        assert all(connect(counted, Peer(player)) for _ in range(4))
    assert limits.RATES["gathered_guest"][0].amount >= 2 * 1005


def test_a_worker_keeps_its_last_files_for_players(counted, monkeypatch):
    monkeypatch.setattr(quotas, "worker_ceiling", lambda: 100)
    assert sum(connect(counted, Peer(None, f"address {n}")) for n in range(200)) == 75
    with pytest.raises(Throttled, match="as many people"):
        counted.require_space_for_newcomer("elsewhere")
    assert sum(connect(counted, Peer(player)) for player in range(1, 200)) == 25


def test_a_full_server_lets_nobody_new_into_a_room_and_its_team_plays_on(guest, monkeypatch):
    ann, bo, late = guest("Ann"), guest("Bo"), guest("Late")
    room = ann.create("spilled", {"mode": "free"})
    bo.join(room)
    monkeypatch.setattr(quotas, "worker_ceiling", lambda: 100)
    monkeypatch.setattr(hub, "quotas", quotas.Quotas(Census()))
    assert sum(connect(hub.quotas, Peer(None, f"address {n}")) for n in range(100)) == 75

    path, invite = f"rooms/{room['id']}", {"invite": room["invite"]}
    assert ok(late.post(f"{path}/knock", invite))["refusal"]["code"] == "too_many_sockets"
    assert refusal(late.post(f"{path}/join", invite)) == (429, "too_many_sockets")
    assert refusal(late.post("rooms", {"game": "festival"})) == (429, "too_many_sockets")
    assert ok(late.get("me/rooms"))["results"] == []

    assert ok(bo.post(f"{path}/knock", invite))["refusal"] is None
    assert ok(bo.post(f"{path}/join", invite))["seat"] == 1
    play_first_moves(ann, room)
    assert ok(ann.post(f"{path}/rematch"))["id"] != room["id"]


def test_strangers_cannot_crowd_out_a_member(start_server):
    small = patched("""
        from toadstool_games.rooms.sockets import long_polling
        from toadstool_games.rooms.system import limits
        limits.MAX_SOCKETS, long_polling.LINGER_SECONDS = 8, 600
    """)
    server = start_server(command=small, TOADSTOOL_RATE_LIMITS="on", REDIS_URL="")
    party = Party(server.guest, "Ann")
    [ann], late = party.players, server.guest("Late")
    party.start("festival", seat_absent=True)
    room = party.room(ann)
    with Poller(server.url, "lobby") as strangers:
        assert [strangers.fetch()["close"] for _ in range(7)] == [None] * 6 + [4429]
    assert refusal(party.knock(late, "join")) == (429, "too_many_sockets")
    with party.socket(ann) as calls, ann.socket(room) as table:
        assert calls.next("place")["place"]["room"] == room
        assert table.act({"type": "forage"})["type"] == "ack"
