"""No way of changing content leaves a published puzzle that cannot be won."""

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection

from tests.spilled.support import UNWINNABLE, errors, puzzle_of, saved
from tests.support.bot import ok
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import pool
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import library
from toadstool_games.spilled.models import Area, AuthoredPuzzle, Critter, Pack

# Only a Newt's second basket lets it gather in the Jungle.
NEWTS = puzzle_of("newt", 2, 3, 4)
# Only 196 lines win, but the forecast leads to one.
PLAIN = {
    "critters": ["sheep", "crocodile", "crocodile", "goose", "penguin", "penguin", "gopher", "grizzly"],
    "locations": [
        {"type": "canyon", "mushrooms": 25},
        {"type": "beach", "mushrooms": 14},
        {"type": "jungle", "mushrooms": 13},
    ],
}


@pytest.fixture
def puzzle(author):
    pack = Pack.objects.create(name="Pond", published=True)
    saved(author.add("critter", name="Newt", pack=pack.pk, baskets=2))
    saved(author.add_puzzle("Newts", NEWTS, published="on"))
    author.messages()
    return AuthoredPuzzle.objects.get(slug="newts")


def newt():
    return Critter.objects.get(key="newt")


def pond():
    return Pack.objects.get(key="pond")


def import_pond(author, **changes):
    file = author.export(pond())
    file["critters"] = [{**file["critters"][0], **changes}]
    return author.upload("pack", file, replace="on")


WEAKENED = {"traits__0__trigger": "played", "traits__0__effect": "baskets", "traits__0__amount": -1}
HARMFUL_EDITS = {
    "stat": (lambda author: author.edit(newt(), baskets=1), "cannot be won"),
    "trait": (lambda author: author.edit(newt(), **WEAKENED), "cannot be won"),
    "delete": (lambda author: author.delete(newt()), "no card named newt"),
    "bulk delete": (lambda author: author.act("delete_selected", newt(), post="yes"), "no card named newt"),
    "delete pack": (lambda author: author.delete(pond()), "no card named newt"),
    "bulk delete pack": (lambda author: author.act("delete_selected", pond(), post="yes"), "no card named"),
    "unpublish pack": (lambda author: author.edit(pond(), published=False), "draft pack Pond"),
    "bulk unpublish": (lambda author: author.act("unpublish", pond()), "draft pack Pond"),
    "move": (
        lambda author: author.edit(newt(), pack=Pack.objects.create(name="Later").pk),
        "draft pack Later",
    ),
    "import a change": (lambda author: import_pond(author, baskets=1), "cannot be won"),
    "import without it": (lambda author: import_pond(author, name="Eft"), "no card named newt"),
}


@pytest.mark.parametrize(("edit", "reason"), HARMFUL_EDITS.values(), ids=HARMFUL_EDITS)
def test_a_harmful_edit_asks_first_and_then_withdraws_the_puzzle(author, puzzle, edit, reason):
    pond_before, entries = Catalog.load(drafts=True).find("pond"), LogEntry.objects.count()
    question = edit(author)
    assert "Newts" in question.text
    assert reason in question.text
    assert Catalog.load(drafts=True).find("pond") == pond_before
    assert AuthoredPuzzle.objects.get(pk=puzzle.pk).published
    assert (LogEntry.objects.count(), list(question.context["messages"])) == (entries, [])

    saved(author.confirm(question))
    assert Catalog.load(drafts=True).find("pond") != pond_before
    assert not AuthoredPuzzle.objects.get(pk=puzzle.pk).published
    assert sum("“Newts” is now a draft" in message for message in author.messages()) == 1


def test_an_edit_to_an_areas_trait_lists_every_puzzle_that_it_touches(author, puzzle):
    question = author.edit(Area.objects.get(key="jungle"), traits__0__threshold=3)
    assert [effect.title for effect in question.context["question"].consequences] == [
        "The classic deal",
        "Newts",
    ]


def test_a_change_of_grade_is_shown_and_the_puzzle_stays_published(author):
    question = author.edit(Critter.objects.get(key="frog"), baskets=9)
    assert "Hard (level 6), 85 winning lines" in question.text
    saved(author.confirm(question))
    classic = AuthoredPuzzle.objects.get()
    assert classic.published
    assert classic.winning_lines > 299
    assert f"{classic.winning_lines:,} winning lines" in question.text


def test_a_puzzle_is_graded_by_its_level_once_upkeep_has_rated_it(author, guest):
    saved(author.add_puzzle("Plain", PLAIN, published="on"))
    AuthoredPuzzle.objects.filter(slug="plain").update(level=None)  # as an upgrade leaves it
    ann = guest()
    assert ann.create("spilled", {"authored": "plain"})["state"]["difficulty"] == "hard"

    library.rate_one()
    room = ann.create("spilled", {"authored": "plain"})
    assert (
        room["state"]["difficulty"] == ok(ann.get("spilled/puzzles"))["puzzles"][-1]["difficulty"] == "easy"
    )
    assert "the grade" in ok(ann.get(f"rooms/{room['id']}/audit"))["solved"]


def test_consent_covers_only_what_was_shown(author, puzzle):
    question = author.edit(newt(), baskets=1)
    saved(author.add_puzzle("Later", puzzle_of("newt", 1, 2, 3), published="on"))
    again = author.confirm(question)
    assert "Later" in again.text
    assert newt().baskets == 2
    saved(author.confirm(again))


def test_a_withdrawn_puzzle_gives_up_its_day(author, puzzle, calendar):
    tomorrow = calendar(1)
    calendar(0)
    saved(author.edit(puzzle, daily_on=tomorrow))
    question = author.edit(newt(), baskets=1)
    assert f"no longer the daily puzzle of {tomorrow}" in question.text
    saved(author.confirm(question))
    assert AuthoredPuzzle.objects.get(pk=puzzle.pk).daily_on is None


def test_puzzles_follow_a_renamed_card_without_a_question(author, puzzle):
    saved(author.edit(newt(), name="Great  Newt"))
    saved(author.edit(Area.objects.get(key="beach"), name="Shore"))
    after = AuthoredPuzzle.objects.get(pk=puzzle.pk)
    assert (after.puzzle.critters[0], after.puzzle.locations[0].type) == ("great newt", "shore")
    assert (after.published, after.winning_lines) == (True, puzzle.winning_lines)


def test_drafts_are_regraded_without_a_question(author, puzzle):
    saved(author.act("unpublish", puzzle))
    saved(author.edit(newt(), baskets=1))
    assert AuthoredPuzzle.objects.get(pk=puzzle.pk).winning_lines == 0


def test_an_unwinnable_puzzle_can_be_saved_but_never_published(author):
    assert "cannot be won" in errors(author.add_puzzle("Doom", UNWINNABLE, published="on"))["published"]
    saved(author.add_puzzle("Doom", UNWINNABLE))
    doom = AuthoredPuzzle.objects.get(slug="doom")
    assert "cannot be won" in errors(author.edit(doom, published="on"))["published"]
    saved(author.act("publish", doom))
    assert "“Doom” is unchanged. This puzzle cannot be published: it cannot be won." in author.messages()
    assert (
        "cannot be won"
        in errors(author.edit(AuthoredPuzzle.objects.get(slug="classic"), mushrooms_1=999))["published"]
    )
    assert list(AuthoredPuzzle.objects.values_list("published", "winning_lines")) == [(True, 85), (False, 0)]


def test_the_solver_never_runs_while_the_database_is_locked(author, puzzle, monkeypatch):
    in_transaction = []

    def run(function, *arguments, **_):
        in_transaction.append(connection.in_atomic_block)
        return function(*arguments)

    monkeypatch.setattr(pool, "run", run)
    saved(author.edit(puzzle, mushrooms_1=7))
    saved(author.edit(newt(), baskets=3))
    assert in_transaction == [False, False]


def test_a_busy_solver_saves_nothing_and_loses_nothing(author, puzzle, monkeypatch):
    def full(*_, **__):
        raise Unavailable("busy", "The server is busy.")

    with monkeypatch.context() as patch:
        patch.setattr(pool, "run", full)
        page = author.edit(newt(), baskets=8)
    assert "The server is busy." in page.text
    assert newt().baskets == 2
    saved(author.confirm(page))
    assert newt().baskets == 8


def test_the_classic_pack_cannot_lose_its_last_area(author, guest):
    areas = list(Area.objects.filter(pack__key="classic"))
    file = author.export(Pack.objects.get(key="classic")) | {"areas": []}
    for reply in (
        author.act("delete_selected", *areas, post="yes"),
        author.upload("pack", file, replace="on"),
    ):
        assert "must keep at least one critter and one area" in reply.text
        assert "Make this change" not in reply.text
    assert len(guest().create("spilled")["state"]["cards"]["areas"]) == 3


def test_going_back_from_the_question_shows_the_form_as_it_was_filled_in(author, puzzle):
    form = author.edit(newt(), baskets=1, _revise="Go back")
    assert (errors(form), form.context["adminform"].form["baskets"].value()) == ({}, "1")
    assert newt().baskets == 2


def test_todays_daily_keeps_its_deal_and_date_once_it_has_been_played(author, puzzle, calendar, guest):
    saved(author.edit(puzzle, daily_on=calendar(0)))
    saved(author.edit(puzzle, mushrooms_1=1))
    guest().create("spilled", {"daily": True})
    for change in ({"mushrooms_1": 2}, {"daily_on": ""}):
        assert "fixed until its day has ended" in errors(author.edit(puzzle, **change))["daily_on"]
    saved(author.edit(puzzle, title="Newts again"))
    calendar(1)
    saved(author.edit(puzzle, mushrooms_1=2))


def test_a_new_puzzle_starts_as_the_classic_deal_even_after_a_rename(author):
    saved(author.edit(Critter.objects.get(key="grizzly"), name="Bruin"))
    assert author.fields("/admin/spilled/authoredpuzzle/add/")["critter_1"] == ["bruin"]
