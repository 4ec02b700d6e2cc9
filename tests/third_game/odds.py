"""Work for the pool."""

import os

from msgspec import Struct


class Forecast(Struct):
    fewest_dips: int
    process: int


def forecast(missing):
    return Forecast(-(-missing // 3), os.getpid())
