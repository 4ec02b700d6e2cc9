"""Explains why a move lost. It calls something impossible only if it fails in every line of play."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import AREAS
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.forecast import forecast
from toadstool_games.spilled.puzzles.mornings import Morning
from toadstool_games.spilled.puzzles.reports import Loss
from toadstool_games.spilled.puzzles.sites import Atlas, Supply

Endings = set[tuple[int, ...]]  # each area's mushrooms at the end of the week


def why_lost(morning: Board, move: Move, atlas: Atlas | None = None) -> Loss | None:
    """None if the move wins, or leaves a way to."""
    return explain(morning, move, play_day(morning, move)[0], Atlas() if atlas is None else atlas)


def explain(
    morning: Board, move: Move, after: Board, atlas: Atlas, supply: Supply | None = None
) -> Loss | None:
    """The critters to come are the queue of `after`, unless another supply is given."""
    if after.status != "playing":
        loss = _ran_out(after) if after.status == "lost" else None
    else:
        endings, had_room = _explore(Morning.of(after, atlas, supply), after.day)
        loss = None if (0,) * AREAS in endings else _obstacle(after, endings, had_room)
    return loss and _with_slip(loss, morning, move, after)


def _explore(start: Morning, first_day: int) -> tuple[Endings, set[int]]:
    """Every way in which the week can end, and the areas that are open on some morning of it."""
    mornings, had_room = {start}, set[int]()
    for day in range(first_day, DAYS + 1):
        had_room |= {index for index in range(AREAS) if any(each.sites[index].is_open for each in mornings)}
        if day < DAYS:
            mornings = {noon.tomorrow() for each in mornings for noon in each.noons()}
    return {noon.left_after(1) for each in mornings for noon in each.noons()}, had_room


def _ran_out(board: Board) -> Loss:
    areas = tuple(area.index for area in board.areas if area.mushrooms)
    short = sum(area.mushrooms for area in board.areas)
    return Loss("ran_out", areas, short, f"The week ended while {_needs(board, areas, 'still needed')}.")


def _obstacle(board: Board, endings: Endings, had_room: set[int]) -> Loss:
    """Blames as few areas as it can."""
    least = [min(counts) for counts in zip(*endings, strict=True)]
    if any(least):
        index = least.index(max(least))
        return _beyond_reach(board, index, least[index], is_full=index not in had_room)

    for pair in combinations(range(AREAS), 2):
        if short := min(sum(ending[index] for index in pair) for ending in endings):
            text = f"{_needs(board, pair)}. The critters left could clear either, but not both."
            return Loss("not_both", pair, short, _opened(text))

    everywhere = tuple(range(AREAS))
    text = f"{_needs(board, everywhere)}. The critters left could clear any two, but not all three."
    return Loss("not_all", everywhere, min(map(sum, endings)), _opened(text))


def _beyond_reach(board: Board, index: int, short: int, *, is_full: bool) -> Loss:
    needs, most = _opened(_needs(board, [index])), board.areas[index].mushrooms - short
    if is_full:
        haul = f"At most {most}" if most else "Nothing"
        text = f"{needs}, and had no free place on any day left. {haul} could be gathered there."
        return Loss("full", (index,), short, text)
    if not most:
        return Loss("nobody", (index,), short, f"{needs}, and nobody left could gather there.")
    text = f"{needs}, and at most {most} could still be gathered there, whoever was sent."
    return Loss("too_few", (index,), short, text)


def _with_slip(loss: Loss, morning: Board, move: Move, after: Board) -> Loss:
    """Adds what the forecast showed to be wrong with the move itself, if anything."""
    if move == "wait":
        return loss
    critter, sent_to = morning.queue[move[0]].card.name, move[1]
    without, with_it = _unmet(morning), _unmet(after)
    for index in loss.areas:
        if (cost := with_it[index] - without[index]) > 0:
            text = f"Playing the {critter} cut the forecast at {_name(morning, index)} by {cost}."
            return replace(loss, slip="harmful", text=f"{loss.text} {text}")
    if not without[sent_to] and sent_to not in loss.areas:
        text = f"{_name(morning, sent_to)} would have been cleared without the {critter}."
        return replace(loss, slip="needless", text=f"{loss.text} {_opened(text)}")
    return loss


def _unmet(board: Board) -> list[int]:
    return [area.mushrooms - coming for area, coming in zip(board.areas, forecast(board), strict=True)]


def _needs(board: Board, areas: Sequence[int], verb: str = "needed") -> str:
    """Such as "the Beach needed 8 more, the Canyon 2 and the Jungle 6"."""
    first, *others = areas
    parts = [f"{_name(board, first)} {verb} {board.areas[first].mushrooms} more"]
    parts += [f"{_name(board, index)} {board.areas[index].mushrooms}" for index in others]
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if others else parts[0]


def _name(board: Board, index: int) -> str:
    name = board.areas[index].card.name
    has_twin = sum(area.card.name == name for area in board.areas) > 1
    return f"the {name} (area {index + 1})" if has_twin else f"the {name}"


def _opened(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
