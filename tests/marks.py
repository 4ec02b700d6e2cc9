"""Marks each test by what it needs, going by its fixtures and its path. `pytest --markers` lists them."""

from pathlib import Path

import pytest

TESTS = Path(__file__).parent
MARKS = {
    "database": "uses the database in the tests' own process",
    "server": "uses the server that tests share",
    "own_server": "starts a server of its own",
    "browser": "drives Chromium or Firefox",
    "services": "runs a production set-up, with PostgreSQL, Redis or a proxy",
    "command": "runs `toadstool`, `make` or an install in another process",
    "slow": "is a long sweep, such as of every route or of many deals. Set it by hand.",
    "quick": "is run by `make test`. Set it by hand only on one browser game of each kind.",
}
BY_FIXTURE = {
    "database": "database",
    "server": "server",
    "start_server": "own_server",
    "start_upgraded": "own_server",
    "new_server": "own_server",
    "browser": "browser",
}
BY_PATH = {
    "browser": "browser",
    "production": "services",
    "faults": "services",
    "config": "command",
    "spilled/files/test_commands.py": "command",
}
NOT_QUICK = {"own_server", "browser", "services", "command", "slow"}


def pytest_configure(config):
    for name, meaning in MARKS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        needs = {mark for fixture, mark in BY_FIXTURE.items() if fixture in item.fixturenames}
        needs |= {mark for path, mark in BY_PATH.items() if item.path.is_relative_to(TESTS / path)}
        if NOT_QUICK.isdisjoint([*needs, *(mark.name for mark in item.iter_markers())]):
            needs.add("quick")
        for mark in sorted(needs):
            item.add_marker(mark)
