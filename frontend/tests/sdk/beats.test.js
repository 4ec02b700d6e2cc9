import assert from "node:assert/strict";
import { test } from "node:test";
import { act } from "preact/test-utils";
import { useBeats } from "../../src/sdk/lib/beats";
import { fakeBrowser, mount } from "../support";

const sequence = (key, length) => ({
  key,
  beats: () => Array.from({ length }, (_, index) => ({ name: key + index, milliseconds: 100 })),
});
const [a, silent, b] = [sequence("a", 2), sequence("-", 0), sequence("b", 1)];

function playing(t, queue) {
  const pass = fakeBrowser(t);
  globalThis.matchMedia = () => ({ matches: false, addEventListener() {}, removeEventListener() {} });
  const hook = mount(useBeats, queue);
  return { pass, hook, shown: () => hook.now.beat?.name };
}

test("sequences play in order, and one that arrives does not delay the beat on show", async (t) => {
  const { pass, hook, shown } = playing(t, [a]);
  await pass(60);
  await hook.update([a, silent, b]);
  const seen = [shown()];
  for (const milliseconds of [40, 100, 100]) {
    await pass(milliseconds);
    seen.push(shown());
  }
  assert.deepEqual(seen, ["a0", "a1", "b0", undefined]);
});

test("a sequence that leaves the queue is cut short", async (t) => {
  const { hook, shown } = playing(t, [a]);
  await hook.update([b]);
  assert.equal(shown(), "b0");
});

test("what was skipped plays again only after a jump", async (t) => {
  const { hook, shown } = playing(t, [a, b]);
  await act(() => hook.now.skip());
  await hook.update([a, b]);
  assert.equal(shown(), undefined);
  await hook.update([]);
  await hook.update([b]);
  assert.equal(shown(), "b0");
});
