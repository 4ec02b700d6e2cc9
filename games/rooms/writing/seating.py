"""Moving a team's people between the table and the bench, and out of the team. Call these with the team
locked: its seats and its members then change in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from toadstool.kernel.actions import Remove
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Member, Player, Room, Seat
from toadstool_games.rooms.writing import direct, teams


def game_over() -> Refusal:
    return Refusal("game_over", "This game is over. There will be a seat to take in the next one.")


def sit(room: Room, player: Player, instead_of: int | None = None) -> int:
    """The player's seat. Whoever is in the seat `instead_of` gets up first, unless the rules refuse."""
    if room.past:
        raise game_over()
    with transaction.atomic():
        change = direct.Change(tables.current(room.id), instead_of, Seat(player=player))
        [seat] = direct.reseat([change])
    if Member.objects.filter(team=room.team_id, player=player).update(claimed_seat=None):
        _forget_claims(room, instead_of)
    return seat


def must_keep_seats(room: Room, player: Player) -> bool:
    """Whether the game has left its waiting room, so that this player can get in only by `hand_over`."""
    return tables.current(room.id).has_fixed_players and not room.seats.filter(player=player).exists()


def hand_over(room: Room, seat: Seat, player: Player) -> int:
    """To the same person's other browser. The log knows seats and not people, so it needs no event."""
    assert room.team_id is not None
    Seat.objects.filter(id=seat.id).update(player=player, alias="")
    teams.follow_host(room.team_id, room.id, tables.current(room.id).seats.host)
    _forget_claims(room, seat.number)
    return seat.number


def stand(room: Room, seat: int) -> None:
    direct.reseat([direct.Change(tables.current(room.id), seat, None)])
    _forget_claims(room, seat)


def leave(room: Room, player: Player) -> None:
    """Takes the player out of the team, even if its log is full or its game cannot be loaded."""
    assert room.team_id is not None
    if (seat := seat_of(room, player.id)) is not None:
        with _whatever_the_rules_say():
            stand(room, seat)
    teams.dismiss(room.team_id, player, Member.Status.LEFT)


def remove(room: Room, host: Player, player: Player) -> None:
    """As `leave`, but the log says who removed them."""
    assert room.team_id is not None
    host_seat, seat = seat_of(room, host.id), seat_of(room, player.id)
    if host_seat is not None and seat is not None:
        with _whatever_the_rules_say():
            direct.act(tables.current(room.id), host_seat, Remove(seat))
    teams.dismiss(room.team_id, player, Member.Status.REMOVED)


def seat_of(room: Room, player_id: int) -> int | None:
    seats = room.seats.filter(player=player_id, present=True, room__past=False)
    return seats.values_list("number", flat=True).first()


def _forget_claims(room: Room, seat: int | None) -> None:
    assert room.team_id is not None
    if seat is not None:
        Member.objects.filter(team=room.team_id, claimed_seat=seat).update(claimed_seat=None)
    teams.changed(room.team_id)


@contextmanager
def _whatever_the_rules_say() -> Iterator[None]:
    """Ignores a refusal to free the seat. That does no harm, since a seat gives no rights once its player is
    out of the team."""
    try:
        with transaction.atomic():
            yield
    except errors.Unavailable:
        raise
    except Refusal:
        pass
