"""One room's stream in one process: each event once, in order, to every socket that watches it here."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import lru_cache
from itertools import islice

from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.live.peers import Watcher
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.logs.store import Head
from toadstool_games.rooms.models import Message
from toadstool_games.rooms.people import chat
from toadstool_games.rooms.pubsub.notices import Attendance, Delivery, delivery, encode
from toadstool_games.rooms.reading import access, details, presence
from toadstool_games.rooms.reading.details import Details
from toadstool_games.rooms.system import database, metrics, tasks

MAX_BEHIND = 1000
FRAMES_AT_ONCE = 50


class Feed:
    """A room's sockets in this process, which share one cursor, `seq`. If an event arrives out of order, the
    log is read instead."""

    def __init__(self, table: Table, room: Details, on_attendance: Callable[[str], None]) -> None:
        self.room_id = table.room
        self.seq, self.head, self.seats = table.seq, table.head, table.seats.occupied
        self.watchers: set[Watcher] = set()
        self.joining = 0
        self.presence = self.poll = ""  # the latest frames, for whoever comes next
        self.absent: list[int] = []
        self._seals = table.seal is not None
        self._details, self._revision = room, room.room.revision
        self._on_attendance = on_attendance
        self._chat: list[Message] | None = None
        self._reading = asyncio.Lock()
        self._catch_up_due = self._refresh_due = self._refreshing = False

    @property
    def has_crowd(self) -> bool:
        return any(player.crowd is True and player.seat in self.seats for player in self._details.players)

    def attach(self, watcher: Watcher, room: Details, seq: int) -> None:
        """`room` holds the details that the watcher was admitted with, at event `seq`."""
        self.watchers.add(watcher)
        changed = seq != self.seq or room.room.revision != self._revision
        if changed or self._refreshing or (watcher.credential in room.readers and self._chat is None):
            self.refresh()
        self._brief(watcher, room)
        for frame in filter(None, (self.presence, self.poll)):
            watcher.outbox.put(frame)

    def deliver(self, delivery: Delivery) -> None:
        if delivery.seq <= self.seq:
            return
        # It is out of turn, or from another history, such as that of a copy of this site. The log decides.
        if delivery.prev != self.head:
            self.catch_up()
            return
        self.seq, self.head = delivery.seq, delivery.head
        for watcher in tuple(self.watchers):
            try:
                watcher.show(delivery.frame_for(watcher.seat))
            except errors.GameFault as fault:
                watcher.turn_away(fault)
        if delivery.seats != self.seats:
            self.seats = delivery.seats
            for watcher in [each for each in self.watchers if each.seat not in (None, *delivery.seats)]:
                # They may have gone to the bench, but the details that would say so are not yet read.
                self._set_seat(watcher, None, trusted=False)
            self.refresh()

    def broadcast(self, frame: str) -> None:
        # A copy, as a socket that overflows leaves the set.
        for watcher in tuple(self.watchers):
            watcher.outbox.put(frame)

    def compare(self, latest: Head, asked_at: int) -> None:
        """Mend whatever lost messages have left out of date. If events have come since `latest` was asked
        for, at event `asked_at`, a different head proves nothing."""
        if latest.hash != self.head and self.seq == asked_at:
            self.catch_up()
        if latest.revision != self._revision:
            self.refresh()

    def close(self) -> None:
        """The room has been purged."""
        tables.forget(self.room_id)
        for watcher in tuple(self.watchers):
            watcher.end(404)

    def attendance(self) -> Attendance:
        places = {watcher: self._place_of(watcher) for watcher in self.watchers}
        spectators = [watcher.poller for watcher, place in places.items() if place is None]
        here = frozenset(place for place in places.values() if place is not None)
        return Attendance(here, spectators.count(None), frozenset(filter(None, spectators)))

    def _place_of(self, watcher: Watcher) -> int | None:
        member = self._details.member_of(watcher.credential) if watcher.seat is None else None
        return presence.on_bench(member.id) if member else watcher.seat

    async def reach(self, seq: int) -> None:
        if self.seq < seq:
            await self._read_log()

    def catch_up(self) -> None:
        if not self._catch_up_due:
            self._catch_up_due = True
            tasks.spawn(self._read_log())

    def refresh(self, revoked: str | None = None) -> None:
        """Read the details again. A `revoked` credential loses its seat now, before the next event."""
        if revoked:
            for watcher in [each for each in self.watchers if each.credential == revoked]:
                watcher.credential = None
                self._set_seat(watcher, None)
        if not self._refresh_due:
            self._refresh_due = True
            tasks.spawn(self._read_details())

    async def _read_log(self) -> None:
        async with self._reading:
            self._catch_up_due = False
            try:
                await self._deliver_missed()
            except errors.NotFound:
                self.close()
            except errors.Unplayable as refusal:
                for watcher in tuple(self.watchers):
                    watcher.turn_away(refusal)

    async def _deliver_missed(self) -> None:
        seq, head = self.seq, self.head
        table = await database.in_thread(tables.current, self.room_id)
        if table.head == head:
            return
        metrics.CATCH_UPS.inc()
        if not 0 < table.seq - seq <= MAX_BEHIND:
            self._reset(table)
            return
        try:
            async for missed in from_log(self.room_id, seq, table.seq, quiet=self._details.room.quiet):
                if missed.seq > self.seq and missed.prev != self.head:
                    self._reset(table)
                    return
                self.deliver(missed)
                await asyncio.sleep(0)  # lets the outboxes empty
        except errors.GameFault:  # the game cannot show one of those events, but may be able to show the last
            self._reset(table)

    def _reset(self, table: Table) -> None:
        """Closes the sockets, so that they reconnect and read the room afresh. It is for a feed that is too
        far behind to send each event, or whose log was restored from a backup."""
        self.seq, self.head, self.seats = table.seq, table.head, table.seats.occupied
        for watcher in tuple(self.watchers):
            watcher.end(503)
        self.refresh()

    async def _read_details(self) -> None:
        async with self._reading:
            self._refresh_due, self._refreshing = False, True
            # One that arrives during the read may have been admitted on newer details than these.
            watchers = set(self.watchers)
            readers = {watcher.credential for watcher in watchers}
            try:
                self._details, self._chat = await database.in_thread(_load_details, self.room_id, readers)
                self._revision = self._details.room.revision
            except errors.NotFound:
                self.close()
                return
            except errors.Unavailable:
                self._revision = -1  # so that the next sweep tries again
                raise
            finally:
                self._refreshing = False
            for watcher in watchers & self.watchers:
                self._set_seat(watcher, self._details.seat_of(watcher.credential))
                self._brief(watcher, self._details)

    def _set_seat(self, watcher: Watcher, seat: int | None, *, trusted: bool = True) -> None:
        # The details may lag the log, and must not hand back a seat that it has taken away.
        before, watcher.seat = watcher.seat, seat if seat in self.seats else None
        privileged = watcher.staff or watcher.credential in self._details.onlookers
        privileged = privileged or (trusted and self._details.lets_watch(watcher.credential))
        if not access.may_read(self._details.room, watcher.seat, privileged=privileged):
            watcher.end(404)
        elif self._seals and watcher.seat != before:
            tasks.spawn(self._show_again(watcher))
        self._on_attendance(self.room_id)

    async def _show_again(self, watcher: Watcher) -> None:
        """The last state that this socket was sent was for another seat."""
        seq = self.seq
        try:
            table = await database.in_thread(tables.at, self.room_id, seq)
            seat = watcher.seat
            room = await database.in_thread(self._details.describe, table, watcher.credential, seat)
        except errors.Unavailable:
            watcher.end(503)
        except errors.Unplayable as refusal:
            watcher.turn_away(refusal)
        else:
            # A later event, or change of seat, will have brought the right view already.
            if (self.seq, watcher.seat) == (seq, seat) and not watcher.ending:
                watcher.outbox.put(encode(wire.RoomFrame(room)))

    def _brief(self, watcher: Watcher, room: Details) -> None:
        """Send the details and chat, if they differ from what this socket was last told."""
        if watcher.ending:
            return
        frame = _one_copy(encode(room.frame(watcher.credential, watcher.seat)))
        if frame != watcher.told_details:
            watcher.told_details = frame
            watcher.outbox.put(frame)
        if watcher.credential not in room.readers or self._chat is None:
            return
        frame = encode(wire.ChatFrame(room.heard_by(watcher.credential, self._chat)))
        if frame != watcher.told_chat:
            watcher.told_chat = frame
            watcher.outbox.put(frame)


async def from_log(room_id: str, after: int, until: int, *, quiet: bool) -> AsyncIterator[Delivery]:
    """Frames are made a few at a time, so a reader that stalls does not hold them all."""
    if after >= until:
        return
    history = islice(await database.in_thread(tables.history, room_id, after), until - after)
    deliveries = (delivery(event, table, quiet) for event, table in history)
    while some := await database.in_thread(lambda: list(islice(deliveries, FRAMES_AT_ONCE))):
        for each in some:
            yield each


@lru_cache(maxsize=256)
def _one_copy(frame: str) -> str:
    """Shares one copy of equal frames, since each socket keeps its last one and all spectators get the
    same."""
    return frame


def _load_details(room_id: str, readers: set[str | None]) -> tuple[Details, list[Message]]:
    # The chat is read before the details, so that no message is newer than the list of who may read it.
    said = chat.latest(details.find_room(room_id))
    return details.load(room_id, readers), said
