"""Feast on the platform, through the public API."""

import pytest

from tests.festival.feast.support import HAZEL, OAK, PINE, forage, serve, setup_of
from tests.support.bot import ok, refusal
from tests.support.server import eventually
from toadstool.game import Opening
from toadstool.kernel import audit
from toadstool_festival.content import load_shipped
from toadstool_festival.models import FeastGuest, FeastLevel, FeastSpot, Preset
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing import lifecycle


def feast_for(*players, **options):
    room = players[0].create("festival", {"preset": "feast", "seats": len(players)} | options)
    for player in players[1:]:
        player.join(room)
    return room


def rest_to_the_end(room, *players):
    while players[0].state(room)["status"] == "playing":
        for player in players:
            player.play(room, player.state(room)["choices"][-1])


def follow_the_witness(room, *players):
    for round, choices in enumerate(tables.current(room["id"]).opening.setup["witness"], 1):
        for player, choice in zip(players, choices, strict=True):
            player.play(room, {"type": "choose", "round": round} | choice)


def test_the_review_waits_for_the_end_and_is_for_those_who_may_see_the_room(guest, stranger):
    ann = guest()
    room, sandbox = ann.create("festival", {"preset": "feast"}, visibility="private"), ann.create("festival")
    path = f"festival/rooms/{room['id']}/review"
    assert refusal(ann.get(path)) == (409, "not_over")
    assert refusal(ann.get(f"festival/rooms/{sandbox['id']}/review")) == (404, "other_game")

    rest_to_the_end(room, ann)
    slip = ok(ann.get(path))["slip"]
    assert slip["stars"] > 0
    assert slip["line"][0]["round"] == slip["round"]
    assert stranger.get(path).status_code == 404


def test_the_record_counts_one_meal_for_each_guest_however_many_trips_it_took(guest):
    ann = guest()
    hazel, *others = setup_of()["guests"]
    trips = forage(PINE), serve(HAZEL), forage(OAK), serve(HAZEL)
    setup = setup_of(1, guests=[hazel | {"order": {"mushrooms": 2}}, *others])
    opening = Opening(setup, rules="festival/2")
    room = lifecycle.open_dealt(identity.credential_for(ann.token).player, "festival", opening, "private")
    for round, trip in enumerate(trips, 1):
        ann.play({"id": room.id}, {"type": "choose", "round": round} | trip)
    assert ok(ann.get("festival/record"))["meals"] == 1


def test_a_feast_is_played_in_secret_and_audited_in_the_open(guest, stranger):
    ann, ben = guest(), guest()
    room = feast_for(ann, ben, difficulty="hard")
    ann.play(room, ann.state(room)["choices"][0])

    watched = stranger.state(room)
    assert (watched["chosen"], watched["clues"], watched["choices"]) == ([0], [], [])
    assert ben.state(room)["places"][0]["choice"] is None
    opening, *_, choice = stranger.log(room)
    assert not {"wood", "clues", "witness"} & set(opening["action"]["setup"])
    assert choice["action"] == {"type": "choose", "round": 1}
    assert ann.post(f"rooms/{room['id']}/chat", {"text": "The oak!"}).status_code == 409

    follow_the_witness(room, ann, ben)
    state = stranger.state(room)
    assert (state["status"], state["ending"]["stars"], state["revealed"]) == ("won", 3, True)
    assert audit.verify(stranger.export(room).splitlines(), registry.rulebooks()).sound
    assert ann.post(f"rooms/{room['id']}/chat", {"text": "Again?"}).is_success
    record = ok(ben.get("festival/record"))
    assert (record["won"], record["feasts"], record["stars"]) == (1, 1, 3)
    assert [level["best_stars"] for level in ok(ben.get("festival/levels"))["results"]] == [0, 0, 3]
    [listing] = ok(ben.get("me/rooms"))["results"]
    assert (listing["summary"]["outcome"], listing["summary"]["stars"]) == ("won", 3)


def test_following_the_guide_wins_but_earns_no_stars_on_the_level(guest):
    ann = guest()
    room = feast_for(ann, guided=True)
    while advice := ann.state(room)["advice"]:
        ann.play(room, advice["choice"])
    assert ok(ann.get(f"rooms/{room['id']}/standing")) == {"result": "won", "practice": False, "clean": False}
    assert ok(ann.get("festival/levels"))["results"][0]["best_stars"] == 0


def test_a_bot_chooses_for_a_slow_player_and_a_resend_applies_once(guest, monkeypatch):
    ann, ben = guest(), guest()
    room = feast_for(ann, ben)
    state = ann.play(room, ann.state(room)["choices"][0])["state"]
    call = {"type": "call_time", "round": 1, "answer": [{"kind": "rest"}] * 2}
    assert refusal(ann.act(room, call)) == (409, "too_early")

    monkeypatch.setattr(clock, "now", lambda: state["due_at"])
    event = ann.play(room, call, id="call")["event"]
    assert event["action"] == {"type": "call_time", "round": 1}
    assert event["facts"][0] == {"type": "round_played", "round": 1, "stand_ins": [1]}
    assert ann.play(room, call, id="call")["event"] == event
    assert ben.state(room)["places"][1]["away"]


@pytest.mark.parametrize(
    ("change", "bots"),
    [({"difficulty": "hard"}, 2), ({"seats": 3}, 1), ({"seats": 2}, 0), ({"preset": "classic"}, 0)],
)
def test_bots_follow_only_to_a_game_that_they_can_play_and_that_has_room(guest, change, bots):
    ann, ben = guest(), guest()
    room = feast_for(ann, seats=4)
    for _ in range(2):
        ok(ann.post(f"rooms/{room['id']}/bots"))
    ben.join(room)
    ann.play(room, {"type": "close"})
    sequel = ok(ann.post(f"rooms/{room['id']}/rematch", {"options": change}))
    assert [player["bot"] for player in sequel["players"]] == [False, False] + [True] * bots


def test_a_smaller_table_sends_the_others_to_the_bench(guest):
    ann, ben = guest(), guest("Ben")
    room = feast_for(ann, ben)
    ann.play(room, {"type": "close"})
    sequel = ok(ann.post(f"rooms/{room['id']}/rematch", {"options": {"seats": 1}}))
    assert (len(sequel["state"]["places"]), [each["name"] for each in sequel["bench"]]) == (1, ["Ben"])


def test_play_again_deals_afresh_for_those_who_stayed(guest):
    ann, ben, cat = guest(), guest(), guest()
    room = feast_for(ann, ben, cat, difficulty="medium", clock=30)
    rest_to_the_end(room, ann, ben, cat)
    cat.play(room, {"type": "leave"})
    again = f"rooms/{room['id']}/rematch"
    state = ok(ann.post(again, {"options": {"difficulty": "easy"}}))["state"]
    assert (state["difficulty"], state["clock"], len(state["places"]), state["begun"]) == (
        "easy",
        30,
        2,
        True,
    )


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"seats": 7}, "seats"),
        ({"seats": 0}, "seats"),
        ({"clock": 5}, "clock"),
        ({"difficulty": "expert"}, "easy, medium, hard"),
        ({"seats": 2, "guided": True}, "guided"),
        ({"preset": "classic", "seats": 2}, "feast"),
    ],
)
def test_bad_options_are_named(guest, options, named):
    reply = guest().post("rooms", {"game": "festival", "options": {"preset": "feast"} | options})
    assert refusal(reply) == (400, "bad_options")
    assert named in reply.json()["detail"]


def test_an_operators_own_preset_called_feast_still_opens(guest):
    ann = guest()
    assert ann.create("festival", {"preset": "feast"})["state"]["rules"] == "festival/2"
    Preset.objects.create(key="feast", title="Harvest supper").full_clean()

    theirs = ann.create("festival", {"preset": "feast"})
    ann.play(theirs, {"type": "close"})
    assert ok(ann.post(f"rooms/{theirs['id']}/rematch"))["state"]["title"] == "Harvest supper"
    assert feast_for(ann)["state"]["rules"] == "festival/2"


def test_a_feast_outlives_its_content_and_loading_undoes_no_edit(guest):
    ann = guest()
    room = feast_for(ann)
    before = ann.state(room)
    FeastGuest.objects.all().delete()
    FeastSpot.objects.all().delete()
    FeastLevel.objects.update(title="Changed")
    load_shipped()

    assert not FeastGuest.objects.exists()
    assert ann.room(room, at=0)["state"] == before
    follow_the_witness(room, ann)
    assert ann.state(room)["status"] == "won"


def test_a_bot_takes_the_place_of_whoever_leaves_and_comes_to_the_next_feast(server):
    ann, ben = server.guest("Ann"), server.guest("Ben")
    room = feast_for(ann, ben)
    ben.play(room, {"type": "leave"})
    ann.play(room, ann.state(room)["choices"][0])
    played = ann.play(room, {"type": "call_time", "round": 1})["event"]["facts"]
    assert played[0]["stand_ins"] == [1]

    assert ok(ann.post(f"rooms/{room['id']}/bots")) == {"seat": 2}
    while (state := ann.state(room))["status"] == "playing":
        eventually(lambda: ann.state(room)["chosen"] == [2])
        ann.play(room, state["choices"][-1])
    assert not any(report["stand_ins"] for report in state["history"][1:])
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]

    again = ok(ann.post(f"rooms/{room['id']}/rematch"))
    eventually(lambda: ann.state(again)["chosen"] == [1])


def test_the_others_can_end_a_feast_that_its_host_has_abandoned_and_play_again(guest, monkeypatch):
    ann, ben = guest(), guest()
    room = feast_for(ann, ben, difficulty="medium")
    clues, later = ben.state(room)["clues"], clock.now() + 120_000
    monkeypatch.setattr(clock, "now", lambda: later)
    state = ben.play(room, {"type": "take_host"})["state"]
    assert (state["seats"], state["place"], state["clues"]) == ([1, 0], 1, clues)

    ben.play(room, {"type": "remove", "seat": 0})
    assert ben.play(room, {"type": "close"})["state"]["ending"]["stars"] == 0
    record = ok(ben.get("festival/record"))
    assert (record["won"], record["lost"], record["feasts"]) == (0, 0, 0)
    state = ok(ben.post(f"rooms/{room['id']}/rematch"))["state"]
    assert (state["difficulty"], len(state["places"]), state["begun"]) == ("medium", 1, True)


def test_a_lost_feast_is_in_the_history_beside_a_sandbox_that_is_as_it_was(guest):
    ann = guest()
    rest_to_the_end(feast_for(ann), ann)
    for preset in ("classic", "grand", "challenge"):
        room = ann.create("festival", {"preset": preset})
        assert ann.log(room)[0]["action"]["rules"] == "festival/1"
    assert ann.log(ann.create("festival"))[0]["action"]["setup"]["preset"] == "classic"

    record = ok(ann.get("festival/record"))
    assert (record["festivals"], record["lost"], record["feasts"], record["stars"]) == (5, 1, 1, 0)
    assert [row["summary"]["outcome"] for row in ok(ann.get("me/rooms"))["results"]].count("lost") == 1
