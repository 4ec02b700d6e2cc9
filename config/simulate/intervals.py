"""Confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

CONFIDENCE = 0.95
FEWEST_FOR_A_MEAN = 30  # with fewer, the normal approximation would give too narrow an interval


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def rate(wins: int, games: int) -> Estimate | None:
    """Wilson's score interval, which stays sound near 0 and 1."""
    if not games:
        return None
    z = _z(1)
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return _rounded(wins / games, max(0, centre - margin), min(1, centre + margin))


def change_in_rate(gained: int, lost: int, pairs: int, *, among: int) -> Estimate | None:
    """Of `pairs` games that were played both ways, `gained` were won only the second way, and `lost` only
    the first. This is Agresti and Min's interval for paired proportions: it adds half a game to each of the
    four outcomes, so that a few games that all agree do not look like certainty."""
    if not pairs:
        return None
    count, net = pairs + 2, gained - lost
    margin = _z(among) * sqrt(gained + lost + 1 - net * net / count) / count
    value = net / pairs
    low, high = min(value, net / count - margin), max(value, net / count + margin)
    return _rounded(value, max(-1, low), min(1, high))


def change_in_mean(changes: Sequence[int], *, among: int) -> Estimate | None:
    if len(changes) < FEWEST_FOR_A_MEAN:
        return None
    z = _z(among)
    t = z + (z**3 + z) / (4 * (len(changes) - 1))  # Student's t, to the first term of its expansion
    mean, margin = fmean(changes), t * stdev(changes) / sqrt(len(changes))
    return _rounded(mean, mean - margin, mean + margin)


def _z(among: int) -> float:
    """Bonferroni's correction, so that all of `among` intervals hold together."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * among))


def _rounded(value: float, low: float, high: float) -> Estimate:
    return Estimate(*(round(float(each), 6) for each in (value, low, high)))
