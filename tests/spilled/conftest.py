from datetime import UTC, datetime, timedelta

import pytest

from tests.spilled.support import Author


@pytest.fixture
def author(staff):
    return Author(staff)


@pytest.fixture
def calendar(monkeypatch):
    """Sets the date that the daily puzzle goes by: `calendar(1)` is tomorrow. It returns that date."""
    noon = datetime.now(UTC).replace(hour=12)

    def turn_to(days):
        monkeypatch.setattr("django.utils.timezone.now", lambda: noon + timedelta(days))
        return (noon + timedelta(days)).date()

    turn_to(0)
    return turn_to
