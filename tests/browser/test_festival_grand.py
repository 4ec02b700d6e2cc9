"""Each Grand feature and the Challenge, seen by two players and a spectator."""

import re
from itertools import cycle

from playwright.sync_api import expect

from tests.browser.festival_page import gather
from tests.browser.support import assert_accessible, room_id


def test_tastes_berries_and_animals(visitor):
    ann, bo, watcher = gather(visitor, "grand")
    watcher.expect_guest("Otto", "peckish", "likes berries")
    expect(watcher.guest("Otto").locator("[data-food]")).to_have_attribute("data-food", "berry")
    expect(watcher.guest("Mina").locator("[data-food]")).to_have_count(2)

    assert "Otto is pleased" in bo.feed("Otto", "berry")
    assert "Otto did not like it, and is peckish." in ann.feed("Otto", "mushroom")
    assert "Russet did not like it, and is hungry." in ann.feed("Russet")
    watcher.expect_food("mushroom", 1)
    watcher.expect_food("berry", 1)

    while (told := bo.forage("bush")) != "You found a berry on the bush!":
        assert told == "You found nothing on the bush."
    ann.expect_food("berry", 2)

    assert bo.invite("Bambi", "Deer") == "You invited Bambi the Deer."
    ann.invite("Zed", "Berries")
    watcher.expect_guest("Bambi", "hungry", "Deer", "likes mushrooms", "resists poison")
    watcher.expect_guest("Zed", "likes berries")


def test_pets_share_gains_but_not_losses_until_a_goodbye(visitor):
    ann, bo, watcher = gather(visitor, "grand")
    expect(watcher.guest("Hazel")).to_contain_text("Pip")
    assert "That cheered Pip, who is pleased." in ann.feed("Hazel")
    bo.feed("Hazel", "berry")
    watcher.expect_guest("Hazel", "hungry")
    watcher.expect_guest("Pip", "pleased", "Hazel is their friend")
    assert "That cheered Hazel, who is peckish." in bo.feed("Pip")

    ann.land(ann.button("Say goodbye to Pip"))
    expect(watcher.guest("Hazel")).not_to_contain_text("Pip")

    bo.press(bo.button("Pick a pet for Otto"))
    assert bo.land(bo.button("Russet")) == "You made Russet the pet of Otto."
    expect(ann.button(re.compile("^Pick a pet"))).to_have_count(0)
    ann.invite("Tweet", "Robin", bond="Hazel")
    watcher.expect_guest("Russet", "Otto is their friend")
    watcher.expect_guest("Hazel", "Tweet is their pet")


def test_a_search_shows_everyone_where_the_mushroom_hid(visitor):
    ann, bo, watcher = gather(visitor, "grand")
    seen = set()
    for player, tree in zip(cycle([ann, bo]), cycle(["oak", "pine", "maple"])):
        told = player.forage(tree)
        if miss := re.fullmatch(f"You found nothing under the {tree}. (.+ under the (\\w+).)", told):
            assert miss[2] != tree
            expect(watcher.scene.locator(".fest-message")).to_contain_text(miss[1])
        else:
            assert re.fullmatch(f"You found a (poisonous )?mushroom under the {tree}!", told)
        seen.add(bool(miss))
        if len(seen) == 2:
            break
    table = watcher.fetch()["state"]["table"]
    assert table["mushrooms"] + table["poisonous"] > 3
    watcher.expect_food("mushroom", table["mushrooms"])
    watcher.expect_food("poisonous", table["poisonous"])


def test_poison_and_a_lost_challenge(visitor):
    ann, bo, watcher = everyone = gather(visitor, "challenge")
    expect(ann.button("Invite a guest")).to_have_count(0)
    watcher.expect_food("poisonous", 1)
    good, bad = (
        watcher.scene.locator(f"[data-plate={food}] path").first for food in ("mushroom", "poisonous")
    )
    assert good.get_attribute("d") != bad.get_attribute("d")

    bo.offer("poisonous")
    bo.press(bo.guest("Otto"))
    expect(bo.alert).to_contain_text("That mushroom is poisonous, and would make Otto ill.")
    assert "Dawdle is peckish" in bo.feed("Dawdle")
    ann.feed("Russet")
    watcher.expect_food("poisonous", 0)

    # Otto and his snail want mushrooms, so a team that only picks berries must lose.
    for forage in range(12):
        expect(watcher.scene).to_contain_text(re.compile(f"{12 - forage} forages? left"))
        told = (ann, bo)[forage % 2].forage("bush")
    assert "That was the last forage." in told
    while (state := ann.fetch()["state"])["status"] == "playing":
        ann.feed("Russet" if state["guests"][1]["satisfaction"] < 3 else "Mina", "berry")
    for person in everyone:
        expect(person.scene.get_by_role("heading", name="The challenge is lost")).to_be_visible()
        expect(person.alert).to_have_text(re.compile(r"^$|The challenge is lost\.$"))
    assert_accessible(watcher.page)

    bo.press(bo.button("Play again"))
    expect(bo.scene).to_contain_text("12 forages left")
    assert room_id(bo.page) != bo.room["id"]
