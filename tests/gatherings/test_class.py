"""What a teacher needs: names that stay, private labels, fair marks, and a safe door."""

import pytest

from tests.gatherings.support import DIP, PUZZLE, unpacked
from tests.spilled.support import CLASSIC_WIN, play
from tests.support.bot import ok, refusal
from toadstool.kernel.refusal import Invalid
from toadstool_games.gatherings.writing import class_list

LOGIN = {"username": "ada", "password": "correct horse"}


def join_as(player, party, name):
    ok(player.post("gatherings/join", {"code": party.code, "name": name}))


def only_these_stay(party, skip, *players):
    """A minute passes, in which everybody else has no page open."""
    skip(61)
    for player in players:
        party.view(player)


def test_a_gathering_keeps_the_name_that_a_member_joined_under(party):
    first, second = party("Ann"), party()
    [tablet] = first.players
    first.start()
    first.win_dip(tablet)
    join_as(tablet, second, "Ben")
    ok(tablet.post("session", {"name": "Priya smells"}))
    ok(first.post("leave", by=tablet))
    join_as(tablet, first, "Ben")

    assert [(row["name"], row["points"]) for row in first.results()] == [("Ann", "1000")]
    assert tablet.room(first.room(tablet))["players"][0]["name"] == "Ann"
    assert list(second.points()) == ["Ben"]


def test_a_member_renames_themselves_only_while_they_play_and_never_over_the_host(party):
    friday = party("Ann", "Bo")
    ann, bo = friday.players
    friday.start()
    friday.win_dip(ann)
    ok(friday.post("name", {"name": "Annie"}, ann))
    ok(friday.post("leave", by=ann))
    assert refusal(friday.post("name", {"name": "Rude"}, ann)) == (409, "not_playing")
    assert ann.room(friday.room(ann))["players"][0]["name"] == "Annie"

    ok(friday.post("members/2/name", {"name": "Bob"}))
    assert refusal(friday.post("name", {"name": "Rude"}, bo)) == (403, "name_is_fixed")
    ok(friday.post("close"))
    ok(friday.post("members/1/name", {"name": "Anne"}))
    assert list(friday.points()) == ["Anne", "Bob"]


def test_two_members_who_log_in_as_one_keep_both_results_until_the_account_is_erased(party):
    friday = party("Ada", "Addy")
    ada, addy = friday.players
    ok(ada.post("account", LOGIN))
    friday.start()
    friday.win_dip(ada)
    friday.win_dip(addy)
    addy.http.cookies["csrftoken"] = addy.http.headers["X-CSRFToken"] = "a" * 32
    ok(addy.post("session/login", LOGIN))
    assert friday.points() == {"Ada": 1000, "Addy": 1000}

    ok(ada.http.request("DELETE", "account", json={"password": LOGIN["password"]}))
    assert list(friday.points()) == ["Former player (1)", "Former player (2)"]


def test_results_tell_namesakes_apart_and_call_games_by_their_names(party):
    friday = party("Ann", "Ann")
    friday.start("festival", options={"preset": "feast"})
    assert [row["name"] for row in friday.results()] == ["Ann (1)", "Ann (2)"]
    assert "round 1 (Feast)" in friday.results()[0]


def test_labels_reach_the_host_and_the_results_and_nothing_else(party):
    lesson = party("One", "Two", "Three", class_mode=True)
    one, two, three = lesson.players
    ok(lesson.post("class-list", {"text": "Priya Shah\nOmar Aziz\n=Zed\n"}))
    ok(lesson.post("pick", {"name": "Priya Shah"}, one))
    ok(lesson.post("pick", {"name": "Priya Shah"}, one))
    assert ok(lesson.get("pick", two))["names"] == ["Omar Aziz", "=Zed"]
    assert refusal(lesson.post("pick", {"name": "Priya Shah"}, two)) == (409, "name_taken")
    assert refusal(lesson.post("pick", {"name": "Anything"}, two)) == (409, "name_taken")
    assert refusal(lesson.post("pick", {"name": "Omar Aziz"}, one)) == (409, "already_picked")
    assert refusal(lesson.post("members/2/label", {"label": "Me"}, two)) == (403, "host_only")
    assert refusal(lesson.post("name", {"name": "Typed"}, two)) == (403, "name_is_fixed")
    lesson.start()
    lesson.win_dip(one)
    ok(lesson.post("close"))
    ok(lesson.post("members/2/label", {"label": "Omar Aziz"}))

    assert [(row["label"], row["points"], row["note"]) for row in lesson.results()] == [
        ("Priya Shah", "1000", ""),
        ("Omar Aziz", "0", ""),
        ("", "0", ""),
        ("'=Zed", "", "not picked"),
    ]
    assert [each["label"] for each in ok(lesson.get("desk"))["people"]] == ["Priya Shah", "Omar Aziz", ""]
    public = [lesson.view(), lesson.view(three), one.room(lesson.room(one)), unpacked(lesson.archive())]
    assert "Priya" not in str([*public, ok(lesson.get("pick", three))])

    ok(one.delete("account"))
    assert lesson.results()[0]["label"] == ""


def test_a_party_has_no_labels_for_whoever_takes_it_over_to_read(party):
    friday = party("Ann")
    assert refusal(friday.post("members/1/label", {"label": "Ann Lee"})) == (409, "not_a_class")
    assert refusal(friday.post("class-list", {"text": "Ann Lee"})) == (409, "not_a_class")


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Ng",
        "\ufeffAnn Lee\r\n\r\n  Bo\N{NO-BREAK SPACE}Ng  \r\n",
        "First name\tSurname\nAnn\tLee\nBo\tNg\n\t\n",
        "1. Ann Lee\n2) Bo Ng",
        "No.\tName\n1\tAnn Lee\n2\tBo Ng",
        "• Ann Lee\r- Bo Ng",
        'Name\n"Ann Lee",\n"Bo Ng",',
        "Ann Lee, Bo Ng",
        "Ann Lee;Bo Ng;",
        "1.Ann Lee\n2.Bo Ng",
        "Ann Lee <ann@school.example>; Bo Ng <bo@school.example>",
        "Ann\tLee\t8B\t04/03/2012\tann@school.example\nBo\tNg\t8B\t11/12/2011\t",
        "Class 8B\t\t\n\t\t\nStudent ID\tPupil's name\tNeeds\nS104\tAnn Lee\tDyslexia\nS221\tBo Ng\t",
        "\tPreferred Forename\tLegal Surname\tGender\n\tAnn\tLee\tF\n\tBo\tNg\tM",
        'Notes,First Name,Last Name,Email\n"Shy, but keen",Ann,Lee,ann@school.example\n,Bo,Ng,',
        "first_name;last_name;house\nAnn;Lee;Oak\nBo;Ng;Elm\n;;",
    ],
)
def test_a_class_list_is_read_however_it_was_pasted(text):
    assert class_list.read(text) == ["Ann Lee", "Bo Ng"]


@pytest.mark.parametrize(
    "text",
    [
        "Lee, Ann\nNg, Bo",
        "Lee,Ann,2012-03-04\nNg,Bo,2011-12-11",
        'Student,Mark\n"Lee, Ann",B\n"Ng, Bo",A',
        "Last name, First name\tMark\nLee, Ann\tB\nNg, Bo\tA",
    ],
)
def test_a_class_list_keeps_surnames_first(text):
    assert class_list.read(text) == ["Lee, Ann", "Ng, Bo"]


def test_a_class_list_keeps_names_as_they_are_written():
    pupils = ["Zoë O'Neil-Díaz", "李 明", "Sam 1", "Sam 2", "Ann Child"]
    assert class_list.read("\n".join(pupils)) == pupils
    assert class_list.read("Ann\tChild\nBo\tLast\nCy\tNg") == ["Ann Child", "Bo Last", "Cy Ng"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ann\nBo\nann", "Ann is on the list twice"),
        ("Ann\n" + "B" * 81, "Name 2 can be at most 80"),
        ("\n".join(f"Pupil {n}" for n in range(201)), "at most 200"),
        ("ann@school.example\nbo@school.example", "no names in that"),
        ("Name\n" + "B" * 200_000, "A line can hold at most"),
    ],
)
def test_a_class_list_that_cannot_work_says_why(text, words):
    with pytest.raises(Invalid, match=words):
        class_list.read(text)


def test_an_absent_player_sits_out_and_rejoins_their_team_when_they_are_back(party, skip):
    friday = party("Ann", "Bo", "Cy", "Di")
    ann, bo, cy, di = friday.players
    ok(friday.post("seating", {"tables": [[1], [2, 3]]}))
    only_these_stay(friday, skip, ann, bo)
    friday.start(table_size=2, seating="kept")
    assert friday.groups() == [[1], [2]]

    assert friday.room(cy) == friday.room(bo)
    friday.win_dip(ann)
    friday.win_dip(bo)
    assert friday.view()["status"] == "waiting"
    assert friday.audited()["standings"][-1] == {"member": 4, "points": 0, "rank": 3}

    only_these_stay(friday, skip, di)
    assert len(friday.start()["tables"]) == 1
    assert len(friday.start(seat_absent=True)["tables"]) == 4


def test_nobody_is_credited_for_a_round_in_which_they_never_acted(party):
    friday = party("Ann", "Idle")
    ann, idle = friday.players
    friday.start(**PUZZLE, table_size=2)
    friday.start(table_size=2)
    friday.win_dip(ann)

    assert [row["rounds"] for row in friday.view()["standings"]] == [[None, 1000], [None, None]]
    assert (friday.view(idle)["you"]["idle"], friday.view(ann)["you"]["idle"]) == (True, False)
    assert friday.audited()["rescored"] == []


def test_a_page_that_calls_time_by_itself_earns_nothing(party, skip):
    friday = party("Ann", "Idle")
    ann, idle = friday.players
    friday.start("festival", 2, options={"preset": "feast", "clock": 30})
    room = friday.room(ann)
    ann.play(room, ann.state(room)["choices"][0])
    skip(3600)
    idle.play(room, {"type": "call_time", "round": 1})
    assert [row["rounds"] == [None] for row in friday.end()["standings"]] == [False, True]


def test_a_move_counts_though_the_host_then_moves_its_maker(party):
    friday = party("Ann", "Bo")
    ann = friday.players[0]
    ok(friday.post("seating", {"tables": [[1, 2]]}))
    cy = friday.admit("Cy")
    friday.start(table_size=2, seating="kept", options={"goal": 30})
    ann.play(friday.room(ann), DIP)
    ok(friday.post("members/1/move", {"table": 2}))
    friday.win_dip(cy)
    friday.end()

    assert friday.points() == {"Ann": 1000, "Cy": 1000, "Bo": 0}
    assert friday.audited()["rescored"] == []


def test_a_removal_keeps_played_rounds_in_the_results_and_can_be_undone(party):
    friday = party("Ann", "Bo")
    ann = friday.players[0]
    friday.start(**PUZZLE)
    play(ann, first := friday.room(ann), CLASSIC_WIN)
    points = friday.points()
    friday.start()
    room = friday.room(ann)
    ok(friday.post("members/1/remove"))

    assert friday.points() == {"Bo": 0}
    *_, row = friday.results()
    assert (row["name"], int(row["points"]), row["rank"], row["note"]) == (
        "Ann",
        points["Ann"],
        "",
        "removed",
    )
    assert refusal(ann.post(f"rooms/{first}/chat", {"text": "Rude"})) == (403, "removed")
    assert refusal(friday.post("members/1/restore", by=ann)) == (403, "removed")

    for _ in range(2):
        ok(friday.post("members/1/restore"))
    assert (friday.points(), friday.room(ann)) == (points, room)
    ann.play(room, DIP)
    assert refusal(friday.post("members/9/restore")) == (404, "no_member")


def test_one_who_has_left_can_be_removed_and_is_not_restored_to_a_table(party):
    friday = party("Ann", "Bo")
    friday.start()
    friday.win_dip(friday.players[0])
    ok(friday.post("leave", by=friday.players[0]))
    assert len(ok(friday.post("members/1/remove"))["standings"]) == 1
    restored = ok(friday.post("members/1/restore"))
    assert (len(restored["standings"]), restored["players"]) == (2, 1)


def test_a_newcomer_in_mid_round_waits_for_the_host_or_the_next_round(party):
    friday = party("Ann")
    friday.start(**PUZZLE)
    anns = friday.room(friday.players[0])
    spy, late = friday.admit("Spy"), friday.admit("Late")
    ok(friday.post("leave", by=spy))
    friday.join(spy)

    assert (friday.room(spy), friday.view(spy)["you"]["waiting"]) == (None, True)
    assert spy.get(f"rooms/{anns}").status_code == 404
    assert refusal(friday.post("members/2/admit", by=spy)) == (403, "host_only")
    for _ in range(2):
        ok(friday.post("members/3/admit"))
    assert friday.room(late)
    assert [each["name"] for each in friday.view()["members"] if each["waiting"]] == ["Spy"]

    ok(friday.post("leave", by=late))
    friday.start()
    assert friday.room(spy)
    assert friday.room(friday.join(late))


def test_the_host_can_let_every_newcomer_straight_in(party):
    friday = party("Ann")
    friday.start()
    bo = friday.admit("Bo")
    assert not ok(friday.post("newcomers", {"wait": False}))["newcomers_wait"]
    assert friday.room(bo)
    assert friday.room(friday.admit("Cy"))


def test_the_top_three_takes_in_a_whole_tie_or_says_how_many_it_leaves_out(party, monkeypatch):
    friday = party("Ann", "Bo", "Cy", "Di", "Ed")
    friday.start()
    for player in friday.players[:4]:
        friday.win_dip(player)
    seen = friday.view()
    assert (len(seen["podium"]), seen["podium_left_out"], seen["ranked"]) == (4, 0, 5)

    monkeypatch.setattr("toadstool_games.gatherings.reading.snapshot.PODIUM_NAMES", 3)
    seen = friday.end()
    assert (len(seen["podium"]), seen["podium_left_out"]) == (3, 1)
