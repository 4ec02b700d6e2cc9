"""A link that gives a friend the same deal."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection

from tests.spilled.support import CLASSIC, CLASSIC_WIN, dealt, lobby, play, play_first_moves
from tests.support.bot import Bot, ok, refusal
from toadstool_games.rooms.people import accounts, identity
from toadstool_games.spilled.models import AuthoredPuzzle

UPLOADED = {"puzzle": CLASSIC, "mode": "free"}


def send(bot, room):
    return bot.post(f"spilled/rooms/{room['id']}/challenges")


def link_to(bot, room):
    return f"spilled/challenges/{ok(send(bot, room))['code']}"


def results(bot, link):
    return {
        rival["name"]: rival["first"] and rival["first"]["status"] for rival in ok(bot.get(link))["rivals"]
    }


@pytest.mark.parametrize(
    "options", [{}, {"seed": "moss"}, {"authored": "classic"}, UPLOADED, {"daily": True}]
)
def test_the_friend_gets_the_same_deal_and_nothing_of_the_private_room(ann, bob, stranger, options):
    room = ann.create("spilled", options, "private")
    play_first_moves(ann, room)
    link = link_to(ann, room)
    assert link_to(ann, room) == link
    before, theirs = stranger.get(link), ok(bob.post(link))

    assert dealt(bob, theirs) == dealt(ann, room)
    assert (theirs["state"]["line"], theirs["state"]["daily"]) == ([], room["state"]["daily"])
    assert (ok(before)["sender"], ok(before)["rivals"]) == ("Ann", [])
    assert results(bob, link) == {"Ann": None, "Bob": None}
    play_first_moves(bob, theirs)
    for shown in (before.text, bob.get(link).text, str(bob.log(theirs))):
        assert room["id"] not in shown
        assert room["invite"] not in shown
    assert refusal(bob.get(f"rooms/{room['id']}")) == (404, "no_room")
    assert lobby(stranger) == set()
    assert ok(bob.get(f"rooms/{theirs['id']}/audit"))["sound"]


def test_both_see_both_first_attempts_and_a_later_win(ann, bob):
    room = ann.create("spilled", UPLOADED)
    link = link_to(ann, room)
    theirs = ok(bob.post(link))
    play_first_moves(bob, theirs)
    assert results(ann, link) == {"Ann": None, "Bob": None}
    play(ann, room, CLASSIC_WIN)
    bob.play(theirs, {"type": "rewind", "turn": bob.state(theirs)["turn"], "day": 1})
    play(bob, theirs, CLASSIC_WIN)
    call_command("rebuild")

    for bot, own in [(ann, room), (bob, theirs)]:
        assert results(bot, link) == {"Ann": "won", "Bob": "lost"}
        assert ok(bot.get(f"spilled/rooms/{own['id']}/challenges"))["results"] == [ok(bot.get(link))]
        assert ok(bot.get("spilled/challenges"))["results"] == [ok(bot.get(link))]
    sender, friend = ok(ann.get(link))["rivals"]
    assert (sender["later"], friend["later"]["status"], friend["later"]["result"]["rewinds"]) == (
        None,
        "won",
        1,
    )


def test_one_who_knew_the_deal_is_marked(ann, bob):
    link = link_to(ann, ann.create("spilled", UPLOADED))
    play_first_moves(bob, bob.create("spilled", UPLOADED))
    play(bob, ok(bob.post(link)), CLASSIC_WIN)
    assert [rival["practice"] for rival in ok(bob.get(link))["rivals"]] == [False, True]


def test_the_link_leads_each_player_to_one_room(ann, bob, guest):
    room, mate, removed = ann.create("spilled", UPLOADED, "private"), guest("Cat"), guest("Dan")
    mate.join(room), removed.join(room), ann.play(room, {"type": "remove", "seat": 2})
    link = link_to(ann, room)

    def press(_):
        try:
            return ok(Bot(token=bob.token).post(link))["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        (theirs,) = set(threads.map(press, range(4)))
    bob.play(theirs, {"type": "leave"})
    assert ok(bob.post(link))["id"] == theirs
    assert [ok(bot.post(link))["id"] == room["id"] for bot in (ann, mate, removed)] == [True, True, False]
    assert sorted(results(ann, link)) == ["Ann", "Bob", "Cat", "Dan"]


def test_a_daily_is_the_friends_own_game_of_it(ann, bob, calendar):
    AuthoredPuzzle.objects.update(daily_on=calendar(0))
    theirs = ok(bob.post("spilled/daily"))
    play(bob, theirs, CLASSIC_WIN)
    link = link_to(ann, ok(ann.post("spilled/daily")))
    assert ok(bob.post(link))["id"] == theirs["id"]
    assert results(bob, link) == {"Ann": None, "Bob": "won"}


def test_a_deal_of_hands_can_be_sent_once_it_is_over(ann, bob):
    room = ann.create("spilled", {"mode": "hands"})
    assert refusal(send(ann, room)) == (409, "sealed")
    assert not ok(ann.get(f"spilled/rooms/{room['id']}/challenges"))["may_send"]
    ann.play(room, {"type": "close"})
    link = link_to(ann, room)
    theirs = ok(bob.post(link))
    assert theirs["state"]["hands"] == room["state"]["hands"]
    bob.play(theirs, {"type": "close"})
    assert results(bob, link) == {"Ann": "closed", "Bob": "closed"}
    assert ok(bob.get(f"rooms/{theirs['id']}/audit"))["sound"]


def test_what_cannot_be_sent(ann, bob):
    room = ann.create("spilled", UPLOADED)
    assert refusal(send(bob, room)) == (403, "no_seat")
    for other in (
        ok(ann.post(f"rooms/{room['id']}/forks", {"at": 0})),
        ann.create("spilled", {"tutorial": True}),
        ann.create("spilled", {"lesson": ok(ann.get("spilled/lessons"))["results"][0]["slug"]}),
    ):
        assert refusal(send(ann, other)) == (409, "not_for_sharing")
    for code in (room["id"], room["invite"], "%00", "x" * 500):
        assert refusal(bob.post(f"spilled/challenges/{code}")) == (404, "no_challenge")


def test_results_follow_a_login_and_go_with_an_erasure(ann, bob, guest):
    room, phone = ann.create("spilled", UPLOADED), guest()
    link = link_to(ann, room)
    ok(bob.post("account", {"username": "bob", "password": "damp woodland floor"}))
    play(phone, ok(phone.post(link)), CLASSIC_WIN)
    ok(bob.post(link))
    accounts.log_in("bob", "damp woodland floor", identity.credential_for(phone.token))
    assert results(bob, link) == {"Ann": None, "Bob": "won"}

    accounts.erase(identity.credential_for(ann.token).player)
    assert results(bob, link) == {"Bob": "won"}
    assert ok(bob.get(link))["sender"] == "Former player"
