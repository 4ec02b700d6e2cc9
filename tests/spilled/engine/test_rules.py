"""Refusals, rewinds, hints, forks and setups, through the kernel."""

import contextlib
import pickle

import msgspec
import pytest
from hypothesis import given, settings

from tests.spilled.engine.strategies import any_cards, chances, random_deal
from tests.spilled.engine.support import CLASSIC_DEAL, CLASSIC_WIN, Room, deal_of, refused
from toadstool.kernel import table as kernel
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.shapes import to_json
from toadstool.testing.room import SECRET
from toadstool_games.spilled.engine.display import summary
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.state import fork_setup
from toadstool_games.spilled.engine.views import AreaSummary

BOARD = ("day", "status", "queue", "areas")


def board_of(room):
    return {field: room.view[field] for field in BOARD}


def test_illegal_moves_are_refused_with_their_reason():
    room = Room(deal=deal_of("goose", mushrooms=(50, 1, 60)))
    room.play_line([(0, 1)])
    with refused("area_cleared", "No mushrooms are left at"):
        room.play(0, 0, 1)
    with refused("area_cleared"):
        room.act(0, "suggest", area=1)
    with refused("cannot_wait"):
        room.act(0, "wait")
    room.play_line([(0, 0)] * 3)
    with refused("area_full", "the area has room for 3"):
        room.play(0, 0, 0)
    room.lose()
    with refused("game_over"):
        room.play(0, 0, 2)


@pytest.mark.parametrize(
    "fields", [{"critter": 2}, {"critter": -1}, {"critter": True}, {"area": 3}, {"turn": "0"}]
)
def test_a_malformed_play_is_invalid(fields):
    with refused("bad_action", next(iter(fields))):
        Room().act(0, "play", **{"critter": 0, "area": 0, **fields})


@pytest.mark.parametrize("type", ["play", "wait", "pick", "close_vote", "suggest", "rewind", "hint"])
@pytest.mark.parametrize("turn", [0, 2])
def test_any_action_for_another_turn_is_stale(type, turn):
    room = Room()
    room.play(0, 0, 0)
    with refused("stale"):
        room.act(0, type, turn=turn, critter=0, area=0, day=1, level=1)


def test_a_won_game_shows_who_gathered_what():
    room = Room()
    room.play_line(CLASSIC_WIN)
    view = room.view
    assert view["daily_hauls"] == [2, 4, 7, 9, 12, 13, 9]
    assert sum(haul["mushrooms"] for haul in view["hauls"]) == sum(view["spilled"]) == 56
    assert {"id": 4, "kind": "frog", "mushrooms": 0} in view["hauls"]
    assert view["result"] == {"rewinds": 0, "hints": 0, "forked": False, "clean": True}
    assert len(msgspec.json.encode(view)) < 3 * 1024
    assert summary(room.state).areas[0] == AreaSummary("Beach", "beach", 0, 20, ())


def test_a_rewind_restores_the_morning_and_raises_the_turn():
    room = Room("turns", 2)
    room.play(0, 1, 1)
    morning = room.view
    room.play(1, 0, 0)
    room.play(0, 0, 0)
    with refused("host_only"):
        room.act(1, "rewind", day=2)
    with refused("bad_day"):
        room.act(0, "rewind", day=4)
    assert room.act(0, "rewind", day=2) == [{"type": "rewound", "day": 2, "attempt": 2}]
    assert room.view == {**morning, "turn": 4, "result": {**morning["result"], "rewinds": 1, "clean": False}}


@pytest.mark.parametrize("day", [1, 7])
def test_after_a_loss_anyone_may_rewind(day):
    room = Room("free", 2)
    room.lose()
    assert (room.view["status"], room.view["rewinders"]) == ("lost", [0, 1])
    room.act(1, "rewind", day=day)
    assert (room.view["status"], room.view["day"]) == ("playing", day)


def test_a_win_cannot_be_rewound():
    room = Room()
    room.play_line(CLASSIC_WIN)
    with refused("game_over"):
        room.act(0, "rewind", day=1)


def test_hints_show_until_the_board_changes_and_count_for_ever():
    room = Room()
    room.act(0, "hint", level=1, answer={"winnable": True})
    with refused("hint_given"):
        room.act(0, "hint", level=1, answer={"winnable": True})
    answer = {"winnable": True, "critter": 1, "area": 1}
    assert room.act(0, "hint", level=3, answer=answer)[0]["critter"] == {"id": 1, "kind": "gopher"}
    assert (room.view["turn"], room.view["hint"]) == (0, {"level": 3, "answer": answer})
    room.play(0, 1, 1)
    assert (room.view["hint"], room.view["result"]["hints"], room.view["result"]["clean"]) == (None, 2, False)


@pytest.mark.parametrize(
    "answer",
    [
        None,
        {"winnable": True},
        {"winnable": True, "critter": 0, "area": 0},
        {"winnable": False, "rewind_to": 1},
    ],
)
def test_a_logged_answer_must_fit_its_hint(answer):
    with refused("bad_answer"):
        Room().act(0, "hint", level=2, answer=answer)


@pytest.mark.parametrize("days", range(8))
def test_a_fork_starts_from_the_board_and_is_never_clean(days):
    parent = Room(setup=Setup(CLASSIC_DEAL, "vote", tutorial=True))
    parent.play_line(CLASSIC_WIN[:days])
    fork = Room(setup=fork_setup(parent.state))
    assert fork.events[0].action["setup"]["start"]["board"] == board_of(fork) == board_of(parent)
    assert (fork.view["turn"], fork.view["mode"], fork.view["tutorial"]) == (0, "vote", False)
    fork.play_line(CLASSIC_WIN[days:])
    assert (fork.view["status"], fork.view["result"]["clean"]) == ("won", False)


@pytest.mark.parametrize("days", [3, 7])
def test_a_fork_can_rewind_into_the_days_that_it_inherited(days):
    parent = Room()
    parent.play_line(CLASSIC_WIN[:days])
    fork = Room(setup=fork_setup(parent.state, "free"))
    fork.act(0, "rewind", day=1)
    assert board_of(fork) == board_of(Room())


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("mode",), "anarchy"),
        (("surprise",), 1),
        (("title",), "x" * 201),
        (("deal", "puzzle", "critters"), ["frog"]),
        (("deal", "puzzle", "critters", 0), "dragon"),
        (("deal", "puzzle", "locations", 0, "type"), "frog"),
        (("deal", "puzzle", "locations", 0, "mushrooms"), 0),
        (("deal", "cards", "critters", 0, "name"), "Sheep"),
        (("deal", "cards", "critters", 0, "time"), 0),
        (("deal", "cards", "critters", 0, "baskets"), 10**15),
        (("deal", "cards", "critters", 1, "traits", 0, "effect"), "copy"),
        (("deal", "cards", "areas", 0, "room"), 4),
        (("start", "moves"), ["wait"]),
        (("start", "moves"), [[0, 0]] * 8),
        (("start", "board", "areas", 0, "mushrooms"), 1),
    ],
)
def test_a_strangers_setup_is_checked(path, value):
    setup = place = to_json(fork_setup(Room().state))
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    with refused("bad_setup"):
        kernel.create("room", RULES, setup, secret=SECRET, at=0)


def test_art_that_this_version_lacks_still_replays():
    setup = to_json(Setup(CLASSIC_DEAL, "free"))
    setup["deal"]["cards"]["critters"][0]["art"] = "unicorn"
    table, _ = kernel.create("room", RULES, setup, secret=SECRET, at=0)
    assert table.view()["cards"]["critters"]["frog"]["art"] == "unicorn"


@settings(max_examples=150)
@given(chances)
def test_any_table_replays_and_its_turn_rises_only_with_the_board(chance):
    room = Room(chance.choice(["turns", "split", "vote", "free"]), 3, random_deal(chance, any_cards(chance)))
    types = ["play"] * 8 + ["wait", "pick", "close_vote", "suggest", "rewind", "leave", "join", "join"]
    for _ in range(60):
        seat, type, before = chance.randrange(4), chance.choice(types), room.state
        fields = {"critter": chance.randrange(2), "area": chance.randrange(3), "day": chance.randint(1, 7)}
        room.sleep(chance.choice([0, 0, 61]))
        with contextlib.suppress(Refusal):
            room.join(seat) if type == "join" else room.act(seat, type, **fields)
        assert room.state.turn - before.turn == (room.state.board != before.board)
        if expected := room.view["awaiting"]:
            assert set() < set(expected["seats"]) <= set(room.view["seats"])
    assert kernel.replay_all(room.events, {RULES.version: RULES}) == room.table
    assert pickle.loads(pickle.dumps(room.table)).view() == room.view
