"""The page of `toadstool dev`, as an author uses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE, Visitors, assert_sound
from tests.support.dev import GAME, RULES, edited, running, write_package
from tests.third_game.highest import HIGHEST
from toadstool.testing import given

BOARD = """
import { label } from "./words.js";
export function mount(element, { act }) {
  return ({ view }) => element.replaceChildren(...view.hand.map((card) => {
    const button = document.createElement("button");
    button.textContent = `${label} ${card}`;
    button.onclick = () => act({ type: "play", card });
    return button;
  }));
}
"""
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "room.jsonl"));
  for (const type of ["dragover", "drop"])
    document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    with running("highest", write_package(tmp_path_factory.mktemp("highest"))) as dev:
        yield dev


@pytest.fixture
def open_page(browser, dev):
    visitors = Visitors(browser, dev)

    def open_page(**options):
        page = visitors(permissions=["clipboard-read", "clipboard-write"], **options)
        page.goto("/")
        return page

    yield open_page
    assert visitors.close() == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_step(page, text):
    expect(page.get_by_role("group", name="History")).to_contain_text(text)


def test_an_author_plays_with_no_board_saves_and_copies_a_test(dev, open_page):
    page, phone = open_page(), open_page(width=PHONE, theme="dark")
    press(page, "New game")
    dialog = page.get_by_role("dialog")
    for label, value in ("Players", "2"), ("Seed", "7"), ("Seconds", "5"):
        dialog.get_by_label(label).fill(value)
    press(page, "Start")
    expect_step(phone, "2 of 2")
    hands = given(HIGHEST, players=2, seed=7).state.hands

    page.get_by_role("region", name="Ann").get_by_role("button", name=f"play card {hands[0][0]}").click()
    expect_step(page, "3 of 3")
    form = page.get_by_role("form", name="Try a move")
    form.get_by_label("As JSON").fill('{"type": "play", "card": 99}')
    press(page, "Send")
    expect(page.get_by_role("alert")).to_contain_text("You do not hold that card.")
    form.get_by_label("Card").fill(str(hands[1][0]))
    press(page, "Send")
    expect_step(page, "4 of 4")
    press(page, "To deadline")
    expect(page.get_by_role("group", name="Clock")).to_contain_text("0:05")

    dev.save(edited("state.points[winner] + 1", "state.points[winner] + 2"))
    expect(page.get_by_role("alert")).to_contain_text("Step 4 is the first that differs")
    assert_sound(page, phone)
    dev.save("if")
    expect(page.get_by_role("alert")).to_contain_text("SyntaxError")
    dev.save(RULES)
    expect(page.get_by_text("Replayed, with no difference")).to_be_visible()
    press(page, "Copy as test")
    assert "1 passed" in dev.run_tests(page.evaluate("navigator.clipboard.readText()"))

    page.reload()
    page.get_by_role("region", name="Steps").get_by_role("button", name="begin").click()
    page.get_by_role("button", name="Dice 1").click()
    page.get_by_label("For each roll").fill("[[51, 50, 49]]")
    press(page, "Play this step with these")
    expect(page.get_by_role("region", name="Ann")).to_contain_text("hand: [51, 50, 49]")
    for name in "Ann", "Bo":
        page.get_by_role("region", name=name).get_by_label("Bot").check()
    expect_step(page, "8 of 8")


def test_each_seat_plays_on_the_real_board_which_follows_its_files(dev, open_page):
    dev.do("new", players=2, seed=7)
    hands = given(HIGHEST, players=2, seed=7).state.hands
    page, static = open_page(), dev.folder / "toadstool_highest/static/highest"
    ann, bo = (page.frame_locator(f'iframe[title="{name}\'s board"]') for name in ("Ann", "Bo"))
    (static / "board.js").write_text(BOARD)
    (static / "words.js").write_text('export const label = "Card";')
    dev.save(f'{GAME}    board = "highest/board.js"\n', "game.py")

    press(bo, f"Card {hands[1][0]}")
    expect(bo.get_by_role("alert")).to_contain_text("turn")
    press(ann, f"Card {hands[0][0]}")
    expect(ann.get_by_role("button")).to_have_count(2)

    (static / "words.js").write_text("export const label = ;")
    expect(ann.get_by_role("alert")).to_contain_text("SyntaxError")
    (static / "words.js").write_text('export const label = "Throw";')
    expect(ann.get_by_role("button", name="Throw")).to_have_count(2)
    press(page, "Step back")
    expect(ann.get_by_role("button", name="Throw")).to_have_count(3)

    room = given(HIGHEST, players=3, seed=2)
    page.evaluate(DROP, b"\n".join(room.lines()).decode())
    expect(page.get_by_role("alert")).to_contain_text("still sealed")
    room.sleep(3600)
    page.evaluate(DROP, b"\n".join(room.lines()).decode())
    expect_step(page, "12 of 12")
    expect(page.locator("iframe")).to_have_count(4)
    expect(ann.get_by_role("region", name="Results")).to_be_visible()
