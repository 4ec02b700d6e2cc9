"""Choosing a move without seeing every card.

Guess the cards that are face down, and after each move search that world for a good ending. Every move meets
the same guesses, and the worse half of the moves is dropped after each round of them.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from toadstool.rules import Dice
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Critter
from toadstool_games.spilled.engine.cards import AREAS, Cards
from toadstool_games.spilled.hands.counting import Hands
from toadstool_games.spilled.hands.position import Sight, place_on, without
from toadstool_games.spilled.puzzles.sites import Atlas, Piece, Site, overnight

ROUNDS = (2, 2, 4)  # worlds guessed in each
WIDTH = 4  # lines kept each day of the search
# A loss by one mushroom is worth this much of a win, a loss by two its square, and so on. That tells moves
# apart long before the few worlds that are guessed would.
NEAR_MISS = 0.6
MAX_SITES = 40_000

Line = tuple[Hands, list[Site], list[int]]  # a morning: the hands, the sites and their mushrooms

_INDEXES = tuple(range(AREAS))
_FIRST = itemgetter(0)


class Planner:
    """It remembers what each card does in each area, so its second game is far quicker than its first."""

    def __init__(self, cards: Cards) -> None:
        self.atlas = Atlas()
        self._deck = [self.atlas.piece(Critter.fresh(0, card)) for card in cards.critters]

    def choose_move(self, sight: Sight, dice: Dice) -> Move:
        """For the place whose day it is, from its own sight."""
        hand = sight.hands[sight.place]
        alike = {
            (move if move == "wait" else (_kind(hand[move[0]]), move[1])): move
            for move in sight.legal_moves()
        }
        scores = dict.fromkeys(alike.values(), 0.0)
        for worlds in ROUNDS:
            if len(scores) == 1:
                break
            for _ in range(worlds):
                for move, left in self._leftovers(sight, list(scores), dice, WIDTH).items():
                    scores[move] += NEAR_MISS**left
            best = sorted(scores, key=lambda move: -scores[move])[: (len(scores) + 1) // 2]
            scores = {move: scores[move] for move in best}
        return next(iter(scores))

    def choose_card_to_show(self, sight: Sight, place: int) -> int:
        """The card that does its work soonest. It will be kept for last, so knowing it helps for longest."""
        sites = [self.atlas.site(area) for area in sight.board.areas if area.is_open]

        def gain(piece: Piece, days: int) -> int:
            return max((site.placed(piece).outlook[days] - site.outlook[days] for site in sites), default=0)

        pieces = [self.atlas.piece(card) for card in sight.hands[place] if card]
        haste = [3 * gain(piece, 1) - gain(piece, DAYS - sight.board.day) for piece in pieces]
        return haste.index(max(haste))

    def chances(self, sight: Sight, dice: Dice, worlds: int, width: int) -> dict[Move, float]:
        """For each legal move, the share of guessed worlds in which the search went on to win."""
        wins = dict.fromkeys(sight.legal_moves(), 0)
        for _ in range(worlds):
            for move, left in self._leftovers(sight, list(wins), dice, width).items():
                wins[move] += not left
        return {move: count / worlds for move, count in wins.items()}

    def best_ending(self, sight: Sight, dice: Dice, width: int) -> list[int]:
        """The mushrooms left in each area by the best line that the search finds in one guessed world."""
        return _search(self._guess(sight, dice), sight.board.day, width)

    def _leftovers(self, sight: Sight, moves: Sequence[Move], dice: Dice, width: int) -> dict[Move, int]:
        world, place, day = self._guess(sight, dice), sight.place, sight.board.day
        return {move: sum(_search(_after(world, place, move), day + 1, width)) for move in moves}

    def _guess(self, sight: Sight, dice: Dice) -> Line:
        atlas, deck, areas = self.atlas, self._deck, sight.board.areas
        hands = tuple(
            tuple(atlas.piece(card) if card else deck[dice.choose(len(deck))] for card in hand)
            for hand in sight.hands
        )
        return hands, [atlas.site(area) for area in areas], [area.mushrooms for area in areas]


def planner_for(cards: Cards) -> Planner:
    """This process's planner for a pack. What it remembers changes only its speed."""
    if len(_remembered(cards).atlas) > MAX_SITES:
        _remembered.cache_clear()
    return _remembered(cards)


_remembered = lru_cache(maxsize=2)(Planner)


def _kind(card: Critter | None) -> str | None:
    return card.who.kind if card else None


def _search(start: Line, first_day: int, width: int) -> list[int]:
    """A beam search. It keeps the lines that would leave least, and most evenly, if nobody played again."""
    lines = [start]
    for day in range(first_day, DAYS + 1):
        place, days = place_on(day, len(start[0])), DAYS - day
        options: list[tuple[int, Line, Move]] = []
        for line in lines:
            hands, sites, mushrooms = line
            if not any(mushrooms):
                return mushrooms
            shortfalls = [max(mushrooms[index] - sites[index].outlook[days], 0) ** 2 for index in _INDEXES]
            total, hand, before = sum(shortfalls), hands[place], len(options)
            for index in _INDEXES:
                site = sites[index]
                if site.is_open:
                    elsewhere, count = total - shortfalls[index], mushrooms[index]
                    for slot, piece in enumerate(hand):
                        if hand.index(piece) == slot:
                            short = count - site.placed(piece).outlook[days]
                            options.append(
                                (elsewhere + short * short if short > 0 else elsewhere, line, (slot, index))
                            )
            if len(options) == before:
                options.append((total, line, "wait"))
        options.sort(key=_FIRST)
        lines = [_after(line, place, move) for _, line, move in options[: width if days else 1]]
    return lines[0][2]


def _after(line: Line, place: int, move: Move) -> Line:
    """`play_day`, over the solver's memoised phases. A property test holds the two together."""
    hands, sites, mushrooms = line
    sites, left = sites[:], [0] * AREAS
    if move != "wait":
        slot, index = move
        sites[index] = sites[index].placed(hands[place][slot])
        hands = (*hands[:place], without(hands[place], slot), *hands[place + 1 :])
    for index in _INDEXES:
        site = sites[index]
        if mushrooms[index] > site.haul:
            sites[index], left[index] = site.dusk, mushrooms[index] - site.haul
        else:
            sites[index] = site.cleared
    return hands, overnight(sites), left
