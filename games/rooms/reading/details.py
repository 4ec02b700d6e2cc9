"""The parts of a room that live outside its log, and what each reader may know of them."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple, cast

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, registry, wire
from toadstool_games.rooms.models import Credential, Member, Message, Room
from toadstool_games.rooms.reading import access, membership, word_list
from toadstool_games.rooms.reading.namesakes import labels, seat_names


class Author(NamedTuple):
    seat: int | None
    name: str


class TeamDetails(msgspec.Struct, frozen=True):
    members: dict[int, Member]  # by player
    bench: list[wire.Benched]
    link: str
    invite: str
    next_room: Room | None


class Details(msgspec.Struct, frozen=True):
    """A reader is named by their credential's digest, or is None."""

    room: Room
    players: list[wire.SeatName]
    screened: list[wire.SeatName] | None  # the players as the public, or a projector, sees them
    seats: dict[int, int]  # by player, of those who hold one now
    authors: dict[int, Author]  # by player: everybody whose chat is shown here
    readers: dict[str, int]  # the player behind each credential of a member, or of a seat's holder
    team: TeamDetails | None
    onlookers: frozenset[str] = frozenset()  # those of the credentials asked about that may watch unseated

    def knows(self, player: int | None) -> bool:
        return player in self.seats or (self.team is not None and player in self.team.members)

    def names_for(self, reader: str | None) -> list[wire.SeatName]:
        return self.players if reader in self.readers or not self.screened else self.screened

    def seat_of(self, reader: str | None) -> int | None:
        return self.seats.get(self.readers.get(reader or "", 0))

    def member_of(self, reader: str | None) -> Member | None:
        return self.team.members.get(self.readers.get(reader or "", 0)) if self.team else None

    def lets_watch(self, reader: str | None) -> bool:
        """Whether they may read the room with no seat in it, even if it is private."""
        is_member = self.member_of(reader) is not None
        return reader in self.onlookers or (is_member and access.is_open_to_members(self.room))

    def heard_by(self, reader: str | None, messages: Sequence[Message]) -> list[wire.Message]:
        """The messages that this reader may see. A stranger is not shown what was said before they sat
        down."""
        if reader not in self.readers:
            return []
        member = self.member_of(reader)
        arrived: datetime | None = member.walked_in_at if member else None
        return [
            self.describe_message(message)
            for message in messages
            if message.player_id in self.authors and (arrived is None or message.created >= arrived)
        ]

    def describe_message(self, message: Message) -> wire.Message:
        seat, name = self.authors[message.player_id]
        reaction = cast(wire.Reaction | None, message.reaction or None)
        member = self.team.members.get(message.player_id) if self.team else None
        return wire.Message(
            message.id, seat, message.text, reaction, message.created, name, member.id if member else None
        )

    def frame(self, reader: str | None, seat: int | None) -> wire.DetailsFrame:
        member = self.member_of(reader)
        invite, link = self.invitation(reader)
        return wire.DetailsFrame(
            players=self.names_for(reader),
            seat=seat,
            next_room=self._next_room(reader),
            invite=invite,
            link=link,
            open=self.room.takes_strangers,
            past=self.room.past,
            in_team=member is not None,
            member=member.id if member else None,
            bench=self.team.bench if self.team and member else [],
            visibility=cast(wire.Visibility, self.room.visibility_now),
            hidden=self.room.hidden,
        )

    def describe(self, table: Table, reader: str | None, seat: int | None) -> wire.Room:
        variant = registry.variant_of(table.rules)
        results = None if variant.status(table) == "playing" else list(table.results or ())
        return wire.Room(
            id=self.room.id,
            game=self.room.game,
            variant=variant.name,
            seq=table.seq,
            head=table.head,
            state=table.view(seat),
            results=results,
            parent=table.opening.parent,
            team=self.room.team_id,
            seals=table.seal is not None,
            takes_bots=variant.strategy(table) is not None,
            quiet=self.room.quiet or not variant.allows_text(table),
            gathering=self.room.gathering,
            listed_from=self.room.listed_from,
            **msgspec.structs.asdict(self.frame(reader, seat)),
        )

    def invitation(self, reader: str | None) -> tuple[str | UnsetType, str | UnsetType]:
        member = self.member_of(reader)
        if self.team and member and membership.holds_invite(member):
            return self.team.invite, self.team.link
        return UNSET, UNSET

    def _next_room(self, reader: str | None) -> str | None:
        later = self.team.next_room if self.team else None
        if later and (self.member_of(reader) or access.may_lead_to(self.room, later)):
            return later.id
        return None


def find_room(room_id: str) -> Room:
    room = Room.objects.defer("secret").filter(id=room_id).first()
    if room is None:
        raise errors.no_room()
    return room


def load(room_id: str, readers: Collection[str | None] = ()) -> Details:
    """`readers` are the credentials among which to find the onlookers."""
    known = of(find_room(room_id))
    unseated = {reader for reader in readers if reader and known.seat_of(reader) is None}
    if not known.room.gathering or not unseated:
        return known
    players = dict(Credential.objects.filter(digest__in=unseated).values_list("digest", "player"))
    allowed = access.onlookers(known.room, players.values())
    return replace(known, onlookers=frozenset(reader for reader in players if players[reader] in allowed))


def of(room: Room) -> Details:
    seats = list(room.seats.select_related("player", "former_player").order_by("number"))
    # One query gives the members with their invite, so that a removal cannot come between the two.
    members = membership.members().filter(team=room.team_id).select_related("player", "team")
    by_player = {each.player_id: each for each in members} if room.team_id else {}
    present = {seat.player_id: seat.number for seat in seats if seat.present and seat.player_id}
    held = {player: seat for player, seat in present.items() if room.team_id is None or player in by_player}

    unseated = [member for member in by_player.values() if member.player_id not in present]
    unseated.sort(key=lambda member: (member.benched_at is None, member.benched_at, member.id))
    named = labels([*seats, *unseated])
    authors = {
        member.player_id: Author(None, name)
        for member, name in zip(unseated, named[len(seats) :], strict=True)
    }
    # A seat that is held comes last, in case its player has had another here.
    for seat, name in sorted(zip(seats, named, strict=False), key=lambda pair: pair[0].present):
        if seat.person_id:
            authors[seat.person_id] = Author(seat.number, name)
    bench = [] if room.past else unseated

    credentials = Credential.objects.filter(player__in=held.keys() | by_player.keys())
    is_on_show = room.visibility == Room.Visibility.PUBLIC or room.gathering
    return Details(
        room,
        players=seat_names(seats, bench=bench),
        screened=seat_names(seats, word_list.load().shown) if is_on_show else None,
        seats=held,
        authors=authors,
        readers=dict(credentials.values_list("digest", "player")),
        team=_team_details(room, by_player, bench, authors) if room.team_id else None,
    )


def _team_details(
    room: Room, members: dict[int, Member], bench: Sequence[Member], authors: dict[int, Author]
) -> TeamDetails:
    assert room.team_id is not None
    invite = next((member.team.invite for member in members.values()), "")
    latest = membership.latest_room(room.team_id) if room.past else room
    return TeamDetails(
        members,
        [wire.Benched(each.id, authors[each.player_id].name, each.claimed_seat) for each in bench],
        link_to(room, invite),
        invite,
        None if latest.id == room.id else latest,
    )


def link_to(room: Room, invite: str) -> str:
    """The path of a team's one link. Any of its rooms would do, and naming the first keeps it the same."""
    first = room if room.number == 1 else Room.objects.filter(team=room.team_id).earliest("number")
    return f"{first.get_absolute_url()}#invite={invite}"
