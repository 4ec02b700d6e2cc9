import base64
import json

import msgspec
import pytest
import rfc8785
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.logs import SECRET, Game, rehash, to_file
from tests.support.reels import apply
from tests.third_game.pockets import PocketsRules
from toadstool.kernel import chance
from toadstool.kernel.audit import verify
from toadstool.kernel.chain import split_lines
from toadstool.kernel.reel import check_log
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import Secrets
from toadstool.kernel.table import replay_all

RULEBOOKS = {"pockets/1": PocketsRules()}
# The cipher as docs/log.md defines it, with none of the kernel's code.
CIPHER = AESSIV(HKDF(SHA256(), 64, None, b"toadstool-log/2").derive(SECRET))


def played(*gifts, goal=7):
    game = Game(rules=PocketsRules(), setup={"players": 2, "goal": goal})
    game.act(1, {"type": "join"})
    for seat, acorns in enumerate(gifts):
        game.act(
            seat, {"type": "give", "acorns": game.table.state.pockets[seat] if acorns == "all" else acorns}
        )
    return game


def check(events):
    return verify(split_lines([to_file(events)]), RULEBOOKS)


def public_part(event):
    return [rfc8785.dumps({key: event[key] for key in event if key not in ("hash", "sealed")})]


def opened(event):
    return CIPHER.decrypt(base64.b64decode(event["sealed"]), public_part(event))


def forged(events, index, edit):
    """What an operator, who holds the key, could write: an edit, with everything sealed and hashed again."""
    plain = [opened(event) for event in events]
    contents = json.loads(plain[index])
    edit(events[index], contents)
    plain[index] = rfc8785.dumps(contents).ljust(len(plain[index]))
    for number, event in enumerate(events):
        event["prev"] = rehash(events[:number])[-1]["hash"] if number else None
        event["sealed"] = base64.b64encode(CIPHER.encrypt(plain[number], public_part(event))).decode()
    return rehash(events)


def test_the_format_is_as_documented():
    opening, _, gift = played("all").log()
    assert opening["action"]["format"] == "toadstool-log/2"
    assert (opening["action"]["setup"], opening["draws"]) == ({"players": 2}, [])
    assert (gift["action"], gift["facts"]) == ({"type": "give"}, [{"type": "gave"}])

    draws = [chance.draw(SECRET, 0), chance.draw(SECRET, 1)]
    assert opened(opening) == rfc8785.dumps({"action": {"goal": 7}, "draws": draws, "facts": []}).ljust(256)
    assert json.loads(opened(gift)) == {
        "action": {"acorns": 5 + draws[0] % 995},
        "draws": [],
        "facts": [{"type": "emptied"}],
    }


def test_a_room_that_seals_nothing_keeps_the_first_format():
    [opening] = Game().log()
    assert opening["action"]["format"] == "toadstool-log/1"
    assert "sealed" not in opening


def test_the_length_of_a_sealed_part_says_nothing():
    small, large = played(0, goal=0).log(), played("all", goal=8000).log()
    assert [len(json.dumps(event)) for event in small] == [len(json.dumps(event)) for event in large]


def test_more_than_fits_is_refused():
    class Cramped(PocketsRules):
        secrets = Secrets(("goal",), opening_bytes=16)

    with pytest.raises(Refusal, match="at most 16 bytes"):
        Game(rules=Cramped(), setup={"goal": 1})


def test_the_ending_reveals_the_secret_and_nothing_changes_after_it():
    game = played(3, 4)
    close = game.log()[-1]
    assert (close["action"], close["id"]) == ({"type": "close", "secret": SECRET.hex()}, None)
    assert game.table.view()["status"] == "won"
    for action in ({"type": "give", "acorns": 1}, {"type": "close"}):
        with pytest.raises(Refusal, match="over"):
            game.act(0, action)
    game.act(1, {"type": "leave"})
    assert check(game.log()).sound


def test_the_host_can_end_an_abandoned_game():
    game = played(3)
    game.act(0, {"type": "close"})
    verdict = check(game.log())
    assert (verdict.sound, verdict.sealed, verdict.draws, verdict.events) == (True, False, "checked", 4)


def test_only_the_secret_replays_a_running_game():
    game = played(3)
    assert replay_all(game.events, RULEBOOKS, SECRET).state == game.table.state
    for secret in (None, bytes(32)):
        with pytest.raises(Refusal, match="secret"):
            replay_all(game.events, RULEBOOKS, secret)
    assert game.table.seal.key.hex() not in repr(game.table)
    assert repr(game.table.seal.key) not in repr(game.table)


def test_a_running_game_is_sound_so_far():
    verdict = check(played(3).log())
    assert (verdict.sound, verdict.sealed, verdict.draws, verdict.events) == (True, True, "sealed", 3)


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (lambda event: event.update(seat=4), "no seat"),
        (lambda event: event.update(sealed=event["sealed"][4:]), "size"),
        (lambda event: event.update(sealed="?"), "Base64"),
        (lambda event: event.pop("sealed"), "sealed part"),
        (lambda event: event.update(action={"type": 7}), "type must be"),
        (lambda event: event.update(action={"type": "close", "secret": "00"}), "commitment"),
    ],
)
def test_what_needs_no_secret_is_checked_at_once(forge, reason):
    events = played(3).log()
    forge(events[2])
    verdict = check(rehash(events))
    assert (verdict.line, verdict.events) == (3, 2)
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("index", "edit", "reason"),
    [
        (2, lambda event, sealed: sealed["action"].update(acorns=1000), "You have only"),
        (2, lambda event, sealed: sealed["facts"].append({"type": "emptied"}), "facts"),
        (2, lambda event, sealed: event["action"].update(acorns=9), "sealed part"),
        (2, lambda event, sealed: event.update(facts=[]), "facts"),
        (2, lambda event, sealed: event.update(draws=[1]), "sealed part"),
        (2, lambda event, sealed: sealed["draws"].append(1), "did not use"),
        (0, lambda event, sealed: sealed["draws"].reverse(), "Draw 0"),
    ],
)
def test_the_operators_forgery_shows_at_the_end(index, edit, reason):
    assert check(forged(played(3, 4).log(), index, lambda event, sealed: None)).sound
    verdict = check(forged(played(3, 4).log(), index, edit))
    assert verdict.line == index + 1
    assert reason in verdict.reason


def test_a_sealed_part_opens_only_in_its_own_event():
    events = played(3, 4).log()
    events[2]["sealed"], events[3]["sealed"] = events[3]["sealed"], events[2]["sealed"]
    assert "does not open" in check(rehash(events)).reason


def test_nothing_may_come_between_the_ending_and_its_close():
    events = played(3, 4).log()
    events.append({**events[-1]})
    late = forged(
        events,
        4,
        lambda event, sealed: (event.update(id="x", action={"type": "leave"}), events[5].update(seq=5)),
    )
    assert "should come next" in check(late).reason


def test_a_finished_log_replays_through_each_seats_eyes_and_a_running_one_not_at_all():
    game = played(3, 4)
    checked = msgspec.json.decode(check_log(to_file(game.log()), RULEBOOKS))
    for viewer, reel in [
        ("all", [still["changes"] for still in checked["reel"]]),
        *enumerate(checked["by_seat"]),
        (None, checked["as_spectator"]),
    ]:
        view = None
        for changes in reel:
            view = apply(view, changes)
        assert view == game.table.view(viewer)
    assert len(checked["by_seat"]) == 2
    assert msgspec.json.decode(check_log(to_file(played(3).log()), RULEBOOKS))["reel"] == []
