"""Making a gathering, and its members' comings and goings."""

import secrets

from django.db import transaction

from games.gatherings import aliases, codes, store, wire
from games.gatherings.history import fold
from games.gatherings.history.actions import HandOver, Join, Leave, Lock, Remove, TakeHost
from games.gatherings.history.roll import Roll
from games.gatherings.models import Gathering, Member
from games.gatherings.reading import access, snapshot
from games.gatherings.writing import chairs, rounds
from games.gatherings.writing.ledger import Ledger, held, hosted, save
from games.kernel.refusal import Forbidden, Refusal
from games.kernel.shapes import clean_text
from games.rooms.errors import NotFound
from games.rooms.models import Player
from games.rooms.news import revisions
from games.rooms.people import identity
from games.rooms.reading import sanctions
from games.rooms.system import clock
from games.rooms.writing import stewarded
from toadstool import names

MAX_PLAYERS = 200
MAX_EVER = 1000  # with all who have left or been removed
DEVICE_KEY_LIFETIME = 300_000  # milliseconds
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
        row.members.create(number=0, player=host, alias=aliases.unused(()) if class_mode else "", seen=now)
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
            raise Refusal("gathering_full", f"This gathering is full: it takes {MAX_PLAYERS} players.")
    return member


def join(gathering_id: str, player: Player) -> None:
    with held(gathering_id) as ledger:
        member = rehearse(ledger.roll, player)
        if member in ledger.roll.players:
            return
        ledger.require_space()
        if member == ledger.roll.issued:
            alias = _generated_name(ledger) if ledger.roll.class_mode else ""
            ledger.row.members.create(number=member, player=player, alias=alias, seen=ledger.now)
        ledger.append(member, Join())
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


def move(gathering_id: str, host: Player, member: int, table: int) -> None:
    with hosted(gathering_id, host) as ledger:
        ledger.require_space()
        chairs.move(ledger, member, table)


def rename(gathering_id: str, host: Player, member: int, name: str) -> None:
    """Only here and at this gathering's tables: a player's own name is their own."""
    name = clean_text(name)
    names.require_visible(name)
    if name:
        sanctions.require_voice(host)
    with hosted(gathering_id, host) as ledger:
        found = ledger.row.members.filter(number=member).first()
        if found is None or found.player_id is None:
            raise NotFound("no_member", f"There is no member {member}.")
        found.alias = _generated_name(ledger) if ledger.roll.class_mode or not name else names.tidy(name)
        found.save(update_fields=["alias"])
        stewarded.set_alias(gathering_id, found.player_id, found.alias)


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


def note_seen(gathering_id: str, members: list[int]) -> None:
    Member.objects.filter(gathering_id=gathering_id, number__in=members).update(seen=clock.now())


def offer_device(gathering_id: str, player: Player) -> tuple[str, int]:
    """A key that signs another device in as this guest, and when it expires."""
    if player.username:
        raise Refusal("has_account", "You have an account, so log in on the other device.")
    key, expires = secrets.token_hex(16), clock.now() + DEVICE_KEY_LIFETIME
    mine = Member.objects.filter(gathering_id=gathering_id, player=player)
    mine.update(device_key=identity.digest(key), device_key_expires=expires)
    return key, expires


def claim_device(gathering_id: str, key: str) -> Player:
    offered = Member.objects.filter(
        gathering_id=gathering_id, device_key=identity.digest(key), device_key_expires__gt=clock.now()
    )
    member = offered.select_related("player").first()
    # One statement checks the key and spends it, so two devices cannot both use it.
    if not member or not member.player or member.player.username or not offered.update(device_key=""):
        raise Forbidden(
            "bad_key", "That link has been used, or has expired. Make another on the first device."
        )
    return member.player


def release(player: Player, successor: Player | None) -> None:
    """The player is about to be deleted. Their memberships go to `successor`, or are given up."""
    for gathering_id in list(player.memberships.values_list("gathering", flat=True)):
        with held(gathering_id) as ledger:
            mine = ledger.row.members.get(player=player)
            theirs = ledger.row.members.filter(player=successor).first() if successor else None
            if successor and not theirs:
                mine.player = successor
            else:
                _give_up(ledger, mine.number, heir=theirs.number if theirs else None)
                mine.player, mine.alias = None, ""
            mine.device_key = ""
            mine.save()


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


def _generated_name(ledger: Ledger) -> str:
    return aliases.unused(set(ledger.row.members.values_list("alias", flat=True)))


def _unused_code() -> str:
    while Gathering.objects.filter(code=(code := codes.new())).exists():
        pass
    return code
