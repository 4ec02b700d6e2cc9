import assert from "node:assert/strict";
import { test } from "node:test";
import { beatsOf, clockEnds } from "../../src/festival/feast/scene/beats";

test("the round clock stands still for as long as the last round is played out", () => {
  const before = { due_at: 15_000, history: [], places: [], spots: [], guests: [], unfed: 0 };
  assert.equal(clockEnds(before), 15_000);
  assert.equal(clockEnds({ ...before, due_at: null }), null);

  const facts = [{ type: "rested" }, { type: "foraged" }, { type: "guest_left", mood: "hungry" }];
  const after = { ...before, history: [{ facts }] };
  const [first, second, ...others] = beatsOf({ before, after, event: { facts: [{ type: "round_played" }] } });
  assert.deepEqual(others, []);
  assert.equal(clockEnds(after), 15_000 + first.milliseconds + second.milliseconds);
});
