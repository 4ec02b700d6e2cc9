import pytest

from tests.support.bot import ok, refusal
from toadstool_games.rooms.models import StaffAction
from toadstool_games.rooms.reading.word_list import STAND_IN, WordList

ORDINARY = (
    "Cassandra Scunthorpe Dickens Hancock Dickson Cummings Yoshitaka Analisa Fukuda Sussex Zoë 李明 Аня"
)
DISGUISED = [
    "fuck",
    "xXFuckYouXx",
    "sh1t",
    "f u c k",
    "f.u.c.k",
    "fuuuck",
    "\uff46uck",
    "fück",
    "Cassandra Shit",
]


def listed(bot):
    return {
        room["id"]: [each["name"] for each in room["players"]] for room in ok(bot.get("rooms"))["results"]
    }


def set_listed(bot, room, wanted):
    return bot.post(f"rooms/{room['id']}/listed", {"listed": wanted})


def test_the_list_spares_ordinary_names_and_sees_through_disguises():
    words = WordList()
    assert [name for name in [*ORDINARY.split(), "Ana Lopez", "J. R. R."] if words.hides(name)] == []
    assert [name for name in DISGUISED if not words.hides(name)] == []


@pytest.mark.parametrize(
    ("word", "rule", "hidden", "shown"),
    [
        ("Wölf", "hide", ["WOLF", "BigWolf7", "w0lf", "w.o.l.f", "wOlF"], ["Wolfgang"]),
        ("bad egg", "hide", ["A Bad_Egg"], ["Bad", "Egg"]),
        ("wolf", "anywhere", ["Wolfgang"], ["Wol"]),
        ("волк", "hide", ["Серый ВОЛК"], ["Волков"]),
        ("dick", "allow", ["Dickhead", "Dick Shit"], ["Dick", "Dick Smith"]),
        ("Dickson", "hide", ["Dickson"], []),
    ],
)
def test_the_operator_has_the_last_word(word, rule, hidden, shown):
    assert [name for name in hidden + shown if WordList([(word, rule)]).hides(name)] == hidden


def test_strangers_see_no_obscene_name_and_friends_see_what_was_typed(moderator, room, ann, bob, stranger):
    ok(bob.post("session", {"name": "Shithead"}))
    assert listed(stranger) == {room["id"]: ["Ann", STAND_IN]}
    assert "Shithead" not in stranger.get(f"rooms/{room['id']}").text
    assert "Shithead" not in stranger.get(f"rooms/{room['id']}/replay.html").text
    assert "Shithead" in ann.get(f"rooms/{room['id']}").text
    assert "Shithead" in ann.get("me/rooms").text

    moderator.do("listedword/add/", word="ann", rule="hide")
    assert listed(stranger) == {room["id"]: [STAND_IN, STAND_IN]}
    assert "would be hidden" in moderator.get("/admin/rooms/listedword/", {"q": "Ann Lee"}).text
    assert StaffAction.objects.get().detail == "Hide names with this word: ann"


def test_an_obscene_guest_keeps_a_festival_off_tv(room, ann, stranger):
    assert ok(stranger.get("featured"))["room"] == room["id"]
    ann.play(room, {"type": "invite", "name": "Shithead"})
    assert ok(stranger.get(f"featured?current={room['id']}"))["room"] is None


def test_only_the_host_lists_a_room_and_play_again_keeps_the_choice(ann, bob, stranger):
    room = ann.create("dip", {"goal": 1}, "unlisted")
    bob.join(room)
    assert set_listed(bob, room, True).status_code in (403, 409)
    assert listed(stranger) == {}
    ok(set_listed(ann, room, True))
    ann.play(room, {"type": "dip"})
    sequel = ok(bob.post(f"rooms/{room['id']}/rematch"))
    assert set(listed(stranger)) == {room["id"], sequel["id"]}

    ok(ann.post(f"rooms/{sequel['id']}/open", {"open": True}))
    for each in (room, sequel):
        ok(set_listed(ann, each, False))
    assert (listed(stranger), ann.room(sequel)["open"]) == ({}, False)
    ok(set_listed(ann, room, True))
    assert (stranger.room(room)["next_room"], bob.room(room)["next_room"]) == (None, sequel["id"])


def test_listing_never_gives_away_another_room(moderator, ann, bob):
    public, unlisted, private = (
        ann.create("spilled", {}, each) for each in ("public", "unlisted", "private")
    )
    forks = [
        ok(ann.post(f"rooms/{source['id']}/forks", {"at": 0, "unlisted": True}))
        for source in (public, unlisted, private)
    ]
    assert [fork["visibility"] for fork in forks] == ["unlisted", "unlisted", "private"]
    ok(set_listed(ann, forks[0], True))
    assert refusal(set_listed(ann, forks[1], True)) == (409, "leads_to_unlisted")
    assert refusal(set_listed(ann, private, True)) == (409, "private")
    moderator.do(f"room/{unlisted['id']}/hide/")
    assert refusal(set_listed(ann, unlisted, True)) == (409, "hidden")
