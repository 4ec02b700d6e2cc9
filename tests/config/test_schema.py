"""The OpenAPI schema tells the truth about every route."""

import subprocess
import sys

import jsonschema
import pytest

from tests.support.bot import ok

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
SIGNS_OUT = "^(session|account)_destroy$"


# A route that names no room answers alike whichever game is being played, so it is tried once.
@pytest.mark.parametrize(("game", "routes"), [("spilled", "."), ("festival", "room_id")])
def test_schemathesis_finds_no_fault(start_server, tmp_path, game, routes):
    server = start_server()
    ann = server.guest()
    room = ann.create(game)
    # A real room, or it would only ever see 404s.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.room_id" = "{room["id"]}"\n')
    options = ["--checks", CHECKS, "--seed", "1", "--max-examples", "15", "--phases", "coverage,fuzzing"]
    options += ["--header", f"Authorization: Bearer {ann.token}", "--exclude-operation-id-regex", SIGNS_OUT]
    options += ["--include-path-regex", routes]
    result = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/schema", *options],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, result.stdout + result.stderr
    assert ann.room(room)["seq"] > 0, "No fuzzed action reached the rules."
    assert ann.get("session").status_code == 200
    assert "Traceback" not in server.output


def test_a_reply_with_no_body_declares_none(guest):
    operations = [each for path in ok(guest().get("schema"))["paths"].values() for each in path.values()]
    empty = [each["responses"]["204"] for each in operations if "204" in each["responses"]]
    assert empty
    assert not any(reply["content"] for reply in empty)


def test_frames_states_and_facts_match_their_schemas(server):
    ann = server.guest()
    components = ok(ann.get("schema"))["components"]

    def check(value, name):
        jsonschema.validate(value, {"$ref": f"#/components/schemas/{name}", "components": components})

    for game, action in [
        ("Festival", {"type": "forage"}),
        ("Spilled", {"type": "play", "turn": 0, "critter": 0, "area": 0}),
    ]:
        room = ann.create(game.lower())
        with ann.socket(room) as socket:
            assert socket.act(action)["type"] == "ack"
            frame = socket.next("event")
            socket.next("presence")
        for each in socket.seen:
            check(each, "ServerFrame")
        check(frame["state"], f"{game}State")
        check(frame["event"]["action"], f"{game}Action")
        assert frame["event"]["facts"]
        for fact in frame["event"]["facts"]:
            check(fact, f"{game}Fact")
