"""Choosing a move without seeing every card.

Guess the cards that are face down, and after each move search that world for a good ending. Every move meets
the same guesses, and the worse half of the moves is dropped after each round of them.
"""

from collections.abc import Sequence
from functools import lru_cache

from toadstool.rules import Dice
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Critter
from toadstool_games.spilled.engine.cards import Cards
from toadstool_games.spilled.hands import search
from toadstool_games.spilled.hands.position import Sight
from toadstool_games.spilled.puzzles.sites import Atlas, Piece

ROUNDS = (2, 2, 4)  # worlds guessed in each
WIDTH = 4  # lines kept each day of the search
# A loss by one mushroom is worth this much of a win, a loss by two its square, and so on. That tells moves
# apart long before the few worlds that are guessed would.
NEAR_MISS = 0.6
MAX_REMEMBERED = 60_000  # sites and hands, at about 1 KB each
REMEMBERED_SEARCHES = 1024  # late in a game few cards are hidden, so the guesses repeat


class Planner:
    """It remembers what each card does in each area, so its second game is far quicker than its first."""

    def __init__(self, cards: Cards) -> None:
        self.atlas = Atlas()
        self._deck = [self.atlas.piece(Critter.fresh(0, card)) for card in cards.critters]
        self._hands = search.HandCache()
        self._best_ending = lru_cache(REMEMBERED_SEARCHES)(search.best_ending)

    def __len__(self) -> int:
        return len(self.atlas) + len(self._hands)

    def choose_move(self, sight: Sight, dice: Dice) -> Move:
        """The best move for the place whose day it is, using only what that place can see."""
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
            return max((site.placed(piece).outlook(days) - site.outlook(days) for site in sites), default=0)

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
        return list(search.best_ending(self._guess(sight, dice), sight.board.day, width))

    def everyone_plays(self, sight: Sight, dice: Dice) -> bool:
        """From the first morning: whether each place has an open area on its first day, come what may."""
        return search.always_has_a_play(self._guess(sight, dice), len(sight.hands))

    def _leftovers(self, sight: Sight, moves: Sequence[Move], dice: Dice, width: int) -> dict[Move, int]:
        world, tomorrow = self._guess(sight, dice), sight.board.day + 1
        return {move: sum(self._best_ending(search.after(world, move), tomorrow, width)) for move in moves}

    def _guess(self, sight: Sight, dice: Dice) -> search.Line:
        atlas, deck, areas = self.atlas, self._deck, sight.board.areas
        hands = [
            self._hands[tuple([atlas.piece(card) if card else deck[dice.choose(len(deck))] for card in hand])]
            for hand in sight.hands
        ]
        # Leaving out the hands that will never play again makes more of the guesses equal.
        to_play = (hands[sight.place :] + hands[: sight.place])[: DAYS - sight.board.day + 1]
        a, b, c = map(atlas.site, areas)
        return tuple(to_play), a, b, c, areas[0].mushrooms, areas[1].mushrooms, areas[2].mushrooms


def planner_for(cards: Cards) -> Planner:
    """This process's planner for a pack. What it remembers changes only its speed."""
    if len(_remembered(cards)) > MAX_REMEMBERED:
        _remembered.cache_clear()
    return _remembered(cards)


_remembered = lru_cache(maxsize=2)(Planner)


def _kind(card: Critter | None) -> str | None:
    return card.who.kind if card else None
