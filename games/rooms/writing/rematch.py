"""A team's next game: like the last one, a fork of it, or any other that the host picks."""

from collections.abc import Callable
from typing import NamedTuple

from toadstool.game import Opening
from toadstool.kernel.actions import Parent
from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool.variants import ResolvedVariant, with_rules, with_seats
from toadstool_games.rooms import errors, registry, wire
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Member, Player, Room, Team
from toadstool_games.rooms.reading import lineup, membership
from toadstool_games.rooms.reading.lineup import Candidate
from toadstool_games.rooms.writing import lifecycle, teams


class _Plan(NamedTuple):
    game: str
    deal: Callable[[list[Candidate]], Opening]  # for these players, in their order round the table
    parent: Parent | None = None


def open_next_room(room: Room, asker: Player, wanted: wire.NextGame) -> Room:
    """Everybody who asks from one game gets the same next one, for as long as that is in play."""
    while True:
        me = membership.require(room, asker)
        last = membership.latest_room(me.team_id)
        if _is_in_play(last):
            if last.id == room.id:
                raise Refusal("still_playing", "This game is not over yet.")
            return last
        before, candidates = _snapshot(last), lineup.candidates(last, me)
        if (wanted.game or wanted.variant or wanted.options) and candidates[0].member != me:
            raise Refusal("host_only", "Only the host can change the next game.")
        plan = _plan(room, last, wanted)
        opening, players = _deal(plan, candidates)

        # Dealing may be slow, so it is done outside the lock, and again if the team has changed meanwhile.
        with teams.locked(me.team_id) as latest:
            membership.require(latest, asker)
            if _snapshot(latest) == before:
                return _move_on(latest, plan, opening, players)


def _is_in_play(room: Room) -> bool:
    """A game that this server can no longer load must not hold its team for ever."""
    if room.past or not room.listing.playing:
        return False
    try:
        tables.current(room.id)
    except errors.Unplayable:
        return False
    return True


def _snapshot(room: Room) -> object:
    members = membership.members().filter(team=room.team_id).order_by("id")
    return room.id, room.listing.head, list(members.values_list("player", "team__host"))


def _plan(room: Room, last: Room, wanted: wire.NextGame) -> _Plan:
    if wanted.at is not None:
        if wanted.game or wanted.variant:
            raise Invalid("bad_request", "A fork is of the same kind, so `at` takes no `game` or `variant`.")
        opening, parent = lifecycle.deal_fork(room, wanted.at, wanted.options)
        return _Plan(room.game, lambda players: opening, parent)
    if wanted.game or wanted.variant:
        variant = registry.choose(wanted.game or last.game, wanted.variant, wanted.options)
        return _Plan(variant.game.name, lambda players: _afresh(variant, wanted.options, players))
    table = tables.current(last.id)
    return _Plan(last.game, lambda players: _again(table, wanted.options, players))


def _afresh(variant: ResolvedVariant, options: JsonObject, players: list[Candidate]) -> Opening:
    return with_rules(variant, variant.open(with_seats(variant, options, len(players)), staff=False))


def _again(table: Table, options: JsonObject, players: list[Candidate]) -> Opening:
    variant = registry.variant_of(table.rules)
    game = variant.game
    opening = variant.rematch(table, options, [each.seat for each in players])
    if opening is None:
        asked_for = registry.choose(game.name, game.variant_for(options) or variant.name, options)
        return _afresh(asked_for, options, players)
    if opening.rules is None and table.rules.version != variant.versions[-1].version and not options:
        try:
            _rehearse(game.name, with_rules(variant, opening), 1)
        except Invalid:  # the newest rules no longer read the old game's setup
            return _afresh(variant, {}, players)
    return with_rules(variant, opening)


def _deal(plan: _Plan, candidates: list[Candidate]) -> tuple[Opening, list[Candidate]]:
    """A deal for as many of the first candidates as the game has places for."""
    most = max(variant.players.most for variant in registry.variants(plan.game))
    chosen, refusals = candidates[:most], []
    while chosen:
        players = lineup.round_the_table(chosen)
        try:
            opening = plan.deal(players)
        except (errors.Unavailable, errors.Unplayable):
            raise
        except Refusal as refusal:  # perhaps only because they are too many
            refusals.append(refusal)
            chosen = chosen[:-1]
            continue
        seated = _rehearse(plan.game, opening, len(players))
        able = [each for each in chosen if _can_play(each.player, seated[0])]
        if len(seated) == len(able) == len(chosen):
            return opening, players
        chosen = able[: len(seated)]
    raise refusals[0]


def _rehearse(game: str, opening: Opening, players: int) -> list[Table]:
    return [table for table, _ in lifecycle.first_events(Room(game=game), opening, players)]


def _can_play(player: Player, table: Table) -> bool:
    """Bots come along if they know the game, and the crowd unless there are secrets, which it cannot keep."""
    variant = registry.variant_of(table.rules)
    if player.vote_seconds is not None:
        return not table.keeps_secrets and variant.proposals(table, table.seats.issued) is not None
    return not player.bot or variant.strategy(table) is not None


def _move_on(last: Room, plan: _Plan, opening: Opening, players: list[Candidate]) -> Room:
    assert last.team_id is not None
    teams.changed(last.team_id)  # now, while the team's pages are still following `last`
    Room.objects.filter(id=last.id).update(past=True)
    room = Room(
        game=plan.game,
        team_id=last.team_id,
        number=last.number + 1,
        visibility=last.visibility,
        hidden=last.hidden,
    )
    if plan.parent:
        source = Room.objects.get(id=plan.parent.room)
        room.hidden = room.hidden or source.hidden
        if source.visibility == Room.Visibility.UNLISTED:
            room.visibility = Room.Visibility.UNLISTED  # its log would reveal the id of its unlisted parent
    lifecycle.open_for(room, opening, [each.player.id for each in players], plan.parent)

    Team.objects.filter(id=last.team_id).update(host=players[0].player)
    members = membership.members().filter(team=last.team_id)
    played = last.seats.filter(present=True, player__isnull=False).values("player")
    left_out = members.filter(player__in=played).exclude(player__in=[each.player.id for each in players])
    teams.send_to_bench(list(left_out.values_list("id", flat=True)))
    Member.objects.filter(team=last.team_id, claimed_seat__isnull=False).update(claimed_seat=None)
    teams.note_meeting(last.team_id)
    return room
