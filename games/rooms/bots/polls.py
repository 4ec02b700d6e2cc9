"""How the spectators vote on the crowd's moves. Only the winning move enters the log.

A poll and its ballots are rows, so any worker can carry on with it. A round's move has that round's action
id, so it lands once, however many workers count the votes.
"""

import hashlib
import logging
from collections import Counter

import msgspec
from django.db import transaction
from django.db.models import Count, QuerySet

from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.shapes import JsonObject, to_json
from toadstool.kernel.table import Table
from toadstool_games.rooms import registry, wire
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Ballot, Credential, Event, Player, Poll, Seat
from toadstool_games.rooms.system import clock, row_queue
from toadstool_games.rooms.writing.submit import submit

MAX_OPTIONS = 12

logger = logging.getLogger("toadstool.bots")


def follow(table: Table) -> None:
    """Bring the room's poll up to this table. Votes stand for as long as their move is still on offer."""
    for seat in Seat.objects.filter(room_id=table.room, player__vote_seconds__isnull=False):
        options = _options(table, seat)
        with transaction.atomic():
            poll, _ = Poll.objects.select_for_update().get_or_create(seat=seat)
            if poll.seq > table.seq:
                continue  # another worker has seen further
            moved = Event.objects.filter(room_id=table.room, seat=seat.number, action_id=_action_id(poll))
            if moved.exists() or options.keys().isdisjoint(_offered(poll)):
                poll.round = table.seq
                poll.ballots.all().delete()
            poll.ballots.exclude(option__in=options).delete()
            poll.seq, poll.options = table.seq, msgspec.json.encode(options).decode()
            poll.closes_at = poll.closes_at if poll.ballots.exists() else None
            poll.save()


def vote(room_id: str, voter: Player, new: wire.Vote) -> None:
    """The first vote starts the clock, so nothing is ever played for a crowd that is not there."""
    with row_queue.atomic(f"poll:{room_id}"):
        poll = _of_rooms([room_id]).select_for_update(of=["self"]).first()
        if poll is None or not (options := _offered(poll)):
            raise Refusal("no_poll", "The crowd has nothing to vote on just now.")
        now = clock.now()
        if poll.round != new.round or (poll.closes_at is not None and poll.closes_at <= now):
            raise Refusal("poll_closed", "That vote has closed.")
        if new.option not in options:
            raise Invalid("bad_option", "That move is not on offer now. Choose another.")
        poll.ballots.filter(voter=voter).exclude(option=new.option).delete()
        poll.ballots.get_or_create(voter=voter, option=new.option)
        if poll.closes_at is None:
            poll.closes_at = now + 1000 * _seconds(poll)
            poll.save(update_fields=["closes_at"])


def settle(room_id: str) -> bool:
    """If time is up, play the move with the most votes, and say so. If this raises, the poll stays due."""
    closed = Poll.objects.filter(closes_at__lte=clock.now(), seat__room_id=room_id)
    if not closed.exists():
        return False
    follow(tables.current(room_id))
    with transaction.atomic():
        poll = closed.select_for_update(of=["self"]).first()
        if poll is None:
            return False
        # Of equals, `most_common` gives the one that was voted for first.
        tally = Counter(poll.ballots.order_by("id").values_list("option", flat=True))
    if tally:  # unless every voter has been erased
        _play(room_id, poll, _offered(poll)[tally.most_common(1)[0][0]].action)
    with transaction.atomic():
        # If the move was refused, the crowd votes afresh.
        if closed.filter(round=poll.round, closes_at=poll.closes_at).update(closes_at=None):
            poll.ballots.all().delete()
    follow(tables.current(room_id))
    return True


def current(room_ids: list[str]) -> dict[str, wire.Poll]:
    """For those of these rooms whose crowd has something to vote on."""
    polls = list(_of_rooms(room_ids))
    counted = Ballot.objects.filter(poll__in=polls).values_list("poll", "option").annotate(Count("id"))
    votes = {(poll, option): count for poll, option, count in counted}
    return {
        poll.seat.room_id: wire.Poll(
            poll.round,
            [wire.PollOption(key, each.label, votes.get((poll.pk, key), 0)) for key, each in options.items()],
            _seconds(poll),
            poll.closes_at,
        )
        for poll in polls
        if (options := _offered(poll))
    }


def vote_of(voter: Player, room_id: str) -> str | None:
    ballots = Ballot.objects.filter(voter=voter, poll__seat__room_id=room_id)
    return ballots.values_list("option", flat=True).first()


class _Option(msgspec.Struct, frozen=True):
    label: str
    action: JsonObject


def _options(table: Table, seat: Seat) -> dict[str, _Option]:
    """By a key that stays the same while the move does."""
    variant = registry.variant_of(table.rules)
    if table.seal or seat.number not in table.seats.occupied or variant.status(table) != "playing":
        return {}
    proposals = list(variant.proposals(table, seat.number) or ())[:MAX_OPTIONS]
    options = (_Option(each.label, to_json(each.action)) for each in proposals)
    return {hashlib.sha256(msgspec.json.encode(each.action)).hexdigest()[:12]: each for each in options}


def _play(room_id: str, poll: Poll, action: JsonObject) -> None:
    credential = Credential.objects.get(player__seats=poll.seat_id)
    try:
        submit(room_id, credential.digest, _action_id(poll), action)
    except Unavailable:
        raise
    except Refusal as refusal:  # as when a player has just taken what the crowd chose
        logger.info("The crowd's move was refused: %s", refusal.code, extra={"room": room_id})


def _of_rooms(room_ids: list[str]) -> QuerySet[Poll]:
    return Poll.objects.filter(seat__room__in=room_ids, seat__present=True).select_related("seat__player")


def _offered(poll: Poll) -> dict[str, _Option]:
    return msgspec.json.decode(poll.options, type=dict[str, _Option])


def _seconds(poll: Poll) -> int:
    assert poll.seat.player
    assert poll.seat.player.vote_seconds
    return poll.seat.player.vote_seconds


def _action_id(poll: Poll) -> str:
    return f"crowd-{poll.round}"
