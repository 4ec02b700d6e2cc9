import pytest

from tests.support.bot import ok, refusal


def open_ones(reader):
    return [(room["id"], room["open"]) for room in ok(reader.get("rooms?open=true"))["results"]]


def set_open(player, room, wanted=True):
    return player.post(f"rooms/{room['id']}/open", {"open": wanted})


def test_a_stranger_takes_a_free_place_at_an_open_table(guest):
    ann, bo, cy = guest("Ann"), guest("Bo"), guest("Cy")
    room = ann.create("pockets")
    door = f"rooms/{room['id']}/join"
    assert (open_ones(bo), refusal(bo.post(door, {}))) == ([], (403, "bad_invite"))

    ok(set_open(ann, room))
    assert open_ones(bo) == [(room["id"], True)]
    assert ok(bo.post(door, {}))["seat"] == 1
    assert (open_ones(cy), refusal(cy.post(door, {}))) == ([], (409, "room_full"))
    assert refusal(cy.post(door, {"bench": True})) == (409, "room_full")  # only friends may wait
    assert refusal(set_open(bo, room, False)) == (409, "host_only")


def test_a_removal_shuts_the_table_again(guest):
    ann, bo = guest("Ann"), guest("Bo")
    room = ann.create("dip")
    ok(set_open(ann, room))
    ok(bo.post(f"rooms/{room['id']}/join", {}))
    ann.play(room, {"type": "remove", "seat": 1})
    assert refusal(bo.post(f"rooms/{room['id']}/join", {})) == (403, "bad_invite")
    assert not ann.room(room)["open"]
    ok(set_open(ann, room))
    assert refusal(bo.post(f"rooms/{room['id']}/join", {})) == (403, "bad_invite")


def test_a_stranger_plays_on_with_the_team_without_its_invite_or_its_earlier_chat(guest):
    def heard(player, room):
        return [message["text"] for message in ok(player.get(f"rooms/{room['id']}/chat"))["results"]]

    ann, bo, cy = guest("Ann"), guest("Bo"), guest("Cy")
    room = ann.create("dip", {"goal": 1})
    ok(ann.post(f"rooms/{room['id']}/chat", {"text": "Before"}))
    ok(set_open(ann, room))
    ok(bo.post(f"rooms/{room['id']}/join", {}))
    ok(ann.post(f"rooms/{room['id']}/chat", {"text": "Welcome"}))
    assert refusal(bo.get(f"rooms/{room['id']}/invite.svg")) == (403, "not_invited")
    ann.play(room, {"type": "dip"})
    assert refusal(cy.post(f"rooms/{room['id']}/join", {})) == (403, "bad_invite")  # the game is over

    sequel = ok(bo.post(f"rooms/{room['id']}/rematch"))
    for each in (bo.room(room), sequel):
        assert (each["in_team"], each["open"], "invite" in each) == (True, False, False)
        assert (heard(ann, each), heard(bo, each)) == (["Before", "Welcome"], ["Welcome"])
    ann.play(sequel, {"type": "leave"})
    assert bo.room(sequel)["invite"] == room["invite"]  # a host needs it


def test_a_stranger_who_comes_back_does_not_read_what_was_said_meanwhile(guest):
    ann, bo = guest("Ann"), guest("Bo")
    room = ann.create("dip")
    ok(set_open(ann, room))
    ok(bo.post(f"rooms/{room['id']}/join", {}))
    bo.play(room, {"type": "leave"})
    ok(ann.post(f"rooms/{room['id']}/chat", {"text": "Now that they have gone"}))
    ok(bo.post(f"rooms/{room['id']}/join", {}))
    assert ok(bo.get(f"rooms/{room['id']}/chat"))["results"] == []


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_only_a_listed_game_can_be_opened(guest, visibility):
    ann = guest()
    assert refusal(set_open(ann, ann.create("dip", visibility=visibility))) == (409, "not_public")


def test_a_quiet_game_takes_reactions_but_no_text_even_through_an_earlier_room(guest):
    ann = guest()
    first = ann.create("pockets", {"players": 1})
    chat = f"rooms/{first['id']}/chat"
    assert first["quiet"]
    assert refusal(ann.post(chat, {"text": "I have 12"})) == (409, "no_table_talk")
    ok(ann.post(chat, {"reaction": "think"}))

    ann.play(first, {"type": "give", "acorns": 1})
    ok(ann.post(chat, {"text": "So close"}))
    ok(ann.post(f"rooms/{first['id']}/rematch"))
    assert refusal(ann.post(chat, {"text": "Now I have 30"})) == (409, "no_table_talk")


def test_logging_in_is_no_way_back_for_a_removed_account(browser, guest):
    ann, laptop, phone = guest("Ann"), browser("Rex"), browser("Nobody")
    login = {"username": "rex", "password": "three toadstools"}
    ok(laptop.post("account", login))
    room = ann.create("dip")
    laptop.join(room)
    ann.play(room, {"type": "remove", "seat": 1})
    ok(set_open(ann, room))
    ok(phone.post(f"rooms/{room['id']}/join", {}))
    ok(phone.post("session/login", login))
    assert (ann.state(room)["seats"], phone.room(room)["in_team"]) == ([0], False)


def test_a_host_who_removed_their_own_second_browser_can_still_log_in_on_it(browser):
    laptop, phone = browser("Ann"), browser("Phone")
    login = {"username": "ann", "password": "three toadstools"}
    ok(laptop.post("account", login))
    room = laptop.create("dip")
    phone.join(room)
    laptop.play(room, {"type": "remove", "seat": 1})
    ok(phone.post("session/login", login))
    assert (phone.room(room)["seat"], "invite" in phone.room(room)) == (0, True)
