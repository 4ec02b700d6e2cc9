import pytest

from games.rooms.system import clock
from tests.gatherings.support import Party


@pytest.fixture
def party(guest):
    return lambda *names, **options: Party(guest, *names, **options)


@pytest.fixture
def skip(monkeypatch):
    def skip(seconds):
        before = clock.now
        monkeypatch.setattr(clock, "now", lambda: before() + 1000 * seconds)

    return skip
