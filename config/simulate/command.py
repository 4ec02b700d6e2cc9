"""The command line. It is not a Django command, since most games can be played without starting Django."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec

from toadstool.kernel import rules
from toadstool.kernel.shapes import parse_json
from toadstool.kernel.table import MAX_EVENTS
from toadstool.rules import MAX_PLAYERS, Invalid, JsonObject, Refusal
from toadstool.variants import ResolvedVariant, defines, has_seats, with_seats
from toadstool_config.simulate import loading, page, playing, text, workers
from toadstool_config.simulate.plan import OWN_BOT, RANDOM_BOT, Arm, Plan
from toadstool_config.simulate.report import Report, add_up

Number = TypeVar("Number", int, float)

HELP = "Let bots play a game many times, with no server, and report on its balance."
MAX_GAMES = 1_000_000
MAX_PROCESSES = 61 if sys.platform == "win32" else 1024
GAMES_FAILED, CANNOT_RUN, INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str]) -> int:
    asked = _parser().parse_args(arguments)
    try:
        if asked.html and (asked.html.is_dir() or not asked.html.parent.is_dir()):
            raise Invalid("bad_path", f"--html must name a file in a folder that exists, not {asked.html}.")
        # A game's own `print` must not get into the JSON.
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, redirect_stdout(sys.stderr):
            report = _simulate(asked, None if asked.my_content else Path(scratch))
        print(msgspec.json.encode(report).decode() if asked.json else text.render(report))
        if asked.html:
            asked.html.write_text(page.render(report), encoding="utf-8")
    except (Refusal, OSError) as error:
        print(f"toadstool simulate: {error}", file=sys.stderr)
        return CANNOT_RUN
    except BrokenProcessPool:
        print("toadstool simulate: A process died, perhaps for lack of memory.", file=sys.stderr)
        return CANNOT_RUN
    except KeyboardInterrupt:
        return INTERRUPTED
    return GAMES_FAILED if any(tally.failures for tally in report.tallies) else 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "toadstool simulate",
        description=f"{HELP} The same seed gives the same report.",
        epilog="It exits with 1 if any game crashed, got stuck or never ended, and with 2 if it cannot run.",
    )
    add = parser.add_argument
    add("game", metavar="GAME", help="an installed game, or one of its variants, as VARIANT or GAME/VARIANT")
    add("--variant", help="one of the game's variants")
    add("--games", type=_within(1, MAX_GAMES), default=1000, metavar="N", help="default: 1000")
    add("--players", type=_within(1, MAX_PLAYERS), metavar="P", help="default: the game's usual number")
    add("--seed", type=_within(0, 2**53 - 1), default=0, metavar="S", help="default: 0")
    options: dict[str, Any] = {"type": _option, "nargs": "+", "action": "extend", "metavar": "NAME=VALUE"}
    add("--options", **options, default=[], help="the room's options, or one JSON object of them")
    add("--compare", **options, help="play every game again with these options changed")
    bots = f"by seat, the last filling the table: {OWN_BOT} (default), {RANDOM_BOT} or MODULE:FUNCTION"
    add("--bots", nargs="+", default=[OWN_BOT], metavar="BOT", help=bots)
    add("--compare-bots", nargs="+", metavar="BOT", help="play every game again with these bots")
    add("--json", action="store_true", help="print the report as JSON")
    add("--html", type=Path, metavar="FILE", help="also write a page of plots")
    add("--logs", type=Path, default=Path("failed-games"), metavar="FOLDER", help="default: failed-games")
    add("--max-moves", type=_within(1, MAX_EVENTS - 100), default=2000, metavar="N", help="default: 2000")
    think = "a bot's mean time for a move, on the game's clock (default: 0.05)"
    add("--think", type=_within(0.0, 86_400.0), default=0.05, metavar="SECONDS", help=think)
    limit = "the real time that one move may take (default: 10)"
    add("--timeout", type=_within(0.1, 3600.0), default=10.0, metavar="SECONDS", help=limit)
    add("--processes", type=_within(1, MAX_PROCESSES), metavar="N", help="default: one for each core")
    add("--my-content", action="store_true", help="read packs, levels and presets from your site's database")
    return parser


def _within(least: Number, most: Number) -> Callable[[str], Number]:
    def number(given: str) -> Number:
        if not least <= (value := type(least)(given)) <= most:
            raise ArgumentTypeError(f"must be from {least:,} to {most:,}")
        return value

    return number


def _option(given: str) -> JsonObject:
    if given.lstrip().startswith("{"):
        try:
            return dict(parse_json(given))
        except Invalid as error:
            raise ArgumentTypeError(error) from None
    name, equals, value = given.partition("=")
    if not (name and equals):
        raise ArgumentTypeError(f"write NAME=VALUE or a JSON object, not {given!r}")
    try:
        return {name: parse_json(value)}
    except Invalid:
        return {name: value}  # so that text needs no quotes


def _merged(options: Iterable[JsonObject]) -> JsonObject:
    return {name: value for each in options for name, value in each.items()}


def _simulate(asked: Namespace, scratch: Path | None) -> Report:
    options = _merged(asked.options)
    variant = loading.find(asked.game, asked.variant, options, scratch)
    players = _players(variant, asked.players, options)
    arms = [_arm(variant, players, options, asked.bots)]
    if asked.compare or asked.compare_bots:
        changed = options | _merged(asked.compare or ())
        arms.append(_arm(variant, players, changed, asked.compare_bots or asked.bots))
    plan = Plan(
        game=variant.game.name,
        variant=variant.name,
        players=players,
        games=asked.games,
        seed=asked.seed,
        arms=tuple(arms),
        max_moves=asked.max_moves,
        think_ms=round(1000 * asked.think),
        step_seconds=asked.timeout,
    )
    games = workers.play_all(plan, scratch, asked.processes or min(workers.cores(), MAX_PROCESSES))
    with closing(games):
        return add_up(plan, variant, _with_progress(games, plan.games * len(arms)), asked.logs)


def _with_progress(games: Iterable[workers.Finished], total: int) -> Iterable[workers.Finished]:
    if not sys.stderr.isatty():
        return games
    from tqdm import tqdm  # slow to import

    tqdm.monitor_interval = 0  # its thread would keep the workers from being forked
    return tqdm(games, total=total, unit=" games", leave=False)


def _players(variant: ResolvedVariant, given: int | None, options: JsonObject) -> int:
    limits, seats = variant.players, options.get("seats") if has_seats(variant) else None
    players = given or (
        seats if type(seats) is int else limits.usual or max(limits.least, min(2, limits.most))
    )
    if not limits.least <= players <= limits.most:
        span = f"{limits.least} to {limits.most}" if limits.least < limits.most else limits.most
        raise Invalid("bad_players", f"{variant.title} is for {span} players, not {players}.")
    return players


def _arm(variant: ResolvedVariant, players: int, options: JsonObject, bots: Sequence[str]) -> Arm:
    """Whatever would fail in every game is refused here, before any is played."""
    options = with_seats(variant, options, players)
    if has_seats(variant) and options["seats"] != players:
        raise Invalid("bad_players", f"The option `seats` must be the number of players, which is {players}.")
    variant.seeded_deals(options)
    if len(bots) > players:
        raise Invalid("unknown_bot", f"There are {len(bots)} bots for {text.counted(players, 'seat')}.")
    if not defines(variant, "strategy"):
        bots = [RANDOM_BOT if bot == OWN_BOT else bot for bot in bots]
    if RANDOM_BOT in bots and not rules.defines(variant.versions[-1], "legal_moves"):
        advice = "Give its rules `legal_moves`, or name a bot with --bots MODULE:FUNCTION."
        raise Invalid("no_bots", f"A random bot cannot play {variant.title}. {advice}")
    for bot in bots:
        if bot not in (OWN_BOT, RANDOM_BOT):
            sys.path.append(str(Path.cwd()))  # for a bot in a loose file. Workers inherit the path.
            playing.strategy_named(bot)
    return Arm(options, (*bots, *[bots[-1]] * (players - len(bots))))
