import pytest

from tests.gatherings.support import Party
from toadstool_games.rooms.system import clock


@pytest.fixture
def party(guest):
    return lambda *names, **options: Party(guest, *names, **options)


@pytest.fixture
def skip(monkeypatch):
    def skip(seconds):
        before = clock.now
        monkeypatch.setattr(clock, "now", lambda: before() + 1000 * seconds)

    return skip
