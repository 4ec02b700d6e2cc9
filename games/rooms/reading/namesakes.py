"""Telling apart two players who go by one name."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count

import regex
from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]
from msgspec import UNSET

from toadstool_games.rooms import wire
from toadstool_games.rooms.models import Member, Seat

_IGNORABLE = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")


def seat_names(
    seats: Sequence[Seat], shown: Callable[[str], str] = str, bench: Sequence[Member] = ()
) -> list[wire.SeatName]:
    """Give it all of a room's seats, so that each is called the same wherever it is shown."""
    names = [shown(seat.name) for seat in seats]
    return [
        wire.SeatName(
            seat.number,
            name,
            label=UNSET if label == name else label,
            bot=seat.is_bot,
            crowd=seat.is_crowd or UNSET,
        )
        for seat, name, label in zip(seats, names, labels([*seats, *bench], shown), strict=False)
    ]


def labels(people: Sequence[Seat | Member], shown: Callable[[str], str] = str) -> list[str]:
    """Namesakes are numbered in the order in which they took the name in their team, so the first Sam is
    Sam (1) in every game. One who has both a seat that they have left and a place on the bench is one."""
    keys = [each.person_id or -index for index, each in enumerate(people)]
    names = {key: shown(each.name) for key, each in zip(keys, people, strict=True)}
    if told_apart(list(names.values())) == list(names.values()):
        return [names[key] for key in keys]
    team = people[0].team_id if isinstance(people[0], Member) else people[0].room.team_id
    places = Member.objects.filter(team=team, player__in=names) if team else Member.objects.none()
    since = {player: at.timestamp() for player, at in places.values_list("player", "named_at")}
    ordered = sorted(names, key=lambda key: (since.get(key, 0), abs(key)))
    told = dict(zip(ordered, told_apart([names[key] for key in ordered]), strict=True))
    return [told[key] for key in keys]


def told_apart(names: Sequence[str]) -> list[str]:
    """The names, with a number after those that look or sound alike: Ann (1), Bo, Ann (2)."""
    first: dict[str, int] = {}
    alike = defaultdict(list)
    for index, name in enumerate(names):
        keys = _likeness(name)
        group = min(first.get(key, index) for key in keys)
        first |= dict.fromkeys(keys, group)
        alike[group].append(index)

    told = list(names)
    for members in (members for members in alike.values() if len(members) > 1):
        numbers = count(1)
        for index in members:
            numbered = (f"{names[index]} ({number})" for number in numbers)
            # Somebody may have typed "Ann (2)" as their name.
            told[index] = next(label for label in numbered if first.keys().isdisjoint(_likeness(label)))
    return told


@lru_cache(4096)
def _likeness(name: str) -> tuple[str, str]:
    """How a name is spelt, whatever its case, and how it is drawn, whatever its script (UTS 39)."""
    plain = _IGNORABLE.sub("", unicodedata.normalize("NFKD", name))
    return plain.casefold(), "".join(map(_prototype, plain)).casefold()


def _prototype(character: str) -> str:
    """The standard form of a look-alike character. Unicode's table maps a prototype to its look-alikes, and
    each of those back to the prototype only."""
    others = _look_alikes(character)
    if len(others) != 1:
        return character
    return others[0] if len(_look_alikes(others[0])) > 1 else min(character, others[0])


def _look_alikes(text: str) -> list[str]:
    fence = "\N{LEFT-TO-RIGHT MARK}"  # which the table puts round right-to-left text
    entries = confusables_data.get(text) or confusables_data.get(f"{fence}{text}{fence}", [])
    return [entry["c"].strip(fence) for entry in entries]
