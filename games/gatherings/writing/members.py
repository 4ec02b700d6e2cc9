"""Making a gathering, and its members' comings and goings."""

from django.db import transaction

from toadstool.kernel.refusal import Refusal
from toadstool.kernel.shapes import clean_text
from toadstool_games.gatherings import aliases, codes, store, wire
from toadstool_games.gatherings.history import fold
from toadstool_games.gatherings.history.actions import HandOver, Join, Leave, Lock, Remove, Restore, TakeHost
from toadstool_games.gatherings.history.roll import Roll
from toadstool_games.gatherings.models import Gathering, Member
from toadstool_games.gatherings.reading import access, snapshot
from toadstool_games.gatherings.writing import chairs, naming, rounds
from toadstool_games.gatherings.writing.ledger import Ledger, held, hosted, save
from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.reading import sanctions
from toadstool_games.rooms.system import clock

MAX_PLAYERS = 200
MAX_EVER = 1000  # with all who have left or been removed
RELOAD_GRACE = 5000  # milliseconds
UNTITLED = "Gathering"


def clean_title(title: str) -> str:
    return " ".join(clean_text(title, "A title", wire.MAX_TITLE_LENGTH).split()) or UNTITLED


def create(host: Player, title: str, *, class_mode: bool) -> Gathering:
    if title != UNTITLED:
        sanctions.require_voice(host)
    now = clock.now()
    row = Gathering(title=title, code=_unused_code(), code_expires=now + codes.LIFETIME)
    roll, event = fold.create(row.id, class_mode=class_mode, at=now)
    with transaction.atomic():
        save(row, roll)
        store.append([event])
        name = aliases.unused(()) if class_mode else host.shown_name
        row.members.create(number=0, player=host, alias=name, name_is_fixed=class_mode, seen=now)
    return row


def find(code: str) -> Gathering | None:
    return Gathering.objects.filter(code=code, code_expires__gt=clock.now()).first()


def rehearse(roll: Roll, player: Player | None) -> int:
    """The number that a join would give, or its refusal."""
    mine = Member.objects.filter(gathering_id=roll.id, player=player).first() if player else None
    member = mine.number if mine else roll.issued
    if member not in roll.players:
        fold.require_entry(roll, member)
        # The host can always join in.
        if member != roll.host and (len(roll.players) >= MAX_PLAYERS or member >= MAX_EVER):
            raise _full()
    return member


def join(gathering_id: str, player: Player, name: str | None = None) -> None:
    """`name` counts only the first time: whoever comes back has the name that their results are under."""
    with held(gathering_id) as ledger:
        member = rehearse(ledger.roll, player)
        if member in ledger.roll.players:
            return
        ledger.require_space()
        if member == ledger.roll.issued:
            ledger.row.members.create(
                number=member,
                player=player,
                alias=naming.name_on_joining(ledger, player, name),
                name_is_fixed=ledger.roll.class_mode,
                seen=ledger.now,
            )
        else:
            mine = ledger.row.members.filter(number=member)
            mine.update(seen=ledger.now)
            if member not in ledger.roll.arrived:  # the founder, who has only hosted so far
                mine.filter(name_is_fixed=False).update(alias=naming.name_on_joining(ledger, player, name))
        ledger.append(member, Join())
        if not (ledger.row.newcomers_wait and member in ledger.roll.waiting):
            chairs.seat_latecomer(ledger, member)


def admit(gathering_id: str, host: Player, member: int) -> None:
    """Give a table to a player who has none in the round in play: a newcomer, or one who was absent."""
    with hosted(gathering_id, host) as ledger:
        if member not in ledger.roll.players:
            raise NotFound("no_member", f"Member {member} is not playing.")
        ledger.require_space()
        chairs.seat_latecomer(ledger, member)
        if ledger.roll.in_play and member not in ledger.roll.in_play.chairs:
            raise Refusal("no_table", "There is no table for them in this round. They play from the next.")


def set_newcomers_wait(gathering_id: str, host: Player, wait: bool) -> None:
    with hosted(gathering_id, host) as ledger:
        ledger.row.newcomers_wait = wait
        for member in () if wait else ledger.roll.waiting:
            chairs.seat_latecomer(ledger, member)


def leave(gathering_id: str, player: Player) -> None:
    with held(gathering_id) as ledger:
        _leave(ledger, access.number_of(ledger.roll, player.id))


def remove(gathering_id: str, host: Player, member: int) -> None:
    with hosted(gathering_id, host) as ledger:
        if member not in ledger.roll.removed:
            ledger.append(ledger.roll.host, Remove(member))
            # They may be watching any of these.
            revisions.changed(ledger.roll.latest.rooms if ledger.roll.latest else ())
            chairs.rise(ledger, member, by=ledger.roll.host)


def restore(gathering_id: str, host: Player, member: int) -> None:
    """Undo a removal. They have their points again, and their table if it is still playing."""
    with hosted(gathering_id, host) as ledger:
        found, roll = ledger.row.members.filter(number=member).exclude(alias="").first(), ledger.roll
        if found is None:
            raise NotFound("no_member", f"There is no member {member}.")
        if member not in roll.removed:
            return
        if member in roll.removed_players and len(roll.players) >= MAX_PLAYERS:
            raise _full()
        ledger.require_space()
        ledger.append(roll.host, Restore(member))
        if found.player_id is None:  # they have logged in as another member since
            _leave(ledger, member)
        elif member in ledger.roll.players:
            chairs.seat_latecomer(ledger, member)


def move(gathering_id: str, host: Player, member: int, table: int) -> None:
    with hosted(gathering_id, host) as ledger:
        ledger.require_space()
        chairs.move(ledger, member, table)


def hand_over(gathering_id: str, host: Player, member: int) -> None:
    with hosted(gathering_id, host) as ledger:
        ledger.require_space()
        ledger.append(ledger.roll.host, HandOver(member))


def take_host(gathering_id: str, player: Player) -> None:
    now = snapshot.load(gathering_id)
    with held(gathering_id) as ledger:
        member = access.number_of(ledger.roll, player.id)
        if member == ledger.roll.host:
            return
        was_absent = ledger.roll.host == now.roll.host and now.host_is_absent
        ledger.append(member, TakeHost())
        if not was_absent:
            raise Refusal("host_is_there", "You can take over only when the host has been gone two minutes.")
        ledger.row.members.filter(number=member).update(seen=ledger.now)


def lock(gathering_id: str, host: Player, locked: bool) -> None:
    with hosted(gathering_id, host) as ledger:
        if locked != ledger.roll.locked:
            ledger.require_space()
            ledger.append(ledger.roll.host, Lock(locked))


def renew_code(gathering_id: str, host: Player) -> str:
    with hosted(gathering_id, host) as ledger:
        ledger.row.code, ledger.row.code_expires = _unused_code(), ledger.now + codes.LIFETIME
    return ledger.row.code


def note_seen(roll: Roll, members: list[int]) -> None:
    """Any of them who was absent when the round in play began now gets a table."""
    Member.objects.filter(gathering_id=roll.id, number__in=members).update(seen=clock.now())
    if _sitting_out(roll, members):
        with held(roll.id) as ledger:
            for member in _sitting_out(ledger.roll, members):
                chairs.seat_latecomer(ledger, member)


def note_gone(roll: Roll, members: set[int]) -> None:
    """Their pages have closed. Unless another is open, or opens soon, they are absent in a few seconds."""
    then = clock.now() - snapshot.HERE_FOR + RELOAD_GRACE
    gone = members - {roll.host}  # who has the whole of HOST_ABSENT_AFTER to come back in
    Member.objects.filter(gathering_id=roll.id, number__in=gone, seen__gt=then).update(seen=then)


def withdraw(player: Player) -> None:
    """A name that they typed goes too. A class keeps its own name for them, and the host's label."""
    for gathering_id in naming.gatherings_of(player):
        with held(gathering_id) as ledger:
            for mine in naming.members_of(player).filter(gathering=gathering_id):
                if ledger.roll.class_mode:
                    _give_up(ledger, mine.number, heir=None)
                else:
                    _erase(ledger, mine)


def release(player: Player, successor: Player | None) -> None:
    """The player is about to be deleted. Their members go to `successor`, or are given up and erased."""
    for gathering_id in naming.gatherings_of(player):
        with held(gathering_id) as ledger:
            for mine in naming.members_of(player).filter(gathering=gathering_id):
                if successor is None:
                    _erase(ledger, mine)
                elif mine.player_id is None:
                    mine.former_player = successor
                    mine.save()
                else:
                    _merge(ledger, mine, successor)


def _erase(ledger: Ledger, member: Member) -> None:
    _give_up(ledger, member.number, heir=None)
    member.player = member.former_player = None
    member.alias = member.label = ""
    member.save()
    if member.number == ledger.roll.host:  # nobody is left who could read the pupils' names, or delete them
        ledger.row.class_list = []
        ledger.row.members.update(label="")


def _merge(ledger: Ledger, guests: Member, account: Player) -> None:
    """A player can be only one member of a gathering. If the guest and the account are both members, one is
    retired, and keeps its name and points. That is the guest's, unless the account's has left."""
    roll, kept = ledger.roll, guests
    if accounts := ledger.row.members.filter(player=account).first():
        has_left = accounts.number not in (roll.host, *roll.players, *roll.removed)
        kept, spare = (guests, accounts) if has_left else (accounts, guests)
        _give_up(ledger, spare.number, heir=kept.number)
        spare.player, spare.former_player = None, account
        spare.save()
    kept.player = account
    kept.save()


def _give_up(ledger: Ledger, member: int, heir: int | None) -> None:
    _leave(ledger, member)
    roll = ledger.roll
    if member != roll.host or roll.closed:
        return
    if heir not in roll.players:
        heir = None if roll.class_mode else next(iter(roll.players), None)
    if heir is None:
        rounds.close(ledger)
    else:
        ledger.append(member, HandOver(heir))


def _leave(ledger: Ledger, member: int) -> None:
    if member in ledger.roll.players and not ledger.roll.closed:
        chairs.rise(ledger, member, by=member)
        ledger.append(member, Leave())


def _sitting_out(roll: Roll, members: list[int]) -> list[int]:
    round = roll.in_play
    if round is None:
        return []
    absent = round.absent.intersection(members, roll.players)
    return sorted(member for member in absent if round.awaits_first_chair(member))


def _full() -> Refusal:
    return Refusal("gathering_full", f"This gathering is full: it takes {MAX_PLAYERS} players.")


def _unused_code() -> str:
    while Gathering.objects.filter(code=(code := codes.new())).exists():
        pass
    return code
