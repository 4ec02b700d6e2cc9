"""What must hold whatever the cards say."""

import pickle

import msgspec
import pytest
from hypothesis import given, settings

from tests.spilled.engine.strategies import SENTENCES, any_cards, chances, random_deal, random_line
from tests.spilled.engine.support import after, deal_of
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.cards import AreaCard, CritterCard
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.facts import AnyFact
from toadstool_games.spilled.engine.traits import MAX_STAT
from toadstool_games.spilled.engine.views import BoardView

MOST_FACTS = 500


def assert_sound(board):
    critters = [*board.queue, *(critter for area in board.areas for critter in area.critters)]
    assert len(board.queue) >= 2 or board.status != "playing"
    assert len({critter.who.id for critter in critters}) == len(critters)
    for critter in critters:
        assert 0 <= critter.baskets <= MAX_STAT
        assert 1 <= critter.time <= MAX_STAT
        assert (critter.errand, critter.resting) == (None, None)
    for area in board.areas:
        assert area.mushrooms >= 0
        assert len(area.critters) <= (area.card.room if area.mushrooms else 0)


def follow(board, facts):
    """Apply facts to a board's JSON, knowing nothing of the rules, as the browser's animation does."""
    queue, areas = board["queue"], board["areas"]
    everyone = {critter["id"]: critter for critter in queue + [c for area in areas for c in area["critters"]]}
    for fact in facts:
        critter = everyone.get(fact.get("critter", {}).get("id"))
        match fact["type"]:
            case "played":
                areas[fact["area"]]["critters"].append(queue.pop(fact["slot"]))
            case "passed":
                queue.remove(critter)
                queue.append(critter)
            case "summoned":
                copy = {**fact["critter"], "baskets": fact["baskets"], "time": fact["time"]}
                everyone[copy["id"]] = copy
                areas[fact["area"]]["critters"].append(copy)
            case "changed":
                assert critter[fact["stat"]] + fact["by"] == fact["value"]
                critter[fact["stat"]] = fact["value"]
            case "gathered":
                assert areas[fact["area"]]["mushrooms"] - fact["amount"] == fact["mushrooms"]
                areas[fact["area"]]["mushrooms"] = fact["mushrooms"]
            case "cleared":
                areas[fact["area"]]["critters"].clear()
            case "moved":
                areas[fact["origin"]]["critters"].remove(critter)
                areas[fact["area"]]["critters"].append(critter)
            case "aged":
                critter["time"] = fact["time"]
            case "left":
                areas[fact["area"]]["critters"].remove(critter)
    return queue, areas


@settings(max_examples=1000)
@given(chances)
def test_any_cards_give_sound_boards_that_the_facts_explain(chance):
    for morning, _, facts, evening in random_line(chance, random_deal(chance, any_cards(chance))):
        assert_sound(evening)
        assert len(facts) < MOST_FACTS
        recorded = [to_json(fact) for fact in facts]
        assert msgspec.convert(recorded, list[AnyFact]) == facts
        expected = to_json(BoardView.of(evening))
        assert follow(to_json(BoardView.of(morning)), recorded) == (expected["queue"], expected["areas"])
        movers = [fact["critter"]["id"] for fact in recorded if fact["type"] in ("moved", "stayed")]
        assert len(movers) == len(set(movers))
    assert evening.status == ("lost" if any(area.mushrooms for area in evening.areas) else "won")
    assert evening.day == 7 or evening.status == "won"


@given(chances)
def test_a_day_depends_only_on_its_board_and_leaves_it_alone(chance):
    for morning, move, facts, evening in random_line(chance, random_deal(chance, any_cards(chance))):
        assert play_day(pickle.loads(pickle.dumps(morning)), move) == (evening, facts)


@pytest.mark.parametrize("on_area", [False, True])
def test_every_sentence_of_the_vocabulary_can_be_played(on_area):
    for sentence in SENTENCES[on_area]:
        critter = CritterCard("It", "frog", 2, 2, () if on_area else (sentence, sentence))
        area = AreaCard("Here", "cave", 3, (sentence,) if on_area else ())
        deal = deal_of("it " * 8, "here here here", extra=(critter, area))
        board, _ = after(deal, (0, 0))
        for _ in range(2):
            board, _ = play_day(board, board.legal_moves()[0])
            assert_sound(board)
