"""The calendar of the daily puzzle. A date is somebody's today for 50 hours, from UTC+14 to UTC-12."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from toadstool.rules import Invalid

DAY = timedelta(days=1)
FIRST_DAY = date(2020, 1, 1)
# A game with unpublished content never reaches the lobby, whatever its room's visibility.
NEVER = datetime(9999, 1, 1, tzinfo=UTC)

_FURTHEST_AHEAD, _FURTHEST_BEHIND = timedelta(hours=14), timedelta(hours=12)


def today() -> date:
    """In UTC."""
    return date_of(timezone.now())


def date_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    """In UTC."""
    return datetime.combine(day + DAY, time(), UTC)


def end_everywhere(day: date) -> datetime:
    return end_of(day) + _FURTHEST_BEHIND


def oldest_today() -> date:
    return date_of(timezone.now() - _FURTHEST_BEHIND)


def newest_today() -> date:
    return date_of(timezone.now() + _FURTHEST_AHEAD)


def is_over(day: date) -> bool:
    return day < oldest_today()


def require_playable(day: date) -> None:
    if day > newest_today():
        raise Invalid("not_yet", f"{day} has not begun anywhere on Earth, so its puzzle is not out yet.")
    if day < FIRST_DAY:
        raise Invalid("before_archive", f"The archive of daily puzzles goes back to {FIRST_DAY}.")
