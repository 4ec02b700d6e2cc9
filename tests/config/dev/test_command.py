"""What `toadstool dev` touches, how it starts and stops, and that it works for our own games."""

import re
import subprocess
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support.dev import RULES, TOADSTOOL, environment, run_tests, running, write_package
from toadstool_config.dev import web

GOLDEN = Path(__file__).parents[2] / "golden"


def run(folder, *arguments):
    env = environment(folder, TOADSTOOL_DATA_DIR=str(folder / "data"))
    return subprocess.run([*TOADSTOOL, *arguments], env=env, capture_output=True, text=True, timeout=120)


def test_it_starts_with_broken_code_on_loopback_and_leaves_nothing_behind(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "site_settings").mkdir()
    (tmp_path / "site_settings/__init__.py").write_text(
        "from toadstool_config.settings import *\n"
        f"DATABASES['default']['NAME'] = {str(tmp_path / 'real.sqlite3')!r}"
    )
    (tmp_path / "package.json").write_text('{"scripts": {"watch": "touch watching; sleep 200"}}')
    env = {
        "NODE_DISABLE_COMPILE_CACHE": "1",
        "npm_config_update_notifier": "false",
        "TMPDIR": str(scratch),
        "TOADSTOOL_DATA_DIR": str(tmp_path / "real"),
        "DJANGO_SETTINGS_MODULE": "site_settings",
        # Reading either of these would stop it.
        "DATABASE_URL": "not an address",
        "REDIS_URL": "not an address",
    }
    with running("highest", write_package(tmp_path, rules="if"), **env) as dev:
        assert "SyntaxError" in dev.shown["crash"]
        assert dev.save(RULES)["picture"]["table"]["length"] == 4
        assert list(scratch.glob("*/toadstool.sqlite3"))
        server = psutil.Process(dev.process.pid)
        assert {each.laddr.ip for each in server.net_connections()} == {"127.0.0.1"}
        workers = server.children(recursive=True)
        taken = run(tmp_path, "dev", "highest", "--port", dev.url.rpartition(":")[2])
        assert "Choose another with --port" in taken.stderr
        assert (tmp_path / "watching").exists()
    assert dev.process.returncode == 0
    assert workers
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert [*scratch.iterdir(), *tmp_path.glob("real*")] == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["dev", "chess", "--port", "0"], "These are installed: spilled, puzzle, hands"),
        (["dev", "hands", "--port", "0", "--log", "missing.jsonl"], "Cannot read missing.jsonl"),
        (["runserver", "8000"], "run `toadstool dev GAME`"),
    ],
)
def test_a_mistake_gets_advice(tmp_path, arguments, said):
    result = run(tmp_path, *arguments)
    assert result.returncode == 1
    assert said in result.stderr


@pytest.mark.parametrize(("variant", "options"), [("hands", {}), ("feast", {"clock": 30})])
def test_our_own_games_are_played_and_their_released_logs_open_and_become_tests(tmp_path, variant, options):
    with running(variant, tmp_path) as dev:
        first = dev.do("new", players=2, options=options)["moment"]
        assert first["panes"][0]["view"] != first["panes"][1]["view"]
        assert dev.do("new", players=2, options=options, seed=2)["moment"]["state"] != first["state"]
        dev.do("reload")
        assert dev.do("new", players=2, options=options)["moment"] == first
        if variant == "feast":
            dev.do("bots", seats=[0])
            assert dev.do("wait")["rows"][-1]["action"]["type"] == "call_time"
        ending = dev.do("bots", to_end=True)
        assert ending["moment"]["panes"][0]["view"]["status"] in ("won", "lost")
        assert dev.do("reload") == ending
        tests = [ending["moment"]["test"]]

        for log in sorted(GOLDEN.glob(f"{dev.shown['picture']['game']['name']}-*.jsonl")):
            lines = log.read_bytes().splitlines()
            outcome, table = dev.open_log(log.read_bytes()), dev.table
            if b'"sealed"' in lines[0] and b'"secret"' not in log.read_bytes():
                assert outcome["code"] == "sealed"
                continue
            assert (outcome, table["changed"], table["failure"]) == ({"ok": True}, None, None), log.name
            assert table["moment"]["seq"] >= len(lines) - 1, log.name  # an old log may lack its last `close`
            tests.append(table["moment"]["test"])
        assert len(tests) > 5
        assert f"{len(tests)} passed" in dev.run_tests(*tests)


def test_the_example_in_the_guide_passes(tmp_path):
    guide = (GOLDEN.parents[1] / "docs/authors/dev.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert "1 passed" in run_tests(write_package(tmp_path), example)


def test_none_of_it_is_reachable_under_serve(server):
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        for path in ("/shown", "/seat", "/dev/dev.js", "/static/toadstool/dev.js", "/static/dev-page/dev.js"):
            assert http.get(path).status_code == 404, path
        for path in ("/command", "/log"):
            sent = http.post(path, json={"do": "new"}, headers={"X-Toadstool-Dev": "1"})
            assert sent.status_code in (403, 404), path
    scripts = [*(web.BUILT.parent / "static").rglob("*.js"), web.BUILT / "dev.js"]
    assert [script.name for script in scripts if b"X-Toadstool-Dev" in script.read_bytes()] == ["dev.js"]
