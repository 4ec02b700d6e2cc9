"""The two WebSocket routes: a room, and the lobby."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.seats import no_seat
from toadstool.kernel.shapes import parse_json, read
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.live import lean, runtime
from toadstool_games.rooms.live.feed import MAX_BEHIND, from_log
from toadstool_games.rooms.live.hub import SWEEP_SECONDS, hub
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.pubsub.notices import encode
from toadstool_games.rooms.reading.details import Details
from toadstool_games.rooms.sockets import handshake
from toadstool_games.rooms.sockets.admission import admit
from toadstool_games.rooms.sockets.batched_limit import BatchedLimit
from toadstool_games.rooms.sockets.socket import Socket
from toadstool_games.rooms.system import clock, database, limits, tasks
from toadstool_games.rooms.system.pool_queue import Client
from toadstool_games.rooms.writing.submit import submit_async

MAX_THROTTLED_FRAMES = 100  # in a row
# Parsing a frame of any size, only to refuse it, would let one socket hold up the event loop.
MAX_SEARCHED_BYTES = 2 * limits.MAX_MESSAGE_BYTES

_frames = BatchedLimit("action")


class RoomConsumer(Socket):
    credential: str | None
    seat: int | None = None
    staff: bool = False
    told_details = told_chat = ""
    _throttled = 0
    _last_event: str | None = None  # its whole frame, if this socket has asked for lean ones

    async def begin(self) -> None:
        self.room_id: str = self.scope["url_route"]["kwargs"]["room_id"]
        since = handshake.since(self.scope)
        if handshake.query(self.scope).get("lean") == ["true"]:
            self._last_event = ""
        admission = await database.in_thread(admit, self.scope, self.room_id)
        self.credential, self.player, self.staff = admission.credential, admission.person, admission.staff
        hub.quotas.identify(self)
        self._rate_key = f"player:{admission.player}" if admission.player else self.client
        self.seat = admission.details.seat_of(self.credential)
        table = admission.table

        # Events after `caught_up` queue in the outbox while the earlier ones are sent from the log.
        caught_up = await hub.watch(self, table, admission.details)
        self.tell(wire.HeartbeatFrame(clock.now()))
        if self.staff:
            tasks.spawn(self._follow_admin_session())
        # With no event to bring it, the view must still follow a seat that has changed meanwhile.
        may_be_stale = table.seal is not None and since == table.seq
        if since is None or may_be_stale or not 0 <= table.seq - since <= MAX_BEHIND:
            await self._send_room(admission.details, table)
            since = table.seq
        try:
            async for missed in from_log(self.room_id, since, caught_up, quiet=admission.details.room.quiet):
                await self.send(missed.frame_for(self.seat))
        except errors.GameFault:  # the game cannot show one of those events, but may be able to show the last
            await self._send_room(
                admission.details, await database.in_thread(tables.at, self.room_id, caught_up)
            )

    async def _send_room(self, details: Details, table: Table) -> None:
        """A game's view is never made on the event loop, where a slow one would hold up every socket."""
        room = await database.in_thread(details.describe, table, self.credential, self.seat)
        await self.send(encode(wire.RoomFrame(room)))

    def show(self, frame: str) -> None:
        if self._last_event is not None:
            frame, self._last_event = lean.after(self._last_event, frame), frame
        self.outbox.put(frame)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.ending:
            return
        data = text_data.encode() if text_data is not None else bytes_data or b""
        self.answering = True
        try:
            with runtime.in_flight():
                await self._spend()  # malformed frames count too
                self.tell(await self._act(_decode(data)))
        except Refusal as refusal:
            self.refuse(_id_in(data), refusal)
            if self._throttled > MAX_THROTTLED_FRAMES:
                self.end(429)
        finally:
            self.answering = False

    async def _follow_admin_session(self) -> None:
        while self.staff and not self.ending:
            await asyncio.sleep(SWEEP_SECONDS)
            with suppress(errors.Unavailable):
                self.staff = await database.in_thread(identity.is_moderator, handshake.cookies(self.scope))
        if feed := hub.sockets.get(self):
            feed.refresh()

    async def _act(self, frame: Any) -> wire.AckFrame:
        if not isinstance(frame, dict) or frame.get("type") != "act":
            raise Invalid("bad_frame", 'A client sends only {"type": "act", "id": ..., "action": ...}.')
        request = read(frame, wire.ActFrame, "frame", "bad_frame")
        if self.credential is None:
            raise no_seat()
        if runtime.is_draining():
            raise errors.Unavailable("unavailable", "This server is restarting. Reconnect, and resend.")
        client = Client(self.client, self._rate_key)
        committed = await submit_async(self.room_id, self.credential, request.id, request.action, client)
        return wire.AckFrame(request.id, committed.event.seq)

    async def _spend(self) -> None:
        self._throttled += 1
        await _frames.spend(self._rate_key)
        self._throttled = 0


class LobbyConsumer(Socket):
    async def begin(self) -> None:
        hub.quotas.identify(self)
        hub.lobby.add(self)
        self.tell(wire.HeartbeatFrame(clock.now()))
        if self.poller and hub.lobby_version:  # it may have changed between two polls
            self.tell(wire.LobbyFrame())


class NoSuchRoute(Socket):
    async def begin(self) -> None:
        raise errors.NotFound(
            "not_found", "Sockets are at /ws/v1/rooms/ID, /ws/v1/gatherings/ID and /ws/v1/lobby."
        )


def _decode(data: bytes) -> Any:
    if len(data) > limits.MAX_MESSAGE_BYTES:
        raise errors.too_large(limits.MAX_MESSAGE_BYTES)
    return parse_json(data)


def _id_in(data: bytes) -> str | None:
    """The id to echo in a refusal, whatever else is wrong with the frame: its sender is waiting for it."""
    if len(data) > MAX_SEARCHED_BYTES:
        return None
    try:
        given = json.loads(data)["id"]
    except (ValueError, RecursionError, LookupError, TypeError):
        return None
    return given if isinstance(given, str) and given.isprintable() else None
