"""A team has one way in, one chat and one next game, whichever of its rooms you are in."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.spilled.support import CLASSIC_WIN, play, play_first_moves
from tests.support.bot import ok, refusal

DIP = {"type": "dip"}


@pytest.fixture
def team(guest):
    return guest("Ann"), guest("Bob"), guest("Dan")


@pytest.fixture
def first(team):
    """A private game that the team has finished."""
    ann, *others = team
    room = ann.create("dip", {"goal": 1}, "private")
    for each in others:
        each.join(room)
    ann.play(room, DIP)
    return room


def post(bot, room, route, body=None):
    return bot.post(f"rooms/{room['id']}/{route}", body)


def again(bot, room, **options):
    return ok(post(bot, room, "rematch", {"options": options} if options else None))


def seated(room):
    return [player["name"] for player in room["players"] if player["seat"] in room["state"]["seats"]]


def chat(bot, room):
    names = {player["seat"]: player["name"] for player in bot.room(room)["players"]}
    messages = ok(bot.get(f"rooms/{room['id']}/chat"))["results"]
    return [(names[message["seat"]], message["text"]) for message in messages]


def assert_shut_out(bot, earlier, latest):
    assert "invite" not in bot.room(earlier)
    for route in ("rematch", "follow", "invite"):
        assert refusal(post(bot, earlier, route)) == (403, "shut_out")
    assert refusal(post(bot, earlier, "open", {"open": True})) == (403, "shut_out")
    assert refusal(bot.get(f"rooms/{earlier['id']}/invite.svg")) == (403, "shut_out")
    assert refusal(post(bot, earlier, "chat", {"text": "let me in"})) == (403, "shut_out")
    assert refusal(bot.get(f"rooms/{latest['id']}/chat")) == (404, "no_room")


def test_a_removal_closes_every_earlier_way_in(team, first, guest):
    ann, bob, dan = team
    second = again(ann, first)
    ann.play(second, {"type": "remove", "seat": 2})
    ok(post(ann, second, "chat", {"text": "now we can talk"}))

    for room in (first, second):
        for invite in (first["invite"], second["invite"]):
            assert refusal(post(guest(), room, "join", {"invite": invite})) == (403, "bad_invite")
    assert_shut_out(dan, first, second)
    assert chat(dan, first) == []
    assert bob.room(first)["invite"] == bob.room(second)["invite"]

    dan.join(ann.room(second))
    assert again(dan, first)["id"] == second["id"]


def test_a_renewal_shuts_out_whoever_used_the_old_invite_on_an_earlier_room(team, first, guest):
    ann, eve = team[0], guest("Eve")
    second = again(ann, first)
    eve.join(first)
    renewed = ok(post(ann, second, "invite"))["invite"]
    assert_shut_out(eve, first, second)

    eve.join({**first, "invite": renewed})
    assert seated(ok(post(eve, first, "follow"))) == ["Ann", "Bob", "Dan", "Eve"]


def test_the_host_removes_a_player_from_the_team_in_any_of_its_rooms(team, first):
    ann, _, dan = team
    second = again(ann, first)
    ann.play(first, {"type": "remove", "seat": 2})
    assert seated(ann.room(second)) == ["Ann", "Bob"]
    assert refusal(dan.get(f"rooms/{second['id']}")) == (404, "no_room")
    assert ok(ann.get(f"rooms/{second['id']}/audit"))["sound"]


def test_a_former_host_has_no_power_over_the_team(team, first):
    ann, bob, _ = team
    second = again(ann, first)
    ann.play(second, {"type": "leave"})
    invite = ok(post(bob, second, "invite"))["invite"]
    ann.play(first, {"type": "remove", "seat": 2})
    assert (seated(bob.room(second)), bob.room(second)["invite"]) == (["Bob", "Dan"], invite)
    assert_shut_out(ann, first, second)


def test_a_fork_is_a_team_of_its_own(guest):
    ann, dan = guest("Ann"), guest("Dan")
    room = ann.create("spilled", {"authored": "classic", "mode": "free"}, "private")
    dan.join(room)
    ok(post(ann, room, "chat", {"text": "between us"}))
    play(ann, room, CLASSIC_WIN)
    second = again(ann, room)
    ann.play(second, {"type": "remove", "seat": 1})

    fork = ok(post(dan, room, "forks", {"at": ann.room(room)["seq"]}))
    assert refusal(post(dan, second, "join", {"invite": fork["invite"]})) == (403, "bad_invite")
    after = again(dan, fork)
    assert (seated(after), chat(dan, after)) == (["Dan"], [])


def test_play_again_in_an_old_room_takes_everyone_to_a_game_that_is_not_over(guest):
    ann, bob, cat = guest("Ann"), guest("Bob"), guest("Cat")
    room = ann.create("spilled", {"authored": "classic", "mode": "free"})
    bob.join(room)

    def retry_and_lose():
        ann.play(room, {"type": "rewind", "turn": ann.state(room)["turn"], "day": 1})
        play_first_moves(ann, room)

    play_first_moves(ann, room)
    second, called = again(ann, room), bob.room(room)["moved_on_at"]
    assert (again(bob, room)["id"], bob.room(room)["moved_on_at"]) == (second["id"], called)
    retry_and_lose()
    assert again(ann, room)["id"] == second["id"]
    assert bob.room(room)["moved_on_at"] > called

    play_first_moves(ann, second)
    cat.join(room)
    retry_and_lose()
    third = again(bob, room)
    assert (third["state"]["status"], seated(third)) == ("playing", ["Ann", "Bob", "Cat"])
    assert ann.room(room)["next_room"] == ann.room(second)["next_room"] == third["id"]


def test_presses_at_once_in_different_rooms_open_one_game(team, first):
    second = again(team[0], first)
    team[0].play(second, DIP)

    def press(bot, room):
        try:
            return again(bot, room)["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(press, team * 2, [first, second] * 3))) == 1


def test_a_latecomer_follows_the_team_without_starting_a_game(team, first, guest):
    ann, eve = team[0], guest("Eve")
    second = again(ann, first)
    ann.play(second, DIP)
    third = again(ann, second)
    ann.play(third, DIP)
    eve.join(first)
    followed = ok(post(eve, first, "follow"))
    assert (followed["id"], followed["seat"], followed["next_room"]) == (third["id"], 3, None)


def test_a_latecomer_to_a_team_whose_last_room_is_closed_starts_the_next(team, first, guest):
    ann, eve = team[0], guest("Eve")
    ann.play(again(ann, first), {"type": "close"})
    eve.join(first)
    followed = ok(post(eve, first, "follow"))
    assert (followed["state"]["status"], seated(followed)) == ("playing", ["Ann", "Bob", "Dan", "Eve"])


def test_the_chat_goes_along_under_each_authors_new_seat(team, first):
    ann, bob, dan = team
    ok(post(dan, first, "chat", {"text": "again?"}))
    ann.play(first, {"type": "leave"})
    second = again(bob, first)
    ok(post(bob, first, "chat", {"text": "sent on the way out"}))
    ok(post(dan, second, "chat", {"text": "here"}))
    assert chat(bob, second) == [("Dan", "again?"), ("Bob", "sent on the way out"), ("Dan", "here")]
    ok(dan.delete("account"))
    assert chat(bob, second) == [("Bob", "sent on the way out")]


def test_only_the_host_changes_the_next_game(guest):
    ann, bob = guest(), guest()
    room = ann.create("spilled", {"pack": "wildwood", "mode": "free"})
    bob.join(room)
    play_first_moves(ann, room)
    assert refusal(post(bob, room, "rematch", {"options": {"mode": "vote"}})) == (409, "host_only")
    assert refusal(post(ann, room, "rematch", {"options": {"seed": "x"}})) == (400, "bad_options")
    assert ann.room(room)["next_room"] is None
    state = again(ann, room, difficulty="hard", mode="vote")["state"]
    assert (state["difficulty"], state["mode"], state["pack"]) == ("hard", "vote", "wildwood")


def test_any_game_takes_its_own_options_for_the_next_one(guest):
    ann = guest()
    room = ann.create("festival")
    ann.play(room, {"type": "close"})
    assert again(ann, room, preset="grand")["state"]["preset"] == "grand"


def test_each_game_is_started_by_the_next_player_and_hosted_by_the_same(guest):
    players = [guest(name) for name in ("Ann", "Bob", "Cat")]
    room = players[0].create("spilled")
    for each in players[1:]:
        each.join(room)

    starters = []
    for number in range(5):
        state = players[0].state(room)
        names = [player["name"] for player in players[0].room(room)["players"]]
        starters.append(names[state["awaiting"]["seats"][0]])
        assert names[state["host"]] == "Ann"
        while state["status"] == "playing":
            state = play(players[state["awaiting"]["seats"][0]], room, state["moves"][:1])
        assert ok(players[0].get(f"rooms/{room['id']}/audit"))["sound"]
        if number == 1:
            players.pop(1).play(room, {"type": "leave"})
        room = again(players[0], room)
    assert starters == ["Ann", "Bob", "Cat", "Ann", "Cat"]


def test_a_team_changes_to_hands_and_back_and_its_starter_still_rotates(team):
    ann, bob, dan = team
    room = ann.create("spilled", {"difficulty": "expert", "mode": "free"})
    bob.join(room), dan.join(room)
    play_first_moves(ann, room)
    hands = again(ann, room, mode="hands")
    assert (hands["state"]["difficulty"], [hand["seat"] for hand in hands["state"]["hands"]]) == (
        "hard",
        [1, 2, 0],
    )

    ann.play(hands, {"type": "close"})
    puzzle = again(ann, hands, mode="turns")
    assert puzzle["state"]["awaiting"]["seats"] == [2]


def test_a_team_too_large_for_hands_is_told_so(guest):
    ann = guest()
    room = ann.create("spilled", {"mode": "free"})
    for _ in range(4):
        guest().join(room)
    play_first_moves(ann, room)
    assert refusal(post(ann, room, "rematch", {"options": {"mode": "hands"}})) == (409, "too_many")
