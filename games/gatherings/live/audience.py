"""This process's gathering sockets, and the timers that keep them current.

A gathering is read from the database a few times a second, and not told of each move. That costs the same
whether one table moves or two hundred, and no lost message or other worker can leave a socket behind.
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from toadstool.kernel.refusal import Refusal
from toadstool_games.gatherings import wire
from toadstool_games.gatherings.reading import snapshot
from toadstool_games.gatherings.reading.snapshot import Snapshot
from toadstool_games.gatherings.writing import members, rounds
from toadstool_games.rooms import errors
from toadstool_games.rooms.live import runtime
from toadstool_games.rooms.live.peers import Peer
from toadstool_games.rooms.models import Credential
from toadstool_games.rooms.pubsub.notices import encode
from toadstool_games.rooms.system import clock, database, scheduler, tasks

LOOK_SECONDS = 0.2
SWEEP_SECONDS = 1


class Follower(Peer, Protocol):
    credential: str
    player: int
    origin: str
    overview: bool
    told: str  # its latest frame
    shown: Snapshot | None  # what that was made from

    def refuse(self, action_id: str | None, refusal: Refusal) -> None: ...


_followers: defaultdict[str, set[Follower]] = defaultdict(set)
_moving_on = scheduler.Schedule("rounds", rounds.due, rounds.move_on)
# By gathering: the members who have had a socket here since the last roll call.
_visitors: defaultdict[str, set[int]] = defaultdict(set)
# A thread of its own, or the projector would wait behind every table's sockets as they open.
_looker = ThreadPoolExecutor(1, thread_name_prefix="gatherings")


def start() -> None:
    tasks.every(LOOK_SECONDS, _look)
    tasks.every(SWEEP_SECONDS, _call_the_roll)
    scheduler.add(_moving_on)


def follow(socket: Follower, gathering_id: str) -> None:
    """Adds a socket. Its first frame is sent at the next poll, so that many arrivals share one read."""
    _followers[gathering_id].add(socket)


def _prepared(gathering_id: str) -> Snapshot:
    """With all that needs the database done, so that the event loop can use it."""
    return database.guarded(lambda: snapshot.load(gathering_id).read_ahead())


def _show(socket: Follower, now: Snapshot) -> None:
    if socket.shown is now:
        return
    try:
        member = now.number_of(socket.player)
    except Refusal as refusal:
        _dismiss(socket, refusal)
        return
    if socket.overview and member == now.roll.host:
        frame = encode(wire.GatheringFrame(now.whole(member, socket.origin)))
    else:
        frame = encode(wire.PlaceFrame(now.place(member, socket.origin)))
    socket.shown = now
    _visitors[now.roll.id].add(member)
    if frame != socket.told:
        socket.told = frame
        socket.outbox.put(frame)


def _dismiss(socket: Follower, refusal: Refusal) -> None:
    socket.refuse(None, refusal)
    socket.end(errors.status_of(refusal))


def _open_sockets() -> dict[str, list[Follower]]:
    for gathering_id, sockets in list(_followers.items()):
        sockets -= {socket for socket in sockets if socket.ending}
        if not sockets:
            del _followers[gathering_id]
    return {gathering_id: list(sockets) for gathering_id, sockets in _followers.items()}


async def _look() -> None:
    for gathering_id, sockets in _open_sockets().items():
        try:
            now = await asyncio.wrap_future(_looker.submit(_prepared, gathering_id))
        except errors.NotFound as refusal:  # as after a restore from an earlier backup
            for socket in sockets:
                _dismiss(socket, refusal)
            continue
        for socket in sockets:
            if not socket.ending:
                _show(socket, now)
        if now.round_is_over:
            _moving_on.start(gathering_id)


async def _call_the_roll() -> None:
    """Note who is here and who has gone, for every worker to read. Let go of any who have logged out."""
    open_sockets = _open_sockets()
    for gathering_id in open_sockets.keys() | _visitors.keys():
        sockets = open_sockets.get(gathering_id, [])
        shown = [(socket.shown, socket.shown.number_of(socket.player)) for socket in sockets if socket.shown]
        due = {member for now, member in shown if clock.now() - now.people[member].seen > snapshot.SEEN_EVERY}
        gone = _visitors[gathering_id] - {member for _, member in shown}
        _visitors[gathering_id] -= gone
        if not sockets:
            del _visitors[gathering_id]
        credentials = {socket.credential for socket in sockets}
        valid = await database.in_thread(_note_and_check, gathering_id, due, gone, credentials)
        for socket in sockets:
            if socket.credential not in valid:
                _dismiss(socket, errors.not_signed_in())


def _note_and_check(
    gathering_id: str, seen: set[int], gone: set[int], credentials: Collection[str]
) -> set[str]:
    with suppress(errors.NotFound):  # the next look dismisses its sockets
        if seen:
            members.note_seen(snapshot.load(gathering_id).roll, list(seen))
        if gone and not runtime.is_draining():  # a worker that is stopping has closed them itself
            members.note_gone(snapshot.load(gathering_id).roll, gone)
    return set(Credential.objects.filter(digest__in=credentials).values_list("digest", flat=True))
