"""Logs from released versions. They are never regenerated: if one fails, the code is wrong."""

import json
from pathlib import Path

import pytest

from tests.support.logs import as_recorded
from tests.third_game.highest import HIGHEST
from tests.third_game.race import RACE
from toadstool.kernel import fingerprints
from toadstool.kernel.audit import Audit
from toadstool.kernel.chain import split_lines
from toadstool_games.rooms import registry

GOLDEN = Path(__file__).parents[1] / "golden"
LOGS = sorted(GOLDEN.glob("*.jsonl"))


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_an_old_game_replays_identically(path):
    audit = Audit(registry.rulebooks(), referees=registry.referees())
    *_, (_, table) = audit.run(split_lines([path.read_bytes()]))
    recorded = json.loads(path.with_suffix(".state.json").read_text())

    assert audit.verdict.sound, audit.verdict
    # A view may gain fields, but keeps the ones it had.
    assert as_recorded(table.view(), recorded) == recorded


@pytest.mark.parametrize("rules", [HIGHEST, RACE], ids=lambda rules: rules.version)
def test_a_log_with_a_waiting_room_a_clock_and_shuffles_replays_identically(rules):
    path = GOLDEN / "matches" / f"{rules.version.replace('/', '-')}.jsonl"
    audit = Audit({rules.version: rules})
    *_, (_, table) = audit.run(split_lines([path.read_bytes()]))
    recorded = json.loads(path.with_suffix(".state.json").read_text())

    assert (audit.verdict.sound, audit.verdict.draws) == (True, "checked")
    assert as_recorded(table.view(), recorded["view"]) == recorded["view"]
    assert not fingerprints.contradicts(recorded["fingerprint"], table)


def test_every_rules_version_has_a_golden_log():
    covered = {json.loads(path.read_bytes().split(b"\n")[0])["action"]["rules"] for path in LOGS}
    assert covered == set(registry.rulebooks()) - {"dip/1", "pockets/1"}
