"""Verify finds the log in a replay page, and says what any other file is."""

import json
import re

import pytest
from django.core.management import CommandError, call_command

from tests.support.bot import ok
from tests.support.logs import Game, to_file
from toadstool.kernel.audit import verify
from toadstool.kernel.chain import split_lines
from toadstool_games.rooms import registry


def test_the_log_inside_a_replay_page_is_audited(guest, tmp_path, capsys):
    ann = guest()
    room = ann.create("festival")
    ann.play(room, {"type": "invite", "name": '</script>Zoë\u2028"'})
    head = ann.play(room, {"type": "close"})["event"]["hash"]
    page = ann.get(f"rooms/{room['id']}/replay.html").text

    def verdict(text):
        return ok(ann.post("audits", content=text.encode()))["verdict"]

    assert verdict(page) == ok(ann.get(f"rooms/{room['id']}/audit"))
    assert "was altered" in verdict(page.replace("Zo\\u00eb", "Zoe"))["reason"]
    assert "cut short" in verdict(page[: page.index(head, page.index('id="replay"'))])["reason"]
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "game.html").write_text(page, encoding)
        call_command("verify", str(tmp_path / "game.html"), head=head)
        assert capsys.readouterr().out.startswith("Sound: 3 events")


def test_a_replay_page_carries_its_receipt(guest, tmp_path, capsys):
    ann, file = guest(), tmp_path / "game.html"
    room = ann.create("festival")
    ann.play(room, {"type": "forage"})
    page, receipt = (
        ann.get(f"rooms/{room['id']}/replay.html").text,
        ok(ann.get(f"rooms/{room['id']}/receipt")),
    )
    ann.play(room, {"type": "forage"})
    forged = page.replace(receipt["signature"], "0" * 128)
    from_an_earlier_release = re.sub('<script id="receipt".*?</script>', "", page, count=1)

    def finding(text):
        return ok(ann.post("audits", content=text.encode()))["finding"]

    assert (finding(page)["outcome"], finding(page)["receipt"]) == ("good", receipt)
    assert finding(forged)["outcome"] == "bad_signature"
    assert finding(from_an_earlier_release) is None

    file.write_text(page, "utf-16")
    call_command("verify", str(file), key=receipt["key"])
    assert "The receipt is good. It vouches for every event" in capsys.readouterr().out
    file.write_text(forged, "utf-8")
    with pytest.raises(SystemExit, match="1"):
        call_command("verify", str(file))
    file.write_text(from_an_earlier_release, "utf-8")
    with pytest.raises(CommandError, match="Give --receipt"):
        call_command("verify", str(file), key=receipt["key"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n<!DOCTYPE html><p>Not found", "a web page with no game in it"),
        (json.dumps({"critters": ["frog"] * 8}, indent=2), "such as a puzzle file"),
        (json.dumps({"critters": ["frog"] * 8}), "such as a puzzle file"),
        (json.dumps(Game().log()), "one whole event on each line"),
        (json.dumps(Game().log()[0], indent=2), "one whole event on each line"),
    ],
    ids=["page", "puzzle", "generated puzzle", "array", "indented"],
)
def test_a_file_that_is_no_log_is_told_what_it_is(text, words):
    verdict = verify(split_lines([text.encode()]), registry.rulebooks())
    assert (verdict.sound, verdict.events) == (False, 0)
    assert words in verdict.reason


def test_a_log_that_comes_a_byte_at_a_time_is_still_a_log():
    chunks = (bytes([byte]) for byte in to_file(Game().log()))
    assert verify(split_lines(chunks), registry.rulebooks()).sound
