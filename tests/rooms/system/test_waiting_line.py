"""New games that need dealing wait in line, and everything else goes past them."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.spilled.support import play_first_moves
from tests.support.bot import Bot, ok, refusal
from tests.support.server import eventually, holding_the_line
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.models.people import StoredReply
from toadstool_games.rooms.system import clock, pool, waiting_line
from toadstool_games.rooms.system.waiting_line import WaitingLine

HANDS = {"game": "spilled", "options": {"mode": "hands", "seats": 3}}


@pytest.fixture
def release(database, monkeypatch):
    """Somebody else is being served, until this is called."""
    line, served = WaitingLine(threads=1, max_length=40), threading.Event()
    monkeypatch.setattr(waiting_line, "line", line)
    pool.client.set(pool.SERVER)
    line.join(served.wait)
    yield served.set
    served.set()
    eventually(lambda: not line.places())


def press(player, path="rooms", body=HANDS):
    """A function that sends one request, the same each time, as a page does."""
    headers = {"Prefer": "respond-async", "Idempotency-Key": secrets.token_hex(16)}

    def send(via=player):
        return via.post(path, body, headers=headers)

    send.cancel = lambda via=player: via.http.delete("queue", headers=headers).raise_for_status()
    return send


def place(reply):
    assert reply.status_code == 202, reply.text
    return reply.json()["place"]


def answer(send):
    return eventually(lambda: (reply := send()).status_code != 202 and [reply])[0]


def test_thirty_see_their_places_hold_no_threads_and_get_a_room_each(guest, release):
    presses, threads = [press(guest()) for _ in range(30)], threading.active_count()
    assert [place(send()) for send in presses] == list(range(2, 32))
    assert [place(send()) for send in presses] == list(range(2, 32))
    assert threading.active_count() <= threads + 1
    release()
    rooms = [ok(answer(send))["id"] for send in presses]
    assert [ok(send())["id"] for send in presses] == rooms
    assert len(set(rooms)) == Room.objects.count() == 30


def test_a_program_just_waits_and_what_needs_no_deal_goes_past(guest, release):
    ann, bo = guest(), guest()
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(ann.post, "rooms", HANDS)
        eventually(lambda: len(waiting_line.line.places()) == 2)
        puzzle = ok(press(bo, body={"game": "spilled"})())
        assert bo.play(puzzle, {"type": "hint", "turn": 0, "level": 1})["event"]["action"]["answer"]
        assert not waiting.done()
        release()
        assert waiting.result().status_code == 201


def test_a_gatherings_round_goes_past_the_line(guest, release):
    host = guest()
    gathering = ok(host.post("gatherings", {"title": "Friday"}))
    ok(guest().post("gatherings/join", {"code": gathering["code"]}))
    start = press(host, f"gatherings/{gathering['id']}/rounds", {**HANDS, "table_size": 3})
    assert start().status_code == 201


def test_a_teams_next_game_waits_and_two_presses_open_one(guest, release):
    ann = guest()
    last = ann.create("spilled")
    play_first_moves(ann, last)
    presses = [press(ann, f"rooms/{last['id']}/rematch", HANDS) for _ in range(2)]
    assert [place(send()) for send in presses] == [2, 3]
    release()
    assert len({ok(answer(send))["id"] for send in presses}) == 1
    assert Room.objects.count() == 2


def test_a_refusal_in_the_line_is_told_and_does_not_use_up_the_key(guest, release, monkeypatch):
    def no_deal(*_, **__):
        raise Refusal("no_puzzle", "These cards gave no game.")

    send = press(guest())
    place(send())
    with monkeypatch.context() as patch:
        patch.setattr(pool, "run", no_deal)
        release()
        assert refusal(answer(send)) == (409, "no_puzzle")
    assert answer(send).status_code == 201


def test_whoever_leaves_the_line_gets_no_room_and_the_others_move_up(guest, release):
    leaving, staying = press(guest()), press(guest())
    assert (place(leaving()), place(staying())) == (2, 3)
    staying.cancel(via=guest())  # somebody else's key is not theirs to withdraw
    leaving.cancel()
    eventually(lambda: place(staying()) == 2)
    assert refusal(answer(leaving)) == (409, "left_queue")
    release()
    room = ok(answer(staying))
    staying.cancel()  # too late
    assert ok(staying())["id"] == Room.objects.get().id == room["id"]


def test_leaving_while_the_deal_is_being_made_opens_no_room(guest, release, monkeypatch):
    def slow_deal(*arguments, really=pool._foreground.run):
        dealing.set()
        cancelled.wait(30)
        return really(*arguments)

    send, dealing, cancelled = press(guest()), threading.Event(), threading.Event()
    monkeypatch.setattr(pool._foreground, "run", slow_deal)
    place(send())
    release()
    assert dealing.wait(30)
    send.cancel()
    cancelled.set()
    eventually(lambda: not waiting_line.line.places())
    assert refusal(answer(send)) == (409, "left_queue")
    assert not Room.objects.exists()


def test_a_long_wait_keeps_its_claim(guest, release, monkeypatch):
    send = press(guest())
    place(send())
    later = clock.now() + 600_000
    monkeypatch.setattr(clock, "now", lambda: later)
    eventually(StoredReply.objects.filter(expires__gt=later).exists)
    assert place(send()) == 2
    assert len(waiting_line.line.places()) == 2


def test_a_full_line_refuses_whoever_has_most_in_it(guest, release):
    ann = guest()
    presses = [press(ann) for _ in range(39)]
    assert [place(send()) for send in presses][-1] == 40
    assert place(press(guest())()) == 3
    assert refusal(answer(presses[-1])) == (503, "busy")
    waiting_line.line.stop()


def test_another_worker_tells_the_place_and_takes_over_after_a_stop(start_server, tmp_path):
    first = start_server(command=holding_the_line(tmp_path / "served"))
    ann = first.guest()
    send, elsewhere = press(ann), Bot(url=start_server(beside=first).url, token=ann.token)
    assert place(send()) == place(send(elsewhere)) == 2
    first.process.terminate()
    assert answer(lambda: send(elsewhere)).status_code == 201
    (tmp_path / "served").touch()
    first.process.wait(30)
    assert len(ok(elsewhere.get("me/rooms"))["results"]) == 1
