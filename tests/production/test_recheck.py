"""`toadstool recheck` on what earlier releases stored, before and after they are migrated."""

import re

import pytest

from tests.support.releases import V0_1, V0_2
from tests.support.server import patched

EDITED = """
    from toadstool_games.spilled.engine.rules import RULES
    step = type(RULES).step
    type(RULES).step = lambda *given: (step(*given)[0], [])
"""


@pytest.mark.parametrize("release", [V0_1, V0_2], ids=["0_1", "0_2"])
def test_every_game_of_a_release_replays_as_recorded(new_server, release):
    server = new_server(DATABASE_URL="")
    release.unpack_database(server.data_dir)
    database = server.data_dir / "toadstool.sqlite3"
    before = server.manage("recheck").stdout
    assert re.fullmatch(r"([1-9]\d*) of \1 games replayed as recorded.\n", before)
    assert b"0012_state_fingerprint" not in database.read_bytes()

    server.manage("rebuild")
    assert server.manage("recheck").stdout == before

    server.command = patched(EDITED)
    edited = server.manage("recheck", check=False)
    assert edited.returncode == 1
    assert "Undo the edit to spilled/1" in edited.stdout
