from argparse import ArgumentParser
from collections import Counter
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from toadstool_games.rooms import errors, registry
from toadstool_games.rooms.logs.recheck import Recheck, advice
from toadstool_games.rooms.system import startup

MAX_SHOWN = 2000  # characters of each value


class Command(BaseCommand):
    help = "Replay every stored game under the installed code, changing nothing. Exits 1 if any differs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", nargs="?", metavar="GAME", help="only the rooms of this game")

    @registry.every_game()
    def handle(self, *args: Any, game: str | None, **options: Any) -> None:
        if game is not None and not registry.is_installed(game):
            names = ", ".join(each.name for each in registry.games())
            raise CommandError(f"There is no game called {game!r}. These are installed: {names}.")
        changed: Counter[str] = Counter()
        missing: Counter[str] = Counter()
        failed = 0
        with startup.explained():
            recheck = Recheck()
            room_ids = recheck.rooms(game)
            for room_id in tqdm(room_ids, "Replaying", unit=" games", leave=False, disable=None):
                match trouble := recheck.trouble_in(room_id):
                    case errors.RulesChanged():
                        changed[trouble.version] += 1
                        tqdm.write(_difference(room_id, trouble), self.stdout)
                    case errors.NotInstalled():
                        missing[trouble.detail] += 1
                    case errors.Unplayable():
                        tqdm.write(f"Room {room_id}: {trouble.detail}", self.stdout)
                failed += trouble is not None

        for reason, count in missing.items():
            self.stdout.write(f"{_games(count)} could not be replayed. {reason}")
        for version, count in changed.items():
            self.stdout.write(f"{_games(count)} of {version} would not open. {advice(version)}")
        self.stdout.write(f"{len(room_ids) - failed:,} of {_games(len(room_ids))} replayed as recorded.")
        if failed:
            raise SystemExit(1)


def _difference(room_id: str, trouble: errors.RulesChanged) -> str:
    found = trouble.difference
    return (
        f"Room {room_id} ({trouble.version}), event {found.seq}, {found.part}:\n"
        f"  recorded: {_shown(found.recorded)}\n"
        f"  replayed: {_shown(found.replayed)}"
    )


def _shown(value: Any) -> str:
    """As JSON, so that no control character in a player's text reaches the terminal."""
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]}..."


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"
