"""The parts of a room that live outside its log, and what each reader may know of them."""

from collections.abc import Collection
from datetime import datetime
from typing import cast

import msgspec
from msgspec.structs import replace

from games.kernel.table import Table
from games.rooms import errors, registry, wire
from games.rooms.models import Credential, Room, Seat
from games.rooms.reading import access, word_list
from games.rooms.reading.namesakes import seat_names


class Details(msgspec.Struct, frozen=True):
    room: Room
    players: list[wire.SeatName]
    seat_by_credential: dict[str, int]  # of those seated now
    shut_out: frozenset[int] = frozenset()  # seats that no longer belong to the team
    walked_in: dict[int, datetime] = {}  # the seats of those who came to the team with no invite, and when
    onlookers: frozenset[str] = frozenset()  # those of the credentials asked about that may watch unseated
    screened: list[wire.SeatName] | None = None  # the players as the public, or a projector, sees them
    seated: frozenset[int | None] = frozenset()  # players

    def names_for(self, seat: int | None) -> list[wire.SeatName]:
        return self.screened if seat is None and self.screened else self.players

    def seat_of(self, credential: str | None) -> int | None:
        return self.seat_by_credential.get(credential or "")

    def in_team(self, seat: int | None) -> bool:
        return seat is not None and seat not in self.shut_out and not self.room.gathering

    def holds_invite(self, seat: int | None, host: int | None) -> bool:
        """A stranger may play on with the team, but cannot bring others to it unless they come to host."""
        return self.in_team(seat) and (seat == host or seat not in self.walked_in)

    def heard_by(self, seat: int, messages: list[wire.Message]) -> list[wire.Message]:
        """What friends said before a stranger sat down was not meant for the stranger."""
        arrived = self.walked_in.get(seat)
        return [message for message in messages if arrived is None or message.at >= arrived]

    def frame(self, seat: int | None, host: int | None = None) -> wire.DetailsFrame:
        return wire.DetailsFrame(
            self.names_for(seat),
            seat,
            self.room.next_room_id,
            self._invite(seat, host),
            self.room.moved_on_at,
            self.room.takes_strangers,
            self.in_team(seat),
            cast(wire.Visibility, self.room.visibility_now),
            self.room.hidden,
        )

    def describe(self, table: Table, seat: int | None) -> wire.Room:
        game = registry.game_of(table.rules)
        return wire.Room(
            id=self.room.id,
            game=self.room.game,
            seq=table.seq,
            head=table.head,
            state=table.view(seat),
            visibility=cast(wire.Visibility, self.room.visibility_now),
            players=self.names_for(seat),
            seat=seat,
            parent=table.opening.parent,
            next_room=self.room.next_room_id,
            invite=self._invite(seat, table.seats.host),
            team=self.room.team,
            moved_on_at=self.room.moved_on_at,
            open=self.room.takes_strangers,
            seals=table.seal is not None,
            takes_bots=game.strategy(table) is not None,
            quiet=self.room.quiet or not game.allows_text(table),
            gathering=self.room.gathering,
            in_team=self.in_team(seat),
            hidden=self.room.hidden,
            listed_from=self.room.listed_from,
        )

    def _invite(self, seat: int | None, host: int | None) -> str | msgspec.UnsetType:
        return self.room.invite if self.holds_invite(seat, host) else msgspec.UNSET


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
    seats = list(Seat.objects.filter(room=room).select_related("player", "former_player").order_by("number"))
    credentials = Credential.objects.filter(player__seats__room=room, player__seats__present=True)
    strangers = Seat.objects.filter(room__team=room.team, player__isnull=False, walked_in_at__isnull=False)
    arrivals = {seat.player_id: seat.walked_in_at for seat in strangers}
    return Details(
        room,
        seat_names(seats),
        dict(credentials.values_list("digest", "player__seats__number")),
        frozenset(seat.number for seat in seats if seat.shut_out),
        {seat.number: arrived for seat in seats if (arrived := arrivals.get(seat.player_id))},
        screened=seat_names(seats, word_list.load().shown)
        if room.visibility == Room.Visibility.PUBLIC or room.gathering
        else None,
        seated=frozenset(seat.player_id for seat in seats if seat.present),
    )
