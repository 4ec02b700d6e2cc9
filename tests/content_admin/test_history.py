"""Every change to content is listed with its author, and can be undone by the form's own rules."""

from django.contrib.auth.models import Permission, User
from django.test import Client

from tests.content_admin.support import deleted, entries, restore_page, undelete
from tests.spilled.support import errors, puzzle_of, saved
from toadstool_festival.models import FeastLevel, Preset, RandomName
from toadstool_games.content_admin import history
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.models import AuthoredPuzzle, Critter, Lesson, Pack

NIGHT = {"trigger": "night", "condition": "always", "target": "self", "effect": "baskets", "amount": 1}


def trait(number, **changes):
    return {f"traits__{number}__{field}": value for field, value in (NIGHT | changes).items()}


def add_newt(author, **values):
    saved(
        author.add("critter", name="Newt", pack=Pack.objects.create(name="Pond", published=True).pk, **values)
    )
    return Critter.objects.get(key="newt")


def test_the_history_says_who_changed_what(author):
    newt = add_newt(author)
    saved(author.edit(newt))  # changes nothing
    saved(author.edit(newt, time=5, **trait(0)))
    Critter.objects.filter(pk=newt.pk).update(baskets=2)
    file = author.export(newt.pack)
    file["critters"][0]["time"] = 6
    saved(author.upload("pack", file, replace="on"))
    imported, outside, edited, added = entries(author, newt)
    assert imported == ("admin", "Imported from a file.", [("Time", "5", "6")])
    assert outside == ("", history.OUTSIDE, [("Baskets", "1", "2")])
    assert edited[:2] == ("admin", "Edited the critter “Newt”.")
    assert [change[:2] for change in edited[2]] == [("Time", "3"), ("Trait", "")]
    assert "night" in edited[2][1][2]
    assert added == ("admin", "Added the critter “Newt”.", [])


def test_restore_removes_and_brings_back_traits(author):
    newt = add_newt(author, **trait(0))
    one = newt.printed()
    saved(author.edit(newt, **trait(0, amount=2), **trait(1, amount=3)))
    two = newt.printed()
    saved(author.edit(newt, traits__0__trigger="", traits__1__trigger=""))
    for back, card in ((1, two), (3, one)):
        saved(author.resubmit(restore_page(author, newt, back)))
        assert newt.printed() == card
    assert entries(author, newt)[0][1].startswith("Restored the critter “Newt” from 20")


def test_restore_asks_about_puzzles_and_is_checked_like_any_edit(author):
    newt = add_newt(author)
    saved(author.edit(newt, baskets=2))
    saved(author.add_puzzle("Newts", puzzle_of("newt", 2, 3, 4), published="on"))
    question = author.resubmit(restore_page(author, newt))
    assert "cannot be won" in question.text
    saved(author.confirm(question))
    _, why, changes = entries(author, AuthoredPuzzle.objects.get(slug="newts"))[0]
    assert (why.startswith("Restored the critter"), changes) == (True, [("Published", "Yes", "No")])

    saved(author.edit(newt, name="Eft"))
    saved(author.add("critter", name="Newt", pack=newt.pack_id))
    assert "already has a card named Newt" in errors(author.resubmit(restore_page(author, newt)))["name"]


def test_a_bulk_action_is_in_the_history(author):
    classic = AuthoredPuzzle.objects.get()
    saved(author.act("unpublish", classic))
    assert entries(author, classic) == [
        ("admin", "Unpublished from the list of puzzles.", [("Published", "Yes", "No")]),
        ("", history.FIRST, []),
    ]


def test_a_deleted_pack_comes_back_with_its_cards_and_lessons(author):
    def wildwood():
        lessons = Lesson.objects.filter(pack__key="wildwood")
        return Catalog.load(drafts=True).find("wildwood"), list(lessons.values())

    before = wildwood()
    saved(author.delete(Pack.objects.get(key="wildwood")))
    revision = deleted(author, Critter)[before[0].cards.critters[0].name].revision
    assert (revision.user.username, revision.comment) == ("admin", "Deleted the pack “Wildwood”.")
    saved(undelete(author, Pack, "Wildwood"))
    assert before[1]
    assert wildwood() == before
    assert deleted(author, Pack) == deleted(author, Critter) == deleted(author, Lesson) == {}


def test_a_card_whose_name_was_taken_meanwhile_stays_deleted(author):
    newt = add_newt(author)
    saved(author.delete(newt.pack))
    saved(author.add("critter", name="Newt", pack=Pack.objects.create(name="Moor").pk))
    saved(undelete(author, Pack, "Pond"))
    assert any("“Newt” is still deleted. The pack Moor already has" in said for said in author.messages())
    assert list(deleted(author, Critter)) == ["Newt"]


def test_a_deleted_level_comes_back_with_its_waves_and_tables(author):
    def rows():
        level = FeastLevel.objects.get(key="banquet")
        return list(level.waves.values("round", "patience")), list(
            level.tables.values("places", "guests", "rich")
        )

    saved(author.edit(FeastLevel.objects.get(key="hard"), title="Banquet", key="banquet", _saveasnew="on"))
    before = rows()
    saved(author.act("delete_selected", FeastLevel.objects.get(key="banquet"), post="yes"))
    saved(undelete(author, FeastLevel, "Banquet"))
    assert rows() == before


def test_one_who_may_only_view_reads_the_history_but_cannot_restore(author):
    preset = Preset.objects.get(key="classic")
    saved(author.edit(preset, blurb="<b>New</b>"))
    viewer, user = Client(), User.objects.create_user("viewer", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_preset"))
    viewer.force_login(user)
    page = viewer.get(author.url(preset, "history")).text
    assert ("&lt;b&gt;New" in page, "_restore" in page) == (True, False)
    assert viewer.post(author.url(preset), author.fields(author.url(preset))).status_code == 403
    assert viewer.get("/admin/festival/randomname/deleted/").status_code == 403
    assert viewer.get(author.url(RandomName.objects.first(), "history")).status_code == 403


def test_a_version_of_something_else_is_not_found(author):
    first, second = RandomName.objects.all()[:2]
    saved(author.edit(first, name="Renamed"))
    for version in (history.versions(RandomName, second.pk).get().pk, "x", "9" * 30):
        assert author.client.get(author.url(first), {"_restore": version}).status_code == 404
