"""One transaction of the write path: lock the rooms, decide each submission in turn, append."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import msgspec
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from toadstool.kernel.actions import Leave, Remove, TakeHost, TimeBack, TimeUp, as_requested
from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import Action, Close
from toadstool.kernel.seats import no_seat
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, guard, registry
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.models import Member, Seat
from toadstool_games.rooms.pubsub.notices import Delivery
from toadstool_games.rooms.reading import membership, sanctions
from toadstool_games.rooms.system import clock, outages
from toadstool_games.rooms.system.database import marks, query
from toadstool_games.rooms.writing import moves, projections, results, teams

_Appended = Sequence[tuple[Table, Event]]


class Submission(msgspec.Struct, frozen=True):
    room: str
    credential: str
    action: Action
    action_id: str | None = None
    by_bot: bool = False
    after: int | None = None  # the event that it must directly follow
    for_seat: int | None = None  # in place of a credential, when a gathering or a team acts for a seat
    by_timer: bool = False  # the server acts because time is up
    rehearsed: bool = False


class Committed(msgspec.Struct, frozen=True):
    """The outcome of an accepted submission. A repeat appends nothing, and so has no table."""

    seat: int
    event: Event
    table: Table | None = None
    appended: _Appended = ()  # that event, with any `time_back` before it and `close` after it
    deliveries: Sequence[Delivery] = ()  # one for each of those


class NeedsRehearsal(Refusal):
    """Its game has overrun before. The writer has it tried elsewhere, and then submits it again."""

    def __init__(self, rehearse: Callable[[], object]) -> None:
        super().__init__("unavailable", "This move has not been tried yet.")
        self.rehearse = rehearse


class _Keys(NamedTuple):
    secret: bytes
    team: str | None
    past: bool
    gathering: str | None
    ends_at: int | None
    quiet: bool


class _People(NamedTuple):
    players: dict[str, int]  # by credential
    seats: dict[tuple[str, int], int]  # by room and player
    statuses: dict[tuple[str, int], str | None]  # likewise: in the room's team. A bot counts as in it.
    rulings: dict[str, tuple[int, int]]  # by credential: when a mute and a ban end, if there was ever either


def commit(submissions: Sequence[Submission]) -> list[Committed | Refusal]:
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


def repeat_of(earlier: Event, action: Action, table: Table) -> Committed:
    if as_requested(table.rules, table.opened(earlier).action) != as_requested(table.rules, action):
        raise Refusal("id_reused", f"You already used the id {earlier.id} for a different action.")
    return Committed(earlier.seat, earlier)


class _Batch:
    """Everything is read after the locks are taken, so no other worker can make it stale."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        rooms = {submission.room for submission in submissions}
        self.keys = _lock(rooms)
        self.tables: dict[str, Table] = {}
        self.unplayable: dict[str, errors.Unplayable] = {}
        for room, head in store.heads(rooms).items():
            try:
                self.tables[room] = tables.with_head(room, head.hash)
            except errors.Unplayable as refusal:
                self.unplayable[room] = refusal
        self.players, self.seats, self.statuses, self.rulings = _identify(submissions)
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

    def decide(self, submission: Submission) -> Committed | Refusal:
        if submission.room in self.unplayable:
            return self.unplayable[submission.room]
        try:
            if submission.by_timer:
                return self._act_for_timer(submission)
            if submission.for_seat is not None:
                return self._append(submission, submission.for_seat)
            if submission.credential not in self.players:
                raise errors.not_signed_in()
            if submission.room not in self.tables:  # purged since it was cached
                raise errors.no_room()
            self._obey_rulings(submission)
            return self._act(submission)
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

    def _act(self, submission: Submission) -> Committed:
        seat = self._seat_of(submission)
        if seat is None:
            raise no_seat()
        key = (submission.room, seat, str(submission.action_id))
        if earlier := self.accepted.get(key):
            return repeat_of(earlier, submission.action, self.tables[submission.room])
        self._ask_the_team(submission)
        self._require_rehearsal(submission, seat)
        self._screen(submission)
        self._require_fresh(submission)
        committed = self._append(submission, seat)
        self.accepted[key] = committed.event
        if isinstance(submission.action, Leave):
            self._dismiss(submission.room, seat, Member.Status.LEFT)
        elif isinstance(submission.action, Remove):
            self._dismiss(submission.room, submission.action.seat, Member.Status.REMOVED)
        return committed

    def _act_for_timer(self, submission: Submission) -> Committed:
        if submission.room not in self.tables:
            raise errors.no_room()
        seat = submission.for_seat or 0
        self._require_fresh(submission)
        if self._is_stopped(submission.room):
            raise _table_over()
        if isinstance(submission.action, TimeUp) and (owed := self._time_owed(submission.room)):
            submission = msgspec.structs.replace(submission, action=TimeBack(owed))
        self._require_rehearsal(submission, seat)
        return self._append(submission, seat)

    def _require_rehearsal(self, submission: Submission, seat: int) -> None:
        table = self.tables[submission.room]
        if not submission.rehearsed and guard.has_overrun(registry.variant_of(table.rules).game.name):
            raise NeedsRehearsal(partial(self._rehearse, table, submission, seat))

    def _require_fresh(self, submission: Submission) -> None:
        if submission.after not in (None, self.tables[submission.room].seq):
            raise Refusal("stale", "The table has moved on since that was chosen.")

    def _is_stopped(self, room_id: str) -> bool:
        ends_at = self.keys[room_id].ends_at
        # A time limit that ran out during an outage is about to be put back by its gathering.
        return ends_at is not None and ends_at <= clock.now() and not self._outage.covers(ends_at)

    @cached_property
    def _outage(self) -> outages.Outage:
        return outages.latest(clock.now())

    def _time_owed(self, room_id: str) -> int:
        """Any event after an outage has a `time_back` before it, so the time is given back only once."""
        table = self.tables[room_id]
        return 0 if table.deadline is None or table.is_full else self._outage.lost_after(table.at)

    def _ask_the_team(self, submission: Submission) -> None:
        room, action = submission.room, submission.action
        keys, table = self.keys[room], self.tables[room]
        if keys.team is None:
            return
        status = self.statuses[room, self.players[submission.credential]]
        if refusal := membership.refusal_for(status, past=keys.past):
            raise refusal
        # Closing only reveals the secret, which an audit needs.
        if not keys.past or isinstance(action, Close):
            return
        # Earlier releases let a team go back and retry, so it may have such a game to finish.
        is_unfinished = registry.variant_of(table.rules).status(table) == "playing"
        if not is_unfinished or isinstance(action, Remove | TakeHost):
            raise errors.past_game()

    def _dismiss(self, room_id: str, seat: int, status: Member.Status) -> None:
        """Leaving the team's current game, or being removed from it, is leaving the team."""
        keys = self.keys[room_id]
        player = Seat.objects.select_related("player").get(room_id=room_id, number=seat).player
        if keys.team and not keys.past and player and not player.bot:
            teams.dismiss(keys.team, player, status)

    def _screen(self, submission: Submission) -> None:
        action, table, keys = submission.action, self.tables[submission.room], self.keys[submission.room]
        variant = registry.variant_of(table.rules)
        if keys.gathering:
            if isinstance(action, Leave | Remove):
                raise errors.gathering_table()
            # A table has one attempt: after it, its players may see how the others fare.
            if variant.status(table) != "playing" or self._is_stopped(submission.room):
                raise _table_over()
        if keys.quiet and any(getattr(action, field) for field in action.typed):
            raise errors.no_typing()
        variant.screen(action)

    def _append(self, submission: Submission, seat: int) -> Committed:
        before = self.tables[submission.room]
        made = []
        if not isinstance(submission.action, TimeBack) and (owed := self._time_owed(submission.room)):
            made.append(self._move(before, Submission(submission.room, "", TimeBack(owed)), 0))
        made.append(self._move(made[0].appended[0][0] if made else before, submission, seat))
        appended = [each for move in made for each in move.appended]
        deliveries = [each for move in made for each in move.deliveries]
        self.listings[submission.room] = made[-1].listing
        table, event = made[-1].appended[0]
        self.tables[submission.room] = appended[-1][0]
        self.events += [event for _, event in appended]
        self.steps += pairwise([before, *(after for after, _ in appended)])
        if table.seats != before.seats:
            projections.update_seats(table)
            keys = self.keys[submission.room]
            if keys.team and not keys.past and table.seats.host != before.seats.host:
                teams.follow_host(keys.team, submission.room, table.seats.host)
        return Committed(seat, event, table, appended, deliveries)

    def _move(self, table: Table, submission: Submission, seat: int) -> moves.Move:
        keys, action, action_id = self.keys[submission.room], submission.action, submission.action_id
        return moves.decide(
            table, seat, action, action_id=action_id, secret=keys.secret, at=clock.now(), quiet=keys.quiet
        )

    def _rehearse(self, table: Table, submission: Submission, seat: int) -> None:
        variant = registry.variant_of(table.rules)
        if not submission.by_timer:
            variant.screen(submission.action)
        after, _ = self._move(table, submission, seat).appended[0]
        variant.helped(after)

    def _seat_of(self, submission: Submission) -> int | None:
        return self.seats.get((submission.room, self.players.get(submission.credential, -1)))


def _table_over() -> Refusal:
    return Refusal("table_over", "This table's game is over. Go back to the gathering.")


def _abandon(stranded: BaseDatabaseWrapper, fault: errors.GameFault) -> None:
    """Closing the connection of a thread that is stuck rolls it back, and so frees its locks."""
    stranded.inc_thread_sharing()
    stranded.close()


def _lock(room_ids: set[str]) -> dict[str, _Keys]:
    """In id order, so that workers cannot deadlock. SQLite's transaction already excludes other writers."""
    locking = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    rows = query(
        f"""SELECT id, secret, team_id, past, gathering, ends_at, quiet FROM rooms_room
            WHERE id IN ({marks(len(room_ids))}) ORDER BY id {locking}""",
        list(room_ids),
    )
    return {room: _Keys(bytes.fromhex(secret), *rest) for room, secret, *rest in rows}


def _identify(submissions: Sequence[Submission]) -> _People:
    """Read afresh for each batch, so a logout or a ban binds sockets that are still open."""
    rooms, credentials = {each.room for each in submissions}, {each.credential for each in submissions}
    rows = query(
        f"""SELECT digest, credential.player_id, room_id, seat.number, muted_until, banned_until,
                CASE WHEN bot THEN %s ELSE member.status END
            FROM rooms_credential credential JOIN rooms_player player ON player.id = credential.player_id
            LEFT JOIN rooms_seat seat
              ON seat.player_id = credential.player_id AND room_id IN ({marks(len(rooms))})
            LEFT JOIN rooms_room room ON room.id = room_id
            LEFT JOIN rooms_member member ON member.team_id = room.team_id AND member.player_id = player.id
            WHERE digest IN ({marks(len(credentials))})""",
        [Member.Status.IN.value, *rooms, *credentials],
    )
    return _People(
        {digest: player for digest, player, *_ in rows},
        {(room, player): number for _, player, room, number, *_ in rows if room},
        {(room, player): status for _, player, room, *_, status in rows if room},
        {digest: (muted, banned) for digest, *_, muted, banned, _ in rows if muted or banned},
    )
