"""A game with a bug in it. The other games must not notice, and its own log must stay sound."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from tests.support.bot import ok, refusal
from tests.third_game.apps import LuckyDip
from tests.third_game.pockets import PocketsRules
from tests.third_game.rules import Found, LuckyDipRules, Pile
from toadstool.game import Opening
from toadstool.kernel.audit import verify
from toadstool_games.rooms import registry
from toadstool_games.rooms.guard import calls, watchdog
from toadstool_games.rooms.logs import recheck, tables
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.system.limits import MAX_FRAME_BYTES

DIP, FORAGE = {"type": "dip"}, {"type": "forage"}
FAULT = (409, "game_fault")


@pytest.fixture(autouse=True)
def a_short_limit_and_a_clean_slate(monkeypatch):
    monkeypatch.setattr(calls, "QUICK_SECONDS", 0.4)
    monkeypatch.setattr(calls, "_slow_games", set())
    monkeypatch.setattr(calls, "_retry_at", {})


def crash(*arguments, **named):
    raise KeyError("acorn")


def loop(*arguments, **named):
    while True:
        pass


def stubborn_loop(*arguments):
    while True:
        try:  # noqa: SIM105
            crash()
        except Exception:
            pass


def leave(*arguments):
    raise SystemExit


def errors_in(caplog):
    return [record for record in caplog.records if record.levelname == "ERROR"]


def only_after_a_move(bug, honest):
    """For a hook that is given a table, or a view that is given a state."""
    return lambda self, it, *rest: (bug if getattr(it, "state", it).acorns else honest)(self, it, *rest)


@pytest.mark.parametrize(
    ("owner", "name", "bug"),
    [
        *((LuckyDipRules, "step", bug) for bug in (crash, loop, stubborn_loop, leave)),
        *((LuckyDipRules, name, bug) for name in ("view", "is_over") for bug in (crash, loop)),
        *((LuckyDip, name, crash) for name in ("status", "summary", "helped", "note_ending")),
        *((LuckyDip, name, loop) for name in ("summary", "note_ending")),
    ],
)
def test_the_move_is_refused_and_the_bug_is_logged_once(ann, monkeypatch, caplog, owner, name, bug):
    room, healthy = ann.create("dip", {"goal": 1}), ann.create("festival")
    with monkeypatch.context() as patch:
        honest = getattr(owner, name, lambda *_: False)
        patch.setattr(owner, name, bug if name == "step" else only_after_a_move(bug, honest), raising=False)
        assert [refusal(ann.act(room, DIP)) for _ in range(2)] == [FAULT] * 2
        ann.play(healthy, FORAGE)
        assert ann.room(room)["seq"] == 0

    [error] = errors_in(caplog)
    assert (error.game, error.room, error.event) == ("dip/1", room["id"], 1)
    assert f"Game dip/1, room {room['id']}, event 1" in caplog.text
    assert f", in {bug.__name__}\n" in caplog.text


def test_a_game_holds_up_the_writer_only_once(ann, monkeypatch):
    threads, step = [], LuckyDipRules.step

    def loops_for_small_goals(self, pile, *rest):
        if pile.goal < 100:
            threads.append(threading.current_thread().name)
            loop()
        return step(self, pile, *rest)

    rooms = [ann.create("dip") for _ in range(3)]
    monkeypatch.setattr(LuckyDipRules, "step", loops_for_small_goals)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda room: refusal(ann.act(room, DIP)), rooms * 2)) == [FAULT] * 6
    assert threads == ["writer", "rehearsals", "rehearsals"]
    assert ann.play(ann.create("dip", {"goal": 100}), DIP)["event"]["seq"] == 1


def test_a_step_that_blocks_loses_its_thread_and_its_locks(ann, monkeypatch, caplog):
    release, blocked, step = threading.Event(), [], LuckyDipRules.step

    def blocks(*arguments):
        blocked.append(threading.current_thread())
        release.wait()
        return step(*arguments)

    rooms, healthy = [ann.create("dip"), ann.create("dip")], ann.create("festival")
    monkeypatch.setattr(LuckyDipRules, "step", blocks)
    try:
        assert [refusal(ann.act(room, DIP)) for room in rooms] == [FAULT] * 2
        ann.play(healthy, FORAGE)
        ann.play(rooms[0], {"type": "leave"})
    finally:
        release.set()
    for thread in blocked:
        thread.join()
    assert [thread.name for thread in blocked] == ["writer", "rehearsals"]
    assert [[event["action"]["type"] for event in ann.log(room)] for room in rooms] == [
        ["create", "leave"],
        ["create"],
    ]
    assert len(errors_in(caplog)) == 2
    assert "release.wait()" in caplog.text


_counter = itertools.count()


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        (lambda: [Found(1 / 3)], "integers"),
        (lambda: [Found(2**53)], "integers"),
        (lambda: [[Found(1)]], "one Fact"),
        (lambda: [Found(1), None], "one Fact"),
        (lambda: [Found("\0")], "NUL"),
        (lambda: [Found(next(_counter))], "Run twice"),
        (lambda: [Found(object())], "unsupported"),
        (lambda: [Found("x" * MAX_FRAME_BYTES)], "500,000 bytes"),
    ],
)
def test_an_event_that_the_audit_would_reject_is_never_committed(ann, monkeypatch, caplog, facts, why):
    room = ann.create("dip")
    monkeypatch.setattr(LuckyDipRules, "step", lambda self, pile, *_: (pile, facts()))
    assert refusal(ann.act(room, DIP)) == FAULT
    assert len(ann.log(room)) == 1
    assert why in caplog.text


def test_a_step_that_changes_its_state_in_place_spoils_nothing(ann, monkeypatch, caplog):
    start = LuckyDipRules.start
    monkeypatch.setattr(LuckyDipRules, "start", lambda *given: replace(start(*given), acorns=[]))
    monkeypatch.setattr(LuckyDipRules, "step", lambda self, pile, *_: pile.acorns.append(1) or (pile, []))
    room = ann.create("dip")
    assert refusal(ann.act(room, DIP)) == FAULT
    assert ann.state(room)["acorns"] == []
    assert "changed the state" in caplog.text


def test_chance_that_shows_only_in_the_state_is_noticed_at_once(ann, monkeypatch, caplog):
    room = ann.create("dip")
    monkeypatch.setattr(LuckyDipRules, "step", lambda _, pile, *__: (replace(pile, goal=next(_counter)), []))
    monkeypatch.setattr(LuckyDipRules, "start", lambda *_: Pile(next(_counter)))
    assert [refusal(ann.act(room, DIP)), refusal(ann.post("rooms", {"game": "dip"}))] == [FAULT] * 2
    assert caplog.text.count("BrokenRules: Run twice") == 2


def test_a_state_that_cannot_be_encoded_takes_each_move_once(ann, monkeypatch):
    class Heap:
        acorns = 0

    def step(self, heap, *_):
        heap.acorns += 1
        return heap, []

    monkeypatch.setattr(LuckyDipRules, "start", lambda *_: Heap())
    monkeypatch.setattr(LuckyDipRules, "step", step)
    monkeypatch.setattr(LuckyDipRules, "view", lambda self, heap, seats: Pile(9, heap.acorns))
    monkeypatch.setattr(LuckyDip, "summary", lambda *_: {}, raising=False)
    room = ann.create("dip")
    assert [ann.play(room, DIP)["state"]["acorns"] for _ in range(2)] == [1, 2]


def test_a_start_that_shuffles_its_setup_in_place_leaves_a_sound_log(ann, monkeypatch):
    def start(self, setup, context):
        setup["deck"].append(setup["deck"].pop(0))
        return Pile(setup["deck"][0])

    monkeypatch.setattr(LuckyDip, "open", lambda *_, staff: Opening({"deck": [1, 2, 3]}))
    monkeypatch.setattr(LuckyDipRules, "start", start)
    room = ann.create("dip")
    tables.forget()
    assert ann.state(room)["goal"] == 2
    assert verify(ann.export(room).splitlines(), registry.rulebooks()).sound


def test_a_view_that_is_too_large_is_refused_with_the_limit(ann, monkeypatch):
    room = ann.create("dip")
    monkeypatch.setattr(LuckyDipRules, "step", lambda _, pile, *__: (replace(pile, goal="é" * 300_000), []))
    reply = ann.act(room, DIP)
    assert refusal(reply) == FAULT
    assert "500,000 bytes" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("owner", "name", "bug"),
    [
        (LuckyDip, "open", crash),
        (LuckyDip, "deal", crash),
        (LuckyDip, "summary", lambda *_: {"bag": object()}),
        (LuckyDipRules, "start", crash),
        (LuckyDipRules, "start", loop),
        (LuckyDipRules, "view", crash),
    ],
)
def test_a_room_that_cannot_begin_is_not_made(ann, monkeypatch, caplog, owner, name, bug):
    monkeypatch.setattr(owner, name, bug, raising=False)
    assert refusal(ann.post("rooms", {"game": "dip"})) == FAULT
    assert not Room.objects.exists()
    assert len(errors_in(caplog)) == 1


def test_a_loop_in_a_replay_is_run_once_and_lists_go_on(ann, monkeypatch, caplog):
    room, calls = ann.create("dip"), []
    ann.play(room, DIP)
    monkeypatch.setattr(LuckyDipRules, "step", lambda *_: calls.append(1) or loop())
    tables.forget()
    assert [refusal(ann.get(f"rooms/{room['id']}")) for _ in range(2)] == [FAULT] * 2
    assert [each["id"] for each in ok(ann.get("rooms"))["results"]] == [room["id"]]
    assert (len(calls), len(errors_in(caplog))) == (1, 1)


@pytest.mark.parametrize("bug", [crash, loop])
def test_each_event_of_a_replay_has_its_own_time_and_is_named(ann, monkeypatch, caplog, bug):
    room, step, seqs = ann.create("dip"), LuckyDipRules.step, itertools.count(1)
    for _ in range(3):
        ann.play(room, DIP)

    def step_that_fails_third(*given):
        timer = watchdog._timers[threading.get_ident()]
        assert timer.ticks_left < 100
        if next(seqs) == 3:
            bug()
        timer.ticks_left = 1000  # which the next event must not inherit
        return step(*given)

    monkeypatch.setattr(LuckyDipRules, "step", step_that_fails_third)
    tables.forget()
    assert ann.get(f"rooms/{room['id']}").status_code == 409
    assert [error.event for error in errors_in(caplog)] == [3]


def test_rules_that_block_do_not_keep_the_server_from_starting(ann, monkeypatch, caplog):
    release, blocked = threading.Event(), []
    ann.play(ann.create("dip"), DIP)
    monkeypatch.setattr(
        LuckyDipRules, "step", lambda *_: blocked.append(threading.current_thread()) or release.wait(30)
    )
    recheck.warn_of_edits()
    assert blocked[0].is_alive()
    assert blocked[0] is not threading.current_thread()
    release.set()
    blocked[0].join()
    assert len(errors_in(caplog)) == 1


def test_play_goes_on_without_the_hooks_that_it_can_spare(ann, monkeypatch, caplog):
    spared = ["allows_text", "strategy", "companions", "preview", "load_content", "background_work"]
    for name in spared:
        monkeypatch.setattr(LuckyDip, name, crash, raising=False)
    room = ann.create("dip")
    ann.play(room, DIP)
    assert "Lucky Dip" in ann.get(f"{ann.url}/rooms/{room['id']}").text
    registry.game_named("dip").load_content()
    registry.game_named("dip").background_work()
    assert {error.args[2] for error in errors_in(caplog)} == set(spared)


def test_a_view_that_fails_for_one_seat_costs_the_others_nothing(ann, guest, stranger, monkeypatch, caplog):
    room, bob, cy = ann.create("pockets", {"players": 3}), guest("Bob"), guest("Cy")
    bob.join(room), cy.join(room)
    view = PocketsRules.view
    monkeypatch.setattr(PocketsRules, "view", lambda *given: crash() if given[-1] == 1 else view(*given))
    for player in ann, bob:
        player.play(room, {"type": "give", "acorns": 1})
    assert refusal(bob.get(f"rooms/{room['id']}")) == FAULT
    assert [each.state(room)["given"] for each in (ann, cy, stranger)] == [[0, 1]] * 3
    assert len(errors_in(caplog)) == 1
