import re
from pathlib import Path

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from tests.support.bot import ok
from toadstool_festival.content import load_shipped
from toadstool_festival.engine import setup
from toadstool_festival.models import PICTURES, Preset, RandomName, Species

ADMIN = "/admin/festival"
ALL_ON = dict.fromkeys(setup.Features.__struct_fields__, "on")


def preset_form(*guests, **fields):
    form = {
        "title": "Picnic",
        "key": "picnic",
        "listed": "on",
        **{"table_mushrooms": 1, "table_berries": 0, "table_poisonous": 0},
        **{f"{name}_times": 1 for name in ("mushroom", "berry", "poison")},
        **{f"{name}_out_of": 2 for name in ("mushroom", "berry", "poison")},
        "guests-TOTAL_FORMS": len(guests),
        "guests-INITIAL_FORMS": sum("id" in guest for guest in guests),
    }
    for row, guest in enumerate(guests):
        if "species" in guest:
            guest = guest | {"species": Species.objects.get(key=guest["species"]).pk}
        form |= {f"guests-{row}-{name}": value for name, value in ({"satisfaction": 0} | guest).items()}
    return form | fields


def edit_classic(staff, *new_guests, **fields):
    """Keeps the first guest, deletes the others, and adds `new_guests`."""
    classic = Preset.objects.get(key="classic")
    first, *others = classic.guests.values("id", "name")
    guests = [first, *(guest | {"DELETE": "on"} for guest in others), *new_guests]
    return staff.post(
        f"{ADMIN}/preset/{classic.pk}/change/", preset_form(*guests, **{"key": "classic"} | fields)
    )


def test_a_new_preset_is_offered_and_played_as_written(staff, guest):
    form = preset_form(
        {"name": "Ann", "likes": "berries", "pet": "rex"},
        {"name": "Rex", "species": "fox", "satisfaction": 2},
        **ALL_ON,
        berry_out_of=1,
        forages=5,
    )
    assert staff.post(f"{ADMIN}/preset/add/", form).status_code == 302
    ann = guest()
    offered = [offer["key"] for offer in ok(ann.get("festival/presets"))["results"]]
    assert offered == ["classic", "grand", "challenge", "picnic"]

    room = ann.create("festival", {"preset": "picnic"})
    for _ in range(3):
        ann.play(room, {"type": "forage", "food": "berry"})
        state = ann.play(room, {"type": "feed", "guest": 1, "food": "berry"})["state"]
    assert (state["status"], state["forages"]) == ("won", {"left": 2, "total": 5})


@pytest.mark.parametrize(
    ("guests", "fields", "complaint"),
    [
        ([], {"key": "Not A Key"}, "lower-case"),
        ([], {"key": "grand"}, "already exists"),
        ([], {"title": "GRAND"}, "Another preset has this title"),
        ([], {"title": "a\tb"}, "control characters"),
        ([], {"mushroom_out_of": 0}, "greater than or equal to 1"),
        ([], {"mushroom_out_of": ""}, "required"),
        ([], {"berry_times": 3}, "better than certain"),
        ([], {"table_mushrooms": 1000}, "999"),
        ([], {"table_berries": 2}, "berries are off"),
        ([], {"tastes": "on"}, "Tastes need berries"),
        ([], {"forages": 4}, "not yet content"),
        ([{"name": "Ann", "satisfaction": 4}], {}, "valid choice"),
        ([{"name": "Ann"}] * 101, {}, "at most 100"),
        ([{"name": "Rex", "species": "fox"}], {}, "animals are off"),
        ([{"name": "Ann", "pet": "Rex"}], ALL_ON, "no animal is called Rex"),
        ([{"name": "Ann", "pet": "Rex"}, *[{"name": "Rex", "species": "fox"}] * 2], ALL_ON, "more than one"),
        ([{"name": "Ann"}], {"forages": 1}, "cannot be won"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_preset_that_could_not_be_played_is_not_saved(staff, guests, fields, complaint):
    assert complaint in staff.post(f"{ADMIN}/preset/add/", preset_form(*guests, **fields)).text
    assert Preset.objects.count() == 3


def test_an_editor_of_presets_alone_gets_the_same_checks(database):
    editor = User.objects.create_user("editor", is_staff=True)
    editor.user_permissions.add(Permission.objects.get(codename="change_preset"))
    client = Client()
    client.force_login(editor)
    assert "Pets need animals" in edit_classic(client, pets="on").text


def test_edits_reach_the_next_festival_and_never_one_that_has_begun(staff, guest):
    ann = guest()
    classic, grand = ann.create("festival"), ann.create("festival", {"preset": "grand"})
    assert edit_classic(staff, {"name": "Zed"}, table_mushrooms=9).status_code == 302
    Species.objects.filter(key="boar").delete()
    RandomName.objects.all().delete()
    RandomName.objects.create(name="Only")

    assert ann.room(classic, at=0)["state"] == ann.state(classic) == classic["state"]
    boar = ann.play(grand, {"type": "invite", "species": "boar"})["state"]["guests"][-1]
    assert boar["name"] != "Only"
    assert ok(ann.get(f"rooms/{grand['id']}/audit"))["sound"]

    ann.play(classic, {"type": "close"})
    state = ann.play(ok(ann.post(f"rooms/{classic['id']}/rematch")), {"type": "invite"})["state"]
    assert state["table"]["mushrooms"] == 9
    assert [friend["name"] for friend in state["guests"]] == ["Hazel", "Zed", "Only"]


def test_a_built_in_preset_can_be_saved_as_a_new_one(staff, guest):
    assert edit_classic(staff, {"name": "Zed"}, key="picnic", _saveasnew="on").status_code == 302
    copy, original = (guest().create("festival", {"preset": key})["state"] for key in ("picnic", "classic"))
    assert [friend["name"] for friend in copy["guests"]] == ["Hazel", "Zed"]
    assert len(original["guests"]) == 4


def test_loading_again_undoes_no_edit(staff):
    edit_classic(staff, table_mushrooms=9)
    Species.objects.filter(key="boar").delete()
    load_shipped()
    assert Preset.objects.get(key="classic").table_mushrooms == 9
    assert not Species.objects.filter(key="boar").exists()


def delete_all(staff, model):
    chosen = list(model.objects.values_list("pk", flat=True))
    form = {"action": "delete_selected", "_selected_action": chosen, "post": "yes"}
    return staff.post(f"{ADMIN}/{model._meta.model_name}/", form)


def test_built_in_presets_keep_their_keys_and_cannot_be_deleted(staff):
    assert "keeps its key" in edit_classic(staff, key="other").text
    assert "Grand, which is built in" in delete_all(staff, Preset).text
    assert Preset.objects.count() == 3


def test_the_last_name_and_a_species_in_use_stay(staff):
    names = RandomName.objects.count()
    assert "at least one" in delete_all(staff, RandomName).text
    fox = Species.objects.get(key="fox")
    assert "Russet, in Grand" in staff.post(f"{ADMIN}/species/{fox.pk}/delete/", {"post": "yes"}).text
    assert RandomName.objects.count() == names
    assert Species.objects.filter(key="fox").exists()


def test_species_and_names_are_checked_and_bounded(staff):
    owl = {"name": "Owl", "key": "owl", "picture": "owl", "likes": "both"}
    assert "valid choice" in staff.post(f"{ADMIN}/species/add/", owl | {"picture": "dragon"}).text
    assert "control characters" in staff.post(f"{ADMIN}/randomname/add/", {"name": "a\x1bb"}).text
    assert staff.post(f"{ADMIN}/species/add/", owl).status_code == 302

    room_left = setup.MAX_NAMES - RandomName.objects.count()
    RandomName.objects.bulk_create(RandomName(name=f"Name {number}") for number in range(room_left))
    assert "at most 500" in staff.post(f"{ADMIN}/randomname/add/", {"name": "One more"}).text


@pytest.mark.parametrize("page", ["preset/", "preset/add/", "species/?q=fox", "randomname/"])
def test_the_pages_open(staff, page):
    assert staff.get(f"{ADMIN}/{page}").status_code == 200


def test_the_page_has_a_drawing_for_every_picture_on_offer():
    source = (Path(__file__).parents[2] / "frontend/src/festival/art/animals.ts").read_text()
    assert set(re.findall(r"^import (\w+) from", source, re.MULTILINE)) == {*PICTURES, "paws"}
