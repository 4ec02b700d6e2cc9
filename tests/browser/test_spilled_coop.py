"""Several people at one table, in each mode."""
# ruff: noqa: RUF001 (the pages use typographic apostrophes)

import pytest
from playwright.sync_api import expect

from tests.browser.spilled_table import (
    CLASSIC,
    CLASSIC_WIN,
    GAMES,
    area,
    area_button,
    button,
    card,
    choose,
    ending,
    expect_mushrooms,
    helper,
    journal,
    play,
    prompt,
    send,
    wait_for_turn,
)
from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_sound,
    host_room,
    join_by_link,
    open_room,
    room_id,
)


@pytest.mark.quick
def test_two_friends_win_by_invite_link_while_a_third_watches(visitor):
    ann, ben, watcher = visitor("Ann"), visitor(width=PHONE), visitor(theme="dark")
    room = host_room(ann, "spilled", CLASSIC)
    join_by_link(ben, room, "Ben")
    open_room(watcher, room)
    expect(prompt(watcher)).to_contain_text("Ann’s move")
    expect(watcher.locator(".sp-hand, .sp-stage").get_by_role("button")).to_have_count(0)
    assert_accessible(watcher)

    for number, day in enumerate(GAMES[0]["days"]):
        mover, other, name = (ann, ben, "Ann") if number % 2 == 0 else (ben, ann, "Ben")
        expect(prompt(other)).to_contain_text(f"{name}’s move")
        expect(prompt(mover)).to_contain_text("Your move")
        play(mover, *day["move"])
        expect_mushrooms(watcher, day["mushrooms"])

    for page in (ann, ben, watcher):
        expect(ending(page)).to_contain_text("Won on day 7 on the first try.")
    expect(ending(ben).get_by_role("listitem").first).to_have_text("Gopher 17")
    assert_sound(ben)

    button(ann, "Play again").click()
    expect(ann.locator(".sp-board[data-status=playing]")).to_be_visible()
    assert room_id(ann) != room["id"]


def test_a_suggestion_is_drawn_on_the_board_with_its_author(visitor, server):
    ann, ben = visitor("Ann"), visitor("<b>Ben</b>")
    join_by_link(ben, host_room(ann, "spilled", CLASSIC))
    choose(ben, 1, 1)
    button(ben, "Suggest Gopher to the Canyon").click()
    expect(area(ann, 1)).to_contain_text("<b>Ben</b> suggests Gopher to the Canyon")
    expect(ann.locator(".sp-slot").nth(1)).to_contain_text("<b>Ben</b> suggests")
    assert_accessible(ann)

    button(ben, "Withdraw suggestion").click()
    expect(ann.locator(".sp-voices")).to_have_count(0)


def test_in_split_one_picks_the_critter_and_the_next_the_area(visitor):
    ann, ben = visitor("Ann"), visitor("Ben")
    join_by_link(ben, host_room(ann, "spilled", {**CLASSIC, "mode": "split"}))
    expect(prompt(ben)).to_contain_text("Ann is picking the critter")
    card(ann, 1).click()
    button(ann, "Pick Gopher").click()

    expect(prompt(ann)).to_contain_text("Ben is placing Gopher")
    expect(prompt(ben)).to_contain_text("Where should Gopher go?")
    expect(ben.locator(".sp-slot").nth(1)).to_contain_text("Ann picked Gopher")
    expect(card(ben, 0)).to_be_disabled()
    assert_accessible(ben)
    area_button(ben, 1).click()
    button(ben, "Send Gopher to the Canyon").click()
    expect_mushrooms(ann, [20, 19, 15])
    expect(prompt(ben)).to_contain_text("Your pick")


def test_in_vote_ballots_show_live_and_can_change(visitor, server):
    page = visitor("Ann")
    room = host_room(page, "spilled", {**CLASSIC, "mode": "vote"})
    bo, _ = helper(server, room), helper(server, room, "Cy")
    send(bo, room, [1, 1])
    expect(area(page, 1)).to_contain_text("Bo votes for Gopher to the Canyon")
    expect(prompt(page)).to_contain_text("Cast your vote")

    choose(page, 0, 2)
    button(page, "Vote for Grizzly to the Jungle").click()
    expect(area(page, 2)).to_contain_text("Ann votes for Grizzly to the Jungle")
    expect(prompt(page)).to_contain_text("Waiting for Cy to vote")
    expect(button(page, "Close the vote")).to_have_count(0)

    play(page, 1, 1)
    expect(journal(page)).to_contain_text("Day 1: the vote sends Gopher to the Canyon")
    expect(journal(page)).to_contain_text("This move had 2 votes.")


def test_in_free_the_slower_of_two_moves_is_refused_kindly(visitor, server):
    page = visitor("Ann")
    held = []

    def hold_actions(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda frame: held.append(lambda: upstream.send(frame)))

    page.route_web_socket("**/ws/v1/rooms/**", hold_actions)
    room = host_room(page, "spilled", {**CLASSIC, "mode": "free"})
    bo = helper(server, room)
    expect(prompt(page)).to_contain_text("Anyone may move")
    play(page, 0, 0)
    send(bo, room, CLASSIC_WIN[0])
    wait_for_turn(page, 1)
    (release,) = held
    release()
    expect(page.get_by_role("alert")).to_contain_text("Someone got there first")
    expect_mushrooms(page, [20, 19, 15])


def test_only_the_host_rewinds_a_game_in_play(visitor, server):
    host = server.guest("Bo")
    room = host.create("spilled", CLASSIC)
    send(host, room, [0, 0])
    page = visitor("Ann")
    join_by_link(page, room)
    button(page, "Rewind").click()
    expect(page.get_by_role("dialog")).to_contain_text("That is up to the host, Bo.")
    expect(page.get_by_role("button", name="Retry from day 1")).to_be_disabled()


def test_a_friend_who_joins_leaves_a_half_made_move_to_its_player(visitor, server):
    page = visitor("Ann")
    room = host_room(page, "spilled", CLASSIC)
    play(page, *CLASSIC_WIN[0])
    wait_for_turn(page, 1)
    choose(page, *CLASSIC_WIN[1])
    helper(server, room)
    expect(journal(page)).to_contain_text("Ann had begun this move, and will finish it")
    area_button(page, CLASSIC_WIN[1][1]).click()
    wait_for_turn(page, 2)
    expect(prompt(page)).to_contain_text("Bo’s move")
