import json

import pytest

from tests.spilled.support import CLASSIC, UNWINNABLE, errors, saved
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.files.pack_file import MAX_PACK_BYTES, read_pack
from toadstool_games.spilled.models import AuthoredPuzzle, Critter, Pack

NEWT = {"name": "Newt", "art": "lizard", "baskets": 2, "time": 3}
REST = {"trigger": "night", "target": "self", "effect": "rest"}


def pack_with(second):
    return {"name": "Pond", "critters": [NEWT, {**NEWT, "name": "Eft", **second}]}


def bundle_with(second):
    first = {"title": "One", "slug": "one", "published": True, "daily_on": "2999-01-01", "puzzle": CLASSIC}
    puzzles = [first, {**first, "title": "Two", "slug": "two", "daily_on": None, **second}]
    return {"format": "toadstool-puzzles/1", "puzzles": puzzles}


def test_a_pack_survives_export_and_import(author):
    wildwood = Pack.objects.get(key="wildwood")
    file = author.export(wildwood, "export/with-lessons")
    assert read_pack(file) == shipped.pack("wildwood")
    saved(author.delete(wildwood))
    saved(author.upload("pack", json.dumps(file, indent=2).replace("\n", "\r\n").encode("utf-16")))
    imported = Pack.objects.get(key="wildwood")
    assert not imported.published
    assert author.export(imported, "export/with-lessons") == file


def test_replacing_a_pack_can_turn_a_critter_into_an_area(author):
    saved(author.upload("pack", pack_with({"art": "Lady Beetle"}), publish="on"))
    assert Critter.objects.get(key="eft").art == "lady-beetle"
    file = {"name": "POND", "critters": [NEWT], "areas": [{"name": "Eft", "art": "swamp"}]}
    saved(author.upload("pack", file, replace="on"))
    pond = Catalog.load(drafts=False).find("pond")
    assert pond.cards == read_pack(file).cards


def test_a_bad_pack_names_its_field_and_imports_nothing(author):
    before = Catalog.load(drafts=True)
    cases = [
        (pack_with({"time": 0}), "'time' in critter 2"),
        (pack_with({"art": "lizzard"}), "'art' in critter 2: there is no picture called 'lizzard'. Did you"),
        (pack_with({"name": "FROG"}), "'name' in critter 2"),
        (pack_with({"name": "newt"}), "`name` 'newt'"),
        (pack_with({"traits": [REST] * 3}), "'traits' in critter 2"),
        (pack_with({"traits": [{**REST, "effect": "explode"}]}), "'effect' in trait 1 in critter 2"),
        ({**pack_with({}), "name": "classic"}, "already a pack named"),
        ({**pack_with({}), "name": "Two\nlines"}, "pack's name"),
        (b"{", "not valid JSON"),
        (b"[" * 5000, "nest"),
        (b" " * (MAX_PACK_BYTES + 1), "too large"),
    ]
    for file, words in cases:
        assert words in errors(author.upload("pack", file))["file"]
    assert Catalog.load(drafts=True) == before


def test_puzzles_survive_export_and_import(author):
    bundle = bundle_with({"published": False, "puzzle": UNWINNABLE})
    saved(author.upload("authoredpuzzle", bundle))
    rows = list(AuthoredPuzzle.objects.exclude(slug="classic"))
    assert [row.winning_lines for row in rows] == [85, 0]
    assert "“Two”: cannot be won." in author.messages()
    assert json.loads(author.act("export_selected", *rows).content) == bundle

    saved(author.upload("authoredpuzzle", bundle_with({}), replace="on"))
    assert AuthoredPuzzle.objects.filter(published=True).count() == 3


def test_a_bundle_is_read_as_people_save_it(author):
    text = json.dumps(bundle_with({})).replace('"title"', '" Title "').replace("20", '"20"')
    saved(author.upload("authoredpuzzle", text.replace('"puzzles"', '"Puzzles"').encode("utf-16")))
    assert AuthoredPuzzle.objects.get(slug="two").file == CLASSIC


def test_bad_puzzles_name_their_field_and_import_nothing(author):
    cases = [
        ({"puzzle": UNWINNABLE}, "'published' in puzzle 2"),
        ({"puzzle": {"critters": ["frg"] * 8}}, "In puzzle 2: There is no critter"),
        ({"slug": "classic"}, "'slug' in puzzle 2"),
        ({"slug": "one"}, "'slug' in puzzle 2"),
        ({"slug": "12"}, "'slug' in puzzle 2"),
        ({"title": " "}, "'title' in puzzle 2"),
        ({"daily_on": "2999-01-01"}, "'daily_on' in puzzle 2"),
        ({"daily_on": "soon"}, "'daily_on' in puzzle 2"),
    ]
    for second, field in cases:
        assert field in errors(author.upload("authoredpuzzle", bundle_with(second)))["file"]
    assert AuthoredPuzzle.objects.count() == 1


@pytest.mark.parametrize(("name", "slug"), [("Classic", "classic-2"), ("7", "puzzle-7"), ("<b>茸", "b")])
def test_a_plain_puzzle_file_becomes_a_graded_draft(author, name, slug):
    saved(author.upload("authoredpuzzle", json.dumps(CLASSIC).upper().encode("utf-16"), f"{name}.json"))
    row = AuthoredPuzzle.objects.get(slug=slug)
    assert (row.title, row.file, row.winning_lines, row.published) == (name, CLASSIC, 85, False)


def test_what_generate_wrote_becomes_numbered_drafts(author):
    lines = f"{json.dumps(CLASSIC)}\r\n{json.dumps(UNWINNABLE)}\r\n"
    saved(author.upload("authoredpuzzle", lines.encode("utf-16"), "Week.json"))
    drafts = AuthoredPuzzle.objects.filter(published=False).order_by("slug")
    assert [(row.title, row.winning_lines) for row in drafts] == [("Week 1", 85), ("Week 2", 0)]


def test_names_stay_text_in_pages_and_downloads(author):
    markup = '"><i>x</i>'
    saved(author.upload("pack", {"name": markup, "critters": [{**NEWT, "name": markup}]}))
    pack = Pack.objects.last()
    pages = ["pack/", f"pack/{pack.pk}/change/", "critter/", f"critter/{pack.cards.get().pk}/change/"]
    for page in [*pages, "authoredpuzzle/add/"]:
        html = author.client.get(f"/admin/spilled/{page}").text
        assert "&lt;i&gt;x" in html
        assert "<i>x" not in html
    download = author.client.get(author.url(pack, "export"))
    assert download["Content-Disposition"] == 'attachment; filename="ixi.json"'


def test_a_file_given_to_the_wrong_import_is_sent_to_the_right_one(author):
    for file in (bundle_with({}), CLASSIC):
        assert "Import it under Puzzles" in errors(author.upload("pack", file))["file"]
    pack = author.export(Pack.objects.get(key="wildwood"))
    assert "Import it under Packs" in errors(author.upload("authoredpuzzle", pack))["file"]


def test_a_file_with_one_key_of_the_other_kind_is_told_of_that_key(author):
    puzzle = {"critters": CLASSIC["critters"], "areas": CLASSIC["locations"]}
    assert "unknown key 'areas'" in errors(author.upload("authoredpuzzle", puzzle))["file"]
    assert (
        "unknown key 'locations'" in errors(author.upload("pack", pack_with({}) | {"locations": []}))["file"]
    )
