"""Receipts with no server. The golden one is never regenerated."""

import json
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.management import CommandError, call_command

from tests.support.logs import rehash, to_file
from toadstool.kernel import receipts
from toadstool.kernel.receipt_file import receipt_in
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import to_json

LOG = Path(__file__).parents[1] / "golden/spilled-1-turns.jsonl"
RECEIPT = LOG.with_suffix(".receipt.json")
SIGNER = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
KEY = receipts.public_key(SIGNER)


def events():
    return [json.loads(line) for line in LOG.read_bytes().splitlines()]


def signed(event):
    return to_json(receipts.sign(SIGNER, event["room"], event["seq"], event["hash"]))


def backdated():
    first, *rest = events()
    return rehash([first | {"at": "2020-01-01T00:00:00.000Z"}, *rest])


@pytest.fixture
def verify(tmp_path, capsys):
    def run(log, receipt, *more):
        (tmp_path / "log").write_bytes(to_file(log))
        (tmp_path / "receipt").write_text(json.dumps(receipt))
        try:
            call_command("verify", tmp_path / "log", "--receipt", tmp_path / "receipt", *more)
        except SystemExit as stop:
            return stop.code, capsys.readouterr().out
        return 0, capsys.readouterr().out

    return run


def test_the_golden_receipt_is_still_good_and_still_what_is_signed(verify):
    golden = json.loads(RECEIPT.read_text())
    assert golden == signed(events()[-1])
    assert verify(events(), golden, "--key", KEY.upper()) == (
        0,
        f"Sound: 16 events, ending at {golden['head']}.\n"
        "Solved again: the grade, the number of winning lines, 4 hints.\n"
        f"The receipt is good. It vouches for every event of this log. It is signed by the key {KEY}.\n",
    )


def test_an_early_receipt_says_how_far_it_goes_and_that_its_key_was_not_checked(verify):
    code, said = verify(events(), signed(events()[3]))
    assert code == 0
    assert "up to event 3, but not for what follows" in said
    assert "Anyone can make a key" in said


@pytest.mark.parametrize(
    ("log", "edit", "more", "complaint"),
    [
        (backdated(), {}, [], "was rewritten"),
        (events()[:-1], {}, [], "stops at event 14"),
        (events()[1:], {}, [], "cannot be followed"),
        ([], {}, [], "cannot be followed"),
        (rehash([event | {"room": "other"} for event in events()]), {}, [], "this log is of another"),
        (backdated(), {"head": backdated()[-1]["hash"]}, [], "signature does not match"),
        (events(), {"key": "ab" * 32}, [], "signature does not match"),
        (events(), {}, ["--key", "ab" * 32], "not the key that you gave"),
        (events(), {}, ["--key", ""], "not the key that you gave"),
    ],
)
def test_a_receipt_that_does_not_vouch_fails(verify, log, edit, more, complaint):
    code, said = verify(log, signed(events()[-1]) | edit, *more)
    assert code == 1
    assert complaint in said
    assert "Sound" not in said


def test_a_good_receipt_for_an_unsound_log_shows_that_the_server_signed_it(verify):
    log = events()
    log[0]["action"]["setup"]["difficulty"] = "expert"
    code, said = verify(rehash(log), signed(log[-1]))
    assert code == 1
    assert said.startswith("Not sound: line 1: The puzzle is labelled expert")
    assert "It vouches for every event" in said


def test_a_key_alone_is_refused():
    with pytest.raises(CommandError, match="Give --receipt"):
        call_command("verify", LOG, "--key", KEY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_receipt_may_be_saved_again_by_any_editor(encoding):
    golden = json.loads(RECEIPT.read_text())
    text = json.dumps(golden, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert to_json(receipt_in(text.encode(encoding))) == golden


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b" \n", "empty"),
        (LOG.read_bytes(), "a log or a web page"),
        (b"0" * 20_000, "16 KiB"),
        (b'{"code": "no_room"}', "other JSON"),
        (b'{"room": "a", "seq": 0}', "head"),
    ],
    ids=range(5),
)
def test_other_files_are_named_for_what_they_are(content, complaint):
    with pytest.raises(Invalid, match=complaint):
        receipt_in(content)
