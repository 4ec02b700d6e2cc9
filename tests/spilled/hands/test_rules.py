import pytest

from tests.spilled.engine.support import CLASSIC, WILDWOOD, refused
from tests.spilled.hands.support import Hands, setup_of
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.cards import Cards
from toadstool_games.spilled.hands.rules import HANDS
from toadstool_games.spilled.hands.state import practice_setup


def holders(room):
    return [hand["seat"] for hand in room.view["hands"]]


def test_cards_are_dealt_round_the_table_and_only_their_holder_sees_them():
    room = Hands(setup_of(3))
    assert room.kinds(0) == [["grizzly", "goose", "rhino"], [None] * 3, [None] * 2]
    assert room.kinds(2) == [[None] * 3, [None] * 3, ["penguin", "crocodile"]]
    assert room.kinds(None) == room.kinds(7) == [[None] * 3, [None] * 3, [None] * 2]
    assert room.kinds("all")[1] == ["gopher", "frog", "sheep"]
    assert [hand["days"] for hand in room.view["hands"]] == [[1, 4, 7], [2, 5], [3, 6]]
    assert room.view["queue"] == []


def test_places_take_days_in_rotation_and_play_any_card_of_their_own():
    room = Hands()
    assert (len(room.seen_by(0)["moves"]), room.seen_by(1)["moves"], room.view["moves"]) == (12, [], [])
    with refused("not_your_turn"):
        room.play(1, 0, 0)
    facts = room.play(0, 3, 1)
    assert facts[1] == {"type": "played", "critter": {"id": 6, "kind": "rhino"}, "slot": 3, "area": 1}
    assert room.kinds(0) == [["grizzly", "penguin", "frog"], [None] * 4]
    assert room.view["areas"][1]["critters"] == [{"id": 6, "kind": "rhino", "baskets": 2, "time": 4}]
    assert room.view["awaiting"]["seats"] == [1]
    with refused("stale"):
        room.act(1, "play", turn=0, critter=0, area=0)
    with refused("cannot_wait"):
        room.act(1, "wait")
    room.play(1, 0, 0)
    with refused("no_card", "holds 3"):
        room.play(0, 3, 0)


def test_a_wait_uses_the_day_and_no_card():
    room = Hands(setup_of(2, "goose " * 8, (99, 99, 99)))
    room.play_line([(0, 0), (0, 1), (0, 2)])
    assert room.seen_by(1)["moves"] == ["wait"]
    room.act(1, "wait")
    assert (room.view["day"], room.kinds(None)) == (5, [[None] * 2, [None] * 3])


def test_a_card_that_stays_in_a_hand_is_never_passed_over():
    restless = next(card for card in WILDWOOD.critters if any(t.trigger == "passed" for t in card.traits))
    room = Hands(setup_of(2, f"{restless.kind} " * 8, pack=Cards((restless,), CLASSIC.areas)))
    kept = room.seen_by(0)["hands"][0]["critters"][1:]
    assert "passed" not in [fact["type"] for fact in room.play(0, 0, 0)]
    assert room.seen_by(0)["hands"][0]["critters"] == kept


def test_each_hand_shows_one_card_at_any_time():
    room = Hands()
    assert room.act(1, "show", critter=2) == [
        {"type": "shown", "critter": {"id": 5, "kind": "crocodile"}, "place": 1}
    ]
    assert room.kinds(None)[1] == room.kinds(0)[1] == [None, None, "crocodile", None]
    assert room.view["turn"] == 0
    room.play_line([(0, 0), (0, 1)])
    assert [(hand["shown"], hand["can_show"]) for hand in room.view["hands"]] == [(None, True), (1, False)]
    room.play_line([(0, 0), (1, 2)])
    with refused("already_shown"):
        room.act(1, "show", critter=0)


@pytest.mark.parametrize("action", ["hint", "rewind", "suggest", "pick"])
def test_there_is_no_second_sight_or_table_talk(action):
    with refused("unknown_action"):
        Hands().act(0, action, level=1, day=1, critter=0)


def test_the_game_waits_for_a_full_table_and_admits_no_more():
    room = Hands(setup_of(3), players=2)
    room.sleep(600)
    assert (holders(room), room.view["awaiting"]) == ([0, 1, None], None)
    with refused("waiting"):
        room.play(0, 0, 0)
    with refused("waiting"):
        room.act(1, "stand_in", answer=[0, 0])
    assert room.join(2) == [{"type": "took_place", "place": 2}]
    assert room.view["awaiting"]["takeover_at"] == room.now + 60_000
    with refused("room_full"):
        room.join(3)


def test_a_newcomer_takes_over_a_hand_and_nobody_sees_two():
    room = Hands(setup_of(3))
    room.act(1, "show", critter=0)
    hand = room.kinds(1)
    room.act(1, "leave")
    room.join(3)
    assert (holders(room), room.kinds(3)) == ([0, 3, 2], hand)
    assert not room.view["hands"][1]["can_show"]
    room.act(2, "leave")
    with refused("hand_taken"):
        room.join(1)
    room.act(3, "leave")
    room.join(2)
    assert holders(room) == [0, None, 2]


def test_a_newcomer_leaves_a_seen_hand_for_its_holder_to_return_to():
    room = Hands(setup_of(3), players=2)
    room.act(1, "leave")
    room.join(2)
    room.join(1)
    assert holders(room) == [0, 1, 2]


def test_a_bot_stands_in_after_a_minute_and_then_at_once_until_the_player_is_back():
    room = Hands()
    room.sleep(59.5)
    with refused("too_early", "1 s"):
        room.act(1, "stand_in", answer=[0, 0])
    room.sleep(0.5)
    with refused("own_day"):
        room.act(0, "stand_in", answer=[0, 0])
    assert room.act(1, "stand_in", answer=[0, 0])[0] == {"type": "took_over", "seats": [0]}
    room.play(1, 0, 1)
    room.act(1, "stand_in", answer=[0, 2])
    room.play(1, 0, 1)
    room.sleep(100)
    assert room.view["away"] == [0]
    room.act(0, "back")
    with refused("too_early", "60 s"):
        room.act(1, "stand_in", answer=[0, 0])
    with refused("not_away"):
        room.act(0, "back")


def test_a_free_place_is_not_waited_for_and_coming_and_going_cannot_stall_the_game():
    room = Hands()
    room.act(0, "leave")
    assert room.view["awaiting"] == {
        "task": "move",
        "seats": [],
        "takeover_at": room.now,
        "tie_breaker": None,
    }
    with refused("waiting"):
        room.play(1, 0, 0)
    for _ in range(2):
        room.sleep(60)
        room.join(0)
        room.act(0, "leave")
    room.join(0)
    room.act(1, "stand_in", answer=[0, 0])


@pytest.mark.parametrize("ending", ["lost", "closed"])
def test_the_end_turns_every_card_over_and_reveals_the_secret(ending):
    room = Hands()
    room.lose() if ending == "lost" else room.act(0, "close")
    assert (room.view["status"], room.view["revealed"], room.view["awaiting"]) == (ending, True, None)
    assert room.kinds(None) == room.kinds("all")
    assert room.kinds(None)[1][-1] == "sheep"
    assert [event.action["type"] for event in room.events].count("close") == 1
    with refused("game_over" if ending == "lost" else "closed"):
        room.act(1, "show", critter=0)


def test_the_creator_need_not_start():
    room = Hands(setup_of(3, creator=2))
    assert (holders(room), room.view["awaiting"]["seats"]) == ([1, 2, 0], [1])


def test_practice_starts_from_a_morning_of_the_same_deal_and_is_not_clean():
    room = Hands()
    room.play_line([(1, 1), (2, 0)])
    practice = Hands(practice_setup(room.state))
    assert (practice.view["areas"], practice.kinds("all")) == (room.view["areas"], room.kinds("all"))
    assert (practice.view["turn"], practice.view["result"]["clean"]) == (0, False)
    room.lose()
    assert Hands(practice_setup(room.state)).view["line"] == []


@pytest.mark.parametrize(
    "change",
    [
        {"places": 5},
        {"creator": 2},
        {"critters": [8] * 8},
        {"locations": [{"type": "moon", "mushrooms": 1}] * 3},
        {"practice": ["wait"]},
        {"practice": [[0, 0], [0, 1], [3, 2]]},
        {"seed": "1"},
    ],
    ids=str,
)
def test_a_bad_setup_is_refused(change):
    with refused("bad_setup"):
        HANDS.start(to_json(setup_of()) | change, None)
