import assert from "node:assert/strict";
import { test } from "node:test";
import { cuesOf, happening } from "../../src/shell/alive/cues";
import { Connection } from "../../src/shell/live/connection";
import { eventFrame, fakeBrowser, FakeSocket, roomFrame } from "../support";

const board = { expected: (state) => [state.mover], sounds() {} };
const state = (mover, status = "playing") => ({ status, seats: [0, 1], mover });
const step = (before, after) => ({ event: { action: { type: "lift" } }, before, after });

test("a game that scores nothing still knocks, calls the next player, and ends", () => {
  const handOver = step(state(0), state(1));
  assert.deepEqual(cuesOf(handOver, board, 0), { moves: [{ sound: "move", at: 0 }], call: null });
  assert.equal(cuesOf(handOver, board, 1).call.sound, "turn");
  assert.equal(cuesOf(step(state(1), state(1)), board, 1).call, null);
  assert.equal(cuesOf(step(state(0), state(1, "lost")), board, null).call.sound, "lost");
});

test("an ending waits for the animation that leads to it", () => {
  const slow = { ...board, sounds: () => [{ sound: "cheer", at: 2000 }] };
  assert.ok(cuesOf(step(state(0), state(0, "won")), slow, 0).call.at > 2000);
});

test("what is caught up with, or was long on its way, is not heard", async (t) => {
  const pass = fakeBrowser(t);
  const connection = new Connection("abc");
  const at = new Date(0).toISOString();
  const heard = (now = 0) => happening(connection.live.value, now)?.event.seq;
  connection.open();
  FakeSocket.latest.accept().hear(roomFrame(3));
  assert.equal(heard(), undefined);
  FakeSocket.latest.hear(eventFrame(4, { at }));
  assert.deepEqual([heard(), heard(60_000)], [4, undefined]);

  FakeSocket.latest.onclose({ code: 1006 });
  await pass(1000);
  FakeSocket.latest.accept().hear(eventFrame(5, { at }));
  assert.equal(heard(), undefined);
  FakeSocket.latest.hear({ type: "details" }, eventFrame(6, { at }));
  assert.equal(heard(), 6);
});
