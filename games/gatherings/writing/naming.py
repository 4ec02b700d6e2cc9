"""What members are called: the name that everybody sees, and the label that only the host does."""

from django.db.models import Q, QuerySet

from toadstool import names
from toadstool.kernel.refusal import Forbidden, Refusal
from toadstool.kernel.shapes import clean_text
from toadstool_games.gatherings import aliases
from toadstool_games.gatherings.models import Member
from toadstool_games.gatherings.reading import access
from toadstool_games.gatherings.writing import class_list
from toadstool_games.gatherings.writing.ledger import Ledger, held, hosted
from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.reading import sanctions
from toadstool_games.rooms.writing import direct


def name_on_joining(ledger: Ledger, player: Player, typed: str | None) -> str:
    if ledger.roll.class_mode:
        return _generated(ledger)
    return (_checked(typed, player) if typed and typed != player.name else "") or player.shown_name


def rename(gathering_id: str, host: Player, member: int, name: str) -> None:
    """The host's name for somebody sticks. It works after the end too, as the results stay on show."""
    name = _checked(name, host)
    with held(gathering_id) as ledger:
        found = _hosts_member(ledger, host, member)
        found.name_is_fixed = ledger.roll.class_mode or member != ledger.roll.host
        set_name(ledger, found, _generated(ledger) if ledger.roll.class_mode or not name else name)


def rename_self(gathering_id: str, player: Player, name: str) -> None:
    name = _checked(name, player)
    with held(gathering_id) as ledger:
        mine = _playing_member(ledger, player)
        if mine.name_is_fixed:
            raise Forbidden("name_is_fixed", "Only the host can change your name in this gathering.")
        set_name(ledger, mine, name or _generated(ledger))


def follow_staff_rename(player: Player) -> None:
    """A class's generated names stay, since nobody typed them."""
    for gathering_id in gatherings_of(player):
        with held(gathering_id) as ledger:
            if not ledger.roll.class_mode:
                for member in members_of(player).filter(gathering=gathering_id):
                    set_name(ledger, member, player.shown_name)


def set_name(ledger: Ledger, member: Member, name: str) -> None:
    """In the gathering and at all of its tables."""
    member.alias = name
    member.save(update_fields=["alias", "name_is_fixed"])
    chairs = [chair for round in ledger.roll.rounds for chair in round.chairs_of(member.number)]
    direct.set_alias(chairs, name)


def members_of(player: Player) -> QuerySet[Member]:
    return Member.objects.filter(Q(player=player) | Q(former_player=player))


def gatherings_of(player: Player) -> list[str]:
    """The player's gatherings, sorted so that two workers lock them in the same order."""
    return sorted(set(members_of(player).values_list("gathering", flat=True)))


def set_label(gathering_id: str, host: Player, member: int, label: str) -> None:
    with held(gathering_id) as ledger:
        found = _hosts_member(ledger, host, member)
        _require_class(ledger)
        found.label = class_list.clean_label(label)
        found.save(update_fields=["label"])


def set_class_list(gathering_id: str, host: Player, text: str) -> None:
    pupils = class_list.read(text)
    with hosted(gathering_id, host) as ledger:
        _require_class(ledger)
        ledger.row.class_list = pupils


def pick(gathering_id: str, player: Player, name: str) -> None:
    """A pupil takes a name from the class list as their label. Only the host can change it afterwards."""
    with held(gathering_id) as ledger:
        mine = _playing_member(ledger, player)
        if mine.label and mine.label != name:
            raise Refusal("already_picked", "You have picked a name already. Ask the host to change it.")
        others = ledger.row.members.exclude(number__in=ledger.roll.removed | {mine.number})
        if name not in ledger.row.class_list or others.filter(label=name).exists():
            raise Refusal("name_taken", "That name is not free. If it is yours, tell the host.")
        mine.label = name
        mine.save(update_fields=["label"])


def _checked(name: str, author: Player) -> str:
    name = clean_text(name)
    names.require_visible(name)
    if name:
        sanctions.require_voice(author)
    return names.tidy(name)


def _generated(ledger: Ledger) -> str:
    return aliases.unused(set(ledger.row.members.values_list("alias", flat=True)))


def _require_class(ledger: Ledger) -> None:
    """Labels exist only in class mode. Elsewhere any player can take over from an absent host, and could then
    read them."""
    if not ledger.roll.class_mode:
        raise Refusal("not_a_class", "Labels and class lists are for class mode. Here, rename a member.")


def _hosts_member(ledger: Ledger, host: Player, member: int) -> Member:
    ledger.roll.require_host(access.number_of(ledger.roll, host.id))
    found = ledger.row.members.filter(number=member).exclude(alias="").first()
    if found is None:
        raise NotFound("no_member", f"There is no member {member}.")
    return found


def _playing_member(ledger: Ledger, player: Player) -> Member:
    member = access.number_of(ledger.roll, player.id)
    ledger.roll.require_open()
    if member not in ledger.roll.players:
        raise Refusal("not_playing", "That is only for somebody who is playing in this gathering.")
    return ledger.row.members.get(number=member)
