"""This process's sockets: which room each watches, and the timers that keep them all current."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial

from channels.layers import get_channel_layer

from toadstool.kernel.table import Table
from toadstool_games.rooms import wire
from toadstool_games.rooms.live import audience
from toadstool_games.rooms.live.census import Census
from toadstool_games.rooms.live.feed import Feed
from toadstool_games.rooms.live.heartbeats import Heartbeats
from toadstool_games.rooms.live.peers import Peer, Watcher
from toadstool_games.rooms.live.quotas import Quotas
from toadstool_games.rooms.logs import store
from toadstool_games.rooms.pubsub import announce
from toadstool_games.rooms.pubsub.notices import (
    Attendance,
    Cheer,
    Count,
    Delivery,
    DetailsChanged,
    Notice,
    encode,
)
from toadstool_games.rooms.pubsub.relay import Relay
from toadstool_games.rooms.reading import lobby, presence, sanctions
from toadstool_games.rooms.reading.details import Details
from toadstool_games.rooms.system import database, handover, metrics, tasks

SWEEP_SECONDS = 1
HEARTBEAT_TICK_SECONDS = 0.05
PRESENCE_SECONDS = 0.25
FULL_COUNT_SECONDS = 2
CHUNK = 500
STRETCH_BYTES = 32 * 2**10


class Hub:
    def __init__(self) -> None:
        self.sockets: dict[Peer, Feed | None] = {}
        self.lobby: set[Peer] = set()
        self.lobby_version = b""  # the same on every worker that has seen the same list
        self.relay: Relay | None = None
        self._feeds: dict[str, Feed] = {}
        self._inbox: asyncio.Queue[Notice] = asyncio.Queue()
        self._census = Census()
        self.quotas = Quotas(self._census)
        self._audience = audience.Audience(self._feeds)
        self._heartbeats = Heartbeats()
        self._changed_here: set[str] = set()
        self._changed_elsewhere: set[str] = set()
        self._full_count_due = 0.0

    def start(self) -> None:
        to_loop = handover.to(asyncio.get_running_loop())
        if layer := get_channel_layer():
            self.relay = Relay(layer, self._inbox.put_nowait)
        presence.register.start_watching()
        announce.listen(lambda notices: to_loop.post(partial(self._publish, notices)))
        tasks.every(0, self._read_inbox)
        tasks.every(SWEEP_SECONDS, self._sweep)
        tasks.every(SWEEP_SECONDS, self._turn_away_the_banned)
        tasks.every(PRESENCE_SECONDS, self._share_presence)
        tasks.every(SWEEP_SECONDS, self._notice_absence)
        tasks.every(audience.TICK_SECONDS, self._audience.show_reactions)
        tasks.every(audience.TICK_SECONDS, self._audience.show_polls)
        tasks.every(HEARTBEAT_TICK_SECONDS, self._heartbeats.send_due)

    def enter(self, socket: Peer) -> None:
        self.quotas.add(socket)
        self.sockets[socket] = None
        self._heartbeats.add(socket)
        metrics.SOCKETS.inc()

    async def watch(self, socket: Watcher, table: Table, room: Details) -> int:
        """Give the socket every event after the returned one, which is no earlier than `table`."""
        feed = self._feeds.get(table.room) or self._open_feed(table, room)
        feed.joining += 1
        try:
            await feed.reach(table.seq)
            if socket in self.sockets:
                self.sockets[socket] = feed
                feed.attach(socket, room, table.seq)
        finally:
            feed.joining -= 1
            self._changed_here.add(feed.room_id)
        return feed.seq

    def leave(self, socket: Peer) -> None:
        if socket not in self.sockets:
            return
        if feed := self.sockets.pop(socket):
            feed.watchers.discard(socket)
            self._changed_here.add(feed.room_id)
        self.lobby.discard(socket)
        self.quotas.remove(socket)
        metrics.SOCKETS.dec()

    def _open_feed(self, table: Table, room: Details) -> Feed:
        feed = self._feeds[table.room] = Feed(table, room, self._changed_here.add)
        if self.relay:
            self.relay.follow(table.room, True)
        # An event may have been committed since the table was read.
        feed.catch_up()
        return feed

    def _publish(self, notices: Sequence[Notice]) -> None:
        for notice in notices:
            self._inbox.put_nowait(notice)
            # A lone worker has no others to notify. One that has just started catches up at its next sweep.
            if self.relay and self._census.has_others():
                self.relay.send(notice)

    async def _read_inbox(self) -> None:
        """Returns after a stretch of frames, so that a burst cannot fill outboxes that never got a turn."""
        delivered = 0
        while delivered < STRETCH_BYTES:
            notice = await self._inbox.get()
            self._receive(notice)
            delivered += len(notice.frame) if isinstance(notice, Delivery) else 0

    def _receive(self, notice: Notice) -> None:
        match notice:
            case Delivery():
                if feed := self._feeds.get(notice.room):
                    feed.deliver(notice)
            case Cheer():
                self._audience.hear(notice)
            case DetailsChanged():
                for room_id in self._feeds.keys() & notice.rooms:
                    self._feeds[room_id].refresh(notice.revoked)
            case Count():
                if not self._census.knows(notice.worker):
                    self._full_count_due = 0
                presence.register.hear(notice.acted)
                self._changed_elsewhere.update(self._census.record(notice))

    async def _sweep(self) -> None:
        """Compare every feed with the log. This is what mends a lost message, even the last one."""
        feeds = list(self._feeds.values())
        if not feeds:
            # Finds broken connections before a player does.
            await database.in_thread(database.ping)
        for start in range(0, len(feeds), CHUNK):
            seen = {feed: feed.seq for feed in feeds[start : start + CHUNK]}
            heads = await database.in_thread(store.heads, [feed.room_id for feed in seen])
            for feed, seq in seen.items():
                if feed.room_id in heads:
                    feed.compare(heads[feed.room_id], seq)
                else:
                    feed.close()
        if self.lobby:
            version = repr(await database.in_thread(lobby.fingerprint)).encode()
            if version != self.lobby_version:
                self.lobby_version = version
                await _send_to_all(list(self.lobby), wire.LobbyFrame())

    async def _turn_away_the_banned(self) -> None:
        """Closes banned players' sockets. Each worker reads the bans from the database, so no message can be
        lost. Until then the write path refuses their moves."""
        if self.sockets and (bans := await database.in_thread(sanctions.bans)):
            for socket in list(self.sockets):
                if socket.player in bans:
                    socket.turn_away(bans[socket.player])

    async def _share_presence(self) -> None:
        """On a timer, so that a crowd's arrival is a few frames each and not one for every arrival."""
        changed = {room_id: self._attendance(room_id) for room_id in self._changed_here}
        self._changed_here.clear()
        self._tell_workers(changed, presence.register.take_unshared())
        for room_id in changed.keys() | self._changed_elsewhere | set(self._census.expire()):
            everyone = self._census.attendance(room_id, self._attendance(room_id))
            presence.register.connected(room_id, everyone.here)
            if feed := self._feeds.get(room_id):
                self._show_presence(feed, everyone)
        self._changed_elsewhere.clear()

    async def _notice_absence(self) -> None:
        """Becoming absent is the one change that no socket or event announces."""
        if self.relay and not self.relay.healthy:
            presence.register.start_watching()
        presence.register.forget_the_absent()
        for room_id, feed in self._feeds.items():
            if presence.register.absent_among(room_id, feed.seats) != feed.absent:
                self._changed_elsewhere.add(room_id)

    def _attendance(self, room_id: str) -> Attendance:
        return self._feeds[room_id].attendance() if room_id in self._feeds else Attendance()

    def _tell_workers(self, changed: dict[str, Attendance], acted: presence.SeatsByRoom) -> None:
        complete = time.monotonic() >= self._full_count_due
        if self.relay is None or not (complete or changed or (acted and self._census.has_others())):
            return
        if complete:
            self._full_count_due = time.monotonic() + FULL_COUNT_SECONDS
            changed = {room_id: feed.attendance() for room_id, feed in self._feeds.items()}
        self.relay.send(Count(self.relay.worker, complete, changed, self.quotas.to_share(), acted))

    def _show_presence(self, feed: Feed, everyone: Attendance) -> None:
        if not feed.watchers and not feed.joining:
            del self._feeds[feed.room_id]
            if self.relay:
                self.relay.follow(feed.room_id, False)
            return
        feed.absent = presence.register.absent_among(feed.room_id, feed.seats)
        seats, bench = presence.seats_and_bench(everyone.here)
        spectators = everyone.spectators + len(everyone.pollers)
        frame = encode(wire.PresenceFrame(seats, spectators, feed.absent, bench))
        if frame != feed.presence:
            feed.presence = frame
            feed.broadcast(frame)


async def _send_to_all(sockets: Sequence[Peer], frame: wire.Frame) -> None:
    text = encode(frame)
    for start in range(0, len(sockets), CHUNK):
        for socket in sockets[start : start + CHUNK]:
            socket.outbox.put(text)
        await asyncio.sleep(0)


hub = Hub()
