"""The Festival on the platform: the public API, and many hands at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from tests.support.bot import ok, refusal
from toadstool.kernel import chance

FORAGE = {"type": "forage"}


def feed(guest):
    return {"type": "feed", "guest": guest}


def test_the_default_is_a_classic_table_with_four_friends_of_mixed_satisfaction(guest):
    state = guest().create("festival")["state"]
    assert (state["status"], state["preset"], state["table"]["mushrooms"]) == ("playing", "classic", 3)
    assert [friend["satisfaction"] for friend in state["guests"]] == [0, 1, 2, 1]
    assert not any(state["features"].values())


@pytest.mark.parametrize("preset", ["grand", "challenge"])
def test_the_other_presets_have_every_feature(guest, preset):
    state = guest().create("festival", {"preset": preset})["state"]
    assert all(state["features"].values())
    assert (state["forages"] is not None) == (preset == "challenge")


@pytest.mark.parametrize(
    ("options", "code"),
    [({"preset": "grnd"}, "unknown_preset"), ({"preset": 1}, "bad_options"), ({"mode": "x"}, "bad_options")],
)
def test_bad_options_are_refused(guest, options, code):
    assert refusal(guest().post("rooms", {"game": "festival", "options": options})) == (400, code)


def test_a_refusal_leaves_no_event_and_uses_no_draw(guest):
    ann = guest()
    room = ann.create("festival")
    ann.play(room, FORAGE)
    assert refusal(ann.act(room, {"type": "forage", "food": "berry"})) == (409, "feature_off")
    assert refusal(ann.act(room, {"type": "invite", "name": "a" * 41})) == (400, "text_too_long")
    ann.play(room, FORAGE)
    secret = bytes.fromhex(ann.play(room, {"type": "close"})["event"]["action"]["secret"])
    draws = [event["draws"] for event in ann.log(room)]
    assert draws == [[], [chance.draw(secret, 0)], [chance.draw(secret, 1)], []]


def test_only_the_clean_name_enters_the_log(guest):
    ann = guest()
    reply = ann.play(ann.create("festival"), {"type": "invite", "name": " " * 500 + "Bo", "admin": True})
    assert reply["event"]["action"] == {"type": "invite", "name": "Bo"}


def test_only_the_host_closes_and_nothing_shows_the_secret_before(guest, staff):
    ann, bo = guest("Ann"), guest("Bo")
    room = ann.create("festival", {"preset": "grand"})
    bo.join(room)
    seen = [str(room), str(bo.play(room, FORAGE))]
    assert refusal(bo.act(room, {"type": "close"})) == (409, "host_only")
    paths = ["rooms", *(f"rooms/{room['id']}{end}" for end in ("", "?at=0", "/log", "/reel", "/audit"))]
    seen += [ann.get(path).raise_for_status().text for path in paths]
    seen.append(staff.get(f"/admin/rooms/room/{room['id']}/change/").text)

    reply = ann.play(room, {"type": "close", "secret": "00"})
    secret = reply["event"]["action"]["secret"]
    assert chance.commitment(bytes.fromhex(secret)) == ann.log(room)[0]["action"]["commitment"]
    assert all(room["id"] in text or "sealed" in text for text in seen)
    assert not any(secret in text for text in seen)
    assert reply["state"]["status"] == "closed"
    assert ok(bo.get(f"rooms/{room['id']}/audit"))["draws"] == "checked"
    assert refusal(ann.act(room, FORAGE)) == (409, "closed")


def test_the_record_adds_up_a_players_festivals(guest):
    ann = guest()
    ann.play(ann.create("festival"), feed(1))
    challenge = ann.create("festival", {"preset": "challenge"})
    for _ in range(challenge["state"]["forages"]["total"]):
        state = ann.play(challenge, {"type": "forage", "food": "berry"})["state"]
    # With no mushrooms sought, Otto cannot be made content, so serving everything loses.
    meals = 1
    for food in ("mushroom", "poisonous", "berry"):
        for diner in reversed(state["guests"]):
            while ann.act(challenge, feed(diner["id"]) | {"food": food}).is_success:
                meals += 1
    totals = {"festivals": 2, "meals": meals, "won": 0, "lost": 1, "feasts": 0, "stars": 0}
    assert ok(ann.get("festival/record")) == totals


def at_once(sockets, actions):
    barrier = Barrier(len(sockets))

    def act(socket, action):
        barrier.wait()
        return socket.act(action)

    with ThreadPoolExecutor(len(sockets)) as threads:
        return list(threads.map(act, sockets, actions))


@pytest.fixture
def seat_team(server):
    with ExitStack() as stack:

        def seat(size):
            bots = [server.guest(f"Bot {number}") for number in range(size)]
            room = bots[0].create("festival")
            for bot in bots[1:]:
                bot.join(room)
            return bots[0], room, [stack.enter_context(bot.socket(room)) for bot in bots]

        yield seat


def test_simultaneous_forages_all_land(seat_team):
    host, room, sockets = seat_team(8)
    answers = [answer for _ in range(3) for answer in at_once(sockets, [FORAGE] * 8)]
    assert sorted(answer["seq"] for answer in answers) == list(range(8, 32))
    finds = sum(event["facts"] == [{"type": "found", "food": "mushroom"}] for event in host.log(room))
    assert host.state(room)["table"]["mushrooms"] == 3 + finds


def test_two_feeds_of_the_last_mushroom_give_one_success_and_one_reason(seat_team):
    host, room, sockets = seat_team(2)
    host.play(room, feed(1))
    host.play(room, feed(1))
    landed, refused = sorted(at_once(sockets, [feed(2), feed(4)]), key=lambda answer: answer["type"])
    assert (landed["type"], refused["code"]) == ("ack", "table_empty")
    assert "forage" in refused["detail"]
    state = host.state(room)
    assert state["table"]["mushrooms"] == 0
    assert sum(friend["satisfaction"] for friend in state["guests"]) == 4 + 3
