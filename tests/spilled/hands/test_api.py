import json
from types import SimpleNamespace

import pytest

from tests.spilled.hands.support import CARDS
from tests.spilled.support import CLASSIC, attempt
from tests.support.bot import ok, refusal
from toadstool.kernel.shapes import to_json
from toadstool_games.rooms.bots import playing
from toadstool_games.rooms.system import clock
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.dealing import stock
from toadstool_games.spilled.engine.cards import Location, Puzzle
from toadstool_games.spilled.game import Spilled
from toadstool_games.spilled.models import StockedPuzzle
from toadstool_games.spilled.variants import variant_of

OPTIONS = {"mode": "hands", "seats": 2, "difficulty": "medium"}
AREAS = (Location("beach", 18), Location("canyon", 19), Location("jungle", 13))


@pytest.fixture
def shelve(database):
    def shelve(critters=CARDS):
        shelf = stock.Shelf(shipped.pack("classic").cards, "medium", places=2)
        file = to_json(Puzzle(tuple(critters.split()), AREAS))
        StockedPuzzle.objects.create(shelf=shelf.name, seed="secret", file=file, winning_lines=0)

    return shelve


@pytest.fixture
def table(shelve, guest):
    def table(critters=CARDS):
        shelve(critters)
        ann, bob = guest("Ann"), guest("Bob")
        room = ann.create("spilled", OPTIONS)
        bob.join(room)
        return room, ann, bob

    return table


def play_first_move(player, room, turn):
    move = player.state(room)["moves"][0]
    action = {"type": "wait"} if move == "wait" else {"type": "play", "critter": move[0], "area": move[1]}
    player.play(room, {**action, "turn": turn})


def play_out(room, *players):
    while (state := players[0].state(room))["status"] == "playing":
        play_first_move(players[state["awaiting"]["seats"][0]], room, state["turn"])


def test_each_version_of_the_rules_leads_our_routes_to_its_variant():
    for variant in Spilled.variants:
        for rules in variant.versions:
            assert type(variant_of(SimpleNamespace(rules=rules))) is variant


def test_a_fresh_server_ships_no_deal_and_deals_each_to_one_room(guest):
    ann, shelves = guest(), StockedPuzzle.objects.filter(shelf__startswith="hands")
    assert not shelves.exists()
    for _ in range(2):
        state = ann.create("spilled", {"mode": "hands", "seats": 4})["state"]
    assert (state["rules"], state["difficulty"], len(state["cards"]["critters"])) == ("spilled/2", "easy", 8)
    assert [hand["seat"] for hand in state["hands"]] == [0, None, None, None]
    first, second = shelves
    assert first.file != second.file
    assert (len(first.seed), first.dealt, second.dealt) == (32, True, True)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"seed": "1"}, "conflicting_options"),
        ({"seed": 0}, "conflicting_options"),
        ({"puzzle": CLASSIC}, "conflicting_options"),
        ({"daily": True}, "conflicting_options"),
        ({"mode": "turns"}, "conflicting_options"),
        ({"difficulty": "expert"}, "bad_options"),
        ({"seats": 1}, "bad_options"),
        ({"seats": 5}, "bad_options"),
    ],
)
def test_a_deal_cannot_be_chosen(guest, options, code):
    assert refusal(attempt(guest(), OPTIONS | options)) == (400, code)


def test_spilleds_own_routes_say_nothing_of_another_hand(table, guest):
    def seen(critters):
        room, ann, _ = table(critters)
        stranger, base = guest("Cat"), f"spilled/rooms/{room['id']}"
        listing = next(row for row in ok(stranger.get("rooms"))["results"] if row["id"] == room["id"])
        replies = [
            *(
                reader.get(f"{base}/{route}")
                for reader in (ann, stranger)
                for route in ("previews", "postmortem")
            ),
            ann.post(f"rooms/{room['id']}/forks", {"at": 0}),
            ann.act(room, {"type": "stand_in", "turn": 1}),
        ]
        assert [reply.status_code for reply in replies] == [200, 409, 200, 409, 409, 409]
        assert [len(replies[index].json()["outcomes"]) for index in (0, 2)] == [12, 0]
        assert "secret" not in json.dumps(ann.log(room))
        return [reply.json() for reply in replies], listing["summary"], ann.state(room) | {"awaiting": None}

    assert seen(CARDS) == seen("grizzly frog penguin frog frog frog rhino frog")


def test_the_server_plays_an_absent_players_day(table, monkeypatch):
    room, ann, bob = table()
    request = {"type": "stand_in", "turn": 0, "answer": "wait"}
    assert refusal(bob.act(room, request)) == (409, "too_early")
    later = clock.now() + 60_000
    monkeypatch.setattr(clock, "now", lambda: later)
    moves = ann.state(room)["moves"]
    reply = bob.play(room, request)
    assert reply["event"]["action"]["answer"] in moves
    assert reply["state"]["hands"][0]["critters"] == [None] * 3
    assert (reply["state"]["day"], reply["state"]["hands"][0]["away"]) == (2, True)


def test_one_person_plays_beside_a_bot_and_may_write_only_before_and_after(shelve, guest):
    shelve()
    ann = guest()
    room = ann.create("spilled", OPTIONS)

    def say(**message):
        return ann.post(f"rooms/{room['id']}/chat", message)

    ok(say(text="Anyone?"))
    ok(ann.post(f"rooms/{room['id']}/bots"))
    assert refusal(say(text="I have the Grizzly")) == (409, "no_table_talk")
    while (state := ann.state(room))["status"] == "playing":
        if not playing.take_turn(room["id"]):
            play_first_move(ann, room, state["turn"])
    ok(say(text="Again?"))
    by_bot = [event["action"]["type"] for event in ann.log(room) if event["seat"] == 1]
    assert by_bot == ["join", "show", "play", "play", "play"]


def test_a_finished_game_is_audited_reviewed_practised_and_played_again(table, shelve):
    room, ann, bob = table()
    opening = ann.state(room)
    play_out(room, ann, bob)
    assert ann.log(room)[-1]["action"]["type"] == "close"
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]

    review = ok(bob.get(f"spilled/rooms/{room['id']}/postmortem"))
    assert [day["seat"] for day in review["days"]] == [0, 1, 0, 1, 0, 1, 0]
    assert review["solution"][-1]["board"]["status"] == "won"
    assert review["mornings"] == [1, 2, 3, 4, 5, 6, 7]

    def fork(at):
        return ok(ann.post(f"rooms/{room['id']}/forks", {"at": at}))["state"]

    retry = fork(review["seq"])
    assert (retry["hands"][0], retry["result"]["clean"]) == (opening["hands"][0], False)
    assert fork(review["mornings"][2])["day"] == 3

    shelve("sheep " * 8)
    again = ann.state(ok(bob.post(f"rooms/{room['id']}/rematch")))
    assert (again["difficulty"], again["awaiting"]["seats"]) == ("medium", [1])
    assert again["hands"][1]["critters"][0]["kind"] == "sheep"
