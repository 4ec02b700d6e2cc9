"""Pages behind a real nginx that lets no WebSocket through."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.gathering_pages import table_of
from tests.browser.support import PHONE, bot_of, host_room, open_room, press, wait_for_event
from tests.browser.support_games import FORAGE, forage_button, journal, players
from tests.gatherings.support import PUZZLE, Party, until
from tests.spilled.support import CLASSIC_WIN, play
from tests.support.filters import STRIPPED, SWALLOWED, HttpOnly
from tests.support.polling import Poller
from tests.support.services import require


@pytest.fixture
def network(request, server, visitor):
    require("nginx")
    visitor.allow_outage()
    with HttpOnly(server, sockets=getattr(request, "param", STRIPPED)) as nginx:
        yield nginx


@pytest.mark.parametrize("network", [STRIPPED, SWALLOWED], ids=["refused", "swallowed"], indirect=True)
def test_a_room_falls_back_and_returns_to_a_socket(visitor, server, network):
    ann, bo = visitor("Ann", server=network), server.guest("Bo")
    heard = []
    ann.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    room = host_room(ann, "festival")
    bo.join(room)
    forage_button(ann).click()
    wait_for_event(ann, 2)
    assert not heard

    network.let_sockets_through()
    seq = 2
    while not heard:  # moves go on while it changes over
        assert seq < 200, "It never returned to a socket."
        seq = bo.play(room, FORAGE)["event"]["seq"]
        wait_for_event(ann, seq)
        ann.wait_for_timeout(500)
    requests = []
    ann.on("request", lambda request: requests.append(request.url))
    forage_button(ann).click()
    wait_for_event(ann, seq + 1)
    assert len(bo.log(room)) == seq + 2
    assert not [url for url in requests if "/poll/" in url or url.endswith("/actions")]
    expect(players(ann)).to_contain_text("0 watching")


def test_more_tabs_than_connections_leave_room_for_moves(visitor, network):
    first = visitor("Ann", server=network)
    room = host_room(first, "festival")
    tabs, waiting, most = [first], set(), []

    def began(request):
        if "cursor=" in request.url and "wait=false" not in request.url:
            waiting.add(request.frame)
            most.append(len(waiting))

    first.context.on("request", began)
    first.context.on(
        "requestfinished", lambda request: "/poll/" in request.url and waiting.discard(request.frame)
    )
    for _ in range(6):
        tabs.append(first.context.new_page())
        open_room(tabs[-1], room)
    forage_button(tabs[-1]).click()
    for tab in tabs:
        wait_for_event(tab, 1)
        expect(journal(tab)).to_have_count(2)
    assert max(most) <= 4


def test_a_class_of_thirty_plays_a_round(visitor, network):
    teacher, tablet = visitor("Teacher", server=network), visitor(width=PHONE, server=network)
    lesson = Party(lambda _: bot_of(teacher, network), class_mode=True)
    teacher.goto(f"/gatherings/{lesson.id}")
    tablet.goto(f"/join/{lesson.code}")
    press(tablet, "Join in")
    expect(tablet.locator(".ga-me h2")).to_be_visible()
    pupils = [lesson.join(network.guest()) for _ in range(29)]

    def take_part(pupil):
        with ExitStack() as feeds:
            calls = feeds.enter_context(Poller(network.url, lesson.path, pupil.token))
            room = until(calls, lambda place: place["room"])["room"]
            table = feeds.enter_context(Poller(network.url, f"rooms/{room}", pupil.token))
            seq = table.next("room")["room"]["seq"]
            play(pupil, room, CLASSIC_WIN)
            while table.next("event")["state"]["status"] == "playing":
                pass
            assert table.events() == list(range(seq + 1, table.events()[-1] + 1))

    expect(teacher.locator(".ga-people li")).to_have_count(30)
    with ThreadPoolExecutor(29) as threads:
        playing = threads.map(take_part, pupils)
        lesson.start(**PUZZLE, seat_absent=True)
        room = table_of(tablet, 1)
        expect(teacher.locator(".ga-table").first).to_be_visible()
        play(bot_of(tablet, network), room, CLASSIC_WIN)
        list(playing)
    expect(tablet.locator(".ga-homeward")).to_be_visible()
    points = lesson.points()
    assert len(points) == 30
    assert all(points.values())
