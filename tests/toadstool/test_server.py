"""A stranger's game gets all that ours do from toadstool.server. Its routes are in tests/third_game."""

import os
import threading

import pytest

from tests.support.bot import Bot, ok, refusal
from toadstool.server import Unavailable, pool
from toadstool.server.limits import RateLimit

DIP = {"type": "dip"}


def test_a_route_sends_work_to_another_process(guest):
    ann = guest("Ann")
    room = ann.create("dip", {"goal": 20})
    for _ in range(3):
        ann.play(room, DIP)
    first, latest = (ok(ann.get(f"dip/rooms/{room['id']}/forecast{at}")) for at in ("?at=0", ""))
    assert latest["fewest_dips"] < first["fewest_dips"] == 7
    assert first["process"] != os.getpid()


def test_a_route_sees_only_its_games_rooms_that_the_caller_may_read(guest):
    ann, bob = guest("Ann"), guest("Bob")
    private, other = ann.create("dip", visibility="private"), ann.create("festival")
    assert refusal(bob.get(f"dip/rooms/{private['id']}/forecast")) == (404, "no_room")
    assert refusal(ann.get(f"dip/rooms/{other['id']}/forecast")) == (404, "other_game")


def test_a_record_counts_the_signed_in_players_own_wins(guest):
    ann, bob = guest("Ann"), guest("Bob")
    ann.create("dip")
    for _ in range(2):
        ann.play(ann.create("dip", {"goal": 1}), DIP)
    assert [ok(each.get("dip/record"))["wins"] for each in (ann, bob)] == [2, 0]
    assert refusal(Bot().get("dip/record")) == (401, "not_signed_in")


def test_a_button_leads_to_one_room_until_its_game_is_over(guest):
    ann = guest("Ann")
    room = ok(ann.post("dip/resume"))
    ann.play(room, {"type": "leave"})
    again = ok(ann.post("dip/resume"))
    assert again["id"] == room["id"]
    ann.play(room, DIP)
    assert ok(ann.post("dip/resume"))["id"] != room["id"]


def test_a_game_has_rate_limits_of_its_own(guest, settings):
    ann = guest("Ann")
    address = f"dip/rooms/{ann.create('dip')['id']}/forecast"
    settings.RATE_LIMITS = True
    assert [ann.get(address).status_code for _ in range(3)] == [200, 200, 429]
    with pytest.raises(ValueError, match="must begin with its game's"):
        RateLimit("login", "1000 per second", "logins")


def test_a_wait_for_a_lock_ends_in_a_refusal():
    lock = threading.Lock()
    with pool.holding(lock), pytest.raises(Unavailable), pool.holding(lock, seconds=0):
        pass
    assert not lock.locked()
