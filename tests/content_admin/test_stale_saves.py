"""Two tabs, two authors or two clicks lose nobody's work."""

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.content_admin.support import entries, pages_of, restore_page, table
from tests.spilled.support import errors, saved
from toadstool_festival.models import FeastGuest, FeastLevel, FeastSpot, Preset, RandomName, Species
from toadstool_games.content_admin.pages import ContentAdmin
from toadstool_games.rooms.models import ListedWord
from toadstool_games.spilled.models import Area, AuthoredPuzzle, Critter, Lesson, Pack

# A field of each kind of content, and two new values for it.
EDITS = {
    Critter: ("art", "lizard", "beaver"),
    Area: ("art", "swamp", "jungle"),
    Pack: ("description", "First", "Second"),
    AuthoredPuzzle: ("title", "First", "Second"),
    Lesson: ("title", "First", "Second"),
    Preset: ("blurb", "First", "Second"),
    Species: ("name", "First", "Second"),
    RandomName: ("name", "First", "Second"),
    FeastLevel: ("blurb", "First", "Second"),
    FeastSpot: ("name", "First", "Second"),
    FeastGuest: ("name", "First", "Second"),
    ListedWord: ("word", "first", "second"),
}


@pytest.fixture
def newt(database):
    return Critter.objects.create(pack=Pack.objects.create(name="Pond"), name="Newt", art="lizard", time=4)


def test_the_table_above_has_every_page_of_both_games():
    pages = {
        model: page
        for model, page in admin.site._registry.items()
        if model._meta.app_label in ("spilled", "festival")
    }
    assert set(pages) == set(EDITS) - {ListedWord}
    assert all(isinstance(page, ContentAdmin) for page in pages.values())


@pytest.mark.parametrize("model", EDITS, ids=lambda model: model.__name__)
def test_every_form_refuses_a_stale_save_and_can_undo_its_first_edit(author, model):
    ListedWord.objects.create(word="none")
    (field, first, second), row = EDITS[model], model.objects.first()
    shipped, other_tab = getattr(row, field), author.fields(author.url(row))

    def stored():
        return getattr(model.objects.get(pk=row.pk), field)

    saved(author.edit(row, **{field: first}))
    page = author.submit(author.url(row), other_tab, **{field: second})
    assert (len(page.context["conflict"].differences), stored()) == (1, first)
    saved(author.resubmit(page))
    assert stored() == second

    saved(author.resubmit(restore_page(author, row, back=2)))
    assert stored() == shipped
    assert [len(changes) for _, _, changes in entries(author, row)] == [1, 1, 1, 0]


def test_saving_again_keeps_both_authors_changes(author, newt):
    other_tab = author.fields(author.url(newt))
    saved(author.edit(newt, time=5))
    page = author.submit(author.url(newt), other_tab, art="frog")
    assert table(page.context["conflict"].differences) == [
        ("Picture", "Lizard", "Lizard", "Frog"),
        ("Time", "4", "5", "4"),
    ]
    saved(author.resubmit(page))
    assert Critter.objects.values_list("time", "art").get(pk=newt.pk) == (5, "frog")


def test_a_form_with_errors_remembers_what_it_was_opened_with(author, newt):
    page = author.edit(newt, baskets="lots")
    assert "baskets" in errors(page)
    Critter.objects.filter(pk=newt.pk).update(time=5)
    assert "was changed while you had it open" in author.resubmit(page, baskets=2).text


def test_rows_of_an_inline_are_merged_one_by_one(author):
    preset = Preset.objects.get(key="classic")
    url, names = author.url(preset), [guest.name for guest in preset.guests.all()]
    other_tab, new = author.fields(url), f"guests__{len(names)}__name"
    saved(author.edit(preset, guests__0__satisfaction=2, guests__1__DELETE="on", **{new: "Theirs"}))
    page = author.submit(url, other_tab, guests__0__name="Renamed", guests__2__DELETE="on", **{new: "Mine"})
    assert "Not saved" in page.text
    saved(author.resubmit(page))
    assert sorted(guest.name for guest in preset.guests.all()) == sorted(
        ["Renamed", *names[3:], "Theirs", "Mine"]
    )
    assert preset.guests.get(name="Renamed").satisfaction == 2


def test_a_record_deleted_under_an_open_form_can_be_saved_back(author, newt):
    other_tab = author.fields(author.url(newt))
    saved(author.delete(newt))
    page = author.submit(author.url(newt), other_tab, baskets=7)
    assert "was deleted while you had it open" in page.text
    assert not Critter.objects.filter(key="newt").exists()
    saved(author.resubmit(page, page.context["form_url"]))
    assert Critter.objects.values_list("pk", "baskets", "time").get(key="newt") == (newt.pk, 7, 4)


@pytest.mark.parametrize("opened", ["", "[]", '{"fields": {}, "inlines": []}'])
def test_a_damaged_hidden_field_is_a_bad_request(author, newt, opened):
    assert author.edit(newt, _opened=opened).status_code == 400


@pytest.mark.parametrize("model", [Pack, RandomName])
def test_a_double_click_saves_once_and_says_so_once(author, model):
    url = f"{pages_of(model)}/add/"
    for name in ("Added", "Changed"):
        fields = author.fields(url)
        first, second = (author.submit(url, fields, name=name) for _ in range(2))
        saved(second)
        assert (second.url, len(author.messages())) == (first.url, 1)
        url = author.url(model.objects.get(name=name))
    assert len(entries(author, model.objects.get(name="Changed"))) == 2
    assert "name" in errors(author.submit(f"{pages_of(model)}/add/", name="Changed"))


def test_a_double_click_imports_once_but_another_file_is_no_repeat(author):
    url = "/admin/spilled/pack/import/"
    fields = author.fields(url)
    for name in (b"Pond", b"Pond", b"Moor"):
        file = b'{"name": "%s", "critters": [], "areas": []}' % name
        saved(author.submit(url, fields, file=SimpleUploadedFile("pack.json", file)))
    assert Pack.objects.filter(key__in=["pond", "moor"]).count() == 2
