"""The work that the database does for a page does not depend on how many games there are."""

import pytest
from django.core.management import call_command

from tests.spilled.support import play_first_moves
from tests.support import growth
from tests.support.bot import ok
from toadstool_games.rooms.moderation import rooms as moderation
from toadstool_games.rooms.people import accounts, identity
from toadstool_games.rooms.reading import history, presence


@pytest.fixture
def world(staff, monkeypatch):
    made = growth.World(staff)
    # The live lists cost by the rooms where people are, and earlier tests' players linger for a minute.
    monkeypatch.setattr(presence.register, "rooms", lambda: {made.room["id"]})
    return made


def costs(world, pages):
    for page in pages:
        world.get(page)  # as the first look at a player's past must read it all
    return {page: world.cost(page) for page in pages}


def dearer(before, after):
    return {
        page: ((queries, work), after[page])
        for page, (queries, work) in before.items()
        if after[page][0] > queries or after[page][1] >= 2.5 * work
    }


@pytest.mark.slow
def test_ten_times_the_games_on_a_server_is_no_more_work(world, monkeypatch):
    monkeypatch.setattr("toadstool_games.rooms.admin.base.ReadOnly.list_per_page", 5)
    monkeypatch.setattr("toadstool_games.gatherings.admin.GatheringAdmin.list_per_page", 5)
    pages = [*growth.PLAYERS_PAGES, *growth.LOBBY, *growth.ADMIN_LISTS]
    world.add(1000)
    before = costs(world, pages)
    world.add(9000)
    assert dearer(before, costs(world, pages)) == {}


@pytest.mark.slow
def test_ten_times_a_players_finished_games_is_no_more_work(world):
    (unfinished,) = ok(world.ann.get("me/rooms?status=playing"))["results"]
    play_first_moves(world.ann, unfinished)
    world.add(2000)
    world.add(200, anns=True)
    pages = set(growth.PLAYERS_PAGES) - {"spilled/challenges"}  # which are found through the player's seats
    before, played = costs(world, pages), ok(world.ann.get("festival/record"))["festivals"]
    world.add(1800, anns=True)
    assert dearer(before, costs(world, pages)) == {}
    assert ok(world.ann.get("festival/record"))["festivals"] == played + 360
    assert ok(world.ann.get("spilled/record"))["streak"] == {"current": 1, "best": 200}


def test_a_kept_sum_follows_new_games_a_login_a_purge_and_a_rebuild(guest, monkeypatch):
    monkeypatch.setattr(history, "READ_AFRESH", 1)
    ann, phone, added = guest("Ann"), guest(), []

    def add(so_far, attempts):
        added.extend(attempts)
        return so_far + [attempt.room for attempt in attempts]

    def finish(bot):
        bot.play(room := bot.create("dip", {"goal": 1}), {"type": "dip"})
        return room["id"]

    def summed():
        added.clear()
        return history.fold(identity.credential_for(ann.token).player, "dip", add, [])

    earlier, rooms = finish(phone), []
    for _ in range(4):
        rooms.append(finish(ann))
        assert summed() == summed() == rooms
        assert len(added) == 1

    ok(ann.post("account", {"username": "ann", "password": "damp woodland floor"}))
    accounts.log_in("ann", "damp woodland floor", identity.credential_for(phone.token))
    assert summed() == [earlier, *rooms]
    moderation.purge("admin", earlier, "spam")
    assert summed() == rooms
    call_command("rebuild", verbosity=0)
    assert summed() == rooms
    assert len(added) == 4


def test_a_long_admin_list_is_counted_only_a_few_pages_ahead(world, monkeypatch):
    monkeypatch.setattr("toadstool_games.rooms.admin.base.ReadOnly.list_per_page", 2)
    world.add(10)
    for page, total in [("1", "10+"), ("5", "18+"), ("6", "20"), ("x", "10+")]:
        assert f"{total} rooms" in world.staff.get("/admin/rooms/room/", {"p": page}).text
