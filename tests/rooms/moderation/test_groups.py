"""Each shipped group reaches every admin page of its own job, and none of the other's."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission

from tests.support.bot import ok
from toadstool_games.rooms import registry
from toadstool_games.rooms.models import StaffAction
from toadstool_games.rooms.system import groups
from toadstool_games.spilled.models import Pack

GAME_APPS = {"spilled", "festival"}


@pytest.fixture
def a_row_of_everything(room, ann, bob, staff):
    message = ok(bob.post(f"rooms/{room['id']}/chat", {"text": "hey"}))
    ok(ann.post(f"rooms/{room['id']}/reports", {"message": message["id"]}))
    ok(ann.post("gatherings", {"title": "Friday"}))
    staff.post("/admin/rooms/listedword/add/", {"word": "wolf", "rule": "hide"})


def routes(model):
    """Every address that the model's admin serves, custom views included."""
    row = model.objects.order_by("pk").last()
    for route in admin.site.get_model_admin(model).get_urls():
        if route.name and (row or "<" not in str(route.pattern)):
            path = re.sub("<.*?>", lambda _: str(row.pk), str(route.pattern))
            yield f"/admin/{model._meta.app_label}/{model._meta.model_name}/{path}"


@pytest.mark.parametrize(("group", "apps"), [("Moderators", {"rooms", "gatherings"}), ("Authors", GAME_APPS)])
@pytest.mark.slow
def test_a_group_can_do_its_job_and_nothing_else(member_of, staff, a_row_of_everything, group, apps):
    member, recorded = member_of(group), StaffAction.objects.count()
    for model, pages in admin.site._registry.items():
        for path in routes(model):
            if model._meta.app_label in apps:
                assert member.get(path).status_code == staff.get(path).status_code, path
                continue
            assert member.get(path).status_code in (403, 405), path
            assert member.post(path, {"post": "yes", "reason": "spam"}).status_code == 403, path
        if model._meta.app_label in apps:
            mine, all_of_them = (client.get(next(iter(sorted(routes(model))))) for client in (member, staff))
            assert (
                pages.get_actions(mine.wsgi_request).keys()
                == pages.get_actions(all_of_them.wsgi_request).keys()
            )
    assert StaffAction.objects.count() == recorded


def test_drafts_are_for_authors_and_private_rooms_for_moderators(member_of, ann):
    Pack.objects.filter(key="wildwood").update(published=False)
    private = ann.create("dip", visibility="private")
    draft = {"game": "spilled", "options": {"pack": "wildwood", "difficulty": "easy"}}
    outcomes = []
    for member in (member_of("Authors"), member_of("Moderators")):
        token = {"Authorization": f"Bearer {ann.token}"}
        played = member.post("/api/v1/rooms", draft, "application/json", headers=token)
        outcomes.append((played.status_code, member.get(f"/api/v1/rooms/{private['id']}").status_code))
    assert outcomes == [(201, 404), (400, 200)]


def test_shipping_again_undoes_no_edit_but_takes_in_a_new_game(database, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.delitem(registry._games, "festival")
        groups.ship()
    Group.objects.get(name="Moderators").delete()
    Group.objects.get().permissions.remove(Permission.objects.get(codename="delete_pack"))
    Group.objects.update(name="Designers")
    groups.ship()
    held = set(Group.objects.get(name="Designers").permissions.values_list("codename", flat=True))
    assert (Group.objects.count(), "delete_pack" in held, "change_preset" in held) == (1, False, True)


def test_an_operators_own_group_of_the_same_name_gains_nothing(database):
    theirs = Group.objects.create(name="Moderators")
    groups.ship()
    assert not theirs.permissions.exists()
