"""Toadstool's settings under load: every limit is counted as usual, against a ceiling out of reach."""

from toadstool_config.settings import *  # noqa: F403
from toadstool_games.rooms.system import limits

FACTOR = 1000

limits.MAX_SOCKETS *= FACTOR
limits.MAX_PLAYER_SOCKETS *= FACTOR
for rate, _ in limits.RATES.values():
    rate.amount *= FACTOR
