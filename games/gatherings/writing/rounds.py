"""Starting and ending rounds, by hand and by the clock."""

import hashlib
import logging
import secrets
from collections.abc import Callable

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from toadstool.game import Opening
from toadstool.kernel import chance
from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.rules import GameRules
from toadstool.variants import ResolvedVariant, has_seats, with_rules, with_seats
from toadstool_games.gatherings import codes, wire
from toadstool_games.gatherings.history import seating
from toadstool_games.gatherings.history.actions import (
    Close,
    Ending,
    EndRound,
    Head,
    Party,
    Purge,
    StartRound,
)
from toadstool_games.gatherings.history.roll import Roll
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.reading import snapshot, tables
from toadstool_games.gatherings.reading.snapshot import Snapshot
from toadstool_games.gatherings.writing import chairs
from toadstool_games.gatherings.writing.ledger import Ledger, held, hosted, limit_after_outage
from toadstool_games.rooms import errors, registry
from toadstool_games.rooms.models import Player, Room, new_secret
from toadstool_games.rooms.system import clock, outages
from toadstool_games.rooms.writing import direct, lifecycle

MAX_ROUNDS = 100
SECOND_PRESS = 10_000  # milliseconds
WATCHED_FOR = 24 * 3600 * 1000  # after its last event; longer than any time limit
JUST_BACK = 60_000  # after an outage, for so long the scheduler looks for rounds that it interrupted

logger = logging.getLogger("toadstool.gatherings")


def start(now: Snapshot, host: Player, asked: wire.NewRound) -> None:
    """Ends the round in play, if there is one."""
    now.roll.require_open()
    plan = None if asked.game is None else msgspec.convert(asked, wire.RoundPlan, from_attributes=True)
    number, digest = len(now.roll.rounds) + 1, hashlib.sha256(msgspec.json.encode(plan)).hexdigest()
    if _is_repeat(now, digest) if asked.round is None else asked.round < number:
        return
    if asked.round not in (None, number):
        raise Refusal("stale", f"The next round is number {number}.")
    _require_startable(now.roll)
    chosen = plan or _next_in(now.row)
    # Dealing may be slow, so it is done before the lock is taken.
    opening = deal(chosen)
    with hosted(now.roll.id, host) as ledger:
        if len(ledger.roll.rounds) < number:  # or else the other press came first
            _begin(ledger, chosen, opening, from_playlist=plan is None)
            ledger.row.last_plan = digest


def deal(plan: wire.RoundPlan) -> Opening:
    variant, size = registry.choose(plan.game, plan.variant, plan.options), plan.table_size
    least, most = variant.players.least, variant.players.most
    if not least <= size <= most:
        raise Invalid("bad_table_size", f"{variant.title} is for tables of {least} to {most}.")
    options = with_seats(variant, plan.options, size)
    if has_seats(variant) and options["seats"] != size:
        raise Invalid("bad_table_size", "`seats` must be the table size. You can leave it out.")
    opening = with_rules(variant, variant.open_round(options, size))
    if (places := len(lifecycle.first_events(Room(game=plan.game), opening, size))) < size:
        raise Invalid("bad_table_size", f"{variant.title} seats at most {places} with these options.")
    return opening


def end(gathering_id: str, host: Player, number: int) -> None:
    with hosted(gathering_id, host) as ledger:
        if number == len(ledger.roll.rounds):
            finish(ledger)


def set_clock(gathering_id: str, host: Player, number: int, seconds: int | None) -> None:
    with hosted(gathering_id, host) as ledger:
        round = ledger.roll.require_round()
        if round.number != number or (round.ends_at is not None and round.ends_at <= ledger.now):
            raise Refusal("no_round", f"Round {number} is not being played.")
        ledger.require_space()
        ledger.set_clock(seconds and ledger.now + 1000 * seconds)


def set_playlist(gathering_id: str, host: Player, playlist: wire.Playlist) -> None:
    with hosted(gathering_id, host) as ledger:
        ledger.row.playlist = msgspec.to_builtins(playlist.rounds)
        ledger.row.break_seconds = playlist.break_seconds
        _schedule(ledger)


def check_playlist(now: Snapshot, playlist: wire.Playlist, before_each: Callable[[], None]) -> None:
    """Deals each round that is new to it, so that a mistake shows now and not in front of the class."""
    known = msgspec.convert(now.row.playlist, list[wire.RoundPlan])
    for number, plan in enumerate(playlist.rounds, start=1):
        if plan not in known:
            before_each()
            try:
                deal(plan)
            except Refusal as refusal:
                raise type(refusal)(refusal.code, f"Round {number} of the playlist: {refusal}") from None
            known.append(plan)


def set_seating(gathering_id: str, host: Player, groups: list[list[int]]) -> None:
    with hosted(gathering_id, host) as ledger:
        named = [member for group in groups for member in group]
        if len(set(named) & set(ledger.roll.players)) < len(named):
            raise Invalid("bad_seating", "Seat only those who are playing, and each of them once.")
        ledger.row.seating = [group for group in groups if group]


def close(ledger: Ledger) -> None:
    finish(ledger)
    ledger.append(ledger.roll.host, Close())
    ledger.row.playlist, ledger.row.next_at = [], None


def forget_table(gathering_id: str, room_id: str) -> None:
    with held(gathering_id) as ledger:
        ledger.append(ledger.roll.host, Purge(room_id))


def finish(ledger: Ledger) -> None:
    """Stop every table of the round in play, if there is one, and count it."""
    if (round := ledger.roll.in_play) is None:
        return
    before = tables.pulses(round, ledger.now).values()
    why: Ending = "finished"
    if any(pulse.is_open for pulse in before):
        why = "host"
    elif round.ends_at is not None and round.ends_at <= ledger.now:
        why = "time"
    direct.stop(round.rooms)
    after = tables.pulses(round, ledger.now)
    heads = tuple(Head(room, after[room].seq, after[room].head) for room in round.kept_rooms)
    ledger.append(ledger.roll.host, EndRound(why, heads))
    ledger.record_points()
    _schedule(ledger)


def settled(gathering_id: str) -> Snapshot:
    """The gathering as it stands, once an outage has been given back, and a round in which nobody can move
    has been ended and scored."""
    now = snapshot.load(gathering_id)
    if not (now.round_is_over or now.has_points_to_record or limit_after_outage(now.roll, clock.now())):
        return now
    with held(gathering_id) as ledger:
        round = ledger.roll.in_play
        if round and not any(pulse.is_open for pulse in tables.pulses(round, ledger.now).values()):
            finish(ledger)
        else:
            ledger.record_points()
    return snapshot.load(gathering_id)


def timed(now: int) -> QuerySet[Gathering]:
    """Gatherings whose round in play has a time limit."""
    timed_tables = Room.objects.filter(gathering=OuterRef("id"), ends_at__gt=Room.STOPPED)
    return Gathering.objects.filter(Exists(timed_tables), in_play=True, updated__gt=now - WATCHED_FOR)


def due(until: int) -> list[tuple[int, str]]:
    """For the scheduler: gatherings with a round to end or put back now, or one to start by then."""
    now = clock.now()
    open_tables = Room.objects.filter(direct.is_open(now), gathering=OuterRef("id"))
    over = Gathering.objects.filter(~Exists(open_tables), in_play=True, updated__gt=now - WATCHED_FOR)
    if (outage := outages.latest(now)).until > now - JUST_BACK:
        over |= timed(now).filter(updated__lte=outage.until - outages.SHORTEST)
    starting = Gathering.objects.filter(next_at__lte=until).values_list("next_at", "id")
    return [*over.values_list("updated", "id"), *((at or 0, gathering) for at, gathering in starting)]


def move_on(gathering_id: str) -> None:
    """Do what is overdue. However many workers try, it is done once."""
    now = settled(gathering_id)
    starts_at = now.row.next_at
    if starts_at is None or starts_at > now.now:
        return
    try:
        plan = _next_in(now.row)
        opening = deal(plan)
        with held(gathering_id) as ledger:
            if ledger.row.next_at == starts_at:
                _begin(ledger, plan, opening, from_playlist=True)
    except errors.Unavailable:
        raise
    except Refusal as refusal:
        logger.warning("Gathering %s waits for its host: %s", gathering_id, refusal.detail)
        with held(gathering_id) as ledger:
            if ledger.row.next_at == starts_at:
                ledger.row.next_at = None


def _is_repeat(now: Snapshot, digest: str) -> bool:
    """Whether a request that names no round can only be a second press."""
    round = now.roll.in_play
    return round is not None and digest == now.row.last_plan and now.now - round.started_at < SECOND_PRESS


def _next_in(row: Gathering) -> wire.RoundPlan:
    if not row.playlist:
        raise Invalid("no_game", "Name a `game`: the playlist has no round left.")
    return msgspec.convert(row.playlist[0], wire.RoundPlan)


def _require_startable(roll: Roll) -> None:
    if not roll.players:
        raise Refusal("no_players", "Nobody has joined yet.")
    if len(roll.rounds) >= MAX_ROUNDS:
        raise Refusal("too_many_rounds", f"A gathering has at most {MAX_ROUNDS} rounds. Start another.")


def _begin(ledger: Ledger, plan: wire.RoundPlan, opening: Opening, *, from_playlist: bool) -> None:
    row = ledger.row
    _require_startable(ledger.roll)
    ledger.require_space()
    finish(ledger)
    variant, groups = registry.require_rules(str(opening.rules)), _seat(ledger, plan)
    if not chairs.has_bots(plan.game, opening):
        groups = seating.playable(groups, variant.players.least, _largest_table(variant, plan))
    if not groups:
        raise Refusal("too_few_players", f"{variant.title} needs at least {variant.players.least} players.")
    table_size = max(plan.table_size, *map(len, groups))

    # With one secret for them all, the tables roll the same dice too.
    secret, ends_at = new_secret(), plan.seconds and ledger.now + 1000 * plan.seconds
    dealt = chairs.Deal(plan.game, opening, secret, table_size, ends_at)
    opened = chairs.open_tables(ledger, dealt, groups)
    parties = tuple(Party(table.room, tuple(group)) for table, group in zip(opened, groups, strict=True))
    commitment = chance.commitment(bytes.fromhex(secret))
    ledger.append(
        ledger.roll.host, StartRound(opened[0].rules.version, table_size, commitment, ends_at, parties)
    )

    if from_playlist:
        row.playlist = row.playlist[1:]
    if row.code_expires > ledger.now:
        row.code_expires = ledger.now + codes.LIFETIME
    row.next_at, row.last_plan = None, ""


def _largest_table(variant: ResolvedVariant, plan: wire.RoundPlan) -> int:
    """A deal that was made for so many seats cannot take more."""
    return variant.players.most if isinstance(variant.versions[-1], GameRules) else plan.table_size


def _seat(ledger: Ledger, plan: wire.RoundPlan) -> list[list[int]]:
    """The round's tables. An absent player gets no chair, but a kept team saves their place."""
    row, roll = ledger.row, ledger.roll
    seen = dict(row.members.values_list("number", "seen"))
    here = {member for member in roll.players if snapshot.is_here(roll, member, seen[member], ledger.now)}
    # If nobody seems to be here, as just after a restart, then nobody would be kept waiting either.
    if plan.seat_absent or not here:
        here = set(roll.players)
    if plan.table_size == 1:  # which leaves the teams as they are, for a later round
        return [[member] for member in roll.players if member in here]
    before = row.seating if plan.seating == "kept" else []
    in_teams = {member for group in before if len(group) > 1 for member in group}
    players = [member for member in roll.players if member in here or member in in_teams]
    secrets.SystemRandom().shuffle(players)
    row.seating = seating.keep(players, plan.table_size, before)
    return [present for group in row.seating if (present := [member for member in group if member in here])]


def _schedule(ledger: Ledger) -> None:
    """The first round always waits for the host."""
    row, roll = ledger.row, ledger.roll
    if row.playlist and row.break_seconds and roll.rounds and not roll.in_play:
        row.next_at = ledger.now + 1000 * row.break_seconds
    else:
        row.next_at = None
