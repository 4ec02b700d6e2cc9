"""Rules that are edited in place, with games already stored. Sockets and pages are in tests/browser."""

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from tests.support.bot import ok, refusal
from tests.third_game.pockets import PocketsRules
from tests.third_game.rules import Found, LuckyDipRules
from toadstool.kernel.rules import View
from toadstool.rules import Refusal
from toadstool_games.rooms.bots import playing
from toadstool_games.rooms.logs import recheck, store, tables
from toadstool_games.rooms.models import Listing, Result
from toadstool_games.rooms.system import clock, pool

DIP = {"type": "dip"}


@pytest.fixture
def edit(monkeypatch):
    """Passes what `step` gives through `change`, as after a restart with edited rules."""

    def edit(change, rules=LuckyDipRules):
        step = rules.step
        monkeypatch.setattr(rules, "step", lambda *given: change(*step(*given), given[-1]))
        tables.forget()

    return edit


def played(ann, goal=1000):
    room = ann.create("dip", {"goal": goal})
    for _ in range(min(goal, 3)):
        ann.play(room, DIP)
    return room


def other_facts(pile, facts, context):
    return pile, [Found(facts[0].acorns + 1)]


def another_draw(pile, facts, context):
    context.dice.choose(2)
    return pile, facts


def a_draw_fewer(pile, facts, context):
    context.dice.drawn.clear()
    return pile, facts


def refused(pile, facts, context):
    raise Refusal("no", "You cannot dip now.")


def crashed(pile, facts, context):
    raise KeyError("acorn")


def other_state(pile, facts, context):
    return replace(pile, acorns=pile.acorns + 1), facts


def never_won(pile, facts, context):
    return replace(pile, status="playing"), facts


def rechecked(capsys):
    """Its exit code, and what it printed."""
    try:
        call_command("recheck")
    except SystemExit as exit:
        return exit.code, capsys.readouterr().out
    return 0, capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "seq", "part"),
    [
        (other_facts, 1, "facts"),
        (another_draw, 1, "draws"),
        (a_draw_fewer, 1, "draws"),
        (refused, 1, "outcome"),
        (crashed, 1, "outcome"),
        (other_state, 3, "state"),
    ],
)
def test_each_kind_of_edit_is_noticed_and_undoing_it_mends_the_room(
    ann, edit, monkeypatch, capsys, change, seq, part
):
    room = played(ann)
    before = ann.room(room)
    edit(change)
    reply = ann.get(f"rooms/{room['id']}")
    assert refusal(reply) == (409, "rules_changed")
    assert "dip/1" in reply.json()["detail"]
    assert f"event {seq} " in reply.json()["detail"]
    code, report = rechecked(capsys)
    assert code == 1
    assert f"Room {room['id']} (dip/1), event {seq}, {part}:" in report

    monkeypatch.undo()
    tables.forget()
    assert ann.room(room) == before
    assert rechecked(capsys) == (0, "1 of 1 game replayed as recorded.\n")


def test_every_route_that_needs_the_rules_refuses_and_the_log_is_kept(ann, guest, edit):
    room, healthy = played(ann), ann.create("festival")
    log, at = ann.export(room), f"rooms/{room['id']}"
    edit(other_facts)
    replies = [
        *(ann.get(at + route) for route in ("?at=0", "", "/reel", "/replay.html")),
        ann.post(f"{at}/rematch"),
        ann.post(f"{at}/forks", {"at": 0}),
        ann.act(room, DIP),
        guest().post(f"{at}/join", {"invite": room["invite"]}),
    ]
    assert [refusal(reply) for reply in replies] == [(409, "rules_changed")] * len(replies)
    assert ann.export(room) == log
    assert ann.get(f"{at}/receipt").is_success
    for rooms in "rooms", "me/rooms":
        has_state = {each["id"]: "state" in each for each in ok(ann.get(rooms))["results"]}
        assert has_state == {room["id"]: False, healthy["id"]: True}
    assert ann.delete("account").is_success


def test_the_rooms_audit_blames_the_rules_unless_the_log_was_altered(ann, edit, monkeypatch):
    room = played(ann)
    edit(other_facts)
    # The pool's processes would not have the edit.
    monkeypatch.setattr(pool, "run", lambda function, *arguments, seconds: function(*arguments))
    assert refusal(ann.get(f"rooms/{room['id']}/audit")) == (409, "rules_changed")
    lines = list(store.lines(room["id"]))
    monkeypatch.setattr(store, "lines", lambda *_: [*lines[:3], lines[3].replace('"seat":0', '"seat":1')])
    verdict = ok(ann.get(f"rooms/{room['id']}/audit"))
    assert (verdict["sound"], verdict["cannot_check"]) == (False, False)


@pytest.mark.parametrize("release", ["this one", "an earlier one"])
def test_an_edit_that_changes_only_the_ending_is_noticed_and_rebuild_does_not_bury_it(ann, edit, release):
    room = played(ann, goal=1)
    if release == "an earlier one":
        Listing.objects.update(fingerprint=None)
    edit(never_won)
    with pytest.raises(CommandError):
        call_command("rebuild")
    assert refusal(ann.get(f"rooms/{room['id']}")) == (409, "rules_changed")
    assert Result.objects.get().status == "won"


def test_an_operator_can_accept_an_edit_only_if_the_log_agrees_with_it(ann, edit):
    room = played(ann)
    acorns = ann.state(room)["acorns"]
    edit(other_state)
    call_command("rebuild", accept_edits="dip")
    assert ann.state(room)["acorns"] == acorns + 3
    edit(other_facts)
    with pytest.raises(CommandError):
        call_command("rebuild", accept_edits="dip")


def test_a_state_may_gain_a_field(ann, edit):
    class Counted(View, frozen=True):
        goal: int
        acorns: int
        status: str
        last: int

    room = played(ann)
    edit(lambda pile, facts, _: (Counted(pile.goal, pile.acorns, pile.status, facts[0].acorns), facts))
    assert ann.state(room)["last"] in (1, 2, 3)


def test_a_move_that_an_earlier_release_saved_is_not_held_to_an_older_fingerprint(ann):
    room = played(ann)
    older = Listing.objects.get().fingerprint
    ann.play(room, DIP)
    Listing.objects.update(fingerprint=older)
    tables.forget()
    assert ann.room(room)["seq"] == 4


def test_a_sealed_fact_is_checked_and_is_told_only_to_the_operator(ann, guest, edit, capsys, caplog):
    room = ann.create("pockets")
    guest().join(room)
    ann.play(room, {"type": "give", "acorns": ann.state(room)["pockets"][0]})
    edit(lambda state, facts, _: (state, [fact for fact in facts if not fact.sealed]), PocketsRules)
    reply = ann.get(f"rooms/{room['id']}")
    assert refusal(reply) == (409, "rules_changed")
    assert "emptied" not in reply.text + caplog.text
    report = rechecked(capsys)[1]
    assert '  recorded: [{"type":"gave"},{"type":"emptied"}]\n  replayed: [{"type":"gave"}]' in report


def test_a_sealed_game_that_would_now_be_over_is_noticed(ann, monkeypatch):
    room = ann.create("pockets")
    ann.play(room, {"type": "give", "acorns": 1})
    monkeypatch.setattr(PocketsRules, "is_over", lambda self, state: any(state.gifts))
    tables.forget()
    assert refusal(ann.get(f"rooms/{room['id']}")) == (409, "rules_changed")


def test_its_bots_rest_and_stay_due(ann, edit, monkeypatch):
    room = ann.create("pockets")
    ok(ann.post(f"rooms/{room['id']}/bots"))
    ann.play(room, {"type": "give", "acorns": 1})
    later = clock.now() + 5000
    monkeypatch.setattr(clock, "now", lambda: later)
    edit(lambda state, facts, _: (state, []), PocketsRules)
    assert playing.overdue() == [room["id"]]
    assert not playing.take_turn(room["id"])
    assert playing.overdue() == []
    assert playing.unseen_among([room["id"]]) == [room["id"]]


def test_start_up_samples_each_version_and_says_what_to_do(ann, edit, caplog):
    played(ann)
    for _ in range(recheck.SAMPLE_ROOMS):
        ann.create("dip")
    ann.create("festival")
    recheck.warn_of_edits()
    assert caplog.messages == []
    edit(other_facts)
    recheck.warn_of_edits()
    [warning] = caplog.messages
    assert "Undo the edit to dip/1" in warning
    assert "toadstool recheck" in warning
