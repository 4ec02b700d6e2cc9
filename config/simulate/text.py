"""A report in words, for the terminal. The page uses the same phrases."""

import json
import shlex
from collections.abc import Iterator
from textwrap import indent

from toadstool_config.simulate.intervals import Estimate
from toadstool_config.simulate.report import Difference, Fault, Lengths, Report, Tally

ARMS = "AB"


def render(report: Report) -> str:
    lines = [f"{report.title}: {scope(report)}"]
    for arm, tally in zip(ARMS, report.tallies, strict=False):
        lines += ["", f"{arm}: {settings(tally)}" if report.compared else settings(tally)]
        lines += _tally(report, tally)
    if report.difference:
        lines += ["", *_difference(report, report.difference)]
    return "\n".join(lines)


def scope(report: Report) -> str:
    each = " each way" if report.compared else ""
    return f"{counted(report.games, 'game')}{each}, {counted(report.players, 'player')}, seed {report.seed}"


def settings(tally: Tally) -> str:
    options = [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in tally.options.items()]
    bots = [seat.bot for seat in tally.seats]
    shown = bots if len(set(bots)) > 1 else bots[:1]
    return f"Options: {' '.join(options) or 'none'}. Bots: {', '.join(shown)}."


def rows(report: Report) -> dict[int, str]:
    """The seats to show, and their labels. Where all win or lose together, one stands for them all."""
    points = [{seat.mean_points for seat in tally.seats} for tally in report.tallies]
    if report.players > 1 and all(t.together for t in report.tallies) and all(len(p) == 1 for p in points):
        return {0: "All seats"}
    return {seat: f"Seat {seat}" for seat in range(report.players)}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rate(estimate: Estimate) -> tuple[str, str]:
    return f"{estimate.value:.1%}", f"{estimate.low:.1%} to {estimate.high:.1%}"


def change(estimate: Estimate, scale: int = 100) -> tuple[str, str]:
    return f"{scale * estimate.value:+.1f}", f"{scale * estimate.low:+.1f} to {scale * estimate.high:+.1f}"


def verdict(estimate: Estimate) -> str:
    if not estimate.excludes_zero:
        return "no clear difference"
    return "higher in B" if estimate.value > 0 else "lower in B"


def length(lengths: Lengths) -> str:
    if lengths.least == lengths.most:
        return f"always {counted(lengths.most, 'move')}"
    return (
        f"{lengths.least:,} to {lengths.most:,} moves, median {lengths.median:,g}, mean {lengths.mean:,.1f}"
    )


def headline(fault: Fault) -> str:
    how = {"crashed": "crashed", "stuck": "got stuck", "endless": "never ended"}[fault.kind]
    return f"{counted(fault.count, 'game')} {how}. {fault.reason}"


def first_case(fault: Fault) -> str:
    first = fault.games[0]
    if first.action is None:
        return f"The first was game {first.game}."
    action = json.dumps(first.action, ensure_ascii=False)
    return f"The first was game {first.game}, when seat {first.seat} sent {action}."


def dev_command(report: Report, fault: Fault) -> str | None:
    log = fault.games[0].log
    return log and shlex.join(["toadstool", "dev", report.game, "--log", log])


def _tally(report: Report, tally: Tally) -> Iterator[str]:
    if tally.lengths:
        yield f"  {'':10}{'wins':>8}{'rate':>8}   {'95% interval':18}{'mean points':>11}"
        for number, label in rows(report).items():
            seat = tally.seats[number]
            assert seat.win_rate
            value, interval = rate(seat.win_rate)
            yield f"  {label:10}{seat.wins:8,}{value:>8}   {interval:18}{seat.mean_points:11.1f}"
        yield f"  Length: {length(tally.lengths)}"
    yield f"  Actions: {', '.join(f'{name} {count:,}' for name, count in tally.actions.items()) or 'none'}"
    if tally.time_ups:
        yield f"  Time ran out: {counted(tally.time_ups, 'time')}"
    yield f"  Never used: {', '.join(tally.never_used) or 'none'}"
    if not tally.failures:
        yield "  No game crashed, got stuck or went on without end."
    elif tally.finished:
        yield f"  Wins and lengths are of the {counted(tally.finished, 'game')} that finished."
    for fault in tally.failures:
        yield from ("", f"  {headline(fault)}", f"  {first_case(fault)}")
        if fault.traceback:
            yield indent(fault.traceback.rstrip(), "  ")
        if command := dev_command(report, fault):
            saved = counted(sum(game.log is not None for game in fault.games), "log")
            yield f"  Saved {saved}. To open the first: {command}"


def _difference(report: Report, difference: Difference) -> Iterator[str]:
    if not difference.pairs:
        yield "No game finished both ways, so there is nothing to compare."
        return
    yield f"B minus A, over {counted(difference.pairs, 'pair')}. All these intervals hold together at 95%."
    changes = [(label, difference.win_rates[seat], 100, "% points") for seat, label in rows(report).items()]
    for label, estimate, scale, unit in [*changes, ("Length", difference.moves, 1, "moves")]:
        if estimate:
            value, interval = change(estimate, scale)
            yield f"  {label:10}{value:>8} {unit:10}{interval:18}{verdict(estimate)}"
