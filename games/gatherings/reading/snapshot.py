"""A gathering as it stands, worked out once for all of its readers."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from toadstool_games.gatherings import codes, store, wire
from toadstool_games.gatherings.history import standings
from toadstool_games.gatherings.history.roll import Points, Roll, Round
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.reading import access, points, tables
from toadstool_games.gatherings.reading.tables import Pulse
from toadstool_games.rooms import registry
from toadstool_games.rooms.reading import presence, word_list
from toadstool_games.rooms.reading.namesakes import told_apart
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.system.cache import LruCache

SEEN_EVERY = 10_000  # milliseconds between the notes that a member has a page open
HERE_FOR = 25_000
HOST_ABSENT_AFTER = 120_000
PEOPLE_FRESH_FOR = 2000
PODIUM = 3
PODIUM_NAMES = 12  # keeps a phone's frame small, though a whole class may tie


class Person(NamedTuple):
    name: str  # fit for a projector
    typed: str
    seen: int
    label: str
    name_is_fixed: bool
    is_erased: bool


class _Records(NamedTuple):
    """What is read from tables that change with the gathering's revision, or slowly."""

    key: tuple[str, int, int]
    people: dict[int, Person]
    numbers: dict[int | None, int]  # by player
    tallies: points.Tallies


class Snapshot:
    def __init__(
        self, row: Gathering, roll: Roll, records: _Records, pulses: Mapping[str, Pulse], now: int
    ) -> None:
        self.row, self.roll, self.records, self.pulses, self.now = row, roll, records, pulses, now
        self.people = records.people

    def read_ahead(self) -> Self:
        _ = self.tables, self.standings, self._common
        return self

    def number_of(self, player_id: int) -> int:
        return access.admitted(self.roll, self.records.numbers.get(player_id))

    @property
    def round_is_over(self) -> bool:
        """Nobody can move, but the log does not say so yet."""
        return self.roll.in_play is not None and not any(pulse.is_open for pulse in self.pulses.values())

    @cached_property
    def has_points_to_record(self) -> bool:
        """A table that could not be scored when its round ended now can be."""
        return any(
            points.unrecorded(round, self.records.tallies).keys()
            - points.tallied(round, self.records.tallies)
            for round in self.roll.rounds
            if round.unscored
        )

    def is_here(self, member: int) -> bool:
        return is_here(self.roll, member, self.people[member].seen, self.now)

    @cached_property
    def free_names(self) -> list[str]:
        taken = {person.label for member, person in self.people.items() if member not in self.roll.removed}
        return [name for name in self.row.class_list if name not in taken]

    def may_pick(self, member: int) -> bool:
        is_pupil = member in self.roll.players and member != self.roll.host and not self.roll.closed
        return is_pupil and not self.people[member].label and bool(self.free_names)

    @cached_property
    def host_is_absent(self) -> bool:
        host = self.roll.host
        # The presence register does not track gatherings. It is asked only whether this worker has just
        # started.
        has_watched = presence.register.is_absent(self.roll.id, host)
        return (
            has_watched and not self.is_here(host) and self.now - self.people[host].seen > HOST_ABSENT_AFTER
        )

    @cached_property
    def tables(self) -> dict[str, wire.GatheringTable]:
        latest = self.roll.latest
        return describe_tables(latest, self.pulses, self.table_points[-1]) if latest else {}

    @cached_property
    def table_points(self) -> list[Mapping[str, Points]]:
        """For each round, by room."""
        return [points.by_room(round, self.records.tallies, self.pulses) for round in self.roll.rounds]

    @cached_property
    def round_points(self) -> list[Points]:
        return [standings.merged(by_room.values()) for by_room in self.table_points]

    @cached_property
    def standings(self) -> dict[int, wire.GatheringStanding]:
        """By member, best first. A table counts from when it is over."""
        return {
            each.member: wire.GatheringStanding(name=self.people[each.member].name, **each._asdict())
            for each in standings.standings(self.roll, self.round_points)
        }

    def place(self, member: int, origin: str) -> wire.GatheringPlace:
        return wire.GatheringPlace(**self._for(member, origin))

    def whole(self, member: int, origin: str) -> wire.Gathering:
        return wire.Gathering(
            **self._for(member, origin),
            tables=list(self.tables.values()),
            standings=list(self.standings.values()),
            members=self._members,
            newcomers_wait=self.row.newcomers_wait,
        )

    def link(self, origin: str) -> str | None:
        return self.code and f"{origin}/join/{self.code}"

    def scanned_link(self, origin: str) -> str | None:
        return self.code and f"{self.link(origin)}?ticket={codes.ticket(self.code)}"

    @property
    def code(self) -> str | None:
        return self.row.code if self.now < self.row.code_expires and not self.roll.closed else None

    def _for(self, member: int, origin: str) -> dict[str, Any]:
        roll, table, standing = self.roll, self._table_of(member), self.standings.get(member)
        plays = member in roll.players
        scored = self.table_points[-1].get(table.room) if table else None
        you = wire.OwnPart(
            member=member,
            name=self.people[member].name,
            hosts=member == roll.host,
            plays=plays,
            points=standing.points if standing else 0,
            rank=standing.rank if standing else None,
            round_points=standing.rounds[-1] if standing and standing.rounds else None,
            table=table.number if table else None,
            table_status=table.status if table else None,
            may_watch=access.may_watch(roll, member, self._has_ended),
            may_take_over=plays and member != roll.host and self._is_unhosted,
            may_rename=plays and not roll.closed and not self.people[member].name_is_fixed,
            may_pick=self.may_pick(member),
            waiting=member in self._waiting,
            idle=scored is not None and member not in scored,
        )
        return {**self._common, "link": self.link(origin), "room": table.room if table else None, "you": you}

    @cached_property
    def _waiting(self) -> set[int]:
        return set(self.roll.waiting)

    @property
    def _is_unhosted(self) -> bool:
        return not self.roll.class_mode and not self.roll.closed and self.host_is_absent

    @cached_property
    def _common(self) -> dict[str, Any]:
        row, roll = self.row, self.roll
        leaders = [each for each in self.standings.values() if each.rank <= PODIUM and each.points > 0]
        return {
            "id": row.id,
            "title": row.title,
            "class_mode": roll.class_mode,
            "status": status_of(roll),
            "code": self.code,
            "locked": roll.locked,
            "host": self.people[roll.host].name,
            "players": len(roll.players),
            "round": len(roll.rounds),
            "latest": describe_round(roll.latest, self.pulses) if roll.latest else None,
            "queued": len(row.playlist),
            "next_at": row.next_at,
            "podium": leaders[:PODIUM_NAMES],
            "podium_left_out": len(leaders[PODIUM_NAMES:]),
            "ranked": len(self.standings),
        }

    @cached_property
    def _members(self) -> list[wire.GatheringMember]:
        roll, players = self.roll, set(self.roll.players)
        return [
            wire.GatheringMember(
                member,
                self.people[member].name,
                hosts=member == roll.host,
                plays=member in players,
                here=self.is_here(member),
                table=table.number if (table := self._table_of(member)) else None,
                waiting=member in self._waiting,
            )
            for member in sorted(players | {roll.host})
        ]

    def _table_of(self, member: int) -> wire.GatheringTable | None:
        chair = self.roll.latest.chairs.get(member) if self.roll.latest else None
        return self.tables.get(chair.room) if chair else None

    def _has_ended(self, room_id: str) -> bool:
        return room_id in self.pulses and self.pulses[room_id].status != "playing"


_snapshots: LruCache[str, Snapshot] = LruCache(idle_seconds=store.IDLE_SECONDS)


def load(gathering_id: str) -> Snapshot:
    """The very same object for as long as nothing has changed."""
    row, now = Gathering.objects.filter(id=gathering_id).first(), clock.now()
    if row is None:
        raise store.no_gathering()
    # The log first: members are only ever added, so that each that it names is then found.
    roll, last = store.roll_of(row), _snapshots.get(gathering_id)
    key = roll.head, row.revision, now // PEOPLE_FRESH_FOR
    records = last.records if last and last.records.key == key else _read_records(row, key)
    is_current = last is not None and records is last.records
    if last and is_current and not roll.in_play:
        return last
    pulses = tables.pulses(roll.latest, now) if roll.latest else {}
    if last and is_current and pulses == last.pulses:
        return last
    snapshot = Snapshot(row, roll, records, pulses, now)
    _snapshots.put(gathering_id, snapshot)
    return snapshot


def is_here(roll: Roll, member: int, seen: int, now: int) -> bool:
    """They have the gathering's page open, or are at their latest table, as a program may be without it."""
    chair = roll.latest.chairs.get(member) if roll.latest else None
    return now - seen < HERE_FOR or (chair is not None and presence.register.is_there(*chair))


def status_of(roll: Roll) -> wire.GatheringStatus:
    return "closed" if roll.closed else "playing" if roll.in_play else "waiting"


def describe_round(round: Round, pulses: Mapping[str, Pulse]) -> wire.RoundView:
    variant = registry.variant_with(round.rules)
    return wire.RoundView(
        number=round.number,
        game=round.game,
        variant=variant.name if variant else None,
        rules=round.rules,
        table_size=round.table_size,
        started_at=round.started_at,
        ends_at=round.ends_at,
        ended_at=round.ended_at,
        tables=len(pulses),
        finished=sum(not pulse.is_open for pulse in pulses.values()),
        sealed=any(tables.reading(room, pulse.seq, pulse.head).sealed for room, pulse in pulses.items()),
    )


def describe_tables(
    round: Round, pulses: Mapping[str, Pulse], scored: Mapping[str, Points]
) -> dict[str, wire.GatheringTable]:
    heads, described = {head.room: head for head in round.heads}, {}
    for number, (room, members) in enumerate(round.members_by_room().items(), start=1):
        if (pulse := pulses.get(room)) is None:
            continue
        seq, head = (heads[room].seq, heads[room].hash) if room in heads else (pulse.seq, pulse.head)
        reading = tables.reading(room, seq, head)
        unfinished = pulse.stopped and pulse.status in ("playing", "closed")
        described[room] = wire.GatheringTable(
            number=number,
            room=room,
            status="stopped" if unfinished else pulse.status,
            members=members,
            bots=max(0, reading.seats - len(members)),
            seq=seq,
            moved_at=pulse.moved_at,
            progress=reading.progress,
            points=max(scored[room].values(), default=0) if members and room in scored else None,
        )
    return described


def _read_records(row: Gathering, key: tuple[str, int, int]) -> _Records:
    members = list(row.members.order_by("number"))
    words = word_list.load()
    names = told_apart([words.shown(member.name) for member in members])
    return _Records(
        key,
        {
            each.number: Person(name, each.name, each.seen, each.label, each.name_is_fixed, not each.alias)
            for each, name in zip(members, names, strict=True)
        },
        {member.player_id: member.number for member in members},
        points.tallies_of(row),
    )
