from datetime import UTC, datetime, timedelta

import pytest

from tests.spilled.support import Author


@pytest.fixture
def author(staff):
    return Author(staff)


@pytest.fixture
def calendar(monkeypatch):
    """Sets the date that the daily puzzle goes by: `calendar(1)` is tomorrow. It returns that date."""
    now = datetime.now(UTC)

    def turn_to(days, hour=12):
        moment = now.replace(hour=hour) + timedelta(days)
        monkeypatch.setattr("django.utils.timezone.now", lambda: moment)
        return moment.date()

    turn_to(0)
    return turn_to
