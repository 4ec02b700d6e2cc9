import json
from concurrent.futures import ThreadPoolExecutor

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.support.bot import ok, refusal
from tests.support.logs import to_file
from toadstool_games.rooms.system import limits

FORAGE = {"type": "forage"}


def keys(bot):
    return [each["key"] for each in ok(bot.get("keys"))["results"]]


def test_a_receipt_can_be_checked_from_its_definition_alone(guest, stranger):
    ann = guest()
    room = ann.create("festival")
    head = ann.play(room, FORAGE)["event"]["hash"]
    path = f"rooms/{room['id']}/receipt"
    receipt = ok(stranger.get(path))
    signature = bytes.fromhex(receipt.pop("signature"))

    assert receipt == {"room": room["id"], "seq": 1, "head": head, "key": keys(stranger)[0]}
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(receipt["key"])).verify(
        signature, rfc8785.dumps(receipt)
    )
    assert [ok(ann.get(f"{path}?up_to={seq}"))["head"] for seq in (0, 1, "9" * 16)] == [
        room["head"],
        head,
        head,
    ]
    assert refusal(ann.get(f"{path}?up_to=-1")) == (400, "bad_query")


def test_only_a_reader_gets_a_receipt_and_not_too_many(guest, stranger, settings, monkeypatch):
    ann = guest()
    path = f"rooms/{ann.create('festival', visibility='private')['id']}/receipt"
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    monkeypatch.setitem(limits.RATES, "receipt", (limits.parse("2 per day"), "receipts"))
    assert refusal(stranger.get(path)) == refusal(stranger.get("rooms/none/receipt")) == (404, "no_room")
    assert [ann.get(path).status_code for _ in range(3)] == [200, 200, 429]


def test_an_uploaded_log_is_held_against_a_receipt(guest):
    ann = guest()
    room = ann.create("festival")
    ann.play(room, FORAGE)
    receipt, log = ok(ann.get(f"rooms/{room['id']}/receipt")), ann.log(room)

    def outcome(events):
        reply = ann.post("audits", content=to_file(events), params={"receipt": json.dumps(receipt)})
        return ok(reply)["finding"]["outcome"]

    assert [outcome(log), outcome(log[:1])] == ["good", "cut_short"]
    assert ok(ann.post("receipts", receipt))["outcome"] == "good"
    assert ok(ann.post("receipts", receipt | {"seq": 0}))["outcome"] == "bad_signature"
    assert refusal(ann.post("receipts", content=to_file(log[1:]))) == (400, "bad_receipt")


def test_workers_that_find_no_key_agree_on_one(stranger):
    with ThreadPoolExecutor(4) as threads:
        seen = list(threads.map(lambda _: keys(stranger), range(4)))
    assert seen == [seen[0][:1]] * 4


def test_a_given_key_takes_over_and_the_old_ones_stay_listed(guest, settings):
    ann = guest()
    room, [made] = ann.create("festival"), keys(ann)
    settings.SIGNING_KEY = "11" * 32
    given = ok(ann.get(f"rooms/{room['id']}/receipt"))["key"]
    assert ok(ann.get("keys"))["results"] == [
        {"key": given, "current": True},
        {"key": made, "current": False},
    ]
    settings.SIGNING_KEY = ""
    assert keys(ann) == [made, given]
