"""What a gathering's host does between the start of a round and its end, and what happens without one."""

import pytest
from playwright.sync_api import expect

from tests.browser.gathering_pages import arrive, card_of, carry_on, confirm, table_of
from tests.browser.support import PHONE, assert_sound, bot_of, press
from tests.gatherings.support import PUZZLE, Party
from tests.support import time_travel
from toadstool_games.gatherings.reading.desk import STUCK_AFTER
from toadstool_games.gatherings.reading.snapshot import HOST_ABSENT_AFTER


@pytest.fixture
def server(start_server):
    return start_server(command=time_travel.COMMAND)


@pytest.fixture
def host(visitor):
    return visitor("Host")


@pytest.fixture
def party(host, server):
    party = Party(lambda _: bot_of(host, server))
    host.goto(f"/gatherings/{party.id}")
    return party


def phone_at(party, visitor, name):
    phone = visitor(width=PHONE)
    phone.goto(f"/join/{party.code.replace(' ', '')}")
    arrive(phone, name)
    expect(phone.get_by_text("Keep this page open")).to_be_visible()
    return phone


def test_the_host_locks_the_door_moves_a_player_and_sees_who_is_stuck(visitor, server, host, party):
    ann = phone_at(party, visitor, "Ann")
    for name in ("Bo", "Cy", "Di"):
        party.join(server.guest(name))
    host.get_by_role("switch", name="Lock the door").click()
    expect(host.get_by_role("heading", name="The door is locked")).to_be_visible()
    late = visitor(width=PHONE)
    visitor.allow("status of 4.*gatherings/knock")
    late.goto(f"/join/{party.code.replace(' ', '')}")
    expect(late.get_by_role("alert")).to_contain_text("locked")

    # The move overtakes Ann's request for her first table's receipt.
    delayed = []
    ann.route("**/receipt", lambda route: delayed.append(route), times=1)
    with ann.expect_request("**/receipt"):
        party.start(table_size=3, seat_absent=True, **PUZZLE)
    first = table_of(ann, 1)
    [other] = [table for table in party.view()["tables"] if table["room"] != first]
    press(host, "Manage Ann")
    with visitor.losing(ann, first, 404):
        confirm(host, f"Table {other['number']}")
        ann.wait_for_url(f"**table={other['room']}*")
        assert table_of(ann, 1) == other["room"]

    [receipt_request] = delayed
    with ann.expect_response(receipt_request.request.url) as overtaken:
        receipt_request.continue_()
    assert overtaken.value.status == 404
    assert table_of(ann, 1) == other["room"]
    expect(ann.get_by_role("alert")).to_have_count(0)

    time_travel.skip(server, STUCK_AFTER)
    expect(host.get_by_text("2 may be stuck.")).to_be_visible()
    expect(card_of(host, "Ann")).to_contain_text("are away")
    assert_sound(host)


def test_a_player_takes_over_from_a_host_who_has_gone_and_hands_back(visitor, server, host, party):
    ann = phone_at(party, visitor, "Ann")
    desk = host.url
    host.goto("about:blank")
    time_travel.skip(server, HOST_ABSENT_AFTER // 1000 + 1)
    press(ann, "Take over as host")
    expect(ann.get_by_role("heading", name="Let people in")).to_be_visible()
    assert_sound(ann)

    host.goto(desk)
    expect(host.get_by_text("Ann is the host")).to_be_visible()
    assert_sound(host)
    host.get_by_role("link", name="Join in").click()
    carry_on(host)
    press(ann, "Manage Host")
    press(ann, "Make host")
    with visitor.losing(ann, party.id, 403):
        confirm(ann, "Hand over")
        expect(ann.get_by_text("Keep this page open")).to_be_visible()
    expect(host.get_by_role("heading", name="Let people in")).to_be_visible()
