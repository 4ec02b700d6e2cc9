"""Each game that `startgame` writes, played to its end by three people, and replayed with no network."""

import os
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    PHONE,
    Visitors,
    announcements,
    assert_sound,
    bot_of,
    host_room,
    join_by_link,
    press,
    wait_for_event,
)
from tests.support.bot import ok
from tests.support.server import Server
from tests.support.templates import TEMPLATES, build_board, npm, start_game

OPTIONS = {"coop": {}, "cards": {"deals": 1}, "party": {"rounds": 2, "seconds": 600}}
MOVES = {"coop": "^Lift leaf", "cards": "^Play the", "party": r"\d+ berries"}
# What the board shows between a press and the server's answer.
SENT = {"coop": ".lifting", "cards": ".trick .new", "party": ".bush[aria-pressed=true]"}
SAID = {"coop": "found", "cards": "played the", "party": "met at .* Cy hid at .* in vain"}
ENDINGS = {"coop": "pantry is full|Winter came", "cards": "The game is over", "party": "picking is over"}
IMAGE_WIDTH = """async (node) => {
  const image = Object.assign(new Image(), { src: node.href.baseVal });
  await image.decode();
  return image.width;
}"""


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    projects = {template: start_game(folder, template, template) for template in TEMPLATES}
    build_board(projects["party"])
    return projects


@pytest.fixture(scope="module")
def site(projects, tmp_path_factory):
    path = os.pathsep.join(filter(None, [*map(str, projects.values()), os.environ.get("PYTHONPATH")]))
    with closing(Server(tmp_path_factory.mktemp("data"), PYTHONPATH=path)) as server:
        yield server.start()


@pytest.fixture
def visitor(browser, site):
    visitors = Visitors(browser, site)
    yield visitors
    assert visitors.close() == []


def open_moves(page, template):
    return page.get_by_role("button", name=re.compile(MOVES[template]), disabled=False)


def whose_move(players, room):
    """The first seat that has a move, and its moves."""
    moves = (
        (seat, ok(player.get(f"rooms/{room['id']}/moves"))["results"]) for seat, player in enumerate(players)
    )
    return next(((seat, listed) for seat, listed in moves if listed), (None, []))


def test_the_typescript_board_fits_the_published_types(projects):
    npm(projects["party"], "run", "check")


@pytest.mark.parametrize("template", TEMPLATES)
def test_three_play_by_keyboard_and_the_replay_works_offline(visitor, site, template, tmp_path):
    pages = [visitor("Ann"), visitor("<i>Bo</i>", width=PHONE, theme="dark"), visitor("Cy", width=PHONE)]
    ann, bo, _ = pages
    room = host_room(ann, template, OPTIONS[template])
    for page in pages[1:]:
        join_by_link(page, room)
    if template != "coop":
        press(ann, "Begin")
    expect(bo.locator(".board")).to_be_visible()
    players = [bot_of(page, site) for page in pages]

    made = 0
    while (turn := whose_move(players, room))[0] is not None:
        seat, moves = turn
        if made > 4:  # the rest is more of the same, and the API is quicker
            players[seat].play(room, moves[-1])
            continue
        page, seq = pages[seat], ok(players[0].get(f"rooms/{room['id']}"))["seq"]
        wait_for_event(page, seq)
        if made == 4:
            assert_sound(ann, bo)
            expect(announcements(bo)).to_contain_text(re.compile(SAID[template]))
        if template == "party" and made == 2:
            page.get_by_role("button", name="Lie in ambush").press("Enter")
        home = page.get_by_role("button", name=re.compile("^Go home with [3-9]"))
        (home if home.count() else open_moves(page, template).last).press("Enter")
        expect(page.locator(".room")).not_to_have_attribute("data-seq", str(seq))
        made += 1

    ending = re.compile(ENDINGS[template])
    expect(bo.get_by_role("heading", name=ending)).to_be_visible()
    expect(bo.get_by_role("region", name="Results")).to_be_visible()
    assert_sound(bo)

    (tmp_path / "replay.html").write_bytes(players[0].get(f"rooms/{room['id']}/replay.html").content)
    reader = visitor(offline=True)
    reader.goto((tmp_path / "replay.html").as_uri())
    expect(reader.locator("[data-seq]").first).to_be_visible()
    reader.keyboard.press("End")
    expect(reader.get_by_role("heading", name=ending)).to_be_visible()
    expect(reader.locator(".board")).to_have_css("display", "grid")
    if template == "party":
        assert reader.locator(".bush image").first.evaluate(IMAGE_WIDTH) > 0


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_press_shows_before_the_answer_and_a_refusal_takes_it_back(visitor, site, template):
    ann, held = visitor("Ann", width=PHONE), []

    def hold_moves(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: held.append((server, text)) if '"action"' in text else server.send(text)
        )

    ann.route_web_socket(re.compile("/ws/"), hold_moves)
    room = host_room(ann, template, OPTIONS[template])
    players = [bot_of(ann, site), site.guest()]
    players[1].join(room)
    if template != "coop":
        players[0].play(room, {"type": "begin"})
    while (turn := whose_move(players, room))[0] != 0:
        players[1].play(room, turn[1][0])
    wait_for_event(ann, ok(players[0].get(f"rooms/{room['id']}"))["seq"])
    ann.locator(".trick .new").evaluate_all(
        "(cards) => cards.forEach((card) => card.classList.remove('new'))"
    )

    count = open_moves(ann, template).count()
    open_moves(ann, template).first.tap()
    expect(ann.locator(SENT[template])).to_have_count(1)
    expect(open_moves(ann, template)).to_have_count(0)

    ((server, text),) = held
    server.send(re.sub(r'"(leaf|card|bush)":\d+', r'"\1":99', text))
    expect(ann.get_by_role("alert")).not_to_be_empty()
    expect(ann.locator(SENT[template])).to_have_count(0)
    expect(open_moves(ann, template)).to_have_count(count)
