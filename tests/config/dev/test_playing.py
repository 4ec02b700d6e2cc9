"""`toadstool dev` with a package: playing, saving files, copying tests and opening logs."""

import codecs
import gzip
import json

import pytest

from tests.support.dev import RULES, edited, running, write_package
from tests.third_game.highest import HIGHEST
from tests.third_game.race import RACE
from toadstool.testing import given

STEP = "        state.turns.require(context.seat)\n"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with running("highest", write_package(tmp_path_factory.mktemp("highest"))) as dev:
        yield dev


@pytest.fixture
def dev(shared):
    """Three players have begun, so the next step is number 4."""
    if (shared.folder / "toadstool_highest/rules.py").read_text() != RULES:
        shared.save(RULES)
    shared.do("new", players=3, seed=7)
    return shared


def hands(dev):
    return [pane["view"]["hand"] for pane in dev.moment["panes"]]


def played_log():
    room = given(HIGHEST, {"seconds": 5}, players=2, seed=3)
    room.sleep(1.25)
    room.apply(room.moves(0)[1])
    room.sleep(60)
    return room, b"\n".join(room.lines()) + b"\n"


def test_each_seat_sees_its_own_hand_and_the_seed_is_the_test_kits(dev):
    dealt = given(HIGHEST, players=3, seed=7).state.hands
    assert hands(dev) == [dealt[0], dealt[1], dealt[2], []]
    assert dev.moment["state"]["hands"]["1"] == dealt[1]
    assert [len(pane["moves"]) for pane in dev.moment["panes"]] == [3, 0, 0, 0]
    dev.do("new", players=16, seed=8, options={"seconds": 5})
    assert len(hands(dev)) == 17
    assert dev.moment["due"] - dev.moment["now"] == 5000


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"do": "new", "players": 17}, "bad_players"),
        ({"do": "new", "options": {"seconds": 0}}, "bad_options"),
        ({"do": "new", "variant": "lowest"}, "unknown_variant"),
        ({"do": "act", "seat": 1, "action": {"type": "play", "card": 1}}, "not_your_turn"),
        ({"do": "act", "seat": 0, "action": {"type": "dance"}}, "unknown_action"),
        ({"do": "load_dice", "dice": [[99]]}, "bad_dice"),
        ({"do": "load_dice", "dice": [[1], [2]]}, "bad_dice"),
        ({"do": "bots", "seats": [2]}, "no_bot_move"),
    ],
)
def test_a_refusal_changes_nothing(dev, command, code):
    before = dev.shown["branches"], dev.table["rows"], hands(dev)
    assert dev.attempt(**command)["code"] == code
    assert (dev.shown["branches"], dev.table["rows"], hands(dev)) == before


def test_a_move_from_an_earlier_step_keeps_the_old_branch(dev):
    first, trunk = hands(dev)[0], dev.shown["branch"]
    ending = dev.do("bots", to_end=True)["moment"]
    assert ending["panes"][0]["view"]["results"]
    dev.do("go", step=3)
    assert hands(dev)[0] == first
    assert dev.do("act", seat=0, action={"type": "play", "card": first[2]})["length"] == 5
    assert dev.shown["branch"] != trunk
    assert dev.do("go", branch=trunk)["moment"] == ending


def test_the_clock_jumps_and_the_dice_are_loaded(dev):
    dev.do("load_dice", dice=[[51, 50, 49, 0]])
    assert (hands(dev)[0], hands(dev)[1][0]) == ([51, 50, 49], 0)
    assert dev.do("wait", ms=29_000)["moment"]["facts"] == []
    moment = dev.do("wait")["moment"]
    assert (moment["elapsed"], moment["facts"]) == (30_000, [{"type": "played", "seat": 0, "card": 51}])
    assert [fact["seat"] for fact in dev.do("wait", ms=60_000)["moment"]["facts"]] == [1, 2]


def test_a_save_shows_the_first_step_that_differs_until_it_is_accepted(dev):
    dev.do("bots", to_end=True)
    table = dev.save(edited("state.points[winner] + 1", "state.points[winner] + 2"))["picture"]["table"]
    changed = table["changed"]
    assert changed["step"] == 6
    assert changed["difference"]["where"].startswith("state.points.")
    assert (changed["difference"]["before"], changed["difference"]["now"]) == (1, 2)
    assert dev.do("accept")["changed"] is None
    assert dev.save(RULES)["picture"]["table"]["changed"]["difference"]["now"] == 1


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("if", "SyntaxError"),
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "endless loop"),
        ("__import__('time').sleep(999)", "was stuck"),
    ],
)
def test_broken_code_shows_its_line_and_the_next_save_recovers(dev, line, said):
    before = dev.do("bots")
    shown = dev.save(edited(STEP, f"        {line}\n"))
    traceback = shown["crash"] or shown["picture"]["table"]["failure"]["detail"]
    assert said in traceback
    assert f'rules.py", line {RULES[: RULES.index(STEP)].count(chr(10)) + 1}' in traceback
    assert "kernel" not in traceback
    shown = dev.save(RULES)
    assert (shown["crash"], shown["picture"]["table"]) == (None, before)


def test_a_save_follows_the_defaults_of_the_options(dev):
    table = dev.save(edited("le=3600)] = 30", "le=3600)] = 40"))["picture"]["table"]
    assert table["moment"]["state"]["seconds"] == 40


def test_an_import_that_never_ends_shows_its_line_and_the_next_save_recovers(dev):
    before = dev.do("bots")
    shown = dev.save(f"while True: pass\n{RULES}", until=lambda shown: shown["crash"])
    assert 'rules.py", line 1' in shown["crash"]
    shown = dev.save(RULES)
    assert (shown["crash"], shown["picture"]["table"]) == (None, before)


def test_a_move_that_crashes_is_kept_for_the_next_save(dev):
    dev.save(edited(STEP, "        1 / 0\n"))
    table = dev.do("bots")
    assert table["failure"]["step"] == 4
    assert "1 failed" in dev.run_tests(table["moment"]["test"])
    table = dev.save(RULES)["picture"]["table"]
    assert (table["failure"], table["moment"]["facts"][0]["type"]) == (None, "played")
    assert "1 passed" in dev.run_tests(table["moment"]["test"])


def test_a_copied_test_passes_as_pasted_and_fails_once_the_rules_change(dev):
    tests = [dev.moment["test"], dev.do("go", step=1)["moment"]["test"]]
    dev.do("wait", ms=1500)
    tests.append(dev.do("act", seat=0, action={"type": "begin"})["moment"]["test"])
    dev.do("load_dice", dice=[[51, 50, 49]])
    dev.attempt("act", seat=1, action={"type": "play", "card": 51})
    tests.append(dev.moment["test"])
    assert 'then_refused("not_your_turn")' in tests[-1]
    tests.append(dev.do("wait")["moment"]["test"])
    tests.append(dev.do("wait", ms=40_000)["moment"]["test"])
    tests.append(dev.do("bots", to_end=True)["moment"]["test"])
    dev.open_log(played_log()[1])
    tests.append(dev.moment["test"])
    assert "8 passed" in dev.run_tests(*tests)
    dev.save(edited("state.points[winner] + 1", "state.points[winner] + 2"))
    assert "2 failed" in dev.run_tests(*tests[-2:])


def test_the_order_of_a_set_is_no_difference_and_is_left_out_of_a_test(dev):
    rules = edited(
        "    seat: int\n    card: int\n", "    seat: int\n    card: int\n    tags: frozenset[str]\n"
    )
    rules = edited("Played(seat, card)", "Played(seat, card, frozenset('abcdefghijkl'))", rules)
    dev.save(rules)
    dev.do("bots")
    table = dev.save(rules + "\n")["picture"]["table"]
    assert (table["changed"], table["failure"]) == (None, None)
    assert "1 passed" in dev.run_tests(table["moment"]["test"])


@pytest.mark.parametrize(
    "saved",
    [
        lambda log: log,
        lambda log: codecs.BOM_UTF8 + log.replace(b"\n", b"\r\n") + b"\r\n",
        lambda log: log.decode().encode("utf-16"),
        lambda log: (
            b'<!doctype html><script id="replay">%s</script>'
            % json.dumps({"reel": [{"event": json.loads(line)} for line in log.splitlines()]}).encode()
        ),
    ],
    ids=["as downloaded", "by Notepad", "by PowerShell", "as a replay page"],
)
def test_a_revealed_log_opens_with_its_secrets(dev, saved):
    room, log = played_log()
    assert dev.open_log(saved(log)) == {"ok": True}
    table = dev.table
    assert (table["changed"], table["failure"]) == (None, None)
    assert table["moment"]["panes"][1]["view"] == room.view_of(1)
    dev.do("go", step=2)
    assert hands(dev)[1] == given(HIGHEST, players=2, seed=3).state.hands[1]
    assert dev.do("bots", to_end=True)["moment"]["panes"][0]["view"]["results"]


def test_a_log_shows_where_new_code_departs_from_it(dev):
    dev.open_log(played_log()[1])
    table = dev.save(edited("1000 * state.seconds", "2000 * state.seconds"))["picture"]["table"]
    assert (table["failure"]["step"], table["failure"]["code"]) == (4, "too_early")


@pytest.mark.parametrize(
    ("spoiled", "said"),
    [
        (lambda log: b"", "empty"),
        (lambda log: log[:-40], "at line 10"),
        (lambda log: log.replace(b'"seconds":5', b'"seconds":6'), "altered"),
        (lambda log: b"\n".join(log.splitlines()[:4]), "still sealed"),
        (gzip.compress, "archive"),
        (lambda log: b"<html>Sign in</html>", "web page with no game"),
        (lambda log: b"\n".join(given(RACE, {"goal": 9}).lines()), "toadstool dev race"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(dev, spoiled, said):
    before = dev.table
    assert said in dev.open_log(spoiled(played_log()[1]))["detail"]
    assert dev.table == before


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://other.example"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_only_its_own_page_is_answered(dev, headers):
    assert dev.http.get("/shown", headers=headers).status_code == 403
    sent = dev.http.post("/command", json={"do": "bots"}, headers=headers | {"X-Toadstool-Dev": "1"})
    assert (sent.status_code, dev.table["length"]) == (403, 4)


def test_bad_requests_are_refused(dev):
    assert dev.http.post("/command", json={"do": "bots"}).status_code == 403
    assert dev.post("/command", content=b"{").status_code == 400
    assert dev.post("/command", json={"do": "wait", "ms": -1}).status_code == 400
    assert dev.http.get("/static/highest/picture.svg").status_code == 200
    assert dev.http.get("/static/%2e%2e/rules.py").status_code == 404
