import assert from "node:assert/strict";
import { test } from "node:test";
import { act } from "preact/test-utils";
import { useCountdown } from "../../src/sdk/lib/countdown";
import { mount } from "../support";

test("a countdown reaches zero, even when it begins just after another has", async (t) => {
  globalThis.document = {};
  t.mock.timers.enable({ apis: ["setInterval", "Date"] });
  const hook = mount(useCountdown, 0, Date.now);
  await act(() => t.mock.timers.tick(500));
  await hook.update(600, Date.now);
  assert.equal(hook.now, 1);
  await act(() => t.mock.timers.tick(500));
  assert.equal(hook.now, 0);
});
