"""What the kernel does for GameRules: the waiting room, the clock and the ending."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.third_game.highest import HIGHEST
from tests.third_game.race import RACE, Race, Roll
from tests.third_game.rules import Dip, LuckyDipRules
from toadstool.kernel import audit, log
from toadstool.kernel.actions import read_request
from toadstool.kernel.bots import Outlook, random_bot
from toadstool.kernel.match import MAX_UNATTENDED
from toadstool.rules import Action, Players, Refusal, SeatResult, Seats, Turns, ranked
from toadstool.testing import given

BEGIN, ROLL, LEAVE, TIME_UP = ({"type": kind} for kind in ("begin", "roll", "leave", "time_up"))


def verdict(room, lines=None):
    return audit.verify(lines or room.lines(), {room.table.rules.version: room.table.rules})


def test_only_the_host_begins_and_only_with_enough_players():
    room = given(RACE, players=1, begin=False)
    assert room.view["waiting_room"] == {"least": 2, "most": 4}
    assert room.moves() == []
    room.when(BEGIN).then_refused("too_few_players")
    room.join()
    assert (room.moves(0), room.moves(1)) == ([BEGIN], [])
    room.when(ROLL).then_refused("not_begun")
    room.when(BEGIN, seat=1).then_refused("host_only")
    room.when(BEGIN).then(waiting_room=None, status="playing", places={"0": 0, "1": 0})
    room.when(BEGIN).then_refused("already_begun")
    room.when({"type": "join"}, seat=2).then_refused("room_full")


@pytest.mark.parametrize(("rules", "most"), [(RACE, 4), (HIGHEST, 16)])
def test_a_waiting_room_seats_as_many_as_the_rules_say(rules, most):
    room = given(rules, players=most, begin=False)
    room.when({"type": "join"}, seat=most).then_refused("room_full")
    room.begin()
    assert verdict(room).sound


def test_a_waiting_room_can_be_closed():
    room = given(HIGHEST, begin=False)
    room.when({"type": "close"}).then(status="closed", revealed=True)
    assert verdict(room).sound
    assert not any(result.won for result in room.results)


def test_a_leaver_closes_the_game_unless_the_rules_play_on_and_enough_remain():
    given(RACE, players=3).when(LEAVE, seat=1).then(status="closed", revealed=True)
    room = given(HIGHEST, players=3)
    room.when(LEAVE).then(status="playing", turn=1)
    room.when(LEAVE, seat=1).then(status="closed")
    assert verdict(room).sound


def test_a_drop_in_game_starts_at_once_and_outlasts_its_players():
    class DropIn(Race):
        players = Players(1, 2, drop_in=True)

    room = given(DropIn())
    room.when(ROLL, dice=[4]).then({"pips": 4}, waiting_room=None)
    room.when(LEAVE).then(status="playing")
    room.time_up().then(status="playing")


def test_time_is_up_at_the_deadline_and_not_before():
    room = given(HIGHEST, {"seconds": 10}, dice=[[7, 8, 9]])
    assert room.view["deadline"] == room.now + 10_000
    assert room.sleep(9.999).then() == []
    room.when(TIME_UP).then_refused("too_early")
    room.sleep(0.001).then({"seat": 0, "card": 7}, turn=1)
    assert (room.events[-1].id, room.events[-1].seat) == (None, 0)


def test_a_move_after_the_deadline_is_refused():
    room = given(RACE)
    room.now = room.table.deadline
    room.when(ROLL).then_refused("too_late")


@pytest.mark.parametrize("kind", ["time_up", "time_back"])
def test_no_client_can_send_the_clocks_actions(kind):
    with pytest.raises(Refusal, match="type must be one of"):
        read_request(RACE, {"type": kind, "ms": 1})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda event: {"at": log.to_timestamp(log.to_milliseconds(event.at) - 1)}, "not up yet"),
        (lambda event: {"id": "mine"}, "server's own"),
        (lambda event: {"seat": 1}, "server's own"),
    ],
)
def test_the_audit_rejects_a_time_up_that_is_early_or_a_players(change, reason):
    room = given(RACE)
    room.time_up()
    assert verdict(room).sound
    forged = log.hashed(replace(room.events[-1], **change(room.events[-1])))
    assert reason in verdict(room, [*room.lines()[:-1], log.to_line(forged).encode()]).reason


def test_time_given_back_moves_the_deadline_and_is_hidden_from_the_rules():
    room = given(RACE)
    began = room.now
    room.now += 100_000
    room.when({"type": "time_back", "ms": 100_001}).then_refused("bad_time")
    room.when({"type": "time_back", "ms": 95_000}).then(deadline=room.now + 25_000)
    room.when(ROLL).then()
    room.time_up().then(since=began + 30_000, deadline=room.now + 30_000)
    assert verdict(room).sound


def test_the_clock_does_not_count_as_the_hosts_presence():
    room = given(RACE)
    room.sleep(61)
    room.when({"type": "take_host"}, seat=1).then(host=1)


def test_an_abandoned_game_is_closed():
    room = given(RACE, {"seconds": 1})
    room.sleep(MAX_UNATTENDED - 1)
    room.when(ROLL).then()
    room.sleep(MAX_UNATTENDED - 1).then(status="playing")
    room.sleep(10_000).then(status="closed", deadline=None, revealed=True)
    assert verdict(room).sound


def test_a_deadline_that_does_not_move_is_a_bug():
    class Stuck(Race):
        def time_up(self, track, context):
            return track, []

    with pytest.raises(ValueError, match="later time"):
        given(Stuck()).time_up()


def test_results_are_fixed_at_the_end_whoever_comes_or_goes():
    room = given(RACE, {"goal": 5})
    room.when(ROLL, dice=[2]).then(results=None)
    room.when(ROLL, seat=1, dice=[6]).then(status="finished", revealed=True, deadline=None)
    room.join()
    room.apply(LEAVE, seat=1)
    assert room.results == (SeatResult(1, 1, 6, True), SeatResult(0, 2, 2, False))
    assert room.view["results"] == msgspec.to_builtins(list(room.results))
    assert room.moves() == []


def test_rules_with_one_status_give_it_to_every_seat():
    room = given(LuckyDipRules(), {"goal": 1}, players=2)
    assert room.results is None
    room.apply({"type": "dip"})
    assert room.results == [SeatResult(0, 1, 0, True), SeatResult(1, 1, 0, True)]


def test_ranks_with_ties_and_teams():
    def ranks(*arguments, **named):
        return [(r.seat, r.rank, r.points, r.won) for r in ranked(*arguments, **named)]

    assert ranks({0: 2, 1: 5, 4: 5}) == [(1, 1, 5, True), (4, 1, 5, True), (0, 3, 2, False)]
    assert ranks({0: 2, 1: 5}, lowest_wins=True) == [(0, 1, 2, True), (1, 2, 5, False)]
    assert ranks({0: 2, 1: 5, 2: 4}, teams=[[0, 2], [1, 3]]) == [
        (0, 1, 6, True),
        (2, 1, 6, True),
        (1, 2, 5, False),
    ]


def test_turns_survive_leavers_and_newcomers():
    turns = Turns((0, 1, 2, 3)).next()
    assert turns.among(Seats((0, 2, 3, 4), 5)).order == (2, 3, 0, 4)
    assert turns.reversed().order == (1, 0, 3, 2)
    assert turns.to(3).order == (3, 0, 1, 2)
    assert turns.among(Seats((), 4)).next().seat is None


def test_the_ready_made_bot_finishes_a_game():
    room = given(HIGHEST, players=4)
    while room.results is None:
        seat = room.view["turn"]
        assert random_bot(Outlook.of(room.table, (seat + 1) % 4)) is None
        room.apply(random_bot(Outlook.of(room.table, seat)), seat=seat)
    assert sum(result.points for result in room.results) == 3


def test_a_bots_secret_choice_does_not_follow_from_the_public_log():
    table = given(HIGHEST).table
    other_key = replace(table, seal=given(HIGHEST, seed=1).table.seal)
    assert Outlook.of(table, 0).seed == Outlook.of(table, 0).seed != Outlook.of(other_key, 0).seed
    assert Outlook.of(table, 0).seed != Outlook.of(replace(table, head="0" * 64), 0).seed


@pytest.mark.parametrize("rank", [-1, 0, 2**15])
def test_a_rank_that_could_not_be_stored_or_shown_is_the_rules_fault(monkeypatch, rank):
    room = given(RACE)
    monkeypatch.setattr(Race, "results", lambda *_: [SeatResult(seat, rank, 0, False) for seat in (0, 1)])
    with pytest.raises(ValueError, match="ranks from 1"):
        room.apply(ROLL)


class OwnBegin(Action, frozen=True, tag="begin"):
    pass


class OwnTimeUp(Action, frozen=True, tag="time_up"):
    pass


def test_older_rules_keep_their_own_begin_and_time_up_and_their_eight_seats():
    class Older(LuckyDipRules):
        actions = Dip | OwnBegin | OwnTimeUp
        players = 12

        def deadline(self, state):
            return 0

    room = given(Older(), players=8)
    room.when(BEGIN, seat=1).then({"type": "found"})
    room.when(TIME_UP, seat=2).then({"type": "found"})
    room.when({"type": "join"}, seat=8).then_refused("room_full")
    assert verdict(room).sound
    assert room.table.opening.format == "toadstool-log/1"


def test_new_rules_cannot_take_the_kernels_action_types():
    class Clashing(Race):
        actions = Roll | OwnTimeUp

    with pytest.raises(TypeError, match="the kernel's"):
        given(Clashing())
