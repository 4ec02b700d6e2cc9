"""Waiting rooms, legal moves, the ready-made bot and results, through the API."""

import pytest

from tests.support.bot import ok, refusal
from tests.third_game.apps import LuckyDip
from tests.third_game.highest import Highest
from tests.third_game.matches import HighestGame, RaceGame
from tests.third_game.race import Race
from toadstool.game import Opening
from toadstool.kernel.bots import random_bot
from toadstool.rules import Refusal, Secrets
from toadstool_config import previews
from toadstool_games.rooms.bots import playing
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.writing import projections

BEGIN, ROLL = {"type": "begin"}, {"type": "roll"}

pytestmark = pytest.mark.usefixtures("matches")


@pytest.fixture
def bo(guest):
    return guest("Bo")


def moves(player, room):
    return ok(player.get(f"rooms/{room['id']}/moves"))["results"]


def knock(player, room, **body):
    return player.post(f"rooms/{room['id']}/join", {"invite": room["invite"], **body})


def won_by_ann(ann, bo):
    room = ann.create("race", {"goal": 1})
    bo.join(room)
    ann.play(room, BEGIN)
    ann.play(room, ROLL)
    return room


def test_the_host_begins_and_a_latecomer_plays_the_next_game(ann, bo, guest, stranger):
    room, cy = ann.create("race", {"goal": 1}), guest("Cy")
    assert room["state"]["waiting_room"] == {"least": 2, "most": 4}
    assert (moves(ann, room), room["results"]) == ([], None)
    assert refusal(ann.act(room, BEGIN)) == (409, "too_few_players")
    bo.join(room)
    assert [moves(each, room) for each in (ann, bo, stranger)] == [[BEGIN], [], []]
    ann.play(room, BEGIN)
    assert [moves(each, room) for each in (ann, bo, stranger)] == [[ROLL], [ROLL], []]
    assert refusal(knock(cy, room, bench=False)) == (409, "room_full")
    assert ok(knock(cy, room, bench=True))["seat"] is None
    bo.play(room, ROLL)
    assert moves(ann, room) == []

    again = ok(ann.post(f"rooms/{room['id']}/rematch"))
    assert again["state"]["seats"] == [0, 1, 2]
    assert ann.play(again, BEGIN)["state"]["waiting_room"] is None


def test_the_host_hands_a_seat_with_its_cards_to_its_players_other_browser(ann, bo, guest):
    room, phone = ann.create("highest"), guest("Bo")
    bo.join(room)
    ann.play(room, BEGIN)
    hand = bo.state(room)["hand"]
    ok(knock(phone, room, bench=True))
    give = f"teams/{room['team']}/members/{phone.room(room)['member']}/seat"
    assert not ann.post(give, {"seat": 1}).is_success
    assert ann.state(room)["status"] == "playing"

    ok(phone.post(f"teams/{room['team']}/claim", {"seat": 1}))
    ok(ann.post(give, {"seat": 1}))
    assert (phone.state(room)["hand"], bo.state(room)["hand"]) == (hand, [])


def test_a_closed_waiting_room_can_be_played_again(ann):
    room = ann.create("race")
    assert ann.play(room, {"type": "close"})["state"]["status"] == "closed"
    assert ok(ann.post(f"rooms/{room['id']}/rematch"))["state"]["status"] == "playing"


@pytest.mark.parametrize("has_begun", [False, True])
def test_play_again_does_not_reuse_a_sealed_setup(ann, bo, monkeypatch, has_begun):
    deals = iter([{"seconds": 101}, {"seconds": 102}])
    monkeypatch.setattr(Highest, "secrets", Secrets(setup=("seconds",)))
    monkeypatch.setattr(HighestGame, "open", lambda self, options, staff: Opening(next(deals)))
    room = ann.create("highest")
    bo.join(room)
    if has_begun:
        ann.play(room, BEGIN)
    ann.play(room, {"type": "close"})
    again = ok(ann.post(f"rooms/{room['id']}/rematch"))
    assert tables.current(again["id"]).opening.setup == {"seconds": 102}


def test_play_again_keeps_the_public_options_of_a_sealed_setup(ann):
    room = ann.create("pockets", {"players": 3, "goal": 2})
    ann.play(room, {"type": "close"})
    again = ok(ann.post(f"rooms/{room['id']}/rematch"))
    assert tables.current(again["id"]).opening.setup == {"players": 3, "goal": 7}


def test_a_setup_that_the_rules_refuse_opens_no_waiting_room(ann, monkeypatch):
    def start(*_):
        raise Refusal("bad_goal", "That goal is too far.")

    monkeypatch.setattr(Race, "start", start)
    assert refusal(ann.post("rooms", {"game": "race"})) == (409, "bad_goal")


def test_sixteen_play_with_ready_made_bots_and_play_again(ann):
    room = ann.create("highest")
    for _ in range(15):
        ok(ann.post(f"rooms/{room['id']}/bots"))
    assert refusal(ann.post(f"rooms/{room['id']}/bots")) == (409, "room_full")
    assert not playing.take_turn(room["id"])
    ann.play(room, BEGIN)
    while not (now := ann.room(room))["results"]:
        if not playing.take_turn(room["id"]):
            ann.play(room, moves(ann, room)[0])
    assert len(now["results"]) == len({player["name"] for player in now["players"]}) == 16
    assert len(ok(ann.post(f"rooms/{room['id']}/rematch"))["state"]["seats"]) == 16


def test_a_waiting_room_seats_no_bot_that_would_have_no_strategy(ann, monkeypatch):
    def strategy(self, table):
        return random_bot if table.opening.setup["goal"] > 1 else None

    monkeypatch.setattr(RaceGame, "strategy", strategy, raising=False)
    short, long = ann.create("race", {"goal": 1}), ann.create("race", {"goal": 5})
    assert [ann.room(room)["takes_bots"] for room in (short, long)] == [False, True]
    assert refusal(ann.post(f"rooms/{short['id']}/bots")) == (409, "no_bots")
    ok(ann.post(f"rooms/{long['id']}/bots"))


def test_free_places_are_enforced(ann, bo, monkeypatch):
    monkeypatch.setattr(LuckyDip, "free_places", lambda self, table: 0, raising=False)
    assert refusal(knock(bo, ann.create("dip"), bench=False)) == (409, "room_full")


def test_each_player_is_told_their_own_result(ann, bo, guest):
    room = won_by_ann(ann, bo)
    knock(guest("Cy"), room)
    for _ in ("as committed", "as rebuilt"):
        results = bo.room(room)["results"]
        assert [(each["seat"], each["rank"], each["won"]) for each in results] == [
            (0, 1, True),
            (1, 2, False),
        ]
        for player, status in [(ann, "won"), (bo, "lost")]:
            [listed] = ok(player.get("me/rooms"))["results"]
            assert (listed["status"], listed["results"]) == (status, results)
            assert ok(player.get(f"rooms/{room['id']}/standing"))["result"] == status
        team = ok(ann.get(f"teams/{room['team']}"))
        assert (team["won"], [member["wins"] for member in team["members"]][:2]) == (0, [1, 0])
        assert previews.of_room(room["id"]).description == f"Final score: {results[0]['points']}, 0."
        tables.forget()
        projections.rebuild(room["id"])


def test_a_cooperative_game_has_results_for_those_who_were_there_at_the_end(ann, bo, guest):
    room = ann.create("dip", {"goal": 1})
    bo.join(room)
    ann.play(room, {"type": "dip"})
    knock(guest("Cy"), room, bench=False)
    bo.play(room, {"type": "leave"})
    assert ann.room(room)["results"] == [
        {"seat": seat, "rank": 1, "points": 0, "won": True} for seat in (0, 1)
    ]


def test_a_crowd_votes_on_the_legal_moves(ann, bo):
    room = ann.create("race")
    ok(ann.post(f"rooms/{room['id']}/crowd", {}))
    ann.play(room, BEGIN)
    playing.take_turn(room["id"])
    assert [each["label"] for each in ok(bo.get(f"rooms/{room['id']}/crowd"))["poll"]["options"]] == ["Roll"]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("spilled", {"puzzle": {"critters": ["frog"] * 8}}),
        ("festival", {"preset": "classic"}),
        ("festival", {"preset": "feast"}),
    ],
)
def test_our_own_games_list_moves_that_are_accepted(ann, game, options):
    room = ann.create(game, options)
    for _ in range(3):
        ann.play(room, moves(ann, room)[-1])
