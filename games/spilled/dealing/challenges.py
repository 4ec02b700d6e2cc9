"""A link that gives friends the deal of one player's room, and sets their results side by side.

The link is a code of its own, so it says nothing of that room and opens nothing in it.
"""

import re

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace

from toadstool.game import Opening
from toadstool.rules import Forbidden, Refusal, to_json
from toadstool.server import NotFound, results, rooms
from toadstool.server.models import Player, Room, Seat
from toadstool_games.spilled import wire
from toadstool_games.spilled.dealing import hands
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.views import Summary
from toadstool_games.spilled.hands.state import HandsState
from toadstool_games.spilled.models import Acceptance, Challenge

FRIENDS_SHOWN = 50  # the latest to accept
LINKS_SHOWN = 10

_LABELS = ("difficulty", "winning_lines", "rating", "title", "pack", "seed")


def issue(player: Player, room: Room) -> Challenge:
    """A seat has one link, however often it is asked for."""
    return Challenge.objects.get_or_create(seat=senders_seat(player, room))[0]


def senders_seat(player: Player, room: Room) -> Seat:
    """Refuses unless this player may pass this room's deal on."""
    seat = Seat.ever_held_by(player).filter(room=room).order_by("id").first()
    if seat is None:
        raise Forbidden("no_seat", "Only those who have played in a room can send its deal to a friend.")
    rooms.require_shareable(room)
    if room.hidden or not _is_a_whole_deal(_summary_of(room)):
        raise Refusal("not_for_sharing", "Only a published deal, played from its first day, can be sent on.")
    return seat


def find(code: str) -> Challenge:
    links = Challenge.objects.filter(seat__room__hidden=False).select_related("seat__room__listing")
    challenge = links.filter(code=code).first() if re.fullmatch(r"[0-9a-f]{24}", code) else None
    if challenge is None:
        raise NotFound("no_challenge", "That link leads to no deal. Ask your friend to send it again.")
    return challenge


def involving(player: Player, room: Room | None = None) -> list[Challenge]:
    """The latest links that the player has sent or accepted, in one room or in any."""
    seats = Seat.ever_held_by(player).filter(room=room) if room else Seat.ever_held_by(player)
    sent = Challenge.objects.filter(seat__in=seats).values_list("code", flat=True)
    accepted = Acceptance.objects.filter(seat__in=seats).values_list("challenge", flat=True)
    links = Challenge.objects.filter(code__in=sent.union(accepted), seat__room__hidden=False)
    return list(links.select_related("seat__room__listing").order_by("-created")[:LINKS_SHOWN])


def hands_opening(state: HandsState) -> Opening:
    """It is practice, as its cards are no secret any more."""
    return hands.open_practice(replace(state, setup=replace(state.setup, creator=0)), {})


def puzzle_opening(dealt: Setup) -> Opening:
    """The deal from its first day."""
    labels = {name: getattr(dealt, name) for name in _LABELS}
    return Opening(to_json(Setup(dealt.deal, "turns", plays_on=True, **labels)))


def game_of(challenge: Challenge) -> Summary:
    return _summary_of(challenge.seat.room)


def seat_of(player: Player, challenge: Challenge) -> Seat | None:
    """The seat whose result counts for this player in the challenge."""
    if challenge.seat.person == player:
        return challenge.seat
    return _friends(challenge).filter(id__in=Seat.ever_held_by(player)).order_by("id").first()


def describe(challenge: Challenge, reader: Player | None) -> wire.Challenge:
    """Nobody learns how the others did before they have finished themselves."""
    game, own = game_of(challenge), reader and seat_of(reader, challenge)
    rivals = _rivals(challenge, own) if own else []
    finished = any(rival.you and rival.first for rival in rivals)
    return wire.Challenge(
        code=challenge.code,
        sender=challenge.seat.name,
        difficulty=game.difficulty,
        title=game.title,
        daily=game.daily,
        places=game.places,
        room=own.room_id if own else None,
        rivals=rivals if finished else [replace(rival, first=None, later=None) for rival in rivals],
        finished=finished,
    )


def _is_a_whole_deal(game: Summary) -> bool:
    return not (game.result.forked or game.playtest or game.tutorial or game.lesson or game.run is not None)


def _summary_of(room: Room) -> Summary:
    return msgspec.convert(rooms.summary(room), Summary)


def _friends(challenge: Challenge) -> QuerySet[Seat]:
    return Seat.objects.filter(acceptances__challenge=challenge).select_related("player", "former_player")


def _rivals(challenge: Challenge, own: Seat) -> list[wire.Rival]:
    friends = sorted(_friends(challenge).order_by("-id")[:FRIENDS_SHOWN], key=lambda seat: seat.id)
    # Logging in can leave one player with two of these seats.
    by_person: dict[Player, Seat] = {}
    for seat in (challenge.seat, own, *friends):
        if seat.person:
            by_person.setdefault(seat.person, seat)
    endings = results.endings([seat.id for seat in by_person.values()])
    rivals = []
    for seat in by_person.values():
        mine = endings.get(seat.id, [])
        known = bool(mine) and not mine[0].first_sight
        first, later = _outcome(mine[0]) if mine else None, _outcome(mine[-1]) if mine[1:] else None
        rivals.append(wire.Rival(seat.name, seat == own, bool(mine), known, first, later))
    return rivals


def _outcome(ending: results.Ending) -> wire.RivalOutcome:
    game = msgspec.convert(ending.summary, Summary)
    left = sum(area.mushrooms for area in game.areas)
    return wire.RivalOutcome(game.status, game.day, left, game.result)
