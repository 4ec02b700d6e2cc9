from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from tests.gatherings.support import Party
from tests.rooms.moderation.test_purge import everything_stored
from tests.spilled.support import CLASSIC, CLASSIC_WIN, play
from tests.support.bot import ok, refusal
from toadstool_games.rooms.models import Event, Listing, Message, Player, Room, StaffAction
from toadstool_games.rooms.moderation import pruning
from toadstool_games.spilled.models import AuthoredPuzzle

ALL = "--guests=30", "--rooms=30", "--chat=30"


def let_days_pass(days=40):
    Player.objects.update(seen=timezone.localdate() - timedelta(days=days))
    Listing.objects.update(updated=F("updated") - days * 86_400_000)
    Message.objects.update(created=F("created") - timedelta(days=days))


def prune(*arguments):
    call_command("prune", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def say(bot, room, text="Hello"):
    return ok(bot.post(f"rooms/{room['id']}/chat", {"text": text}))


def report(bot, room, **about):
    bot.post(f"rooms/{room['id']}/reports", {"reason": "spam", **about}).raise_for_status()


def names():
    return {player.name for player in Player.objects.all()}


def test_only_an_age_with_no_dry_run_removes_anything(room, ann):
    say(ann, room)
    let_days_pass()
    prune("--guests=50")  # the first run loads the shipped groups
    before = everything_stored()
    assert prune().startswith("Nothing was removed.")
    assert prune("--guests=41", "--rooms=41", "--chat=41").count(" 0 found, 0 removed.") == 3
    counted = prune(*ALL, "--dry-run")
    assert everything_stored() == before

    assert prune(*ALL).splitlines() == [
        "Chat older than 30 days: 1 found, 1 removed.",
        "Rooms where nobody moved, idle for 30 days: 1 found, 1 removed.",
        "Guests not seen for 30 days: 2 found, 2 removed.",
    ]
    assert [line.split(": ")[1] for line in counted.splitlines()[:3]] == ["1 found.", "1 found.", "2 found."]
    assert [model.objects.count() for model in (Player, Room, Event)] == [0, 0, 0]
    assert str(StaffAction.objects.get()) == f"toadstool prune: purge room {room['id']}"
    assert refusal(ann.get("me/rooms"))[0] == 401


@pytest.mark.parametrize("age", ["0", "-1", "1.5", "30d", "", "٣", "9" * 5000])
def test_an_age_is_a_whole_number_of_days(age):
    with pytest.raises(CommandError, match="whole number of days"):
        prune(f"--chat={age}")


def test_a_pruned_guest_leaves_every_log_and_their_friends_record_as_it_was(ann, bob):
    ok(ann.post("account", {"username": "ann", "password": "damp woodland floor"}))
    AuthoredPuzzle.objects.update(daily_on=timezone.localdate())
    won, running = bob.create("spilled", {"daily": True, "mode": "free"}), bob.create("festival")
    ann.join(won), ann.join(running)
    play(bob, won, CLASSIC_WIN), bob.play(running, {"type": "forage"})
    logs, record = list(Event.objects.values_list()), ok(ann.get("spilled/record"))
    let_days_pass()
    prune(*ALL)

    assert names() == {"Ann"}
    assert (list(Event.objects.values_list()), ok(ann.get("spilled/record"))) == (logs, record)
    assert [seat["name"] for seat in ann.room(won)["players"]] == ["Former player", "Ann"]
    ann.play(running, {"type": "forage"})
    assert ok(ann.post(f"rooms/{won['id']}/rematch"))["state"]["status"] == "playing"


def test_guests_stay_while_anything_needs_them(guest, moderator, monkeypatch):
    monkeypatch.setattr(pruning, "PAGE", 2)
    kept = ["Banned", "Muted", "Reported", "Reporter", "Sender", "Friend", "Host", "Visitor", "Connected"]
    bots = {name: guest(name) for name in [*kept, "Idle"]}
    moderator.to_player("Banned", "ban"), moderator.to_player("Muted", "mute")
    report(bots["Reporter"], bots["Reported"].create("festival"), seat=0)
    shared = bots["Sender"].create("spilled", {"puzzle": CLASSIC})
    link = ok(bots["Sender"].post(f"spilled/rooms/{shared['id']}/challenges"))
    ok(bots["Friend"].post(f"spilled/challenges/{link['code']}"))
    ok(bots["Host"].post("gatherings", {}))
    let_days_pass()
    bots["Connected"].create("festival")
    Player.objects.update(seen=timezone.localdate() - timedelta(days=40))
    ok(bots["Visitor"].get("session"))

    assert prune(*ALL).count(" 0 found") == 2
    assert names() == set(kept)


def test_rooms_stay_while_anything_needs_them(ann, bob, guest):
    def new():
        return ann.create("spilled", {"puzzle": CLASSIC})

    ann.play(ann.create("festival"), {"type": "forage"})
    ann.play(ann.create("festival"), {"type": "close"})
    ann.play(first := ann.create("dip", {"goal": 1}), {"type": "dip"})
    ok(ann.post(f"rooms/{first['id']}/rematch"))
    ok(bob.post(f"rooms/{new()['id']}/forks", {"at": 0}))
    report(bob, new())
    ok(ann.post(f"spilled/rooms/{new()['id']}/challenges"))
    Party(guest, "Cat").start()
    talked_in, joined = new(), new()
    kept = set(Room.objects.all())
    bob.join(abandoned := new()), bob.play(abandoned, {"type": "leave"})
    ok(ann.post(f"rooms/{ann.create('spilled', {'mode': 'hands'})['id']}/bots"))
    let_days_pass()
    say(ann, talked_in), bob.join(joined)

    assert "2 found, 2 removed" in prune("--rooms=30")
    assert set(Room.objects.all()) == kept
    call_command("rebuild", verbosity=0)


def test_new_and_reported_chat_stays(room, ann, bob):
    say(ann, room, "old")
    report(bob, room, message=say(ann, room, "reported")["id"])
    let_days_pass()
    say(ann, room, "new")
    prune("--chat=30")
    assert {message.text for message in Message.objects.all()} == {"reported", "new"}


def test_what_comes_back_into_use_during_a_run_is_spared(room, ann):
    let_days_pass()
    cutoff = timezone.now() - timedelta(days=30)
    with pruning.chosen(pruning.ROOMS, cutoff) as rooms, pruning.chosen(pruning.GUESTS, cutoff) as guests:
        assert (rooms[0], guests[0]) == (1, 2)
        ann.play(room, {"type": "forage"})
        assert pruning.remove(pruning.ROOMS, cutoff, rooms[1]) == 0
        assert pruning.remove(pruning.GUESTS, cutoff, guests[1]) == 0


@pytest.mark.parametrize("unplayed", [0, 1])
def test_a_win_is_no_more_and_no_less_clean_once_another_tab_is_pruned(ann, unplayed):
    tabs = [ann.create("spilled", {"authored": "classic"}) for _ in range(2)]
    play(ann, tabs[1 - unplayed], CLASSIC_WIN)
    record = ok(ann.get("spilled/record"))
    let_days_pass()
    assert "1 removed" in prune("--rooms=30")
    assert ok(ann.get("spilled/record")) == record
    assert sum(row["clean"] for row in record["results"]) == unplayed
