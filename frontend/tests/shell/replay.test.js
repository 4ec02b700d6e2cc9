import assert from "node:assert/strict";
import { test } from "node:test";
import { act } from "preact/test-utils";
import { usePlayback } from "../../src/shell/replay/playback";
import { unwind } from "../../src/shell/replay/reel";
import { event, fakeBrowser, mount } from "../support";

const board = { duration: () => 1_000 };
const stepsTo = (last) => Array.from({ length: last + 1 }, (_, seq) => ({ event: event(seq), after: {} }));
const watched = ({ now }) => now.watched.map((step) => step.event.seq);

test("a reel's edits give each state, and leave the one before as it was", () => {
  const first = () => ({ list: ["a", "b", "c"], deep: { gone: 1, set: 2 }, same: {} });
  const changes = [
    { op: "remove", path: ["list", 0] },
    { op: "add", path: ["list", 1], value: "x" },
    { op: "replace", path: ["list", 0], value: 0 },
    { op: "add", path: ["list", "-"], value: "z" },
    { op: "remove", path: ["deep", "gone"] },
    { op: "replace", path: ["deep", "set"] },
  ];
  const [opening, next] = unwind([
    { event: event(0), changes: [{ op: "replace", path: [], value: first() }] },
    { event: event(1), changes },
  ]);
  assert.deepEqual([opening.before, opening.after, next.before], [null, first(), first()]);
  assert.deepEqual(next.after, { list: [0, "x", "c", "z"], deep: { set: null }, same: {} });
  assert.equal(next.after.same, opening.after.same);
});

test("a single step is watched, and a jump is not", (t) => {
  fakeBrowser(t);
  const playback = mount(usePlayback, stepsTo(9), board, 2);
  for (const seq of [3, 4]) act(() => playback.now.go(seq));
  assert.deepEqual(watched(playback), [3, 4]);
  act(() => playback.now.go(99));
  assert.deepEqual([playback.now.at, watched(playback)], [9, []]);
});

test("autoplay starts again from the end, goes at the board's pace, and stops", (t) => {
  const pass = fakeBrowser(t);
  const playback = mount(usePlayback, stepsTo(2), board, 2);
  act(() => playback.now.toggle());
  const seen = [0, 400, 999, 1].map((milliseconds) => (pass(milliseconds), playback.now.at));
  assert.deepEqual([seen, playback.now.playing], [[0, 1, 1, 2], false]);
});

test("a replay opens after the waiting room", (t) => {
  fakeBrowser(t);
  const steps = stepsTo(4).map((step, seq) => ({ ...step, after: { waiting_room: seq < 2 ? {} : null } }));
  assert.equal(mount(usePlayback, steps, board).now.at, 2);
});

test("a new event moves only a cursor that is at the end", (t) => {
  fakeBrowser(t);
  const cursors = [1, 3].map((start) => mount(usePlayback, stepsTo(3), board, start));
  for (const cursor of cursors) cursor.update(stepsTo(4), board, 0);
  assert.deepEqual([cursors[0].now.at, cursors[1].now.at], [1, 4]);
});
