"""One transaction of the write path: lock the rooms, decide each submission in turn, append."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import msgspec
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from msgspec.structs import replace

from games.kernel.actions import Join, Leave, Remove, as_requested
from games.kernel.log import Event
from games.kernel.refusal import Refusal
from games.kernel.rules import Action
from games.kernel.seats import no_seat
from games.kernel.table import Table
from games.rooms import errors, guard, registry
from games.rooms.logs import store, tables
from games.rooms.models import Seat, new_code
from games.rooms.news.notices import Delivery, delivery
from games.rooms.reading import access, sanctions
from games.rooms.system import clock
from games.rooms.system.database import marks, query
from games.rooms.writing import moves, projections, results, teams

_Appended = Sequence[tuple[Table, Event]]


class Submission(msgspec.Struct, frozen=True):
    room: str
    credential: str
    action: Action
    action_id: str | None = None
    invite: str = ""  # only for a join
    by_bot: bool = False
    after: int | None = None  # the event that it must directly follow
    for_seat: int | None = None  # in place of a credential, when a gathering acts for one of its seats
    rehearsed: bool = False


class Receipt(msgspec.Struct, frozen=True):
    """An accepted submission. A repeat appends nothing, and so has no table."""

    seat: int
    event: Event | None  # None for a join by someone who is already seated
    table: Table | None = None
    appended: _Appended = ()  # that event, and any that it led to, such as a `close`
    deliveries: Sequence[Delivery] = ()  # one for each of those


class NeedsRehearsal(Refusal):
    """Its game has overrun before. The writer has it tried elsewhere, and then submits it again."""

    def __init__(self, rehearse: Callable[[], object]) -> None:
        super().__init__("unavailable", "This move has not been tried yet.")
        self.rehearse = rehearse


class _Keys(NamedTuple):
    secret: bytes
    invite: str
    gathering: str | None
    ends_at: int | None
    quiet: bool


class _People(NamedTuple):
    players: dict[str, int]  # by credential
    seats: dict[tuple[str, int], int]  # by room and player
    rulings: dict[str, tuple[int, int]]  # by credential: when a mute and a ban end, if there was ever either


def commit(submissions: Sequence[Submission]) -> list[Receipt | Refusal]:
    """Returns only after the commit. One flush to disk serves every submission in the batch."""
    with guard.if_stranded(partial(_abandon, connections["default"])), transaction.atomic():
        batch = _Batch(submissions)
        outcomes = [batch.decide(submission) for submission in submissions]
        if batch.events:
            store.append(batch.events)
            results.derive(batch.steps)
            projections.update_listings(batch.listings)
    return outcomes


def held_elsewhere(room_ids: set[str]) -> set[str]:
    """The rooms that another transaction has locked. It waits for none, and is for PostgreSQL only."""
    among = f"SELECT id FROM rooms_room WHERE id IN ({marks(len(room_ids))})"
    free = f"SELECT id FROM ({among} FOR NO KEY UPDATE SKIP LOCKED) free"
    return {room for (room,) in query(f"{among} EXCEPT {free}", [*room_ids, *room_ids])}


def repeat_of(earlier: Event, action: Action, table: Table) -> Receipt:
    if as_requested(table.rules, table.opened(earlier).action) != as_requested(table.rules, action):
        raise Refusal("id_reused", f"You already used the id {earlier.id} for a different action.")
    return Receipt(earlier.seat, earlier)


class _Batch:
    """Everything is read after the locks are taken, so no other worker can make it stale."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        rooms = {submission.room for submission in submissions}
        # A removal reaches all of a team's rooms. Locking them only then could deadlock.
        removals = {each.room for each in submissions if isinstance(each.action, Remove)}
        self.keys = _lock(rooms | teams.lock(removals, also=rooms) if removals else rooms)
        self.tables: dict[str, Table] = {}
        self.unplayable: dict[str, errors.Unplayable] = {}
        for room, head in store.heads(rooms).items():
            try:
                self.tables[room] = tables.with_head(room, head.hash)
            except errors.Unplayable as refusal:
                self.unplayable[room] = refusal
        self.players, self.seats, self.rulings = _identify(submissions)
        self.accepted = store.accepted(
            [
                (each.room, seat, each.action_id)
                for each in submissions
                if each.action_id and (seat := self._seat_of(each)) is not None
            ]
        )
        self.events: list[Event] = []
        self.steps: list[results.Step] = []
        self.listings: dict[str, projections.ListingValues] = {}

    def decide(self, submission: Submission) -> Receipt | Refusal:
        if submission.room in self.unplayable:
            return self.unplayable[submission.room]
        try:
            if submission.for_seat is not None:
                return self._append(submission, submission.for_seat)
            if submission.credential not in self.players:
                raise errors.not_signed_in()
            if submission.room not in self.tables:  # purged since it was cached
                raise errors.no_room()
            self._obey_rulings(submission)
            return self._join(submission) if isinstance(submission.action, Join) else self._act(submission)
        except errors.StateSpoiled:
            raise  # nothing else that the batch has decided for this room can be trusted
        except Refusal as refusal:
            return refusal

    def _obey_rulings(self, submission: Submission) -> None:
        if submission.credential not in self.rulings or isinstance(submission.action, Leave):
            return
        muted_until, banned_until = self.rulings[submission.credential]
        typed = any(getattr(submission.action, field) for field in submission.action.typed)
        if refusal := sanctions.ban(banned_until) or (sanctions.mute(muted_until) if typed else None):
            raise refusal

    def _act(self, submission: Submission) -> Receipt:
        seat = self._seat_of(submission)
        if seat is None:
            raise no_seat()
        key = (submission.room, seat, str(submission.action_id))
        if earlier := self.accepted.get(key):
            return repeat_of(earlier, submission.action, self.tables[submission.room])
        if not submission.rehearsed and guard.has_overrun(
            registry.game_of(self.tables[submission.room].rules).name
        ):
            raise NeedsRehearsal(partial(self._rehearse, self.tables[submission.room], submission, seat))
        self._screen(submission)
        if submission.after not in (None, self.tables[submission.room].seq):
            raise Refusal("stale", "The table has moved on since that was chosen.")
        receipt = self._append(submission, seat)
        self.accepted[key] = receipt.appended[0][1]
        if isinstance(submission.action, Remove):
            also = self._remove_from_team(submission, seat, submission.action.seat)
            more = [delivery(event, table) for table, event in also]
            return replace(
                receipt, appended=[*receipt.appended, *also], deliveries=[*receipt.deliveries, *more]
            )
        return receipt

    def _screen(self, submission: Submission) -> None:
        action, table, keys = submission.action, self.tables[submission.room], self.keys[submission.room]
        game = registry.game_of(table.rules)
        if keys.gathering:
            if isinstance(action, Leave | Remove):
                raise errors.gathering_table()
            # A table has one attempt: after it, its players may see how the others fare.
            if game.status(table) != "playing" or (keys.ends_at is not None and keys.ends_at <= clock.now()):
                raise Refusal("table_over", "This table's game is over. Go back to the gathering.")
        if keys.quiet and any(getattr(action, field) for field in action.typed):
            raise errors.no_typing()
        game.screen(action)

    def _join(self, submission: Submission) -> Receipt:
        room, player = submission.room, self.players[submission.credential]
        seats, seat = self.tables[room].seats, self._seat_of(submission)
        if seat is not None and seat in seats.occupied:
            receipt = Receipt(seat, None)
        else:
            if self.keys[room].gathering:
                raise errors.gathering_table()
            access.require_invite(submission.invite, self.keys[room].invite, room, player)
            receipt = self._append(submission, seats.issued if seat is None else seat)
        invited = access.is_invite(submission.invite, self.keys[room].invite)
        if seat is None:
            teams.add_seat(room, receipt.seat, player, invited=invited)
            self.seats[room, player] = receipt.seat
        if invited:
            teams.readmit(player, room)
        return receipt

    def _append(self, submission: Submission, seat: int) -> Receipt:
        before = self.tables[submission.room]
        appended, deliveries, self.listings[submission.room] = self._move(before, submission, seat)
        table, event = appended[0]
        self.tables[submission.room] = appended[-1][0]
        self.events += [event for _, event in appended]
        self.steps += pairwise([before, *(after for after, _ in appended)])
        if table.seats != before.seats:
            projections.update_seats(table)
        return Receipt(seat, event, table, appended, deliveries)

    def _move(self, table: Table, submission: Submission, seat: int) -> moves.Move:
        keys, action, action_id = self.keys[submission.room], submission.action, submission.action_id
        return moves.decide(
            table, seat, action, action_id=action_id, secret=keys.secret, at=clock.now(), quiet=keys.quiet
        )

    def _rehearse(self, table: Table, submission: Submission, seat: int) -> None:
        game = registry.game_of(table.rules)
        game.screen(submission.action)
        after, _ = self._move(table, submission, seat).appended[0]
        game.helped(after)

    def _remove_from_team(self, removal: Submission, host: int, removed: int) -> _Appended:
        """Whoever was removed knows the invite, and may have a seat in a later room."""
        seats = {seat.number: seat for seat in Seat.objects.filter(room_id=removal.room)}
        if seats[host].shut_out or seats[removed].is_bot:
            return ()
        latest = teams.latest_room(removal.room).id
        if latest not in self.tables:
            self.tables[latest] = tables.current(latest)
        there = Seat.objects.filter(room_id=latest, present=True, player__isnull=False)
        numbers = {seat.player_id: seat.number for seat in there}
        asker, target = numbers.get(seats[host].player_id), numbers.get(seats[removed].player_id)
        appended: _Appended = ()
        if asker is not None and target is not None:
            with suppress(Refusal):  # as when somebody else is the host there
                again = Submission(latest, removal.credential, Remove(target), new_code())
                appended = self._append(again, asker).appended
        teams.renew_invite(removal.room)
        self.keys = _lock(set(self.keys))
        return appended

    def _seat_of(self, submission: Submission) -> int | None:
        return self.seats.get((submission.room, self.players.get(submission.credential, -1)))


def _abandon(stranded: BaseDatabaseWrapper, fault: errors.GameFault) -> None:
    """Closing the connection of a thread that is stuck rolls it back, and so frees its locks."""
    stranded.inc_thread_sharing()
    stranded.close()


def _lock(room_ids: set[str]) -> dict[str, _Keys]:
    """In id order, so that workers cannot deadlock. SQLite's transaction already excludes other writers."""
    locking = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    rows = query(
        f"""SELECT id, secret, invite, gathering, ends_at, quiet FROM rooms_room
            WHERE id IN ({marks(len(room_ids))}) ORDER BY id {locking}""",
        list(room_ids),
    )
    return {room: _Keys(bytes.fromhex(secret), *rest) for room, secret, *rest in rows}


def _identify(submissions: Sequence[Submission]) -> _People:
    """Read afresh for each batch, so a logout or a ban binds sockets that are still open."""
    rooms, credentials = {each.room for each in submissions}, {each.credential for each in submissions}
    rows = query(
        f"""SELECT digest, credential.player_id, room_id, number, muted_until, banned_until
            FROM rooms_credential credential JOIN rooms_player player ON player.id = credential.player_id
            LEFT JOIN rooms_seat seat
              ON seat.player_id = credential.player_id AND room_id IN ({marks(len(rooms))})
            WHERE digest IN ({marks(len(credentials))})""",
        [*rooms, *credentials],
    )
    return _People(
        {digest: player for digest, player, *_ in rows},
        {(room, player): number for _, player, room, number, *_ in rows if room},
        {digest: (muted, banned) for digest, *_, muted, banned in rows if muted or banned},
    )
