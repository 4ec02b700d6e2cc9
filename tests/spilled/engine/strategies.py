"""Random cards, drawn from every sentence that the vocabulary allows."""

import itertools
from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from tests.spilled.engine.support import CLASSIC, WILDWOOD, trait
from toadstool_games.spilled.engine import traits as vocabulary
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import AreaCard, Cards, CritterCard, Deal, Location, Puzzle
from toadstool_games.spilled.engine.day import play_day


def sentences(*, on_area):
    words = (vocabulary.Trigger, vocabulary.Target, vocabulary.Effect, vocabulary.Condition)
    for trigger, target, effect, condition in itertools.product(*map(get_args, words)):
        amount = int(effect in vocabulary.NEEDS_AMOUNT)
        threshold = 2 * (condition in vocabulary.NEEDS_THRESHOLD)
        candidate = trait(trigger, target, effect, amount, condition, threshold)
        if not vocabulary.trait_problems(candidate, on_area=on_area):
            yield candidate


SENTENCES = {on_area: list(sentences(on_area=on_area)) for on_area in (False, True)}


def random_trait(chance, *, on_area):
    # Conditions would otherwise silence most traits, and reactions outnumber the standing rules.
    trigger = chance.choice(sorted({sentence.trigger for sentence in SENTENCES[on_area]}))
    unconditional = chance.random() < 0.5
    sentence = chance.choice(
        [
            sentence
            for sentence in SENTENCES[on_area]
            if sentence.trigger == trigger and (sentence.condition == "always") == unconditional
        ]
    )
    amount = sentence.amount and chance.choice((-9, -2, -1, -1, 1, 1, 2, 9))
    return replace(sentence, amount=amount, threshold=sentence.threshold and chance.randint(1, 3))


def random_cards(chance):
    critters = tuple(
        CritterCard(
            f"Critter {number}",
            "frog",
            baskets=chance.randint(0, 3),
            time=chance.randint(1, 5),
            traits=tuple(random_trait(chance, on_area=False) for _ in range(chance.choice((1, 2, 2)))),
        )
        for number in range(chance.randint(1, 5))
    )
    areas = tuple(
        AreaCard(
            f"Area {number}", "cave", chance.choice((1, 2, 3, 3, 3)), (random_trait(chance, on_area=True),)
        )
        for number in range(3)
    )
    return Cards(critters, areas)


def random_deal(chance, cards, most_mushrooms=30):
    critters = tuple(chance.choice(cards.critters).kind for _ in range(8))
    places = (Location(chance.choice(cards.areas).kind, chance.randint(1, most_mushrooms)) for _ in range(3))
    return Deal.of(Puzzle(critters, tuple(places)), cards)


def random_line(chance, deal):
    """Each day of a random game: the morning, the move, the facts and the board after."""
    board = Board.dealt(deal)
    while moves := board.legal_moves():
        move = chance.choice(moves)
        evening, facts = play_day(board, move)
        yield board, move, facts, evening
        board = evening


def any_cards(chance):
    return chance.choice((CLASSIC, WILDWOOD)) if chance.random() < 0.2 else random_cards(chance)


# Hypothesis picks the seed only: its own draws favour small, dull cards that seldom set each other off.
chances = st.randoms(use_true_random=True)
