"""The parts of a room that live outside its log, and what each reader may know of them."""

from typing import cast

import msgspec

from games.kernel.table import Table
from games.rooms import errors, registry, wire
from games.rooms.models import Credential, Room, Seat
from games.rooms.reading.namesakes import seat_names


class Details(msgspec.Struct, frozen=True):
    room: Room
    players: list[wire.SeatName]
    seat_by_credential: dict[str, int]  # of those seated now
    shut_out: frozenset[int] = frozenset()  # seats that no longer belong to the team

    def seat_of(self, credential: str | None) -> int | None:
        return self.seat_by_credential.get(credential or "")

    def frame(self, seat: int | None) -> wire.DetailsFrame:
        return wire.DetailsFrame(
            self.players,
            seat,
            self.room.next_room_id,
            self._invite(seat),
            self.room.moved_on_at,
            self.room.takes_strangers,
        )

    def describe(self, table: Table, seat: int | None) -> wire.Room:
        game = registry.game_of(table.rules)
        return wire.Room(
            id=self.room.id,
            game=self.room.game,
            seq=table.seq,
            head=table.head,
            state=table.view(seat),
            visibility=cast(wire.Visibility, self.room.visibility),
            players=self.players,
            seat=seat,
            parent=table.opening.parent,
            next_room=self.room.next_room_id,
            invite=self._invite(seat),
            team=self.room.team,
            moved_on_at=self.room.moved_on_at,
            open=self.room.takes_strangers,
            seals=table.seal is not None,
            takes_bots=game.strategy(table) is not None,
            quiet=not game.allows_text(table),
        )

    def _invite(self, seat: int | None) -> str | msgspec.UnsetType:
        return msgspec.UNSET if seat is None or seat in self.shut_out else self.room.invite


def find_room(room_id: str) -> Room:
    room = Room.objects.defer("secret").filter(id=room_id).first()
    if room is None:
        raise errors.no_room()
    return room


def load(room_id: str) -> Details:
    return of(find_room(room_id))


def of(room: Room) -> Details:
    seats = list(Seat.objects.filter(room=room).select_related("player", "former_player").order_by("number"))
    credentials = Credential.objects.filter(player__seats__room=room, player__seats__present=True)
    return Details(
        room,
        seat_names(seats),
        dict(credentials.values_list("digest", "player__seats__number")),
        frozenset(seat.number for seat in seats if seat.shut_out),
    )
