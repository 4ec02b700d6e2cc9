import pytest

from games.kernel.refusal import Refusal
from games.kernel.seats import ABSENT_AFTER
from games.rooms.system import clock
from tests.third_game.rules import LuckyDipRules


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
