import pytest

from tests.spilled.support import attempt, lobby, play_first_moves, puzzle_of, saved
from tests.support.bot import Bot, ok, refusal
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.people import identity
from toadstool_games.spilled.models import Area, AuthoredPuzzle, Critter, Pack


@pytest.fixture
def pond(database):
    pack = Pack.objects.create(name="Pond")
    Critter.objects.create(pack=pack, name="Newt", art="lizard", baskets=2)
    return pack


def playtest(author, row):
    """The room that the button leads to, and the player that the author has become."""
    response = author.client.post(author.url(row, "playtest"))
    player = Bot(token=author.client.cookies[identity.COOKIE].value)
    return player.room(response["Location"].removeprefix("/rooms/")), player


def test_a_draft_puzzle_with_draft_cards_opens_in_private(author, pond, stranger):
    saved(author.add_puzzle("Newts", puzzle_of("newt", 2, 3, 4)))
    room, player = playtest(author, AuthoredPuzzle.objects.get(slug="newts"))
    assert (room["seat"], room["state"]["title"], room["state"]["playtest"]) == (0, "Newts", True)
    assert refusal(stranger.get(f"rooms/{room['id']}")) == (404, "no_room")

    play_first_moves(player, room)
    assert ok(player.post(f"rooms/{room['id']}/rematch"))["state"]["title"] == "Newts"
    assert not any(row["played"] for row in ok(player.get("spilled/record"))["results"])


def test_a_small_pack_borrows_classic_cards_so_even_a_blank_critter_can_be_tried(author, pond):
    Critter.objects.filter(key="newt").update(baskets=1)
    for row in (pond, Critter.objects.get(key="newt")):
        cards = playtest(author, row)[0]["state"]["cards"]
        assert ("newt" in cards["critters"], len(cards["critters"])) == (True, 4)
        assert set(cards["areas"]) == {"beach", "canyon", "jungle"}


def test_a_pack_that_has_no_easy_puzzle_is_tried_at_a_harder_grade(author, pond):
    # Critters that stay all week in areas with room for one leave few lines.
    for name in ("Eft", "Toad", "Carp"):
        Critter.objects.create(pack=pond, name=name, art="lizard", baskets=2)
    Critter.objects.filter(pack=pond).update(time=9)
    for name in ("Nook", "Cranny", "Niche"):
        Area.objects.create(pack=pond, name=name, art="swamp", room=1)
    state = playtest(author, pond)[0]["state"]
    assert state["pack"] == "pond"
    assert state["difficulty"] in ("medium", "hard", "expert")


def test_a_card_is_in_its_own_playtest(author):
    for model, role in ((Critter, "critters"), (Area, "areas")):
        card = model.objects.filter(pack__key="wildwood").last()
        assert card.key in playtest(author, card)[0]["state"]["cards"][role]


def test_an_empty_pack_says_why_it_cannot_be_played(author):
    saved(author.client.post(author.url(Pack.objects.create(name="Void"), "playtest")))
    assert author.messages() == ["There is nothing to play-test. The pack Void has no cards yet."]
    assert not Room.objects.exists()


def test_a_draft_that_staff_open_in_a_public_room_is_never_listed(author, pond, guest):
    author.client.cookies[identity.COOKIE] = guest().token
    body = {"game": "spilled", "options": {"puzzle": puzzle_of("newt", 2, 3, 4)}}
    assert author.client.post("/api/v1/rooms", body, "application/json").json()["visibility"] == "public"
    assert lobby(guest()) == set()


def test_a_draft_is_tried_as_hands_by_staff_alone_and_played_again_with_its_own_cards(author, pond, guest):
    Area.objects.create(pack=pond, name="Mud", art="swamp")
    assert refusal(attempt(guest(), {"mode": "hands", "pack": "pond"})) == (400, "unknown_pack")
    saving = author.edit(pond, _playtest_hands="on")
    opened = author.client.post(saving.url, {"_playtest_hands": "on"})
    player = Bot(token=author.client.cookies[identity.COOKIE].value)
    room = player.room(opened.url.removeprefix("/rooms/"))
    assert (room["state"]["mode"], room["state"]["result"]["clean"]) == ("hands", False)
    for mode in ("hands", "turns", "hands"):
        if room["state"]["mode"] == "hands":
            player.play(room, {"type": "close"})
        else:
            play_first_moves(player, room)
        room = ok(player.post(f"rooms/{room['id']}/rematch", {"options": {"mode": mode}}))
        assert (room["state"]["mode"], list(room["state"]["cards"]["critters"])) == (mode, ["newt"])
        assert Room.objects.get(id=room["id"]).listed_from.year == 9999
