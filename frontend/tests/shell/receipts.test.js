import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { allKept, keptFor, MAX_KEPT, renew } from "../../src/shell/receipts/kept";

let hashes;

beforeEach(() => {
  const stored = new Map();
  hashes = ["a", "b"];
  Object.assign(globalThis, {
    document: { cookie: "" },
    localStorage: { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) },
    async fetch(address) {
      const [, room, upTo = Infinity] = /rooms\/(\w+)\/receipt(?:\?up_to=(\d+))?$/.exec(address);
      const seq = Math.min(upTo, hashes.length - 1);
      return Response.json({ room, seq, head: hashes[seq] });
    },
  });
});

for (const [later, head, contradicted] of [
  ["a b", "b", undefined],
  ["a b c", "c", undefined],
  ["a", "b", "cut_short"],
  ["a x", "b", "rewritten"],
  ["a x y", "b", "rewritten"],
]) {
  test(`a receipt for the log "a b" meets the log "${later}"`, async () => {
    await renew("room", "dip", true);
    hashes = later.split(" ");
    await renew("room", "dip", false);
    const [kept, ...others] = allKept();
    assert.deepEqual(
      [kept.receipt.head, kept.contradicted, kept.played, others],
      [head, contradicted, true, []],
    );
  });
}

test("watched games make way before played ones, and evidence stays", async () => {
  await renew("evidence", "dip", false);
  hashes = ["a"];
  await renew("evidence", "dip", false);
  await renew("played", "dip", true);
  for (let n = 0; n < MAX_KEPT; n++) await renew(`watched${n}`, "dip", false);
  const isKept = (room) => Boolean(keptFor(room));
  assert.deepEqual(["evidence", "played", "watched1", "watched2"].map(isKept), [true, true, false, true]);

  for (let n = 0; n < MAX_KEPT; n++) await renew(`played${n}`, "dip", true);
  assert.deepEqual([allKept().length, isKept("evidence"), isKept("played")], [MAX_KEPT, true, false]);
});

test("damaged storage is started afresh", async () => {
  for (const damaged of ["{", "7", "[null, 3]"]) {
    localStorage.setItem("toadstool.receipts", damaged);
    await renew("room", "dip", true);
    assert.equal(allKept().length, 1);
  }
});
