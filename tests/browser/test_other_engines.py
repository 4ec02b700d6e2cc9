"""The main flows, in a stock Firefox and in WebKit. A console error or a CSP violation fails the test."""

import pytest

from tests.browser import firefox, webkit
from tests.browser.conftest import find_browser
from tests.browser.spilled_table import CLASSIC, CLASSIC_WIN, send
from tests.browser.support import DESKTOP, PHONE
from tests.browser.windows import ENTER, ESCAPE
from tests.support.server import eventually

SEATED = ".room[data-seated=true][data-link=live]"
COUNT_TRIES = """(() => {
  const [RealSocket, realFetch] = [WebSocket, fetch];
  window.tries = { sockets: 0, probes: 0 };
  window.WebSocket = new Proxy(RealSocket, {
    construct: (_, given) => (tries.sockets++, new RealSocket(...given)),
  });
  window.fetch = (url, options) => ((tries.probes += url === "/livez"), realFetch(url, options));
})()"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "firefox":
        launched = firefox.launched(find_browser("Firefox", "firefox-esr", "firefox"), folder)
    else:
        launched = webkit.launched(
            find_browser("WebKit", "WebKitWebDriver"), find_browser("Xvfb", "Xvfb"), folder
        )
    with launched as running:
        yield running


@pytest.fixture
def person(engine, server):
    windows = []

    def arrive(width=DESKTOP, at=server):
        windows.append(engine.window(at.url, width))
        return windows[-1]

    engine.take_errors()
    yield arrive
    errors = engine.take_errors()
    for window in windows:
        window.close()
    assert errors == []


def take_seat(window, room, name):
    window.goto(f"/rooms/{room['id']}#invite={room['invite']}")
    window.type_in("dialog input[name=name]", name + ENTER)
    window.sees(SEATED)


def play(window, critter, area):
    window.press(".sp-hand button", index=critter)
    window.press(".sp-board > .sp-stage .sp-area-button", index=area)
    window.press(".sp-prompt .primary")


def test_an_invited_friend_wins_a_puzzle_chats_and_watches_the_replay(person, server):
    ann, bo = server.guest("Ann"), person(PHONE)
    room = ann.create("spilled", CLASSIC | {"mode": "free"})
    take_seat(bo, room, "Bo")
    for turn, move in enumerate(CLASSIC_WIN):
        if turn % 3:
            send(ann, room, move)
        else:
            play(bo, *move)
        bo.sees(f".sp-board[data-turn='{turn + 1}']")
    bo.sees(".sp-ending")
    bo.sees("button", "Watch a solution")
    assert ann.state(room)["status"] == "won"
    assert bo.evaluate("document.documentElement.scrollWidth <= innerWidth")

    bo.type_in("input[aria-label=Message]", "Well played" + ENTER)
    bo.sees("[aria-label=Messages]", "Well played")
    bo.goto(f"/rooms/{room['id']}/replay?at=2")
    bo.press("button", "Next event")
    bo.sees("[data-seq='3']")


def test_a_newcomer_plays_hands_with_a_bot_from_the_home_page(person):
    ann = person()
    ann.goto("/")
    ann.press("button", "Try it with a bot")
    ann.sees(".sp-hands[data-mine=true]")
    turn = ann.evaluate("document.querySelector('.sp-hands').dataset.turn")
    play(ann, 0, 0)
    ann.sees(f".sp-hands:not([data-turn='{turn}'])")
    ann.goto(ann.evaluate("location.pathname"))
    ann.sees(SEATED)


def test_a_round_of_feast(person, server):
    host, bo = server.guest("Ann"), person()
    room = host.create("festival", {"preset": "feast", "seats": 2})
    bo.goto("/verify")
    bo.evaluate("localStorage.setItem('toadstool.feast.learnt', 'yes')")
    take_seat(bo, room, "Bo")
    host.play(room, host.state(room)["choices"][0])
    bo.press("button[data-anchor=spot-0]")
    bo.sees(".feast-telling")
    bo.type(ESCAPE)
    bo.sees("h2, h3", "Round 2 of")


def test_a_gathering_seats_someone_who_follows_its_link(person):
    host, ann = person(), person(PHONE)
    host.goto("/gather")
    host.press("button", "Get a code")
    code = host.until("document.querySelector('.ga-code')?.innerText")
    ann.goto(f"/join/{''.join(code.split())}")
    ann.type_in("input[name=name]", "Ann" + ENTER)
    ann.sees("main", "Keep this page open")
    host.sees("main", "Ann")
    host.press("button", "Start round 1")
    ann.sees(".ga-table-bar", "Round 1")
    ann.sees(SEATED)


def test_an_error_in_the_page_would_be_noticed(engine, person):
    ann = person()
    ann.goto("/")
    ann.evaluate(
        "document.head.append(Object.assign(document.createElement('style'), {textContent: 'a {}'}))"
    )
    eventually(lambda: ann.evaluate("true") and engine.take_errors())


@pytest.mark.parametrize("engine", ["firefox"], indirect=True)
def test_no_socket_fails_during_an_outage_so_firefox_holds_none_back(person, start_server):
    server = start_server()
    ann, bo = server.guest("Ann"), person(at=server)
    room = ann.create("festival")
    take_seat(bo, room, "Bo")
    bo.evaluate(COUNT_TRIES)

    server.kill()
    bo.sees("[role=alert]", "Connection lost")
    bo.until("tries.probes >= 3")
    bo.press("[aria-label=Forage] button")
    server.start()
    bo.sees("[data-seq='2']")
    assert bo.evaluate("tries.sockets") == 1
