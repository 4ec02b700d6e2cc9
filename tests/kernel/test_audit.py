import codecs
import copy
from itertools import chain, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.logs import Game, rehash, to_file
from toadstool.kernel.audit import verify
from toadstool.kernel.chain import split_lines
from toadstool_games.rooms import registry


def played(closed=True):
    game = Game()
    game.act(1, {"type": "join"})
    for seat in (0, 1, 0, 1):
        game.act(seat, {"type": "dip"})
    if closed:
        game.act(0, {"type": "close"})
    return game.log()


def check(content, head=None):
    return verify(split_lines([content]), registry.rulebooks(), head)


def test_an_honest_log_is_sound():
    events = played()
    verdict = check(to_file(events), events[-1]["hash"])
    assert (verdict.sound, verdict.events, verdict.draws) == (True, 7, "checked")
    assert check(to_file(played(closed=False))).draws == "sealed"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\n" + text.replace(b"\n", b"\n \n"),
        lambda text: text.rstrip(),
        lambda text: text.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.decode().encode("utf-16-le"),
        lambda text: text.decode().encode("utf-16-be"),
        lambda text: text.decode().encode("utf-32"),
    ],
    ids=["bom", "crlf", "blank lines", "no last newline", "utf-16", "bare le", "bare be", "utf-32"],
)
def test_a_log_survives_being_saved_again(resave):
    assert check(resave(to_file(played()))) == check(to_file(played()))


def test_lines_end_only_at_lf_wherever_the_chunks_fall():
    text = "a\u2028b\rc\nd".encode()
    assert list(split_lines(bytes([byte]) for byte in text)) == ["a\u2028b\rc".encode(), b"d"]


def test_an_edit_without_rehashing_is_found():
    events = played()
    events[3]["seat"] = 0
    verdict = check(to_file(events))
    assert (verdict.line, verdict.events) == (4, 3)
    assert "hash" in verdict.reason


@pytest.mark.parametrize(
    ("index", "forge", "reason"),
    [
        (2, lambda event: event["facts"][0].update(acorns=9), "facts"),
        (2, lambda event: event.update(facts=[]), "facts"),
        (2, lambda event: event["draws"].append(1), "did not use"),
        (2, lambda event: event.update(draws=[]), "more draws"),
        (2, lambda event: event["facts"].append({"type": "found"}), "facts"),
        (2, lambda event: event.update(seat=5), "no seat"),
        (2, lambda event: event.update(room="other"), "another room"),
        (2, lambda event: event.update(at="1970-01-01T00:00:00Z"), "dated before"),
        (2, lambda event: event.update(at="2026-02-30T00:00:00Z"), "no such time"),
        (2, lambda event: event.update(at="2026-02-01"), "Invalid time"),
        (2, lambda event: event.update(id="a b"), "Invalid id"),
        (2, lambda event: event.update(id=None), "has an id"),
        (2, lambda event: event.update(seq=3), "should come next"),
        (4, lambda event: event.update(id="a2"), "already used"),
        (6, lambda event: event["action"].update(secret="00" * 32), "commitment"),
        (6, lambda event: event["action"].update(secret="xyz"), "hexadecimal"),
        (0, lambda event: event["action"].update(format="toadstool-log/2"), "format"),
        (0, lambda event: event["action"].update(format=None), "format"),
        (0, lambda event: event["action"].update(parent=None), "fields"),
        (2, lambda event: event.update(sealed="AAAA"), "sealed part"),
        (6, lambda event: event.update(id=None), "just ended"),
        (0, lambda event: event["action"].update(setup={"goal": "many"}), "goal"),
        (0, lambda event: event["action"]["setup"].update(goal=1.5), "integers"),
    ],
)
def test_a_forged_and_rehashed_log_is_found(index, forge, reason):
    events = played()
    forge(events[index])
    verdict = check(to_file(rehash(events)))
    assert (verdict.sound, verdict.line) == (False, index + 1)
    assert reason in verdict.reason


@pytest.mark.parametrize(("closed", "sound"), [(False, True), (True, False)])
def test_a_consistent_false_draw_shows_once_the_secret_is_revealed(closed, sound):
    events = played(closed)
    events[3]["draws"][0] += 3  # the same acorns, from another number
    verdict = check(to_file(rehash(events)))
    assert (verdict.sound, verdict.line) == (sound, None if sound else 4)


def test_a_log_of_a_game_that_is_not_installed_is_neither_sound_nor_unsound():
    events = played()
    verdict = verify(split_lines([to_file(events)]), {})
    assert (verdict.sound, verdict.line, verdict.missing_rules, verdict.events) == (False, None, "dip/1", 7)
    assert "not installed" in verdict.reason

    events[3]["seat"] = 0
    broken = verify(split_lines([to_file(events)]), {})
    assert (broken.line, broken.missing_rules) == (4, None)


@pytest.mark.parametrize(
    ("index", "extend", "name"),
    [
        (0, lambda event: event["action"].update(format="toadstool-log/9"), "toadstool-log/9"),
        (0, lambda event: event["action"].update(format="toadstool-log/9", odds=0.5), "toadstool-log/9"),
        (0, lambda event: event["action"].update(rules="dip/2"), "dip/2"),
        (0, lambda event: event["action"].update(season="fall"), "season"),
        (0, lambda event: event["action"]["setup"].update(plays_on=True), "plays_on"),
        (2, lambda event: event.update(extra=1), "extra"),
        (2, lambda event: event["action"].update(note="hi"), "note"),
        (2, lambda event: event["action"].update(type="double_dip"), "type"),
        (2, lambda event: event["facts"][0].update(shiny=True), "shiny"),
        (2, lambda event: event["facts"].append({"type": "sneezed"}), "sneezed"),
    ],
)
def test_a_log_from_a_later_release_cannot_be_checked_and_is_not_called_unsound(index, extend, name):
    events = played()
    extend(events[index])
    verdict = check(to_file(rehash(events)))
    assert (verdict.sound, verdict.cannot_check, verdict.line) == (False, True, None)
    assert name in verdict.reason


def test_something_unknown_does_not_excuse_a_broken_chain():
    events = played()
    events[2]["extra"] = 1
    assert (check(to_file(events)).line, check(to_file(events)).cannot_check) == (3, False)

    events = played()
    events[2]["action"]["note"] = "hi"
    rehash(events)[4]["seat"] = 1
    assert (check(to_file(events)).line, check(to_file(events)).cannot_check) == (5, False)


def test_rules_that_crash_give_a_verdict(monkeypatch):
    content = to_file(played())
    monkeypatch.setattr(type(registry.rulebooks()["dip/1"]), "step", lambda *_: 1 / 0)
    assert check(content).cannot_check
    assert check(content).reason == "Line 3: The installed rules failed with ZeroDivisionError."


def test_a_cut_log_is_found_only_against_a_known_head():
    events = played()
    assert check(to_file(events[:-2])).sound
    assert "expected head" in check(to_file(events[:-2]), events[-1]["hash"]).reason


def test_missing_swapped_and_empty():
    events = played()
    assert check(to_file(events[:2] + events[3:])).line == 3
    assert check(to_file([events[1], events[0]])).line == 1
    assert check(b"\n").reason == "The file holds no events."


@pytest.mark.parametrize("blank", [b"\n", b" \r\n", codecs.BOM_UTF8 + b"\n"])
def test_it_gives_up_on_endless_blank_lines(blank):
    log = to_file(played(closed=False))
    assert check(blank * 1000 + log + blank * 1000).sound
    for start, line in (b"", 1), (log, 7):
        verdict = verify(split_lines(chain([start], repeat(blank * 2**12))), registry.rulebooks())
        assert verdict.line == line
        assert verdict.reason == "The file is over the limit of 1,000 blank lines in a row."


def test_it_streams_and_gives_up_on_an_endless_line():
    endless = chain([to_file(played(closed=False))], repeat(b"x" * 2**16))
    verdict = verify(split_lines(endless), registry.rulebooks())
    assert (verdict.line, verdict.reason) == (7, "The line is over the limit of 1 MiB.")


HONEST = played()


@given(
    st.sampled_from(range(len(HONEST))),
    st.sampled_from(["seq", "at", "seat", "action", "draws", "facts"]),
    st.sampled_from([None, True, -1, "x", [], [[]], [True], {}, {"type": []}, {"type": "create"}]),
)
def test_any_nonsense_field_is_a_verdict_and_not_a_crash(index, field, nonsense):
    events = copy.deepcopy(HONEST)
    events[index][field] = nonsense
    assert check(to_file(rehash(events))).sound == (events == HONEST)
