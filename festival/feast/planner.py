"""Plans the rest of the feast for the whole team, by drafting a few timetables and keeping the best.

It is a pure function of its Situation. So players who plan from what is public reach the same timetable, and
keep out of each other's way without a word.
"""

from functools import lru_cache
from itertools import cycle

from msgspec import Struct

from toadstool.rules import Dice
from toadstool_festival.feast import knowledge
from toadstool_festival.feast.board import BASKET, FORAGES, HANDFUL, Basket, Diner, handful
from toadstool_festival.feast.knowledge import Knowledge
from toadstool_festival.feast.setup import REST, Choice
from toadstool_festival.feast.wood import SPOTS, SPOTS_OF, Crop, Size, Stocks, crop_of

DRAFTS = 8

# What an errand is worth, in rounds of one player's time.
DELIVERED = 0.65  # each piece
KEPT = 0.3  # each piece that stays in a basket
FINISHED = 0.5
LATER = 0.15  # for each round before the player is free to begin it
POISONING = 4.0

_dice = Dice.from_secret(b"planner")
_WHIMS = [_dice.choose(1000) / 1000 for _ in range(997)]


class Situation(Struct, frozen=True):
    round: int
    stocks: Stocks
    taken: tuple[int, ...]  # by spot
    known: Knowledge
    guests: tuple[Diner, ...]  # those who have not left
    baskets: tuple[Basket, ...]
    settled: tuple[Choice | None, ...]  # by place: choices of this round that are not the plan's to make


class Job(Struct, frozen=True):
    choice: Choice
    guest: int | None = None  # whom it is for


class Forecast(Struct, frozen=True):
    harvest: tuple[tuple[float, ...], ...]  # by spot: what trying to pick so many more is expected to give
    poison: tuple[float, ...]


@lru_cache(maxsize=256)
def forecast(stocks: Stocks, taken: tuple[int, ...], known: Knowledge) -> Forecast:
    harvests = (_harvest(stocks, taken[spot], *knowledge.size_odds(known, spot).items()) for spot in SPOTS)
    return Forecast(tuple(harvests), tuple(knowledge.poison_odds(known, spot) for spot in SPOTS))


@lru_cache(maxsize=256)
def plan(situation: Situation, drafts: int = DRAFTS) -> tuple[Job, ...]:
    """What each place should do in this round."""
    best = _Timetable(situation, 0, None)
    biggest = sorted(situation.guests, key=lambda guest: -guest.wants.total)
    for number in range(1, drafts):
        if best.cost < 0.5 and number > 1:
            break
        # When not everybody can be fed, it matters who is given up.
        given_up = biggest[number // 2 % len(biggest)] if number % 2 and best.cost > 1 else None
        best = min(best, _Timetable(situation, number, given_up), key=lambda draft: draft.cost)
    return tuple(job or Job(REST) for job in best.jobs)


@lru_cache(maxsize=4096)
def _harvest(stocks: Stocks, taken: int, *odds: tuple[Size, float]) -> tuple[float, ...]:
    lefts = [(stocks.of(size) - taken, chance) for size, chance in odds]
    tries = range(stocks.rich + 4 * BASKET)
    return tuple(sum(chance * min(tried, left) for left, chance in lefts) for tried in tries)


class _Errand(Struct, frozen=True):
    place: int
    spot: int
    trips: int
    tried: int  # to pick
    load: int
    served_in: int


class _Timetable:
    """Takes the guests in the order that they will leave, and gives each the best errands that are left."""

    def __init__(self, situation: Situation, number: int, given_up: Diner | None) -> None:
        self._now = now = situation.round
        expected = forecast(situation.stocks, situation.taken, situation.known)
        self._harvest, self._poison = expected.harvest, list(expected.poison)
        self._whims = cycle(_WHIMS[number * 89 % 500 :] if number else [0.0])
        self._hands = [(now, basket.spot, basket.count) for basket in situation.baskets]  # free from, holding
        self._tried = [0] * len(SPOTS)
        self._crowds: dict[tuple[int, int], int] = {}  # by round and spot
        self._wants = {(each.id, crop): each.wants.of(crop) for each in situation.guests for crop in SPOTS_OF}
        self.jobs: list[Job | None] = [None] * len(self._hands)
        self.cost = 0.0  # the guests that it expects to lose, and a little for time

        for place, choice in enumerate(situation.settled):
            if choice:
                self._settle(place, choice, situation.settled.count(choice))
        heartened: dict[int | None, int] = {}
        for guest in sorted(situation.guests, key=lambda guest: guest.last_round + next(self._whims)):
            if guest is not given_up and self._feed(guest, guest.last_round + heartened.get(guest.id, 0)):
                heartened[guest.companion] = 1
            else:
                self.cost += 1
        self.cost += sum(free - now for free, _, _ in self._hands) / 1000

    def _settle(self, place: int, choice: Choice, crowd: int) -> None:
        _, spot, count = self._hands[place]
        if choice.spot is not None:
            spot, count = choice.spot, count if spot == choice.spot else 0
            harvest, before = self._harvest[spot], self._tried[spot]
            self._tried[spot] += min(handful(crowd), BASKET - count)
            self._crowds[self._now, spot] = crowd
            count += round(harvest[self._tried[spot]] - harvest[before])
        elif choice.guest is not None and spot is not None:
            given = min(count, self._wants[choice.guest, crop_of(spot)])
            self._wants[choice.guest, crop_of(spot)] -= given
            count -= given
        self._hands[place] = (self._now + 1, spot, count)
        self.jobs[place] = Job(choice, choice.guest)

    def _feed(self, guest: Diner, last_round: int) -> bool:
        """Books errands for the whole order, or none at all."""
        before = self._hands[:], self._tried[:], self._poison[:], self.jobs[:], dict(self._crowds), self.cost
        for crop in SPOTS_OF:
            wanted = self._wants[guest.id, crop]
            while wanted > 0:
                errand = self._best_errand(guest, crop, wanted, last_round)
                if errand is None:
                    self._hands, self._tried, self._poison, self.jobs, self._crowds, self.cost = before
                    return False
                self._book(errand, guest, wanted)
                wanted -= errand.load
        return True

    def _best_errand(self, guest: Diner, crop: Crop, wanted: int, last_round: int) -> _Errand | None:
        best, most = None, -1000.0
        for spot in SPOTS_OF[crop]:
            if self._poison[spot] == 1 and not guest.resistant:
                continue
            # Poisonous mushrooms are best used up by those who can eat them.
            appeal = self._poison[spot] * (0.5 if guest.resistant else -POISONING)
            harvest, before = self._harvest[spot], self._tried[spot]
            for place, (free, held, count) in enumerate(self._hands):
                kept, tried = count if held == spot else 0, 0
                for trips in range(min(2, last_round - free) + 1):
                    if trips:
                        # A second forager adds only one to a spot's yield, and a third adds nothing.
                        crowd = self._crowds.get((free + trips - 1, spot), 0)
                        more = min(1 if crowd else HANDFUL, BASKET - kept - tried)
                        if crowd > 1 or not more:
                            break
                        tried += more
                    elif not kept:
                        continue
                    found = harvest[min(before + tried, len(harvest) - 1)] - harvest[before]
                    if trips and found < 0.5:
                        break
                    load, served_in = kept + int(found + 0.5), max(free + trips, guest.arrives)
                    given = min(kept + found, wanted)
                    worth = (
                        appeal
                        + DELIVERED * given
                        + KEPT * (kept + found - given - count)
                        + FINISHED * (load >= wanted)
                        - (served_in - free + 1)
                        - LATER * (free - self._now)
                        + next(self._whims)
                    )
                    if worth > most:
                        best, most = _Errand(place, spot, trips, tried, load, served_in), worth
        return best

    def _book(self, errand: _Errand, guest: Diner, wanted: int) -> None:
        place, spot = errand.place, errand.spot
        free = self._hands[place][0]
        for round in range(free, free + errand.trips):
            self._crowds[round, spot] = self._crowds.get((round, spot), 0) + 1
        self._tried[spot] += errand.tried
        self._hands[place] = (errand.served_in + 1, spot, max(0, errand.load - wanted))
        if not guest.resistant:
            # One taste settles a tree, so the risk is run only once.
            self.cost += self._poison[spot]
            self._poison[spot] = 0
        if free == self._now:
            waiting = errand.served_in > free
            choice = FORAGES[spot] if errand.trips else REST if waiting else Choice("serve", guest=guest.id)
            self.jobs[place] = Job(choice, guest.id)
