import assert from "node:assert/strict";
import { test } from "node:test";
import { podiumOf } from "../../src/gatherings/lib/ranking";
import { fitted, moved, swapped } from "../../src/gatherings/lib/seating";
import { ordinal } from "../../src/gatherings/lib/words";

const steps = (...scores) =>
  podiumOf(scores.map((points, member) => ({ member, points, rank: scores.indexOf(points) + 1 }))).map(
    (tied) => tied.map(({ member }) => member),
  );

test("a team shares a step of the podium, and nobody gets on it without scoring", () => {
  assert.deepEqual(steps(9, 9, 9, 7, 7, 5, 3), [[0, 1, 2], [3, 4], [5]]);
  assert.deepEqual(steps(9, 0, 0), [[0]]);
});

test("places read as English", () => {
  assert.equal([1, 2, 3, 4, 11, 12, 21, 113].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 12th 21st 113th");
});

test("an old seating is cut to the new size, and to those who are still here", () => {
  assert.deepEqual(fitted([[1, 2, 3], [4, 9], [8]], [1, 2, 3, 4, 5], 2), [[1, 2], [4], []]);
  assert.deepEqual(fitted([[1], [2], [3]], [1, 2, 3], 2), [[], []]);
});

test("no change of seats puts anybody at two tables", () => {
  assert.deepEqual(swapped([[1, 2], [3]], 1, 3), [[3, 2], [1]]);
  assert.deepEqual(swapped([[1, 2], [3]], 4, 3), [[1, 2], [4]]);
  assert.deepEqual(moved([[1, 2], [3]], 2, 1), [[1], [3, 2]]);
});
