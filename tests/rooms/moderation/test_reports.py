import re

import pytest

from tests.support.bot import ok, refusal
from toadstool_games.rooms.models import Message, Player, Report, StaffAction
from toadstool_games.rooms.reading import sanctions
from toadstool_games.rooms.system import clock, limits

QUEUE = "/admin/rooms/report/"


def report(bot, room, **body):
    return bot.post(f"rooms/{room['id']}/reports", body)


def say(bot, room, text):
    return ok(bot.post(f"rooms/{room['id']}/chat", {"text": text}))["id"]


def offered(moderator):
    """The queue's buttons, by label."""
    links = re.findall(r'<a class="button[^"]*" href="/admin/rooms/([^"]+)">(\w+)', moderator.get(QUEUE).text)
    return {label: path for path, label in links}


def test_a_report_keeps_a_name_that_is_then_changed(moderator, room, bob, stranger):
    ok(bob.post("session", {"name": "<b>Rude</b>"}))
    assert report(stranger, room, seat=1, note="<i>look</i>").status_code == 201
    ok(bob.post("session", {"name": "Saint"}))
    page = moderator.get(QUEUE).text
    assert "&lt;b&gt;Rude" in page
    assert "<i>look" not in page
    assert list(offered(moderator)) == ["Rename", "Mute", "Ban", "Dismiss"]


def test_one_deed_answers_every_report_of_a_message_and_no_other(moderator, room, ann, bob):
    rude, other = say(bob, room, "rude"), say(bob, room, "ruder")
    for body in (
        {"message": other},
        {"message": rude},
        {"message": rude},
        {"message": rude, "reason": "spam"},
    ):
        ok(report(ann, room, **body))
    moderator.do(offered(moderator)["Remove"])
    assert list(Report.objects.order_by("id").values_list("said", "outcome")) == [
        ("ruder", ""),
        ("rude", "Removed"),
        ("rude", "Removed"),
    ]
    assert [message.text for message in Message.objects.all()] == ["ruder"]
    moderator.do(offered(moderator)["Dismiss"])
    assert offered(moderator) == {}
    assert "ruder" in moderator.get(QUEUE, {"state": "closed"}).text
    assert [each.deed for each in StaffAction.objects.order_by("id")] == ["delete", "dismiss"]


def test_a_report_of_a_room_keeps_the_names_typed_into_it(moderator, room, ann, stranger):
    ann.play(room, {"type": "invite", "name": "Real Person"})
    ok(report(stranger, room, reason="personal"))
    assert "Real Person" in Report.objects.get().said
    assert list(offered(moderator)) == ["Hide", "Purge", "Dismiss"]
    moderator.do(offered(moderator)["Purge"])
    assert not Report.objects.exists()


def test_nobody_can_report_what_they_cannot_see(room, ann, bob, stranger):
    private = bob.create("festival", visibility="private")
    here, elsewhere = say(bob, room, "here"), say(bob, private, "elsewhere")
    assert refusal(report(stranger, room, message=here)) == (404, "no_message")
    assert refusal(report(ann, room, message=elsewhere)) == (404, "no_message")
    assert refusal(report(ann, private, seat=0)) == (404, "no_room")
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"seat": 7}, 404),
        ({"message": 2**52}, 404),
        ({"seat": 0, "message": 1}, 400),
        ({"reason": "whim"}, 400),
        ({"note": "x" * 301}, 400),
        ({"note": "\0"}, 400),
    ],
)
def test_a_bad_report_is_refused(room, ann, body, status):
    assert refusal(report(ann, room, **body))[0] == status


def test_erasure_takes_what_a_player_said_once_a_moderator_has_read_it(moderator, room, ann, bob):
    ok(report(ann, room, seat=1))
    moderator.do(offered(moderator)["Dismiss"])
    ok(report(bob, room, seat=0, note="It is Bob writing"))
    ok(report(ann, room, message=say(bob, room, "rude")))
    moderator.to_player("Bob", "ban")
    ok(bob.delete("account"))
    queue = moderator.get(QUEUE).text
    assert ("rude" in queue, "A deleted account" in queue) == (True, True)
    moderator.do(offered(moderator)["Dismiss"])
    assert list(Report.objects.values_list("said", "note", "reporter")) == [("Ann", "", None)]


def test_erasure_by_staff_takes_the_waiting_reports_too(moderator, room, ann):
    ok(report(ann, room, seat=1))
    moderator.to_player("Bob", "erase")
    assert not Report.objects.exists()


@pytest.mark.parametrize(("action", "state"), [("Ban", "Banned"), ("Mute", "Muted")])
def test_a_second_report_shortens_a_sanction_only_on_purpose(moderator, room, ann, bob, action, state):
    def end():
        return getattr(Player.objects.get(name="Bob"), f"{state.lower()}_until")

    for text in ("rude", "ruder", "rudest"):
        ok(report(ann, room, message=say(bob, room, text)))
    assert "Shorten" not in moderator.get(f"/admin/rooms/{offered(moderator)[action]}").text
    moderator.do(offered(moderator)[action], term="good")
    assert f"<b>{state} until further notice</b>" in moderator.get(QUEUE).text

    moderator.do(offered(moderator)[action])
    assert f"They stay {state.lower()} until further notice" in moderator.get(QUEUE).text
    assert (end(), Report.objects.filter(outcome="").count()) == (sanctions.FOR_GOOD, 1)

    moderator.do(offered(moderator)[action], shorten="on")
    assert clock.now() < end() <= clock.now() + 24 * 3_600_000
    assert StaffAction.objects.latest("id").detail == "offensive, shortened to a day"


def test_reports_are_limited_by_player_and_by_address(room, ann, stranger, settings, monkeypatch):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    monkeypatch.setattr(limits, "_local", limits.FixedWindowRateLimiter(limits.MemoryStorage()))
    assert [report(ann, room).status_code for _ in range(21)] == [201] * 20 + [429]
    assert [report(stranger, room).status_code for _ in range(41)] == [201] * 40 + [429]
