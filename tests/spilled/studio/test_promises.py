"""What the admin says of dailies, packs and lessons is what players get, however the edit is made."""

import pytest

from tests.content_admin.support import deleted, undelete
from tests.spilled.support import attempt, errors, puzzle_of, saved
from tests.support.bot import ok, refusal
from toadstool.rules import Refusal
from toadstool_games.spilled.engine.cards import AreaCard, Cards, CritterCard
from toadstool_games.spilled.hands import dealer
from toadstool_games.spilled.models import Area, AuthoredPuzzle, Critter, Lesson, Pack

NEWTS = puzzle_of("newt", 2, 3, 4)


@pytest.fixture
def pond(database):
    pack = Pack.objects.create(name="Pond", published=True)
    Critter.objects.create(pack=pack, name="Newt", art="lizard", baskets=2)
    return pack


@pytest.fixture
def daily(author, pond, calendar, guest):
    """Today's, which has been played."""
    saved(author.add_puzzle("Newts", NEWTS, published="on", daily_on=calendar(0)))
    guest().create("spilled", {"daily": True})
    author.messages()
    return AuthoredPuzzle.objects.get(slug="newts")


def ready_made(bot):
    return [puzzle["slug"] for puzzle in ok(bot.get("spilled/puzzles"))["puzzles"]]


def import_as_draft(author, daily):
    bundle = author.export(daily)
    bundle["puzzles"][0] |= {"published": False, "daily_on": None}
    return author.upload("authoredpuzzle", bundle, replace="on")


def test_a_played_daily_cannot_be_withdrawn_in_any_way(author, daily, pond):
    export, newt = author.export(daily), Critter.objects.get(key="newt")
    ways = {
        "form": lambda: author.edit(daily, published=False, daily_on=""),
        "bulk": lambda: author.client.get(author.act("unpublish", daily).url),
        "import": lambda: import_as_draft(author, daily),
        "delete": lambda: author.delete(daily),
        "bulk delete": lambda: author.act("delete_selected", daily, post="yes"),
        "delete its pack": lambda: author.delete(pond),
        "unpublish its pack": lambda: author.act("unpublish", pond),
        "weaken its card": lambda: author.edit(newt, baskets=1),
    }
    for way, withdraw in ways.items():
        page = withdraw().text
        assert ("has been played" in page, "Make this change" in page) == (True, False), way
        assert author.export(daily) == export, way
    saved(author.upload("authoredpuzzle", export, replace="on"))


def test_a_daily_that_an_older_release_withdrew_stays_secret_and_gets_its_date_back(author, daily, stranger):
    export = author.export(daily)
    AuthoredPuzzle.objects.filter(pk=daily.pk).update(published=False, daily_on=None)
    saved(author.act("publish", daily))
    assert ready_made(stranger) == ["classic"]
    saved(author.upload("authoredpuzzle", export, replace="on"))
    assert author.export(daily) == export


def test_a_copy_of_the_daily_is_hidden_until_its_day_is_over(author, daily, guest, calendar):
    ann = guest()
    saved(author.add_puzzle("Copy", NEWTS, published="on"))
    assert ready_made(ann) == ["classic"]
    assert refusal(attempt(ann, {"authored": "copy"})) == (400, "unknown_puzzle")
    calendar(2)
    assert ready_made(ann) == ["classic", "newts", "copy"]


def test_withdrawing_a_past_daily_says_that_the_archive_keeps_it(author, daily, calendar):
    calendar(2)
    saved(author.delete(daily))
    assert any("still get it in the archive" in said for said in author.messages())
    assert "passed" in errors(undelete(author, AuthoredPuzzle, "Newts", mushrooms_1=1))["daily_on"]
    saved(undelete(author, AuthoredPuzzle, "Newts"))
    assert AuthoredPuzzle.objects.get(pk=daily.pk).daily_on == daily.daily_on


def test_a_pack_that_deals_nothing_cannot_be_offered_in_any_way(author, pond):
    newt = Critter.objects.get(key="newt")
    Area.objects.create(pack=pond, name="Mud", art="swamp")
    assert "deal no puzzle" in author.edit(newt, baskets=0).text

    saved(author.act("unpublish", pond))
    saved(author.edit(newt, baskets=0))
    for page in (
        author.edit(pond, published="on"),
        author.act("publish", pond),
        author.upload("pack", author.export(pond), replace="on", publish="on"),
    ):
        assert "deal no puzzle" in page.text
    assert not Pack.objects.get(pk=pond.pk).published


def test_publishing_a_pack_with_no_areas_says_that_nobody_is_offered_it(author):
    saved(author.add("pack", name="Moor", published="on"))
    assert any("can deal nothing" in said for said in author.messages())


def test_hands_gives_up_early_on_cards_that_deal_nothing(monkeypatch):
    tries, candidate = [], dealer._candidate
    monkeypatch.setattr(dealer, "_candidate", lambda *given: tries.append(1) or candidate(*given))
    cards = Cards((CritterCard("Mayfly", "frog", 1, 1),), (AreaCard("Mud", "swamp", 1),))
    with pytest.raises(Refusal, match="cannot deal Hands"):
        dealer.deal(cards, 2, "easy", "seed")
    assert len(tries) == dealer.MAX_UNPLAYABLE


def test_lessons_outlive_a_rename_whole_and_can_be_saved(author):
    holders = [row for row in Lesson.objects.all() if "crocodile" in row.problem.puzzle.critters]
    saved(author.edit(Critter.objects.get(key="crocodile"), name="Caiman"))
    assert any(f"“{holders[0]}”" in said for said in author.messages())
    for lesson in {row.problem.hands: row for row in holders}.values():
        saved(author.edit(lesson, title="Still here"))
        assert Lesson.objects.get(pk=lesson.pk).problem.board() == lesson.problem.board()

    lesson = holders[0]
    saved(author.delete(lesson))
    saved(undelete(author, Lesson, next(iter(deleted(author, Lesson)))))
    slots = {
        f"critter_{n}": "caiman"
        for n, kind in enumerate(lesson.problem.puzzle.critters, 1)
        if kind == "crocodile"
    }
    saved(author.edit(lesson, **slots))
    assert "caiman" in Lesson.objects.get(pk=lesson.pk).problem.puzzle.critters
