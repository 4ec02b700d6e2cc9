import assert from "node:assert/strict";
import { test } from "node:test";
import { cuesFor } from "../../src/festival/scene/cues";

const drawn = (...facts) =>
  cuesFor({ event: { facts } }).map(({ kind, from, spot }) => [kind, from, spot].filter(Boolean).join(" "));
const searched = (tree, hiding_place) => ({ type: "searched", tree, hiding_place });

test("a find flies from where it grew to its own plate", () => {
  const found = (food) => ({ type: "found", food });
  assert.deepEqual(drawn(found("berry")), ["deed bush", "flight bush plate-berry"]);
  assert.deepEqual(drawn(found("mushroom")), ["deed thicket", "flight thicket plate-mushroom"]);
  assert.deepEqual(drawn(searched(2, 2), found("poisonous")), [
    "deed tree-2",
    "flight tree-2 plate-poisonous",
  ]);
});

test("a miss shows where the mushroom was hiding", () => {
  assert.deepEqual(drawn(searched(0, 1), { type: "missed", food: "mushroom" }), [
    "hiding tree-1",
    "deed tree-0",
  ]);
});

test("a meal is a gain or a loss, and a companion shares the gain", () => {
  const ate = (liked) => ({ type: "ate", guest: 1, food: "berry", liked });
  const served = ["deed guest-1", "flight plate-berry guest-1"];
  assert.deepEqual(drawn(ate(false)), [...served, "loss guest-1"]);
  assert.deepEqual(drawn(ate(true), { type: "cheered", guest: 2 }), [
    ...served,
    "gain guest-1",
    "love guest-2",
  ]);
});

test("comings and goings are drawn at the guest, and a bond at the pet", () => {
  const bonded = { type: "bonded", friend: 3, pet: 4 };
  assert.deepEqual(drawn({ type: "arrived", guest: 3 }, bonded), ["deed guest-3", "deed guest-4"]);
  assert.deepEqual(drawn({ type: "departed", guest: 3 }, { type: "parted", guest: 4 }), ["deed guest-3"]);
});
