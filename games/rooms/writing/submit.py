"""The one write path. REST and sockets both come here, and hear back only after the commit."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

from msgspec.structs import replace

from toadstool.kernel.actions import Remove, TakeHost, read_request
from toadstool.kernel.rules import Action
from toadstool.kernel.seats import host_is_there, no_seat
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, registry
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.models import Seat
from toadstool_games.rooms.reading import access, membership, presence
from toadstool_games.rooms.system import database, handover, limits, pool
from toadstool_games.rooms.system.pool_queue import Client
from toadstool_games.rooms.writing import batch, writer
from toadstool_games.rooms.writing.batch import Committed, Submission

# Enough threads to fill the pool while a whole gathering shares one job, so that nobody queues here instead.
_slow_lane = ThreadPoolExecutor(pool.PLACES + 256, thread_name_prefix="slow-action")


def submit(room_id: str, credential: str, action_id: str, request: JsonObject) -> Committed:
    """Apply a player's action once, however often it is sent. Raises a Refusal if it is not allowed."""
    # Loading a cold room here keeps its replay off the writer's thread.
    table = tables.cached(room_id) or tables.current(room_id)
    action = read_request(table.rules, request)
    return _submit(table, Submission(room_id, credential, action, action_id))


async def submit_async(
    room_id: str, credential: str, action_id: str, request: JsonObject, client: Client = pool.SERVER
) -> Committed:
    """`submit`, without holding a thread in the usual case."""
    if table := tables.cached(room_id):
        action = read_request(table.rules, request)
        if not isinstance(action, Remove) and not _needs_answer(table, action):
            saving = writer.enqueue(Submission(room_id, credential, action, action_id))
            return await handover.result_of(saving)

    def slowly() -> Committed:
        pool.client.set(client)
        return database.guarded(submit, room_id, credential, action_id, request)

    return await asyncio.wrap_future(_slow_lane.submit(slowly))


def submit_for_bot(room_id: str, credential: str, request: JsonObject, *, after: int) -> Committed:
    """`submit`, for a bot's answer to event `after`. It lands directly after that event, or not at all."""
    table = tables.cached(room_id) or tables.current(room_id)
    action = read_request(table.rules, request)
    return _submit(table, Submission(room_id, credential, action, f"bot-{after}", by_bot=True, after=after))


def _submit(table: Table, request: Submission) -> Committed:
    if isinstance(request.action, Remove):
        request = _in_current_game(request, request.action.seat)
    if _needs_answer(table, request.action):
        return _submit_with_answer(request)
    return _wait(writer.enqueue(request))


def _in_current_game(removal: Submission, number: int) -> Submission:
    """A removal is from the team, so one that names a seat of a past game is made in the current game."""
    seat = (
        Seat.objects.select_related("room").filter(room=removal.room, number=number, room__past=True).first()
    )
    if seat is None or seat.room.team_id is None:
        return removal
    current = membership.latest_room(seat.room.team_id)
    there = current.seats.filter(player=seat.person_id).first() if seat.person_id else None
    return replace(removal, room=current.id, action=Remove(there.number)) if there else removal


def _needs_answer(table: Table, action: Action) -> bool:
    """Whether the server must fill in this action's `answer` before the rules see it."""
    return isinstance(action, (TakeHost, *registry.variant_of(table.rules).answered))


def _submit_with_answer(request: Submission) -> Committed:
    seat = Seat.objects.filter(room_id=request.room, player__credentials=request.credential).first()
    if seat is None:
        raise no_seat()
    if seat.room.past and seat.player:
        membership.require(seat.room, seat.player)
    table = tables.current(request.room)
    for earlier in store.accepted([(request.room, seat.number, str(request.action_id))]).values():
        return batch.repeat_of(earlier, request.action, table)
    table.seats.require_seated(seat.number)
    if isinstance(request.action, TakeHost):
        if seat.room.past:
            raise errors.past_game()
        host = table.seats.occupied[0]
        if Seat.objects.filter(room_id=request.room, number=host, player__bot=True).exists():
            return _wait(writer.enqueue(replace(request, action=TakeHost(answer=host))))
        # Should the host act before this is committed, the kernel refuses it.
        if host != seat.number and not presence.register.is_absent(request.room, host):
            raise host_is_there()
        return _wait(writer.enqueue(request))
    access.require_unspoiled(seat.room, seat.player_id)
    limits.spend("analysis", f"player:{seat.player_id}")
    answered = registry.variant_of(table.rules).answer(table, seat.number, request.action)
    return _wait(writer.enqueue(replace(request, action=answered)))


def _wait(future: Future[Committed]) -> Committed:
    database.release()
    return future.result()
