"""Adds the games up. A Report is the JSON, and all that the text and the page are made from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import get_args

from msgspec import Struct
from msgspec.structs import asdict

from toadstool.rules import JsonObject
from toadstool.variants import ResolvedVariant
from toadstool_config.simulate import intervals
from toadstool_config.simulate.intervals import Estimate
from toadstool_config.simulate.plan import Arm, Plan
from toadstool_config.simulate.playing import FailureKind, Played
from toadstool_config.simulate.workers import Finished

MAX_LOG_BYTES = 100 * 2**20  # past this, only the first game of each fault is saved


class SeatTally(Struct):
    seat: int
    bot: str
    wins: int
    win_rate: Estimate | None  # among the games that finished
    mean_points: float | None


class Lengths(Struct):
    """Of the games that finished, in moves."""

    least: int
    median: float
    mean: float
    most: int
    games: dict[int, int]  # by length


class FailedGame(Struct):
    game: int  # its number, from 0
    log: str | None
    seat: int | None
    action: JsonObject | None  # what failed, directly after the log's last move


class Fault(Struct):
    """Games that failed in the same way. The reason and the traceback are the first one's."""

    kind: FailureKind
    reason: str
    traceback: str
    count: int = 0
    games: list[FailedGame] = []  # the first, and all whose logs were saved


class Tally(Struct, kw_only=True):
    options: JsonObject
    games: int
    finished: int
    together: bool  # in every game, all won or all lost
    seats: list[SeatTally]
    lengths: Lengths | None
    time_ups: int
    actions: dict[str, int]  # by type, the most used first
    never_used: list[str]
    failures: list[Fault]


class Difference(Struct):
    """The second arm minus the first, over the games that finished both ways."""

    pairs: int
    win_rates: list[Estimate | None]  # by seat
    moves: Estimate | None


class Report(Tally, kw_only=True):
    game: str
    variant: str
    title: str
    players: int
    seed: int
    compared: Tally | None
    difference: Difference | None

    @property
    def tallies(self) -> list[Tally]:
        return [self, self.compared] if self.compared else [self]


def add_up(plan: Plan, variant: ResolvedVariant, finished: Iterable[Finished], logs: Path) -> Report:
    """Each failed game's log is saved as it arrives, so an interrupted run leaves those that it found."""
    games: list[list[Played]] = [[] for _ in plan.arms]
    faults: list[dict[str, Fault]] = [{} for _ in plan.arms]
    saved = 0
    for number, arm, played, log in finished:
        if failure := played.failure:
            fault = faults[arm].setdefault(failure.cause, Fault(failure.kind, failure.reason, failure.trace))
            fault.count += 1
            path = None
            if log and (fault.count == 1 or saved < MAX_LOG_BYTES):
                side = "-b" if arm else ""
                path = logs / f"{plan.variant}-seed{plan.seed}-game{number}{side}-{failure.kind}.jsonl"
                logs.mkdir(parents=True, exist_ok=True)
                saved += path.write_bytes(log)
            if path or fault.count == 1:
                name = str(path) if path else None
                fault.games.append(FailedGame(number, name, failure.seat, failure.action))
        games[arm].append(played)

    first, *others = (
        _tally(arm, played, [*found.values()], _action_types(variant))
        for arm, played, found in zip(plan.arms, games, faults, strict=True)
    )
    return Report(
        **asdict(first),
        game=plan.game,
        variant=plan.variant,
        title=variant.title,
        players=plan.players,
        seed=plan.seed,
        compared=others[0] if others else None,
        difference=_difference(games[0], games[1], plan.players) if others else None,
    )


def _action_types(variant: ResolvedVariant) -> list[str]:
    actions = variant.versions[-1].actions
    types = (str(shape.__struct_config__.tag) for shape in get_args(actions) or (actions,))
    return [each for each in types if each != "close"]


def _tally(arm: Arm, games: Sequence[Played], faults: list[Fault], action_types: Sequence[str]) -> Tally:
    finished = [game for game in games if not game.failure]
    seats = []
    for seat, bot in enumerate(arm.bots):
        results = [game.results[seat] for game in finished]
        wins = sum(result.won for result in results)
        points = round(fmean(result.points for result in results), 3) if results else None
        seats.append(SeatTally(seat, bot, wins, intervals.rate(wins, len(results)), points))
    actions = Counter[str]()
    for game in games:
        actions.update(game.actions)
    return Tally(
        options=arm.options,
        games=len(games),
        finished=len(finished),
        together=_all_alike(finished),
        seats=seats,
        lengths=_lengths(sorted(game.moves for game in finished)),
        time_ups=sum(game.time_ups for game in games),
        actions=dict(actions.most_common()),
        never_used=[each for each in action_types if each not in actions],
        failures=faults,
    )


def _all_alike(games: Iterable[Played]) -> bool:
    return all(len({result.won for result in game.results}) == 1 for game in games)


def _lengths(moves: Sequence[int]) -> Lengths | None:
    if not moves:
        return None
    return Lengths(moves[0], float(median(moves)), round(fmean(moves), 3), moves[-1], dict(Counter(moves)))


def _difference(first: Sequence[Played], second: Sequence[Played], players: int) -> Difference:
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if not (a.failure or b.failure)]
    rates = 1 if _all_alike(game for pair in pairs for game in pair) else players
    among = rates + 1  # and the length

    def change(seat: int) -> Estimate | None:
        changes = Counter(b.results[seat].won - a.results[seat].won for a, b in pairs)
        return intervals.change_in_rate(changes[1], changes[-1], len(pairs), among=among)

    moves = intervals.change_in_mean([b.moves - a.moves for a, b in pairs], among=among)
    return Difference(len(pairs), [change(seat) for seat in range(players)], moves)
