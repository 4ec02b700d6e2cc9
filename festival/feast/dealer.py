"""Deals backwards: a team that knows the wood plays first, and the guests order what it brought them.

So every deal comes with a witness that it can be won, and dealing needs no search.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Dice, Refusal
from toadstool_festival.feast import knowledge
from toadstool_festival.feast.board import BASKET, FORAGES, HANDFUL, MAY_GO_HUNGRY, handful
from toadstool_festival.feast.levels import Character, Level, Serving, Wave
from toadstool_festival.feast.setup import REST, Choice, FeastSetup, Invitation, Order
from toadstool_festival.feast.wood import BUSHES, CLUES, SPOTS, TREES, WOODS, Clue, Wood, crop_of

T = TypeVar("T")

ATTEMPTS = 10
REHEARSALS = (32, 16, 10, 8, 8, 8)  # by size of table: the fewer the errands, the more they are left to luck
PAIR = handful(2)
FEWEST_CLUES = 5  # at a table


def deal(level: Level, places: int, secret: bytes) -> FeastSetup:
    """No tree or bush is favoured over another, so what is public never says where the food is."""
    dice, serving = Dice.from_secret(secret), level.servings[places - 1]
    # If the guests that turn up keep proving too many to feed, fewer are invited.
    for count in [serving.guests] * ATTEMPTS + list(range(serving.guests, 1, -1)):
        if rehearsal := _best_rehearsal(level, serving, count, dice):
            return FeastSetup(
                difficulty=level.key,
                title=level.title,
                places=places,
                pins=serving.pins,
                stocks=serving.stocks,
                spots=(*_some(level.trees, len(TREES), dice), *_some(level.bushes, len(BUSHES), dice)),
                guests=tuple(_invitation(guest, rehearsal.guests) for guest in rehearsal.guests),
                wood=rehearsal.wood,
                clues=_hands(rehearsal.wood, places, dice),
                witness=rehearsal.witness,
            )
    raise Refusal("no_deal", f"{level.title} cannot be dealt for a table of {places}. Try another level.")


def overfull_tables(level: Level) -> list[int]:
    """The sizes of table at which deal after deal would have to leave guests out."""
    dice = Dice.from_secret(b"check")
    return [
        serving.places
        for serving in level.servings
        if not any(_best_rehearsal(level, serving, serving.guests, dice) for _ in range(ATTEMPTS))
    ]


def _best_rehearsal(level: Level, serving: Serving, count: int, dice: Dice) -> "_Rehearsal | None":
    wood, guests = WOODS[dice.choose(len(WOODS))], _guest_list(level, count, dice)
    rehearsals = (_Rehearsal(wood, serving, guests, dice) for _ in range(REHEARSALS[serving.places - 1]))
    best = max(rehearsals, key=_Rehearsal.demand)
    return best if best.demand() else None


class _Guest(Struct):
    id: int
    who: Character
    wave: Wave
    order: Order = Order()
    shares: bool = False  # a basket with other guests

    @property
    def last_round(self) -> int:
        return self.wave.round + self.wave.patience - 1


def _guest_list(level: Level, count: int, dice: Dice) -> list[_Guest]:
    """A pet comes right behind its friend, and the guests are spread evenly over the waves."""
    by_name = {who.name: who for who in level.cast}
    pets = {who.pet for who in level.cast}
    names = [
        name for who in _shuffled(level.cast, dice) if who.name not in pets for name in (who.name, who.pet)
    ]
    coming = [by_name[name] for name in names if name][:count]
    waves = level.waves
    return [_Guest(n, who, waves[(2 * n + 1) * len(waves) // (2 * count)]) for n, who in enumerate(coming)]


def _invitation(guest: _Guest, guests: list[_Guest]) -> Invitation:
    who = guest.who
    companion = next(
        (each.id for each in guests if who.pet == each.who.name or each.who.pet == who.name), None
    )
    wave = guest.wave
    return Invitation(who.name, who.picture, who.resistant, companion, wave.round, wave.patience, guest.order)


class _Errand(Struct, frozen=True):
    guest: _Guest
    spot: int
    picks: tuple[int, ...]  # in the rounds from now on
    served_in: int


class _Rehearsal:
    """Whoever is free next fetches a basket for the guest who most needs one. Nothing is wasted."""

    def __init__(self, wood: Wood, serving: Serving, guests: list[_Guest], dice: Dice) -> None:
        self.wood, self._serving, self._dice = wood, serving, dice
        self.guests = [replace(guest) for guest in guests]
        self._left = [serving.stocks.of(size) for size in wood.sizes]
        self._picks: dict[tuple[int, int], list[int]] = defaultdict(list)  # by round and spot
        self._rounds = max(guest.last_round for guest in guests)
        self._choices = [[REST] * serving.places for _ in range(self._rounds)]
        # A basket for each guest takes a round to fetch and a round to serve.
        self._short_handed = 2 * len(guests) > self._rounds * serving.places
        self.witness = self._play()

    def demand(self) -> int:
        """The food that a win needs, as the biggest order can be given up. 0 if anybody got nothing."""
        orders = sorted(guest.order.total for guest in self.guests)
        return sum(orders[:-MAY_GO_HUNGRY]) if orders[0] else 0

    def _play(self) -> tuple[tuple[Choice, ...], ...]:
        places = range(self._serving.places)
        free = dict.fromkeys(_shuffled(places, self._dice), 1)
        # Players rest at a steady rate, so that deals of one level take a similar effort.
        owed = self._dice.choose(100)
        while (now := min(free.values())) < self._rounds:
            place = min(free, key=free.__getitem__)
            errand = self._best_errand(now) if owed < 100 else None
            free[place] = self._run(errand, place, now) if errand else now + 1
            spent, worked = free[place] - now, len(errand.picks) + 1 if errand else 0
            owed += 100 * worked - self._serving.effort * spent
            if errand and self._short_handed:
                free[place] = self._pass_round(errand, place)
        while self._choices and set(self._choices[-1]) == {REST}:
            self._choices.pop()
        return tuple(map(tuple, self._choices))

    def _best_errand(self, now: int) -> _Errand | None:
        errands = [
            errand
            for guest in self.guests
            if guest.wave.round <= now + 2 and now < guest.last_round and not guest.shares
            for spot in SPOTS
            if self._suits(guest.who, spot)
            for trips in (1, 2)
            if (errand := self._errand(guest, spot, trips, now))
        ]
        return max(errands, key=lambda errand: self._worth(errand, now), default=None)

    def _suits(self, who: Character, spot: int) -> bool:
        return who.likes in ("both", crop_of(spot)) and (who.resistant or spot != self.wood.poisonous)

    def _errand(self, guest: _Guest, spot: int, trips: int, now: int) -> _Errand | None:
        # Somebody who has room for only a pair's share loses nothing by company.
        shares = self._picks[now, spot] == [PAIR] and self._left[spot] >= PAIR
        first = PAIR if shares else min(HANDFUL, self._left[spot])
        picks = (first, min(HANDFUL, BASKET - first, self._left[spot] - first))[:trips]
        served_in = max(now + trips, guest.wave.round)
        if (self._picks[now, spot] and not shares) or not all(picks) or served_in > guest.last_round:
            return None
        return _Errand(guest, spot, picks, served_in)

    def _worth(self, errand: _Errand, now: int) -> int:
        guest = errand.guest
        pace = 100 * sum(errand.picks) // (errand.served_in - now + 1)
        urgency = 0 if guest.order.total else 400 - 50 * (guest.last_round - now)
        return pace + urgency - 15 * guest.order.total + self._left[errand.spot] + self._dice.choose(60)

    def _run(self, errand: _Errand, place: int, now: int) -> int:
        """Gives the round in which the place is free again."""
        for round, picked in enumerate(errand.picks, now):
            self._choices[round - 1][place] = FORAGES[errand.spot]
            self._picks[round, errand.spot].append(picked)
            self._left[errand.spot] -= picked
        self._choices[errand.served_in - 1][place] = Choice("serve", guest=errand.guest.id)
        errand.guest.order = errand.guest.order.plus(crop_of(errand.spot), sum(errand.picks))
        return errand.served_in + 1

    def _pass_round(self, errand: _Errand, place: int) -> int:
        """Moves part of the errand's basket to guests who have nothing. Gives the next free round."""
        first, crop, now = errand.guest, crop_of(errand.spot), errand.served_in + 1
        # A guest takes all that they want from a basket, so only those who are served once can share one.
        spare = first.order.total - 1 if first.order.total == sum(errand.picks) else 0
        for guest in self.guests:
            waits = guest.wave.round <= now <= guest.last_round
            if spare and waits and not guest.order.total and self._suits(guest.who, errand.spot):
                helping = 1 + self._dice.choose(spare)
                first.order, guest.order = first.order.plus(crop, -helping), guest.order.plus(crop, helping)
                first.shares = guest.shares = True
                self._choices[now - 1][place] = Choice("serve", guest=guest.id)
                spare, now = spare - helping, now + 1
        return now


def _hands(wood: Wood, places: int, dice: Dice) -> tuple[tuple[Clue, ...], ...]:
    """Deals hands of equal size whose clues together determine the whole wood. With several players, no
    single hand reveals the poison."""
    size = -(-FEWEST_CLUES // places)
    true = [clue for clue in CLUES if clue.holds(wood)]
    while True:
        spare = _shuffled(true, dice)
        needed = spare.copy()
        for clue in spare:
            if knowledge.told(other for other in needed if other is not clue).bit_count() == 1:
                needed.remove(clue)
        if len(needed) > size * places:
            continue
        clues = _shuffled([*needed, *(clue for clue in spare if clue not in needed)][: size * places], dice)
        hands = tuple(tuple(clues[place::places]) for place in range(places))
        if places == 1 or all(len(knowledge.suspects(knowledge.told(hand))) > 1 for hand in hands):
            return hands


def _some(items: Sequence[T], count: int, dice: Dice) -> list[T]:
    return sorted(_shuffled(items, dice)[:count], key=items.index)


def _shuffled(items: Sequence[T], dice: Dice) -> list[T]:
    rest = list(items)
    return [rest.pop(dice.choose(len(rest))) for _ in items]
