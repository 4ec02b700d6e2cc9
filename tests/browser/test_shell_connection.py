"""Whatever happens to a socket, the page says so, heals by itself, and applies each action once."""

import json

from playwright.sync_api import expect

from tests.browser.support import announcements, host_room, open_room, wait_for_event, wait_until_live
from tests.browser.support_games import FORAGE, festival, forage_button, journal, players


class Line:
    """Stands between a page and its server, and loses the frames that a test tells it to."""

    def __init__(self, page):
        self.page = page
        self.sockets = []
        self.sent, self.answered = [], []
        self.lose_up = self.lose_down = lambda frame: False
        page.route_web_socket("**/ws/v1/rooms/**", self._connect)

    def _connect(self, socket):
        upstream = socket.connect_to_server()
        self.sockets.append(socket)

        def up(message):
            self.sent.append(json.loads(message))
            if not self.lose_up(self.sent[-1]):
                upstream.send(message)

        def down(message):
            self.answered.append(json.loads(message))
            if not self.lose_down(self.answered[-1]):
                socket.send(message)

        socket.on_message(up)
        upstream.on_message(down)

    def mend(self):
        self.lose_up = self.lose_down = lambda frame: False

    def wait_for(self, condition):
        for _ in range(400):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("It never happened.")


def lost_notice(page):
    return page.get_by_role("alert").filter(has_text="Connection lost")


def test_every_tab_catches_up_unaided_after_a_restart(visitor, start_server):
    visitor.allow_outage()
    server = start_server()
    ann, watcher = visitor("Ann", server=server), visitor(server=server)
    room = host_room(ann, "festival")
    bo = server.guest("Bo")
    bo.join(room)
    second_tab = ann.context.new_page()
    tabs = [ann, second_tab, watcher]
    for tab in tabs[1:]:
        open_room(tab, room)

    server.kill()
    for tab in tabs:
        expect(lost_notice(tab)).to_be_visible()
    forage_button(ann).click()
    server.start()
    bo.play(room, FORAGE)

    for tab in tabs:
        wait_for_event(tab, 3)
        expect(lost_notice(tab)).to_be_hidden()
        expect(journal(tab)).to_have_count(4)
    assert sorted(event["seat"] for event in bo.log(room)[2:]) == [0, 1]


def test_a_silent_socket_is_noticed_shown_and_mended(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = festival(bo)
    page.clock.install()
    line = Line(page)
    open_room(page, room)

    line.lose_down = lambda frame: True
    bo.play(room, FORAGE)
    page.clock.fast_forward(17_000)
    expect(lost_notice(page)).to_be_visible()
    wait_for_event(page, 0)

    line.wait_for(lambda: len(line.sockets) > 1)
    line.mend()
    page.clock.fast_forward(17_000)
    wait_for_event(page, 1)
    expect(lost_notice(page)).to_be_hidden()
    expect(announcements(page)).to_contain_text("Connected again.")
    assert "?since=0&lean=true" in line.sockets[1].url


def test_a_gap_is_filled_from_the_log(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = festival(bo)
    line = Line(page)
    open_room(page, room)

    line.lose_down = lambda frame: len(line.sockets) == 1 and frame.get("event", {}).get("seq") == 2
    for _ in range(3):
        bo.play(room, FORAGE)

    wait_for_event(page, 3)
    expect(journal(page)).to_have_count(4)
    assert "?since=1&lean=true" in line.sockets[1].url


def test_an_unanswered_action_is_resent_by_id_and_applies_once(visitor, server):
    page, reader = visitor("Ann"), server.stranger()
    line = Line(page)
    room = host_room(page, "festival")

    # First the action is lost, then it lands but its answer is lost.
    line.lose_up = lambda frame: len(line.sockets) == 1
    line.lose_down = lambda frame: len(line.sockets) == 2 and frame["type"] != "heartbeat"
    forage_button(page).click()
    line.wait_for(lambda: len(line.sent) == 1)
    line.sockets[0].close()
    # The ack follows a heartbeat. A page whose socket closed before any frame would resend by polling.
    line.wait_for(lambda: any(frame["type"] == "ack" for frame in line.answered))
    line.sockets[1].close()

    wait_for_event(page, 1)
    wait_until_live(page)
    assert len(line.sent) == 3
    assert {frame["id"] for frame in line.sent} == {event["id"] for event in reader.log(room)[1:]}
    assert len(reader.log(room)) == 2


def test_an_action_not_known_to_be_saved_is_resent(visitor):
    page = visitor("Ann")
    line = Line(page)
    host_room(page, "festival")

    line.lose_up = lambda frame: len(line.sent) == 1
    forage_button(page).click()
    line.wait_for(lambda: line.sent)
    refusal = {"type": "refused", "id": line.sent[0]["id"], "code": "unavailable", "detail": "Try again."}
    line.sockets[0].send(json.dumps(refusal))
    line.sockets[0].send(json.dumps({"type": "from_a_later_version"}))

    wait_for_event(page, 1)
    assert line.sent[0] == line.sent[1]


def test_two_tabs_of_one_player_both_work(visitor):
    first = visitor("Ann")
    room = host_room(first, "festival")
    second = first.context.new_page()
    open_room(second, room)

    for seq, tab in enumerate([first, second], start=1):
        forage_button(tab).click()
        wait_for_event(first, seq)
        wait_for_event(second, seq)
    expect(players(first).get_by_role("listitem")).to_have_count(1)
    expect(players(first)).to_contain_text("0 watching")
