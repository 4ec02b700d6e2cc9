"""A team has one link, one host, one list of members and one chat, whichever of its rooms you are in."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.spilled.support import CLASSIC_WIN, play, play_first_moves
from tests.support.bot import ok, refusal
from tests.third_game.rules import LuckyDipRules, Pile
from toadstool.kernel.refusal import Invalid
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.moderation import players as moderation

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
    return [(said["name"], said["text"]) for said in ok(bot.get(f"rooms/{room['id']}/chat"))["results"]]


def come(bot, room, **more):
    return post(bot, room, "join", {"invite": room["invite"], **more})


def bench(room):
    return [each["name"] for each in room["bench"]]


def assert_shut_out(bot, earlier, latest):
    assert "invite" not in bot.room(earlier)
    for route in ("rematch", "follow", "invite"):
        assert refusal(post(bot, earlier, route)) == (403, "shut_out")
    assert refusal(post(bot, earlier, "open", {"open": True})) == (403, "shut_out")
    assert refusal(bot.get(f"rooms/{earlier['id']}/invite.svg")) == (403, "shut_out")
    assert refusal(post(bot, earlier, "chat", {"text": "let me in"})) == (403, "shut_out")
    assert refusal(post(bot, earlier, "listed", {"listed": False})) == (403, "shut_out")
    assert refusal(bot.get(f"rooms/{earlier['id']}/chat")) == (403, "shut_out")
    for action in ({"type": "take_host"}, {"type": "close"}, {"type": "leave"}):
        assert refusal(bot.act(earlier, action)) == (403, "shut_out")
    assert bot.act(earlier, {"type": "remove", "seat": 0}).status_code == 403
    assert refusal(bot.get(f"rooms/{latest['id']}")) == (404, "no_room")
    assert refusal(bot.get(f"teams/{latest['team']}")) == (404, "no_team")


def test_a_removal_closes_every_earlier_way_in(team, first, guest):
    ann, bob, dan = team
    second = again(ann, first)
    ann.play(second, {"type": "remove", "seat": 2})
    ok(post(ann, second, "chat", {"text": "now we can talk"}))

    for room in (first, second):
        for invite in (first["invite"], second["invite"]):
            assert refusal(post(guest(), room, "join", {"invite": invite})) == (403, "bad_invite")
    assert_shut_out(dan, first, second)
    assert bob.room(first)["invite"] == bob.room(second)["invite"]

    dan.join(ann.room(second))
    assert again(dan, first)["id"] == second["id"]


def test_an_old_link_leads_to_the_current_game_and_leaves_the_record_alone(team, first, guest):
    ann, eve = team[0], guest("Eve")
    second, record = again(ann, first), ann.export(first)
    assert [ok(come(eve, first)) for _ in range(2)] == [{"room": second["id"], "seat": 3}] * 2
    assert (seated(ann.room(second)), ann.export(first)) == (["Ann", "Bob", "Dan", "Eve"], record)
    assert (eve.room(first)["seat"], eve.room(first)["next_room"]) == (None, second["id"])
    assert second["link"] == first["link"] == f"/rooms/{first['id']}#invite={first['invite']}"


def test_a_past_game_takes_no_move_but_its_close(team, first):
    ann, bob, _ = team
    again(ann, first)
    for bot, kind in [(bob, "dip"), (bob, "leave"), (ann, "leave")]:
        assert refusal(bot.act(first, {"type": kind})) == (409, "past_game")
    assert refusal(post(ann, first, "bots"))[0] == 409
    assert ann.play(first, {"type": "close"})["state"]["revealed"]


def test_a_removed_friend_cannot_take_over_an_earlier_game(team, first, minute_passes):
    ann, _, dan = team
    second = again(ann, first)
    ann.play(second, {"type": "remove", "seat": 2})
    minute_passes()
    assert_shut_out(dan, first, second)
    assert refusal(team[1].act(first, {"type": "take_host"})) == (409, "past_game")
    assert (ann.state(first)["host"], seated(ann.room(first))) == (0, ["Ann", "Bob", "Dan"])


def test_one_who_has_gone_cannot_change_their_name_in_the_teams_games(team, first, staff):
    ann, _, dan = team
    ok(post(dan, first, "chat", {"text": "hi"}))
    ann.play(again(ann, first), {"type": "remove", "seat": 2})
    ok(dan.post("session", {"name": "Ann smells"}))
    assert (seated(ann.room(first))[2], chat(ann, first)) == ("Dan", [("Dan", "hi")])

    moderation.rename("admin", Player.objects.get(name="Ann smells"), "Quiet Fern", "rude")
    assert seated(ann.room(first))[2] == "Quiet Fern"
    ok(dan.delete("account"))
    assert seated(ann.room(first))[2] == "Former player"


def test_a_renewal_keeps_the_members_and_stops_the_old_link(team, first, guest):
    ann, bob, dan = team
    second = again(ann, first)
    dan.play(second, {"type": "leave"})
    renewed = ok(post(ann, first, "invite"))["invite"]
    assert [refusal(come(each, first)) for each in (guest(), dan)] == [(403, "bad_invite")] * 2
    assert ok(come(bob, first)) == {"room": second["id"], "seat": 1}
    assert ok(come(dan, {**first, "invite": renewed}))["seat"] == 2


def test_the_host_removes_a_player_from_the_team_in_any_of_its_rooms(team, first):
    ann, _, dan = team
    second, record = again(ann, first), ann.export(first)
    replies = [ann.play(first, {"type": "remove", "seat": 2}, id="twice") for _ in range(2)]
    assert (replies[0], ann.export(first)) == (replies[1], record)
    assert seated(ann.room(second)) == ["Ann", "Bob"]
    assert refusal(dan.get(f"rooms/{second['id']}")) == (404, "no_room")
    assert ok(ann.get(f"rooms/{second['id']}/audit"))["sound"]


def test_the_host_of_the_current_game_is_the_host_in_every_room(team, first, minute_passes):
    ann, bob, _ = team
    second = again(ann, first)
    minute_passes()
    bob.play(second, {"type": "take_host"})
    remove_dan = {"type": "remove", "seat": 2}
    assert refusal(ann.act(first, remove_dan)) == refusal(post(ann, first, "invite")) == (409, "host_only")
    bob.play(first, remove_dan)
    assert seated(bob.room(second)) == ["Ann", "Bob"]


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


def test_play_again_in_an_old_room_takes_everyone_to_a_game_that_is_not_over(team, first):
    ann, bob, _ = team
    second = again(ann, first)
    assert again(bob, first)["id"] == second["id"]
    ann.play(second, DIP)
    third = again(bob, first)
    assert (third["state"]["status"], seated(third)) == ("playing", ["Ann", "Bob", "Dan"])
    assert ann.room(first)["next_room"] == ann.room(second)["next_room"] == third["id"]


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


@pytest.mark.parametrize("ending", [DIP, {"type": "close"}])
def test_a_latecomer_waits_out_a_finished_game_and_plays_the_next(team, first, guest, ending):
    ann, eve = team[0], guest("Eve")
    second = again(ann, first)
    ann.play(second, ending)
    assert ok(come(eve, first)) == {"room": second["id"], "seat": None}
    followed = ok(post(eve, first, "follow"))
    assert (followed["id"], followed["seat"], bench(ann.room(second))) == (second["id"], None, ["Eve"])
    assert ok(eve.get("me/rooms"))["results"] == []
    assert seated(again(eve, second)) == ["Ann", "Bob", "Dan", "Eve"]


def test_the_team_has_one_chat(team, first):
    ann, bob, dan = team
    ok(post(dan, first, "chat", {"text": "again?"}))
    ann.play(first, {"type": "leave"})
    second = again(bob, first)
    ok(post(bob, first, "chat", {"text": "sent on the way out"}))
    ok(post(dan, second, "chat", {"text": "here"}))
    said = [("Dan", "again?"), ("Bob", "sent on the way out"), ("Dan", "here")]
    assert chat(bob, second) == chat(bob, first) == said
    assert [each["seat"] for each in ok(bob.get(f"rooms/{second['id']}/chat"))["results"]] == [1, 0, 1]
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


def test_the_host_picks_any_game_and_the_team_keeps_its_link(team, first):
    ann, bob, _ = team
    feast = {"game": "festival", "options": {"preset": "feast"}}
    assert refusal(post(bob, first, "rematch", feast)) == (409, "host_only")
    assert refusal(post(ann, first, "rematch", {"game": "chess"})) == (400, "unknown_game")
    assert refusal(post(ann, first, "rematch", {"game": "dip", "options": {"goal": 0}}))[0] == 400

    second = ok(post(ann, first, "rematch", feast))
    assert (len(second["state"]["places"]), second["visibility"]) == (3, "private")
    ann.play(second, {"type": "close"})
    third = ok(post(ann, second, "rematch", {"game": "spilled", "options": {"mode": "hands"}}))
    assert (len(third["state"]["hands"]), seated(third)) == (3, ["Ann", "Bob", "Dan"])
    assert third["link"] == first["link"]

    page = ok(bob.get(f"teams/{first['team']}"))
    assert (page["room"], page["playing"], page["games"], page["won"]) == (third["id"], True, 2, 1)
    games = ok(bob.get(f"teams/{first['team']}/rooms"))["results"]
    assert [each["game"] for each in games] == ["spilled", "festival", "dip"]
    (mine,) = ok(bob.get("me/teams"))["results"]
    assert (mine["id"], mine["names"], mine["games"]) == (first["team"], ["Ann", "Dan"], 3)


def test_a_picked_game_that_is_too_small_for_the_team_leaves_one_on_the_bench(team, first, guest, caplog):
    for name in ("Eve", "Fay"):
        guest(name).join(first)
    hands = ok(post(team[0], first, "rematch", {"game": "spilled", "options": {"mode": "hands"}}))
    assert (len(seated(hands)), bench(hands), caplog.records) == (4, ["Fay"], [])


def test_trying_a_deal_again_takes_the_team_and_its_bots(guest):
    ann, bob = guest("Ann"), guest("Bob")
    room = ann.create("spilled", {"mode": "hands", "seats": 3})
    bob.join(room), ok(post(ann, room, "bots"))
    ann.play(room, {"type": "close"})
    retry = ok(post(bob, room, "rematch", {"at": 0}))
    assert (retry["parent"]["room"], retry["team"]) == (room["id"], room["team"])
    assert seated(retry) == ["Ann", "Bob", "Sprout"]


def test_playing_alone_makes_no_team_to_list(guest):
    ann = guest()
    room = ann.create("dip", {"goal": 1})
    ann.play(room, DIP)
    again(ann, room)
    assert ok(ann.get("me/teams"))["results"] == []


class NewerRules(LuckyDipRules):
    version = "dip/2"


class RulesWithAnotherSetup(NewerRules):
    def start(self, setup, context):
        if setup["goal"] != 20:
            raise Invalid("bad_setup", "The goal is always 20 now.")
        return Pile(20)


@pytest.mark.parametrize(("newer", "goal"), [(NewerRules, 1), (RulesWithAnotherSetup, 20)])
def test_play_again_uses_the_newest_rules(team, first, monkeypatch, newer, goal):
    game = registry.game_named("dip")
    monkeypatch.setattr(type(game), "versions", (*game.versions, newer()))
    second = again(team[0], first)
    assert (team[0].log(second)[0]["action"]["rules"], second["state"]["goal"]) == ("dip/2", goal)


def test_a_game_that_cannot_be_loaded_does_not_hold_its_team(team, first, monkeypatch):
    ann, _, dan = team
    second = again(ann, first)
    member = ok(dan.get(f"teams/{first['team']}"))["me"]
    monkeypatch.delitem(registry._games, "dip")
    tables.forget()
    ok(ann.post(f"teams/{first['team']}/members/{member}/remove"))
    assert seated(ok(post(ann, second, "rematch", {"game": "festival"}))) == ["Ann", "Bob"]


def test_the_first_to_take_a_name_is_the_first_of_its_namesakes(guest):
    older, host, first_sam = guest("Sam"), guest("Lucky Maple"), guest("Sam")
    room = host.create("dip", {"goal": 1})
    first_sam.join(room), older.join(room)
    ok(host.post("session", {"name": "Sam"}))
    host.play(room, DIP)
    for each in (host.room(room), again(host, room)):
        assert [player["label"] for player in each["players"]] == ["Sam (3)", "Sam (1)", "Sam (2)"]


def test_a_hidden_room_tells_its_host_so(guest, staff):
    ann = guest()
    room = ann.create("dip")
    staff.post("/admin/rooms/room/", {"action": "hide", "_selected_action": room["id"]})
    assert (ann.room(room)["visibility"], ann.room(room)["hidden"]) == ("private", True)
    assert ok(ann.get("me/rooms"))["results"][0]["visibility"] == "private"


def test_trying_a_hidden_game_again_does_not_show_it(guest, staff):
    ann = guest()
    first = ann.create("spilled", {"authored": "classic"})
    play(ann, first, CLASSIC_WIN)
    play_first_moves(ann, again(ann, first))
    staff.post("/admin/rooms/room/", {"action": "hide", "_selected_action": first["id"]})
    assert ok(post(ann, first, "rematch", {"at": 0}))["hidden"]
