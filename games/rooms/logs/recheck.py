"""Replays stored games under the installed code, to find edits to the rules before players do.

It changes nothing, and reads a database that has not been migrated yet, so it can run before an upgrade.
"""

import logging
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.db import connection

from toadstool_games.rooms import errors, guard, registry
from toadstool_games.rooms.logs import replaying, store
from toadstool_games.rooms.system.database import query

SAMPLE_ROOMS = 5  # of each version
SAMPLE_EVENTS = 300  # of each room
SAMPLE_AMONG = 500  # of a game's newest rooms, and as many of its oldest

WARNING = "Stored games of %s will not open, as its rules have changed. %s `toadstool recheck` lists them."

logger = logging.getLogger("toadstool.games")


class Recheck:
    def __init__(self) -> None:
        self._has_rooms = "rooms_listing" in connection.introspection.table_names()
        self._has_fingerprints = self._has_rooms and "fingerprint" in _columns_of("rooms_listing")

    def rooms(self, game: str | None = None) -> list[str]:
        if not self._has_rooms:
            return []
        rows = query("SELECT id, game FROM rooms_room ORDER BY created, id")
        return [room_id for room_id, its_game in rows if game in (None, its_game)]

    def trouble_in(self, room_id: str, events: int | None = None) -> errors.Unplayable | None:
        """Why the room would not open, if it would not. It replays the given number of events, or all of
        them."""
        try:
            deque(islice(replaying.replay(None, store.events(room_id), self._outcomes(room_id)), events), 0)
        except errors.Unplayable as trouble:
            return trouble
        return None

    def _outcomes(self, room_id: str) -> replaying.Outcomes:
        if self._has_fingerprints:
            return replaying.outcomes_of(room_id)
        rows = query("SELECT head, status FROM rooms_listing WHERE room_id = %s", [room_id])
        return {head: replaying.Outcome(status, None) for head, status in rows}


def warn_of_edits() -> None:
    """For start-up: replays a few games of each version, and says what to do if one comes out otherwise.
    It uses a thread of its own, so that rules which block cannot keep the server from starting."""
    done = threading.Event()

    def run() -> None:
        try:
            with suppress(errors.GameFault), guard.if_stranded(lambda fault: done.set()):
                _check_sample()
        finally:
            connection.close()
            done.set()

    threading.Thread(target=run, name="recheck", daemon=True).start()
    done.wait()


def _check_sample() -> None:
    recheck = Recheck()
    for game in registry.games():
        for version, room_ids in _sample(game.name).items():
            troubles = (recheck.trouble_in(room_id, SAMPLE_EVENTS) for room_id in room_ids)
            if any(each and not isinstance(each, errors.NotInstalled) for each in troubles):
                logger.warning(WARNING, version, advice(version))


def advice(version: str) -> str:
    return (
        f"Undo the edit to {version} and they open again. Then add the change as a new version of the rules. "
        "If nothing was edited, look for a loop over a set of text, whose order changes at each restart."
    )


def _sample(game: str) -> dict[str, list[str]]:
    """By version: the rooms with the most events, which try the most rules."""
    by_version: dict[str, list[str]] = {}
    for _, room_id in sorted(set(_candidates(game)), reverse=True):
        version = str(store.last_event(room_id, 0).action.get("rules"))
        by_version.setdefault(version, []).append(room_id)
    return {version: room_ids[:SAMPLE_ROOMS] for version, room_ids in by_version.items()}


def _candidates(game: str) -> Iterator[tuple[int, str]]:
    for order in "DESC", "ASC":
        yield from query(
            f"""SELECT seq, id FROM rooms_room JOIN rooms_listing ON room_id = id
                WHERE rooms_room.game = %s ORDER BY created {order} LIMIT %s""",
            [game, SAMPLE_AMONG],
        )


def _columns_of(table: str) -> set[str]:
    with connection.cursor() as cursor:
        return {column.name for column in connection.introspection.get_table_description(cursor, table)}
