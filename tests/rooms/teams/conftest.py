import pytest

from tests.third_game.rules import LuckyDipRules
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.seats import ABSENT_AFTER
from toadstool_games.rooms.system import clock


@pytest.fixture
def minute_passes(monkeypatch):
    def skip():
        earlier = clock.now
        monkeypatch.setattr(clock, "now", lambda: earlier() + ABSENT_AFTER)

    return skip


@pytest.fixture
def three_places(monkeypatch):
    """Lucky Dip seats only three, so that a small team has a bench."""

    def reseat(self, pile, context):
        if len(context.seats.occupied) > 3:
            raise Refusal("room_full", "All three places are taken.")
        return pile, []

    monkeypatch.setattr(LuckyDipRules, "reseat", reseat)
