"""A server that has had a game, with tables of its own, and has it no longer."""

from playwright.sync_api import expect

from tests.browser.support import assert_accessible, post, wait_until_live


def test_an_uninstalled_game_is_said_to_be_so_and_nothing_is_lost(visitor, start_server, tmp_path):
    (tmp_path / "without.py").write_text(
        "from toadstool_config.settings import *\nINSTALLED_APPS.remove('toadstool_festival')"
    )
    without = {"DJANGO_SETTINGS_MODULE": "without", "PYTHONPATH": str(tmp_path)}
    whole = start_server()
    lacking = start_server(beside=whole, **without)
    page = visitor("Ann", server=whole)
    room = post(page, "rooms", {"game": "festival", "visibility": "private"})
    assert [game["name"] for game in whole.stranger().get("games").json()["results"]] == [
        "spilled",
        "festival",
    ]

    page.goto(lacking.url)
    expect(page.locator(".game-tile h2")).to_contain_text(["Hands"])
    expect(page.get_by_role("region", name="Feast")).to_have_count(0)
    page.get_by_role("link", name="More ways to play").click()
    expect(page.locator(".start-card h2")).to_have_text(["Spilled Mushrooms"])
    page.goto(f"{lacking.url}/me")
    page.get_by_role("link", name="Not installed").click()
    expect(page.get_by_role("heading", name="This game is not installed")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="download the log").click()
    page.get_by_role("link", name="verify", exact=True).click()
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.locator(".verdict")).to_contain_text("only where the rules festival/1 are installed")

    with lacking.stranger().socket(room) as socket:
        assert socket.next("refused")["code"] == "no_room"
    lacking.manage("backup", "--without", "festival", tmp_path / "part")
    whole.manage("backup", tmp_path / "all")
    refused = lacking.manage("restore", "--replace", tmp_path / "all", check=False)
    assert "festival, which is not installed" in refused.stderr
    assert "Traceback" not in lacking.output

    lacking.kill()
    whole.kill()
    whole.manage("restore", "--replace", tmp_path / "part")
    page.goto(f"{whole.start().url}/rooms/{room['id']}")
    wait_until_live(page)
    page.close()  # before its server stops
