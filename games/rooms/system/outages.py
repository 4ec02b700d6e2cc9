"""Notices when no worker was running the timers, so that players can be given that time back."""

from typing import NamedTuple

from toadstool_games.rooms.system.database import query

BEAT = 900  # milliseconds between two records that the server is up
SHORTEST = 3000  # a gap that is any shorter may be only a late beat


class Outage(NamedTuple):
    since: int = 0
    until: int = 0

    def lost_after(self, moment: int) -> int:
        """How much of it came after that moment, in milliseconds."""
        lost = self.until - max(self.since, moment)
        return lost if lost >= SHORTEST else 0

    def covers(self, moment: int) -> bool:
        return self.since < moment <= self.until


def latest(now: int) -> Outage:
    """One that no worker has recorded yet is taken to end now."""
    seen, outage = _read()
    if seen is not None and now - seen >= SHORTEST:
        return Outage(seen, now)
    return Outage(outage.since, min(outage.until, now))


def beat(now: int, *, has_timers: bool) -> bool:
    """Record that the server is up, and say whether that ends an outage. With no timers it stops writing."""
    seen, _ = _read()
    if seen is None:
        if has_timers:
            query(
                """INSERT INTO rooms_uptime (id, seen, down_from, down_until) VALUES (1, %s, 0, 0)
                   ON CONFLICT (id) DO UPDATE SET seen = %s""",
                [now, now],
            )
    elif not has_timers:
        query("UPDATE rooms_uptime SET seen = NULL")
    elif now - seen >= SHORTEST:
        # It names the value that it read, so of several workers only one records the outage.
        sql = (
            "UPDATE rooms_uptime SET seen = %s, down_from = seen, down_until = %s WHERE seen = %s RETURNING 1"
        )
        return bool(query(sql, [now, now, seen]))
    elif now - seen >= BEAT:
        query("UPDATE rooms_uptime SET seen = %s WHERE seen = %s", [now, seen])
    return False


def _read() -> tuple[int | None, Outage]:
    for seen, since, until in query("SELECT seen, down_from, down_until FROM rooms_uptime"):
        return seen, Outage(since, until)
    return None, Outage()
