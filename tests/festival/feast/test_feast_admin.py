import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test import Client

from tests.support.bot import ok
from toadstool_festival.models import FeastGuest, FeastLevel, FeastSpot, FeastTable
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import pool

ADMIN = "/admin/festival"


def edit(staff, level="easy", **changes):
    """Posts the level's page as it stands. `tables_1_guests` is a field of the second table."""
    row = FeastLevel.objects.get(key=level)
    form = {"title": row.title, "key": row.key, "listed": "on"}
    for name in ("waves", "tables"):
        rows = getattr(row, name).values()
        form |= {f"{name}-{total}_FORMS": len(rows) for total in ("TOTAL", "INITIAL")}
        form |= {f"{name}-{n}-{field}": value for n, each in enumerate(rows) for field, value in each.items()}
    form |= {name[0] + name[1:].replace("_", "-"): value for name, value in changes.items()}
    return staff.post(f"{ADMIN}/feastlevel/{row.pk}/change/", form)


def complaints(reply):
    """By the name of the field that each is shown at."""
    forms = [reply.context["adminform"].form]
    found = {}
    for inline in reply.context["inline_admin_formsets"]:
        forms += inline.formset.forms
        for error in inline.formset.non_form_errors():
            found[inline.formset.prefix] = error
    return found | {form.add_prefix(name): said[0] for form in forms for name, said in form.errors.items()}


def trial(client, level="easy", places=2, batch=0):
    row = FeastLevel.objects.get(key=level)
    return client.get(f"{ADMIN}/feastlevel/{row.pk}/trial/{places}/?batch={batch}")


def test_an_edit_reaches_the_next_feast_and_never_one_that_has_begun(staff, guest):
    ann = guest()
    begun = ann.create("festival", {"preset": "feast"})
    saved = edit(staff, title="Picnic", tables_0_guests=2, tables_0_rich=30)
    assert "How often bots win" in staff.get(saved["Location"]).text

    assert ann.room(begun, at=0)["state"] == begun["state"]
    state = ann.create("festival", {"preset": "feast"})["state"]
    assert (state["title"], len(state["guests"]), state["stocks"]["rich"]) == ("Picnic", 2, 30)


def test_a_copy_of_a_level_is_offered_played_and_outlived(staff, guest):
    assert edit(staff, "hard", title="Banquet", key="banquet", _saveasnew="on").status_code == 302
    ann = guest()
    offered = [level["key"] for level in ok(ann.get("festival/levels"))["results"]]
    assert (offered, FeastTable.objects.count()) == (["easy", "medium", "hard", "banquet"], 24)

    room = ann.create("festival", {"preset": "feast", "difficulty": "banquet"})
    staff.post(f"{ADMIN}/feastlevel/{FeastLevel.objects.last().pk}/delete/", {"post": "yes"})
    assert ann.play(room, {"type": "close"})["state"]["title"] == "Banquet"
    assert ok(ann.post(f"rooms/{room['id']}/rematch"))["state"]["difficulty"] == "easy"


BAD_LEVELS = [
    ({"key": "other"}, "key", "keeps its key"),
    ({"title": "HARD"}, "title", "has this title"),
    ({"waves_0_patience": 1}, "waves-0-patience", "must wait 2 rounds"),
    ({"waves_3_round": 14}, "waves-3-patience", "beyond round 14"),
    ({"waves_1_round": ""}, "waves-1-round", "required"),
    ({f"waves_{row}_DELETE": "on" for row in range(4)}, "waves", "Waves: a level needs at least one"),
    ({"tables_5_places": 5}, "tables", "Seats: each size of table needs one row. Missing: 6"),
    ({"tables_1_fair": 59}, "tables-1-fair", "less than rich"),
    ({"tables_1_pins": 13}, "tables-1-pins", "12"),
    ({"tables_0_guests": 20}, "tables-0-guests", "a table of 1 cannot feed 20 guests"),
]


def test_a_bad_level_is_not_saved_and_the_field_is_named(staff):
    before = list(FeastTable.objects.values())
    for changes, field, words in BAD_LEVELS:
        found = complaints(edit(staff, **changes))
        assert list(found) == [field]
        assert words in found[field]
    assert list(FeastTable.objects.values()) == before


def test_no_transaction_is_open_while_a_level_is_tried_and_a_busy_server_keeps_the_form(staff, monkeypatch):
    def busy(*_, **__):
        assert not connection.in_atomic_block
        raise Unavailable("busy", "The server is busy.")

    monkeypatch.setattr(pool, "run", busy)
    reply = edit(staff, title="Picnic")
    assert "not saved yet. The server is busy." in complaints(reply)["tables"]
    assert 'value="Picnic"' in reply.text
    assert trial(staff, batch=4).json()["detail"] == "The server is busy."


def test_the_bots_win_rate_follows_an_edit(staff):
    before = trial(staff, "hard").json()
    edit(staff, "hard", tables_1_guests=3, tables_1_effort=30, tables_1_pins=6)
    assert before["won"] < trial(staff, "hard").json()["won"] <= before["played"]
    for odd in ({"places": 7}, {"batch": 5}, {"batch": "x"}):
        assert trial(staff, **odd).status_code == 404


def test_an_editor_of_levels_alone_gets_the_same_checks_and_others_get_no_trial(database):
    editor, client = User.objects.create_user("editor", is_staff=True), Client()
    client.force_login(editor)
    assert (trial(Client()).status_code, trial(client).status_code) == (302, 403)
    editor.user_permissions.add(Permission.objects.get(codename="change_feastlevel"))
    assert list(complaints(edit(client, tables_0_guests=20))) == ["tables-0-guests"]


def test_bad_spots_and_guests_are_not_saved_and_the_field_is_named(staff):
    oak, russet = FeastSpot.objects.get(name="oak").pk, FeastGuest.objects.get(name="Russet").pk
    guests = dict(FeastGuest.objects.values_list("name", "pk"))
    zed = {"name": "Zed", "likes": "both"}
    for page, form, field in [
        ("feastspot/add", {"name": "OAK", "picture": "oak"}, "name"),
        ("feastspot/add", {"name": "elm", "picture": "elm"}, "picture"),
        (f"feastspot/{oak}/change", {"name": "oak", "picture": "bramble"}, "picture"),
        ("feastguest/add", zed | {"name": "a\x1bb"}, "name"),
        ("feastguest/add", zed | {"resistant": "on"}, "resistant"),
        ("feastguest/add", zed | {"pet": guests["Mina"]}, "pet"),
        ("feastguest/add", zed | {"pet": russet}, "pet"),
        ("feastguest/add", zed | {"picture": "owl", "pet": guests["Bumble"]}, "pet"),
        (f"feastguest/{russet}/change", zed, "picture"),
    ]:
        assert list(complaints(staff.post(f"{ADMIN}/{page}/", form))) == [field], form
    assert staff.post(f"{ADMIN}/feastguest/add/", zed | {"pet": guests["Bumble"]}).status_code == 302


@pytest.mark.parametrize(
    ("model", "reason"),
    [(FeastSpot, "at least 3 trees"), (FeastGuest, "at least 20 guests"), (FeastLevel, "which is built in")],
)
def test_what_every_deal_needs_cannot_be_deleted(staff, model, reason):
    rows = list(model.objects.values_list("pk", flat=True))
    form = {"action": "delete_selected", "_selected_action": rows[:1], "post": "yes"}
    assert reason in staff.post(f"{ADMIN}/{model._meta.model_name}/", form).text
    assert model.objects.count() == len(rows)
