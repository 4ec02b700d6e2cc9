import asyncio
import copy
import json

import pytest
from msgspec.structs import replace

from tests.faults import clockwork
from tests.faults.games import FEAST_GAME, GAMES
from tests.faults.parties import Party
from tests.faults.report import Recovery, Report
from tests.faults.storm import Storm
from tests.third_game.race import RACE
from toadstool.kernel import log
from toadstool.testing import given


@pytest.fixture(scope="module")
def storm(shared_cluster):
    """The report of a short storm, and each party with its log."""
    checked, check = [], Party.check
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Party, "check", lambda *both: checked.append(both) or check(*both))
        report = asyncio.run(Storm(shared_cluster, seed="1", say=print).run(5))
    return report, checked


def test_nothing_is_lost_through_one_fault_of_each_kind(storm):
    report, _ = storm
    assert len({recovery.fault for recovery in report.recoveries}) == 5
    assert all(report.counts[name] for name in (*(game.title for game in GAMES), "resends", "bot moves"))
    assert report.counts["rounds"] == 2
    assert report.counts["deadlines"] >= 5


def test_the_storm_would_notice_a_second_time_up():
    room = given(RACE)
    room.time_up()
    last = room.events[-1]
    again = log.hashed(replace(last, seq=last.seq + 1, prev=last.hash))
    with pytest.raises(AssertionError, match="not up yet"):
        clockwork.check([*room.lines(), log.to_line(again).encode()])


def a_move_is_lost(party, lines):
    party.ledger.acknowledged.append(("lost", len(lines)))


def a_refused_move_lands(party, lines):
    party.ledger.refused.add(party.ledger.acknowledged[0][0])


def a_move_lands_unanswered(party, lines):
    party.ledger.acknowledged.clear()


def an_event_comes_twice(party, lines):
    party.clients[-1].events.insert(1, party.clients[-1].events[1])


def a_spectator_sees_a_players_view(party, lines):
    party.clients[-1].shown.insert(0, party.players[0].shown[1])


def a_bot_chooses_twice(party, lines):
    events = map(json.loads, lines)
    choice = next(
        each for each in events if each["seat"] in party.bots and each["action"]["type"] == "choose"
    )
    lines.insert(choice["seq"], json.dumps(choice | {"id": "again"}))


def the_secret_is_never_revealed(party, lines):
    lines.pop()
    party.ledger.acknowledged = [ack for ack in party.ledger.acknowledged if ack[1] < len(lines)]


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (a_move_is_lost, "Acknowledged, but not"),
        (a_refused_move_lands, "Refused, and yet"),
        (a_move_lands_unanswered, "never acknowledged"),
        (an_event_comes_twice, "once and in order"),
        (a_spectator_sees_a_players_view, "its own view"),
        (a_bot_chooses_twice, "chose twice"),
        (the_secret_is_never_revealed, "never revealed"),
    ],
)
def test_the_storm_would_notice(storm, harm, complaint):
    feasts = (both for both in storm[1] if both[0].game is FEAST_GAME and both[0].clients[-1].seat is None)
    party, lines = next(feasts)
    party, lines = copy.copy(party), list(lines)
    party.ledger, spectator = copy.deepcopy(party.ledger), copy.copy(party.clients[-1])
    spectator.events, spectator.shown = list(spectator.events), list(spectator.shown)
    party.clients = [spectator]
    harm(party, lines)
    with pytest.raises(AssertionError, match=complaint):
        party.check(lines)


def test_one_slow_recovery_fails_a_summed_report():
    quick, slow = (Report([Recovery("Redis killed", seconds, seconds)]) for seconds in (1, 6))
    assert str(quick + quick).endswith("Passed, with 2 faults.")
    assert str(quick + slow).endswith("FAILED, with 2 faults.")
