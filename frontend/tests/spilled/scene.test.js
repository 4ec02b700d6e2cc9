import assert from "node:assert/strict";
import { test } from "node:test";
import { framesOf } from "../../src/spilled/scene/frames";
import { advance, wholeDay } from "../../src/spilled/scene/scene";

const frog = { id: 0, kind: "frog", baskets: 1, time: 3 };
const rhino = { id: 1, kind: "rhino", baskets: 2, time: 1 };
const morning = () => ({
  day: 2,
  queue: [{ ...frog }],
  areas: [
    { kind: "beach", mushrooms: 9, critters: [{ ...rhino }] },
    { kind: "canyon", mushrooms: 5, critters: [] },
  ],
});
const DAY = [
  { type: "dawned", day: 2 },
  { type: "played", critter: frog, area: 0 },
  { type: "changed", critter: rhino, stat: "baskets", by: 1, value: 3 },
  { type: "gathered", critter: rhino, area: 0, amount: 3, mushrooms: 6 },
  { type: "idled", critter: frog, area: 0 },
  { type: "night_fell" },
  { type: "moved", critter: frog, origin: 0, area: 1 },
  { type: "aged", critter: frog, time: 2 },
  { type: "left", critter: rhino, area: 0 },
];
const kinds = (scene) => scene.areas.map((area) => area.critters.map((critter) => critter.kind));

test("a day is cut into its phases, each marked only with its own news", () => {
  const before = morning();
  const frames = framesOf(before, DAY);
  const [arrive, effects, gather, night, age] = frames.map((frame) => frame.scene);
  assert.equal(frames.map((frame) => frame.phase).join(), "arrive,effects,gather,night,age");
  assert.deepEqual(arrive.areas[0].critters, [rhino, { ...frog, arrived: true }]);
  assert.deepEqual(effects.areas[0].critters, [
    { ...rhino, baskets: 3, change: { baskets: 1, time: 0 } },
    frog,
  ]);
  assert.deepEqual(
    [gather.areas[0].mushrooms, ...gather.areas[0].critters.map((c) => c.gathered)],
    [6, 3, 0],
  );
  assert.deepEqual(kinds(night), [["rhino"], ["frog"]]);
  assert.deepEqual([age.areas[0].critters[0].leaving, age.areas[1].critters[0].time], [true, 2]);
  assert.deepEqual(kinds(advance(age, [])), [[], ["frog"]]);
  assert.deepEqual(before, morning());
});

test("a night in which nothing happens is short", () => {
  const night = (facts) => framesOf(morning(), facts).find((frame) => frame.phase === "night").milliseconds;
  assert.ok(night(DAY.filter((fact) => fact.type !== "moved")) < night(DAY));
});

test("a summoned critter arrives, a cleared area empties, and news of the departed marks nobody", () => {
  const copy = { id: 8, kind: "rhino" };
  const summoned = advance(morning(), [{ type: "summoned", critter: copy, area: 1, baskets: 1, time: 2 }]);
  assert.deepEqual(summoned.areas[1].critters, [{ ...copy, baskets: 1, time: 2, arrived: true }]);
  const cleared = advance(summoned, [{ type: "cleared", area: 1, critters: [copy] }]);
  const later = advance(cleared, [{ type: "aged", critter: copy, time: 1 }]);
  assert.deepEqual(later.areas, morning().areas);
});

test("a whole day in one picture leaves critters where they gather, with today's mushrooms beside tomorrow's", () => {
  const scene = wholeDay(morning(), DAY);
  const [beach] = scene.areas;
  assert.deepEqual(kinds(scene), [["rhino", "frog"], []]);
  assert.deepEqual([beach.mushrooms, beach.after, beach.critters[1].heading], [9, 6, 1]);
  assert.deepEqual(scene.queue, morning().queue);
});
