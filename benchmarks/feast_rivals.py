"""Dull ways to play Feast, for benchmarks/feast.py. Each is given its own seat's view and nothing else."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from toadstool_festival.feast import bot, knowledge
from toadstool_festival.feast.board import BASKET, FORAGES, HANDFUL, Basket, Diner, handful
from toadstool_festival.feast.planner import Forecast, Situation, forecast
from toadstool_festival.feast.setup import REST, Choice
from toadstool_festival.feast.trials import Script
from toadstool_festival.feast.views import FeastView
from toadstool_festival.feast.wood import SPOTS, SPOTS_OF, Crop, crop_of

IDLE = Script(lambda view: REST)
CLUELESS = Script(lambda view: bot.choose(replace(view, clues=(), pinned=())))
# Planners who know that the last place will be no help, and plan without it.
SHORT_HANDED = Script(lambda view: bot.choose(replace(view, places=view.places[:-1])), bot.worth_pinning)


def at_random(chance: Random) -> Script:
    """It rests only when it must, which can only help it."""
    return Script(lambda view: chance.choice(view.choices[:-1] or view.choices).choice)


class Rule(Struct, frozen=True):
    """Serve the most pressing guest, or else fetch for them. By default it never looks at who is coming.

    It is as good as such a rule can be made: it deduces, pins like a planner, and works out what those before
    it at the table will do, so that nobody crowds a spot or doubles a trip by accident.
    """

    tops_up: bool  # fills the basket first, if the guest wants more and can wait
    smallest_first: bool  # among guests who are equally pressing
    gives_up: bool  # on an order that the baskets cannot fill in its last round
    gamble: float  # the greatest risk of poison that it will serve
    # Two dull tricks that do read the guest list:
    glance: int = 0  # fetches for those who come within so many rounds
    skips_biggest: bool = False  # gives up the biggest order from the start, as one guest may go hungry

    def choose(self, view: FeastView) -> Choice:
        assert view.place is not None
        shared = bot.situation(view)
        biggest = max(view.guests, key=lambda guest: guest.order.total)
        skipped = biggest if self.skips_biggest and not view.unfed else None
        near = (guest for guest in shared.guests if guest.arrives <= view.round + self.glance)
        shared = replace(shared, guests=tuple(guest for guest in near if guest != skipped))
        own = shared.known & knowledge.told(card.clue for card in view.clues)
        round = _Turns(self, shared)
        for place, choice in enumerate(_expected(self, shared)):
            if place != view.place:
                round.note(shared.baskets[place], choice)
        choice = round.choose(shared.baskets[view.place], forecast(shared.stocks, shared.taken, own))
        return choice if own != shared.known else _expected(self, shared)[view.place]


def rules() -> Iterator[Rule]:
    for tops_up, smallest_first, gives_up in product((True, False), repeat=3):
        for gamble in (0.0, 0.5):
            yield Rule(tops_up, smallest_first, gives_up, gamble)


def with_tricks(rule: Rule) -> Iterator[Rule]:
    for glance, skips_biggest in product((0, 1, 2), (True, False)):
        if glance or skips_biggest:
            yield replace(rule, glance=glance, skips_biggest=skips_biggest)


@lru_cache(maxsize=16)
def _expected(rule: Rule, shared: Situation) -> list[Choice]:
    """Fuller baskets have the first say."""
    round, expected = _Turns(rule, shared), forecast(shared.stocks, shared.taken, shared.known)
    choices = [REST] * len(shared.baskets)
    for place, basket in sorted(enumerate(shared.baskets), key=lambda each: -each[1].count):
        choices[place] = round.choose(basket, expected)
        round.note(basket, choices[place])
    return choices


class _Turns:
    def __init__(self, rule: Rule, shared: Situation) -> None:
        self._rule, self._now = rule, shared.round
        sign = 1 if rule.smallest_first else -1
        guests = sorted(shared.guests, key=lambda guest: (guest.last_round, sign * guest.wants.total))
        self._guests = [guest for guest in guests if not (rule.gives_up and _hopeless(guest, shared))]
        self._wants = {(guest.id, crop): guest.wants.of(crop) for guest in guests for crop in SPOTS_OF}
        self._fetched = dict.fromkeys(SPOTS_OF, 0)
        self._crowds = [0] * len(SPOTS)

    def note(self, basket: Basket, choice: Choice) -> None:
        if choice.spot is not None:
            self._crowds[choice.spot] += 1
            self._fetched[crop_of(choice.spot)] += min(BASKET, basket.holding(choice.spot) + HANDFUL)
        elif choice.guest is not None and basket.spot is not None:
            self._wants[choice.guest, crop_of(basket.spot)] -= basket.count
        elif basket.spot is not None:
            self._fetched[crop_of(basket.spot)] += basket.count

    def choose(self, basket: Basket, expected: Forecast) -> Choice:
        if (spot := basket.spot) is not None:
            for guest in self._guests:
                wanted = self._wants[guest.id, crop_of(spot)]
                if wanted > 0 and self._dares(guest, spot, expected):
                    short = self._rule.tops_up and wanted > basket.count and guest.last_round > self._now
                    if short and self._gain(basket, spot, expected) >= 1.5:
                        return FORAGES[spot]
                    return Choice("serve", guest=guest.id) if guest.status == "waiting" else REST
        fetched = dict(self._fetched)
        for guest, crop in product(self._guests, SPOTS_OF):
            if guest.last_round > self._now and (wanted := self._wants[guest.id, crop]) > 0:
                fetched[crop] -= wanted
                if fetched[crop] < 0 and (choice := self._fetch(guest, crop, basket, expected)):
                    return choice
        # With nobody to fetch for, it stocks up on whatever is safe and the others are not bringing.
        gains = {spot: self._gain(basket, spot, expected) * (1 - expected.poison[spot]) for spot in SPOTS}
        spot = max(SPOTS, key=lambda spot: gains[spot] - self._fetched[crop_of(spot)] / 20)
        return FORAGES[spot] if gains[spot] > 0 else REST

    def _fetch(self, guest: Diner, crop: Crop, basket: Basket, expected: Forecast) -> Choice | None:
        def appeal(spot: int) -> float:
            poison = expected.poison[spot] * (0.5 if guest.resistant else -3)
            return self._gain(basket, spot, expected) + poison + expected.harvest[spot][-1] / 100

        spots = [spot for spot in SPOTS_OF[crop] if self._dares(guest, spot, expected)]
        spots = [
            spot for spot in spots if self._gain(Basket(), spot, expected) and basket.holding(spot) < BASKET
        ]
        return FORAGES[max(spots, key=appeal)] if spots else None

    def _gain(self, basket: Basket, spot: int, expected: Forecast) -> float:
        room = min(handful(1 + 2 * self._crowds[spot]), BASKET - basket.holding(spot))
        return expected.harvest[spot][room] - (basket.count - basket.holding(spot))

    def _dares(self, guest: Diner, spot: int, expected: Forecast) -> bool:
        return guest.resistant or expected.poison[spot] <= self._rule.gamble


def _hopeless(guest: Diner, shared: Situation) -> bool:
    def carried(crop: Crop) -> int:
        return sum(basket.count for basket in shared.baskets if basket.spot in SPOTS_OF[crop])

    return guest.last_round == shared.round and any(guest.wants.of(crop) > carried(crop) for crop in SPOTS_OF)
