"""The two rules of the layout that import-linter cannot see."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def offenders(pattern, *packages):
    files = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    assert files
    return [str(path) for path in files if re.search(pattern, path.read_text())]


def test_the_platform_never_names_a_game():
    assert offenders(r"(?i)spilled|festival|mushroom|critter", "config", "toadstool", "games/rooms") == []


def test_pure_packages_read_no_clock_and_no_file():
    pure = [
        "toadstool/kernel",
        "games/spilled/engine",
        "games/spilled/puzzles",
        "games/spilled/files",
        "festival/engine",
    ]
    assert offenders(r"\.(now|utcnow|today)\(|(?<![\w.])(?<!def )(open|print|input)\(", *pure) == []
