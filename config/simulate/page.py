"""A report as one web page. It has no script and loads nothing, so it can be mailed or attached."""

from collections.abc import Iterable, Iterator
from html import escape
from math import ceil
from pathlib import Path

from toadstool_config.simulate import text
from toadstool_config.simulate.intervals import Estimate
from toadstool_config.simulate.report import Difference, Fault, Report

MOST_BARS = 30
STEPS = (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0)  # where an axis may end, with round halves

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: a simulation</title>
<style>{style}</style>
<main>
<header><h1>{title}</h1><p>{scope}</p><ul class="arms">{arms}</ul></header>
{sections}
</main>
</html>
"""


def render(report: Report) -> str:
    arms = (
        f'<li class="{arm}">{_badge(report, arm)}<span>{escape(text.settings(tally))}</span></li>'
        for arm, tally in zip(text.ARMS, report.tallies, strict=False)
    )
    faults = _section("Failures", "", _failures(report))
    sections = [
        _section("Wins", _about_wins(report), _wins(report)),
        _differences(report, report.difference) if report.difference else "",
        _section("Length", "How many games took each number of moves.", _lengths(report)),
        _section("Actions", "How often each type was sent, over all games.", _actions(report)),
    ]
    failed = any(tally.failures for tally in report.tallies)
    return PAGE.format(
        title=escape(report.title),
        scope=escape(text.scope(report)),
        style=Path(__file__).with_suffix(".css").read_text(encoding="utf-8"),
        arms="".join(arms),
        sections="\n".join([faults, *sections] if failed else [*sections, faults]),
    )


def _section(title: str, note: str, parts: Iterable[str]) -> str:
    body = "".join(parts)
    return body and f"<section><h2>{title}</h2>{note and f'<p class=note>{note}</p>'}{body}</section>"


def _badge(report: Report, arm: str) -> str:
    return f'<b class="badge">{arm}</b>' if report.compared else ""


def _row(kind: str, label: str, marks: str, value: str, detail: str = "") -> str:
    """`label` and `marks` are HTML."""
    figure = f'<div class="figure"><b>{escape(value)}</b> <small>{escape(detail)}</small></div>'
    track = f'<div class="track" aria-hidden="true">{marks}</div>'
    return f'<div class="row {kind}"><div class="label">{label}</div>{track}{figure}</div>'


def _mark(kind: str, start: float, end: float) -> str:
    """From and to a share of the track's width."""
    return f'<i class="{kind}" style="left:{start:.2%};width:{end - start:.2%}"></i>'


def _axis(*ticks: str) -> str:
    spans = "".join(f"<span>{tick}</span>" for tick in ticks)
    return f'<div class="row axis" aria-hidden="true"><div class="ticks">{spans}</div></div>'


def _end_of_axis(reach: Iterable[float]) -> float:
    most = max(reach)
    return next(step for step in STEPS if step >= most)


def _about_wins(report: Report) -> str:
    failed = any(tally.failures for tally in report.tallies)
    return (
        f"The share of {'finished ' * failed}games won, with its 95% interval. A shared win counts for each."
    )


def _wins(report: Report) -> Iterator[str]:
    rates = [
        (arm, label, estimate)
        for seat, label in text.rows(report).items()
        for arm, tally in zip(text.ARMS, report.tallies, strict=False)
        if (estimate := tally.seats[seat].win_rate)
    ]
    if not rates:
        return
    end = _end_of_axis(estimate.high for *_, estimate in rates)
    for arm, label, each in rates:
        marks = _mark("bar", 0, each.value / end) + _mark("interval", each.low / end, each.high / end)
        yield _row(arm, f"<span>{label}</span>{_badge(report, arm)}", marks, *text.rate(each))
    yield _axis("0%", f"{end / 2:.0%}", f"{end:.0%}")


def _differences(report: Report, difference: Difference) -> str:
    changes = {
        label: each for seat, label in text.rows(report).items() if (each := difference.win_rates[seat])
    }
    if not changes:
        return ""
    end = _end_of_axis(max(-each.low, each.high) for each in changes.values())

    def row(label: str, each: Estimate) -> str:
        low, value, high = (0.5 + point / end / 2 for point in (each.low, each.value, each.high))
        marks = _mark("zero", 0.5, 0.5) + _mark("interval", low, high) + _mark("dot", value, value)
        return _row("clear" if each.excludes_zero else "unclear", label, marks, *text.change(each))

    parts = [*map(row, changes, changes.values()), _axis(f"-{100 * end:g}", "0", f"+{100 * end:g}")]
    if moves := difference.moves:
        value, interval = text.change(moves, 1)
        parts.append(f"<p>Length: <b>{value} moves</b> ({interval}), {text.verdict(moves)}.</p>")
    note = (
        f"The change in wins, in percentage points, over {text.counted(difference.pairs, 'pair')} of games. "
        "All these intervals hold together at 95%. One that crosses zero shows no clear difference."
    )
    return _section("B minus A", note, parts)


def _lengths(report: Report) -> Iterator[str]:
    """Both arms have the same axes."""
    arms = {arm: t.lengths for arm, t in zip(text.ARMS, report.tallies, strict=False) if t.lengths}
    if not arms:
        return
    least, most = min(each.least for each in arms.values()), max(each.most for each in arms.values())
    width = ceil((most - least + 1) / MOST_BARS)
    bins = [range(start, start + width) for start in range(least, most + 1, width)]
    counts = {arm: [sum(each.games.get(n, 0) for n in span) for span in bins] for arm, each in arms.items()}
    tallest, every = max(map(max, counts.values())), ceil(len(bins) / 8)
    for arm, lengths in arms.items():
        yield f'<div class="{arm}"><p>{_badge(report, arm)}{text.length(lengths).capitalize()}.</p>'
        if any(each.least < each.most for each in arms.values()):
            yield '<div class="histogram" aria-hidden="true">'
            for index, (span, count) in enumerate(zip(bins, counts[arm], strict=True)):
                moves = f"{span[0]} to {span[-1]}" if width > 1 else span[0]
                tick = "" if index % every else f"<span>{span[0]}</span>"
                bar = f'<i style="height:{count / tallest:.2%}"></i>' if count else ""
                yield f'<div title="{moves} moves: {text.counted(count, "game")}">{bar}{tick}</div>'
            yield "</div>"
        yield "</div>"


def _actions(report: Report) -> Iterator[str]:
    tallies = report.tallies
    most = max((count for tally in tallies for count in tally.actions.values()), default=1)
    for name in dict.fromkeys(name for tally in tallies for name in (*tally.actions, *tally.never_used)):
        for arm, tally in zip(text.ARMS, tallies, strict=False):
            count, label = tally.actions.get(name, 0), f"<code>{escape(name)}</code>{_badge(report, arm)}"
            marks = _mark("bar", 0, count / most)
            yield _row(arm, label, marks, f"{count:,}", "" if count else "never used")
    for arm, tally in zip(text.ARMS, tallies, strict=False):
        if tally.time_ups:
            times = text.counted(tally.time_ups, "time")
            yield f'<p class="{arm}">{_badge(report, arm)}Time ran out {times}.</p>'


def _failures(report: Report) -> Iterator[str]:
    if not any(tally.failures for tally in report.tallies):
        yield "<p>No game crashed, got stuck or went on without end.</p>"
    for arm, tally in zip(text.ARMS, report.tallies, strict=False):
        for fault in tally.failures:
            yield f'<div class="fault {arm}">{"".join(_fault(report, arm, fault))}</div>'


def _fault(report: Report, arm: str, fault: Fault) -> Iterator[str]:
    yield f"<h3>{_badge(report, arm)}{escape(text.headline(fault))}</h3>"
    yield f"<p>{escape(text.first_case(fault))}</p>"
    if command := text.dev_command(report, fault):
        yield f"<pre>{escape(command)}</pre>"
    if fault.traceback:
        yield f"<details><summary>Traceback</summary><pre>{escape(fault.traceback)}</pre></details>"
