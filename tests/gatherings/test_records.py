"""The log, what is derived from it, and the files that leave the server."""

import csv
import io
import json
import zipfile
from functools import partial
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection

from tests.gatherings.support import PUZZLE, packed, unpacked
from tests.spilled.support import CLASSIC_WIN, play
from tests.support.bot import ok, refusal
from toadstool.kernel import log
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool_config.backup.restoring import broken_gatherings
from toadstool_games.gatherings import append_only
from toadstool_games.gatherings.api import auditing
from toadstool_games.gatherings.history import archive
from toadstool_games.gatherings.models import Entry, Gathering
from toadstool_games.gatherings.reading import verdict
from toadstool_games.rooms.system import limits

GOLDEN = Path(__file__).parents[1] / "golden" / "gathering-1"
GOLDEN_2, UPGRADED = GOLDEN.with_name("gathering-2"), GOLDEN.with_name("gathering-2-upgraded")
OWN, FIRST, SECOND = archive.OWN_LOG, "round-001/table-001.jsonl", "round-001/table-002.jsonl"


def golden(folder=GOLDEN):
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*.jsonl"))}


def audit(content):
    return verdict.audit(io.BytesIO(content)).standings()


def rewritten(content, change):
    """As a forger would, with every hash made good."""
    events, prev = [json.loads(line) for line in content.splitlines()], None
    change(events)
    lines = []
    for seq, event in enumerate(events):
        sound = log.hashed(log.Event(**{**event, "seq": seq, "prev": prev}))
        lines.append(log.to_line(sound))
        prev = sound.hash
    return "\n".join(lines).encode()


def first(events, kind):
    return next(event for event in events if event["action"]["type"] == kind)


@pytest.fixture
def evening(party):
    friday = party("=1+1", 'Zoë, "Z"', "@Cy")
    friday.start(**PUZZLE)
    play(friday.players[0], friday.room(friday.players[0]), CLASSIC_WIN)
    play(friday.players[1], friday.room(friday.players[1]), CLASSIC_WIN[:4])
    friday.start("spilled", 2, options={"mode": "hands"})
    friday.end()
    return friday


def test_results_open_in_excel_with_every_name_as_text(evening):
    reply = evening.get("results.csv")
    header, *rows = csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))

    assert reply.content.startswith(b'\xef\xbb\xbf"name",')
    assert reply.content.count(b"\r\n") == 4
    assert reply.headers["Content-Disposition"] == 'attachment; filename="friday-results.csv"'
    assert header == ["name", "points", "rank", "member", "round 1 (Spilled Mushrooms)", "round 2 (Hands)"]
    assert [row[0] for row in rows] == ["'=1+1", 'Zoë, "Z"', "'@Cy"]
    assert [int(row[1]) for row in rows] == list(evening.points().values())


def test_the_archive_names_nobody_and_verify_finds_the_same_standings(evening, tmp_path):
    (file := tmp_path / "logs.zip").write_bytes(evening.archive())
    call_command("verify", str(file), stdout=(said := io.StringIO()))

    assert said.getvalue().startswith("Sound: a gathering")
    assert "Rounds: 2. Tables: 5." in said.getvalue()
    for row in evening.view()["standings"]:
        assert f"{row['rank']}. member {row['member']}: {row['points']:,}\n" in said.getvalue()
    assert not any(word in b"".join(unpacked(file.read_bytes()).values()) for word in (b"@Cy", b"Friday"))

    file.write_bytes(file.read_bytes()[:-40])
    with pytest.raises(SystemExit, match="1"):
        call_command("verify", str(file), stdout=said)


def test_the_server_audits_an_archive_from_anywhere(stranger):
    def upload(content):
        return stranger.http.post("gatherings/audits", content=content)

    found, recorded = ok(upload(packed(golden()))), json.loads((GOLDEN / "standings.json").read_text())
    assert [list(each.values()) for each in found["standings"]] == [each[:3] for each in recorded]
    assert found["purged"] == 1

    assert "table-001.jsonl" in upload(packed({**golden(), FIRST: b"{}"})).json()["detail"]
    for content in b"", packed(golden())[:-40], packed(golden(), zipfile.ZIP_BZIP2):
        assert refusal(upload(content))[0] == 409


def progress_of(stranger, content):
    reply = stranger.http.post("gatherings/audits?progress=true", content=content).raise_for_status()
    return [json.loads(line) for line in reply.text.splitlines()]


def test_an_audit_tells_its_progress_and_ends_with_the_verdict_or_the_fault(stranger):
    whole = ok(stranger.http.post("gatherings/audits", content=packed(golden())))
    steps = progress_of(stranger, packed(golden()))
    assert sorted({step["checked"] for step in steps}) == list(range(whole["rounds"] + 1))
    assert steps[-1]["verdict"] == whole
    assert FIRST in progress_of(stranger, packed({**golden(), FIRST: b"{}"}))[-1]["problem"]["detail"]


@pytest.mark.parametrize("limit", ["ROUND_SECONDS", "ARCHIVE_SECONDS"])
def test_an_audit_that_takes_too_long_names_the_command(stranger, monkeypatch, limit):
    monkeypatch.setattr(auditing, limit, 0.002)
    assert "toadstool verify" in progress_of(stranger, packed(golden()))[-1]["problem"]["detail"]


def test_a_server_takes_an_archive_beyond_the_limit_of_other_uploads(server):
    upload = partial(server.guest().http.post, "gatherings/audits")
    padded = packed({**golden(), "photo.jpg": bytes(limits.MAX_UPLOAD_BYTES)}, zipfile.ZIP_STORED)
    assert ok(upload(content=padded)) == ok(upload(content=packed(golden())))
    reply = upload(content=iter([bytes(2**20)] * (limits.MAX_ARCHIVE_BYTES // 2**20 + 1)))
    assert refusal(reply) == (413, "too_large")
    assert "128 MiB" in reply.text
    assert "toadstool verify" in reply.text


def test_no_archive_is_exported_that_could_not_be_uploaded(evening, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", len(evening.archive()) - 1)
    assert refusal(evening.get("archive.zip")) == (413, "too_large")


def test_an_audit_solves_the_grade_and_every_tables_hints_again(party, tmp_path):
    friday = party("Ann", "Bo")
    friday.start("spilled", options={"seed": "audit"})
    for each in friday.players:
        each.play(friday.room(each), {"type": "hint", "turn": 0, "level": 1})
    (file := tmp_path / "logs.zip").write_bytes(friday.archive())
    call_command("verify", str(file), stdout=(said := io.StringIO()))
    assert "Solved again: the grade, the number of winning lines, 2 hints." in said.getvalue()

    def flatter(events):
        events[0]["action"]["setup"]["winning_lines"] += 1

    files = unpacked(file.read_bytes())
    files |= {path: rewritten(files[path], flatter) for path in (FIRST, SECOND)}
    with pytest.raises(Refusal, match="count of winning lines"):
        audit(packed(files))


def test_rebuild_gives_the_same(evening):
    before = evening.view()["standings"]
    Gathering.objects.update(head="", updated=0, in_play=True)
    call_command("rebuild", stdout=io.StringIO())

    assert evening.view()["standings"] == before
    assert not Gathering.objects.get().in_play


def test_a_restore_finds_a_damaged_history(party):
    damaged, _ = party("Ann"), party("Bo")
    assert broken_gatherings() == []
    append_only.remove(connection)
    entry = Entry.objects.filter(gathering=damaged.id, seq=1)
    entry.update(line=entry.get().line.replace('"join"', '"leave"'))
    assert broken_gatherings() == [damaged.id]


@pytest.mark.parametrize(
    "statement", ["UPDATE gatherings_entry SET line = ''", "DELETE FROM gatherings_entry"]
)
def test_the_database_refuses_to_change_the_log(party, statement):
    party()
    with connection.cursor() as cursor, pytest.raises(IntegrityError, match="append-only"):
        cursor.execute(statement)


def test_the_released_format_still_adds_up():
    """Never regenerate these files: if this fails, the code is wrong."""
    found, recorded = audit(packed(golden())), json.loads((GOLDEN / "standings.json").read_text())
    kinds = {json.loads(line)["action"]["type"] for line in golden()[OWN].splitlines()}

    assert [list(each) for each in found] == recorded
    assert len(kinds) == 14  # all that the format has


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda files: files.pop(FIRST), "missing"),
        (lambda files: files.pop(OWN), "not the archive of a gathering"),
        (lambda files: files.update({FIRST: files[SECOND]}), "not the log of the room"),
        (lambda files: files.update({FIRST: files[FIRST].splitlines()[0]}), "does not hold the event"),
        (lambda files: files.update({FIRST: files[FIRST].replace(b'"turn":1', b'"turn":2')}), "hash"),
        (lambda files: files.update({OWN: files[OWN].replace(b'"locked":true', b'"locked":false')}), "hash"),
    ],
)
def test_a_changed_archive_is_not_sound(tamper, words):
    tamper(files := golden())
    with pytest.raises(Refusal, match=words):
        audit(packed(files))


@pytest.mark.parametrize(
    ("forge", "words"),
    [
        (lambda events: first(events, "start_round").update(seat=2), "Only the gathering's host"),
        (lambda events: first(events, "start_round")["action"]["tables"].pop(), "seats every player"),
        (lambda events: first(events, "start_round")["action"].update(commitment="0" * 64), "not the log"),
        (lambda events: first(events, "end_round")["action"]["heads"].pop(), "head of each"),
        (lambda events: first(events, "remove")["action"].update(type="restore"), "has no such action"),
    ],
)
def test_a_forged_history_with_good_hashes_is_not_sound(forge, words):
    files = golden()
    with pytest.raises(Refusal, match=words) as refused:
        audit(packed({**files, OWN: rewritten(files[OWN], forge)}))
    assert not isinstance(refused.value, Unknown)


@pytest.mark.parametrize("folder", [GOLDEN_2, UPGRADED])
def test_the_second_format_still_adds_up(folder):
    """Never regenerate these files either."""
    recorded = json.loads((folder / "standings.json").read_text())
    assert [list(each) for each in audit(packed(golden(folder)))] == recorded


def repeat_score(events):
    at = events.index(first(events, "score"))
    events.insert(at, events[at])


@pytest.mark.parametrize(
    ("forge", "words"),
    [
        (repeat_score, "scored once"),
        (lambda events: events.remove(first(events, "end_round")), "after its round has ended"),
        (lambda events: first(events, "score")["action"].update(round=9), "no round 9"),
        (lambda events: first(events, "score").update(seat=1), "Only the gathering's host"),
        (lambda events: first(events, "restore")["action"].update(member=0), "has not been removed"),
        (
            lambda events: first(events, "score")["action"]["tables"][0]["awards"].append(
                {"member": 0, "points": 1}
            ),
            "only to its members",
        ),
    ],
)
def test_forged_points_are_not_sound(forge, words):
    files = golden(GOLDEN_2)
    with pytest.raises(Refusal, match=words):
        audit(packed({**files, OWN: rewritten(files[OWN], forge)}))


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (OWN, lambda events: events[0]["action"].update(format="toadstool-gathering/3")),
        (OWN, lambda events: first(events, "upgrade")["action"].update(format="toadstool-gathering/3")),
        (OWN, lambda events: first(events, "join")["action"].update(type="teleport")),
        (OWN, lambda events: first(events, "join")["action"].update(team=1)),
        (OWN, lambda events: first(events, "end_round")["action"].update(why="fire drill")),
        (FIRST, lambda events: events[0]["action"].update(format="toadstool-log/9")),
        (FIRST, lambda events: events[0]["action"].update(rules="spilled/9")),
    ],
)
def test_an_archive_from_a_later_release_cannot_be_checked(path, change, tmp_path, stranger):
    files = golden(UPGRADED)
    (file := tmp_path / "logs.zip").write_bytes(packed({**files, path: rewritten(files[path], change)}))
    with pytest.raises(SystemExit, match="2"):
        call_command("verify", str(file), stdout=(said := io.StringIO()))

    assert said.getvalue().startswith("Cannot check: upgrade")
    assert refusal(stranger.http.post("gatherings/audits", content=file.read_bytes())) == (
        409,
        "cannot_check",
    )
