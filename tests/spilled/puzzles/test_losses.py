"""Each thing that is said of a lost move, held against every line that the engine itself can play."""

import random
import re
from collections import Counter
from typing import get_args, get_type_hints

from msgspec.structs import replace

from tests.spilled.engine.strategies import any_cards, random_deal, random_line
from tests.spilled.engine.support import CLASSIC, CLASSIC_DEAL, CLASSIC_WIN, WILDWOOD, after, deal_of
from tests.spilled.hands.support import random_setup
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.forecast import forecast
from toadstool_games.spilled.hands.counting import HandsSolver
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.puzzles.losses import why_lost
from toadstool_games.spilled.puzzles.reports import Loss


def every_board(board):
    yield board
    for move in board.legal_moves():
        yield from every_board(play_day(board, move)[0])


def every_position(position):
    yield position.board
    for move in position.morning.legal_moves():
        yield from every_position(position.after(move)[0])


def tightened(chance, morning, end):
    """With about as many mushrooms as one line went on to gather, so that a loss is a near thing."""
    areas = (
        replace(area, mushrooms=max(1, area.mushrooms - last.mushrooms + chance.choice((-1, 0, 0, 1))))
        for area, last in zip(morning.areas, end.areas, strict=True)
    )
    return replace(morning, areas=tuple(areas))


def check(loss, morning, move, boards):
    """`boards` is the one after the move, and then all that can follow it."""
    now = boards[0]
    endings = [[area.mushrooms for area in each.areas] for each in boards if each.status != "playing"]
    assert (loss is None) == ([0, 0, 0] in endings)
    if loss is None:
        return

    def least(*areas):
        return min(sum(ending[index] for index in areas) for ending in endings)

    numbers = [now.areas[index].mushrooms for index in loss.areas]
    assert loss.short == least(*loss.areas) > 0
    assert all(f"he {now.areas[index].card.name}" in loss.text for index in loss.areas)
    match loss.kind, loss.areas:
        case "ran_out", _:
            assert (now.status, sum(numbers)) == ("lost", least(0, 1, 2))
        case "nobody", [index]:
            assert {ending[index] for ending in endings} == set(numbers)
        case "full", [index]:
            assert not any(each.areas[index].is_open for each in boards if each.status == "playing")
            numbers += [numbers[0] - least(index)] * (numbers[0] > least(index))
        case "too_few", [index]:
            numbers.append(numbers[0] - least(index))
        case "not_both", [one, other]:
            assert least(one) == least(other) == 0
        case _:
            assert (loss.kind, least(0, 1), least(0, 2), least(1, 2)) == ("not_all", 0, 0, 0)

    if loss.slip == "needless":
        assert forecast(morning)[move[1]] == morning.areas[move[1]].mushrooms
    if loss.slip == "harmful":
        today = [then.mushrooms - area.mushrooms for then, area in zip(morning.areas, now.areas, strict=True)]
        cuts = (forecast(morning)[index] - today[index] - forecast(now)[index] for index in loss.areas)
        numbers.append(next(cut for cut in cuts if cut > 0))
    assert list(map(int, re.findall(r"(?<!Area )(?<!area )(?<!Critter )\b\d+", loss.text))) == numbers


def test_every_kind_of_claim_is_true_of_every_line():
    chance, seen = random.Random(14), Counter()
    for _ in range(70):
        deal = random_deal(chance, chance.choice((CLASSIC, any_cards(chance))), most_mushrooms=999)
        days = list(random_line(chance, deal))
        morning = tightened(chance, chance.choice(days[3:] or days)[0], days[-1][-1])
        for move in morning.legal_moves():
            loss = why_lost(morning, move)
            check(loss, morning, move, list(every_board(play_day(morning, move)[0])))
            seen.update((loss.kind, loss.slip) if loss else ["no loss"])
    assert seen.keys() == {*get_args(get_type_hints(Loss)["kind"]), "harmful", "needless", None, "no loss"}


def test_the_claims_are_true_in_hands():
    chance, seen = random.Random(14), set()
    for _ in range(12):
        line = [Position.dealt(random_setup(chance, chance.choice((CLASSIC, WILDWOOD)), most_mushrooms=999))]
        while moves := line[-1].morning.legal_moves():
            line.append(line[-1].after(chance.choice(moves))[0])
        position = replace(line[4], board=tightened(chance, line[4].board, line[-1].board))
        for move in position.morning.legal_moves():
            loss = HandsSolver().why_lost(position, move)
            check(loss, position.morning, move, list(every_position(position.after(move)[0])))
            seen.add(loss and loss.kind)
    assert seen >= {None, "too_few", "not_both"}


def test_the_words():
    frogs, _ = after(deal_of("frog", "beach canyon jungle", (1, 9, 6)), (0, 0), (0, 1), (0, 1))
    assert why_lost(frogs, (0, 1)).text == (
        "The Jungle needed 6 more, and nobody left could gather there. "
        "The Canyon would have been cleared without the Frog."
    )
    assert why_lost(Board.dealt(CLASSIC_DEAL), CLASSIC_WIN[0]) is None
