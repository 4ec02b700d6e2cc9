"""A lesson as a teacher and their pupils see it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gathering_pages import carry_on, confirm, table_of
from tests.browser.support import PHONE, assert_sound, bot_of, press
from tests.gatherings.support import PUZZLE, Party
from tests.spilled.support import CLASSIC_WIN, play
from tests.support.bot import ok


@pytest.fixture
def teacher(visitor):
    return visitor("Teacher")


@pytest.fixture
def lesson(teacher, server):
    lesson = Party(lambda _: bot_of(teacher, server), title="Year 8", class_mode=True)
    teacher.goto(f"/gatherings/{lesson.id}")
    return lesson


def join_in(tablet):
    """The pupil's woodland name."""
    press(tablet, "Join in")
    return tablet.locator(".ga-me h2").inner_text()


def test_two_pupils_share_a_tablet_and_the_teacher_knows_who_is_who(visitor, server, teacher, lesson):
    press(teacher, "Paste a class list")
    teacher.get_by_label("One name to a line").fill("Priya\tShah\nOmar\tAziz\n")
    confirm(teacher, "Save the list")
    tablet = visitor(width=PHONE)
    tablet.goto(f"/join/{lesson.code}")
    priya = join_in(tablet)
    tablet.get_by_label("Which of these are you?").select_option("Priya Shah")
    assert_sound(tablet)
    press(tablet, "That is me")
    expect(teacher.locator(".ga-people li", has_text=priya)).to_contain_text("Priya Shah")

    lesson.start(**PUZZLE, table_size=2)
    room = table_of(tablet, 1)
    expect(tablet.locator(".ga-table-bar")).to_contain_text(priya)
    expect(teacher.get_by_role("button", name="Play too")).to_have_count(0)
    teacher.locator(".ga-table").get_by_role("link").click()
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Stream this table").click()
    expect(opened.value.locator(".bare .sp-board")).to_be_visible()
    opened.value.close()
    teacher.get_by_role("link", name="Back to the gathering").click()
    play(bot_of(tablet, server), room, CLASSIC_WIN)
    expect(tablet.locator(".ga-homeward")).to_be_visible()
    expect(tablet.locator(".chat-form")).to_be_hidden()

    tablet.goto(f"/join/{lesson.code}")
    expect(tablet.get_by_role("button", name=f"Carry on as {priya}")).to_be_visible()
    tablet.get_by_role("button", name="Someone else").click()
    omar = join_in(tablet)
    press(teacher, f"Manage {omar}")
    teacher.get_by_label("Who is this?").fill("Omar Aziz")
    confirm(teacher, "Save")
    expect(teacher.get_by_text("2 of 2 have picked")).to_be_visible()
    assert [(row["label"], row["points"] != "0") for row in lesson.results()] == [
        ("Priya Shah", True),
        ("Omar Aziz", False),
    ]

    press(teacher, f"Manage {omar}")
    press(teacher, "Remove")
    with visitor.losing(tablet, lesson.id, 403):
        confirm(teacher, "Remove")
        expect(tablet.get_by_role("alert")).to_have_text("The host removed you.")
    assert_sound(teacher)
    press(teacher, f"Restore {omar}")
    expect(tablet.locator(".ga-me h2")).to_have_text(omar)
    tablet.goto(f"/join/{lesson.code}")
    carry_on(tablet)
    expect(tablet.locator(".ga-me h2")).to_have_text(omar)


def test_hidden_names_stay_hidden_and_a_name_is_freed_from_one_who_left(server, teacher, lesson):
    ok(lesson.post("class-list", {"text": "Priya Shah\nOmar Aziz"}))
    joker = lesson.join(server.guest())
    name = lesson.view(joker)["you"]["name"]
    ok(lesson.post("pick", {"name": "Priya Shah"}, joker))
    ok(lesson.post("leave", by=joker))
    teacher.get_by_text("Show real names on this page").click()
    teacher.reload()
    press(teacher, f"Manage {name}")
    expect(teacher.get_by_role("dialog")).to_contain_text("To see or change who this is")
    assert "Priya" not in teacher.content()

    press(teacher, "Remove")
    confirm(teacher, "Remove")
    assert ok(lesson.get("pick", lesson.join(server.guest())))["names"] == ["Priya Shah", "Omar Aziz"]


def test_a_double_click_drops_one_round_and_an_outage_leaves_no_message(visitor, teacher, lesson):
    ok(lesson.post("playlist", {"rounds": [{"game": "festival"}] * 3}))
    drop = teacher.get_by_role("button", name="Drop round 1")
    drop.click()
    expect(teacher.locator(".ga-playlist li")).to_have_count(2)
    teacher.mouse.down(click_count=2)  # the second click, after the list has moved up
    teacher.mouse.up(click_count=2)

    visitor.allow_outage()
    teacher.context.set_offline(True)
    press(teacher, "New code")
    expect(teacher.get_by_text("The server cannot be reached")).to_be_visible()
    teacher.context.set_offline(False)
    expect(teacher.get_by_text("The server cannot be reached")).to_have_count(0)
    assert lesson.view()["queued"] == 2


def test_the_code_slide_counts_the_names_that_do_not_fit(server, teacher, lesson):
    for _ in range(34):
        lesson.join(server.guest())
    teacher.goto(f"/gatherings/{lesson.id}/screen")
    expect(teacher.locator(".ga-more")).to_have_text(re.compile(r"and \d+ more"))
    teacher.evaluate("document.fonts.ready")
    box = teacher.locator(".ga-names").bounding_box()
    names = [name.bounding_box() for name in teacher.locator(".ga-names li").all()]
    shown = sum(name["y"] < box["y"] + box["height"] for name in names)
    expect(teacher.locator(".ga-more")).to_have_text(f"and {34 - shown} more")
