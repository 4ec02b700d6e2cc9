from collections import Counter
from random import Random

import pytest

from toadstool_config.simulate import intervals

RUNS = 2000


def test_a_rate_has_wilsons_interval():
    # With no wins, its upper end is z² / (n + z²).
    assert intervals.rate(0, 20).high == pytest.approx(3.8415 / 23.8415, abs=1e-4)
    half = intervals.rate(50, 100)
    assert (half.low, half.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert intervals.rate(0, 0) is None


@pytest.mark.parametrize(
    ("gain", "loss", "pairs"), [(0.25, 0.25, 50), (0.1, 0.02, 100), (0.03, 0, 30), (0.6, 0.1, 40)]
)
def test_the_interval_of_a_change_holds_the_truth_19_times_in_20(gain, loss, pairs):
    chance, held = Random(0), 0
    for _ in range(RUNS):
        games = Counter(chance.choices([1, -1, 0], [gain, loss, 1 - gain - loss], k=pairs))
        change = intervals.change_in_rate(games[1], games[-1], pairs, among=1)
        held += change.low <= gain - loss <= change.high
        assert change.high - change.low < 0.7
    assert held / RUNS > 0.93


def test_many_seats_do_not_make_a_false_alarm_likelier():
    chance, alarms = Random(0), Counter()
    for _ in range(300):
        winners = [(chance.randrange(8), chance.randrange(8)) for _ in range(200)]
        seats = [Counter((b == seat) - (a == seat) for a, b in winners) for seat in range(8)]
        for among in (1, 8):
            changes = (intervals.change_in_rate(seat[1], seat[-1], 200, among=among) for seat in seats)
            alarms[among] += any(change.excludes_zero for change in changes)
    assert alarms[8] / 300 < 0.07
    assert alarms[1] / 300 > 0.2


def test_a_mean_has_students_interval_and_none_from_few_games():
    assert intervals.change_in_mean([0, 2] * 15, among=1).high == pytest.approx(1 + 2.045 / 29**0.5, abs=2e-3)
    assert intervals.change_in_mean([1] * 29, among=1) is None
