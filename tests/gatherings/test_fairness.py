"""One deal for every table, which nobody can look up before their own game is over."""

import pytest

from tests.gatherings.support import DIP, PUZZLE
from tests.spilled.support import CLASSIC, CLASSIC_WIN, attempt, dealt, play, play_first_moves
from tests.support.bot import ok, refusal

READS = ("", "/log", "/reel", "/audit")


def can_read(player, room):
    [status] = {player.get(f"rooms/{room}{route}").status_code for route in READS}
    return {200: True, 404: False}[status]


def test_every_table_rolls_the_same_dice(party):
    friday = party("Ann", "Bo")
    friday.start(options={"goal": 1000})
    ann, bo = (
        [each.play(friday.room(each), DIP)["event"]["draws"] for _ in range(3)] for each in friday.players
    )
    assert ann == bo


@pytest.mark.parametrize(
    ("game", "options"), [("spilled", {"mode": "hands"}), ("festival", {"preset": "feast"})]
)
def test_every_table_has_the_same_sealed_deal(party, game, options):
    friday = party("Ann", "Bo", "Cy", "Di")
    rooms = [table["room"] for table in friday.start(game, 2, options=options)["tables"]]
    assert refusal(friday.host.get(f"rooms/{rooms[0]}/reel?as=all")) == (403, "sealed")
    friday.end()

    first, second = (friday.host.state(room) for room in rooms)
    assert first == second
    assert len({friday.host.log(room)[0]["sealed"] for room in rooms}) == 2


def test_other_tables_open_only_to_one_whose_game_is_over(party, guest, stranger):
    friday = party("Ann", "Bo", "Cy")
    ann, bo, cy = friday.players
    friday.start(**PUZZLE)
    anns, bos = friday.room(ann), friday.room(bo)
    assert not can_read(ann, bos)
    assert can_read(friday.host, bos)

    play(ann, anns, CLASSIC_WIN)
    assert can_read(ann, bos)
    assert friday.view(ann)["you"]["may_watch"]
    ok(friday.post("leave", by=cy))
    for outsider in bo, cy, guest(), stranger:
        assert not can_read(outsider, anns)
        assert outsider.get(f"spilled/rooms/{anns}/postmortem").status_code == 404

    friday.start()
    assert can_read(bo, anns)
    assert not can_read(ann, friday.room(bo))


def test_a_loss_cannot_be_rewound_once_the_others_have_been_seen(party):
    friday = party("Ann", "Bo")
    ann = friday.players[0]
    friday.start(**PUZZLE)
    state = play_first_moves(ann, friday.room(ann))
    rewind = {"type": "rewind", "turn": state["turn"], "day": 1}
    assert refusal(ann.act(friday.room(ann), rewind)) == (409, "table_over")


def test_a_host_who_plays_is_a_player_like_any_other(party):
    friday = party("Ann")
    [ann] = friday.players
    friday.join(friday.host)
    friday.start(**PUZZLE)
    play(ann, friday.room(ann), CLASSIC_WIN)

    assert not can_read(friday.host, friday.room(ann))
    assert (
        refusal(friday.get("archive.zip"))
        == refusal(friday.get("rounds/1/pitfall"))
        == (403, "still_playing")
    )


def test_a_host_who_could_watch_plays_from_the_next_round(party):
    friday = party("Ann")
    friday.start()
    friday.join(friday.host)
    assert friday.room(friday.host) is None
    assert friday.start()["room"]


@pytest.mark.parametrize("options", [{"seed": "tell-tale"}, {"daily": True}, {"puzzle": CLASSIC}])
def test_the_deal_cannot_be_studied_in_another_room(party, guest, options):
    friday, friend = party("Ann", "Bo"), guest()
    ann = friday.players[0]
    earlier, friends = ann.create("spilled", options), friend.create("spilled", options)
    friday.start("spilled", options=options)
    room = friday.room(ann)
    setup = ann.log(room)[0]["action"]["setup"]

    assert not {"seed", "daily", "title"} & set(setup)
    assert setup["deal"] == dealt(friend, friends)
    for reply in (
        attempt(ann, options),
        attempt(ann, {"puzzle": setup["deal"]["puzzle"]}),
        ann.get(f"rooms/{friends['id']}"),
        ann.post(f"rooms/{friends['id']}/forks", {"at": 0}),
        ann.act(earlier, {"type": "hint", "turn": 0, "level": 3}),
    ):
        assert refusal(reply) == (403, "still_playing")

    play_first_moves(ann, room)
    ok(attempt(ann, options))


def test_nothing_leads_into_a_table_or_out_of_it(party, guest):
    friday = party("Ann", "Bo")
    friday.start(**PUZZLE, table_size=2)
    room = friday.room(friday.players[0])
    first = next(each for each in friday.players if each.room(room)["seat"] == 0)

    assert first.room(room)["gathering"] == friday.id
    assert "invite" not in first.room(room)
    assert refusal(guest().post(f"rooms/{room}/join", {"invite": ""})) == (403, "gathering_table")
    for action in {"type": "leave"}, {"type": "remove", "seat": 1}:
        assert refusal(first.act(room, action)) == (403, "gathering_table")
    friday.end()
    bodies = {"forks": {"at": 0}, "open": {"open": True}}
    for route in "rematch", "follow", "invite", "bots", *bodies:
        assert refusal(first.post(f"rooms/{room}/{route}", bodies.get(route))) == (403, "gathering_table")
    assert refusal(first.get(f"rooms/{room}/invite.svg")) == (403, "gathering_table")
