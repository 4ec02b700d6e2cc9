"""A table goes on when someone stops playing, and takes them back."""
# ruff: noqa: RUF001 (the pages use typographic apostrophes)

from playwright.sync_api import expect

from tests.browser.spilled_table import (
    CLASSIC,
    CLASSIC_WIN,
    button,
    helper,
    journal,
    play,
    prompt,
    send,
    wait_for_turn,
)
from tests.browser.support import PHONE, assert_accessible, host_room, join_by_link, open_room
from tests.support import time_travel


def players(page):
    return page.get_by_role("region", name="Players")


def test_the_others_play_on_close_a_vote_and_replace_the_host(visitor, start_server):
    server = start_server(command=time_travel.COMMAND)
    ann, bob = visitor("Ann", server=server, width=PHONE), visitor("Bob", server=server)
    gone = server.guest("Di")
    vote, festival = gone.create("spilled", {**CLASSIC, "mode": "vote"}), gone.create("festival")
    cy = helper(server, vote, "Cy")
    join_by_link(bob, festival)
    expect(bob.get_by_role("button", name="Take over as host")).to_have_count(0)
    join_by_link(bob, vote)
    expect(prompt(bob)).to_contain_text("Cast your vote")
    expect(bob.locator(".sp-prompt")).not_to_contain_text("can be closed")
    send(cy, vote, CLASSIC_WIN[0])
    expect(bob.get_by_role("timer")).to_contain_text("The vote can be closed in")
    turns = host_room(ann, "spilled", CLASSIC)
    join_by_link(bob, turns)
    expect(bob.get_by_role("timer")).to_contain_text("You may take over in")

    # Ann has left her page open.
    time_travel.skip(server, 61)
    open_room(bob, turns)
    expect(prompt(bob)).to_contain_text("You may take over from Ann")
    for turn, move in enumerate(CLASSIC_WIN[:3], start=1):
        play(bob, *move)
        wait_for_turn(bob, turn)
    expect(journal(bob)).to_contain_text("Bob takes over from Ann.")
    expect(bob.locator(".sp-prompt")).to_contain_text("Playing on without Ann.")
    expect(players(bob)).to_contain_text("Sitting out")
    expect(bob.get_by_role("button", name="Take over as host")).to_have_count(0)
    expect(prompt(ann)).to_contain_text("The others are playing on")
    assert_accessible(ann)
    button(ann, "I’m back").click()
    expect(prompt(bob)).to_contain_text("Ann’s move")

    # This time she comes back by opening the page.
    ann.goto("/lobby")
    time_travel.skip(server, 61)
    open_room(bob, turns)
    play(bob, *CLASSIC_WIN[3])
    expect(players(bob)).to_contain_text("Sitting out")
    open_room(ann, turns)
    expect(players(bob)).not_to_contain_text("Sitting out")

    open_room(bob, vote)
    button(bob, "Close the vote").click()
    expect(journal(bob)).to_contain_text("Bob closes the vote before hearing from Di.")

    open_room(bob, festival)
    expect(players(bob)).to_contain_text("The host, Di, has been away for over a minute.")
    assert_accessible(bob)
    bob.get_by_role("button", name="Take over as host").click()
    expect(journal(bob)).to_contain_text("Bob is now the host.")
    expect(players(bob)).to_contain_text("you · host")
