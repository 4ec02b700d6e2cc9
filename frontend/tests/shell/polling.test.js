import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../src/shell/live/connection";
import { eventFrame, fakeBrowser, FakeSocket, roomFrame, settled } from "../support";

test("a silent socket gives way to polls, and a later one takes over with nothing doubled", async (t) => {
  const pass = fakeBrowser(t);
  document.cookie = "";
  const requests = [];
  t.mock.method(globalThis, "fetch", (url, init) => {
    return new Promise((resolve, reject) => {
      const answer = (body) => (resolve({ ok: true, json: async () => body }), settled());
      requests.push({ url: String(url), init, answer, reject });
    });
  });
  const connection = new Connection("r");
  connection.open();
  await pass(3_000);
  await requests[0].answer({ frames: [roomFrame(3)], cursor: "c1", close: null });
  assert.equal(connection.live.value.link, "live");
  assert.match(requests[1].url, /poll\/v1\/rooms\/r\?lean=true&cursor=c1$/);

  const outcome = connection.act({ type: "dip" });
  await settled();
  const { id } = JSON.parse(requests[2].init.body);
  requests[2].reject(new TypeError());
  await settled();
  await pass(1_000);
  assert.equal(JSON.parse(requests[3].init.body).id, id);

  await pass(4_000);
  assert.equal(FakeSocket.latest.path, "rooms/r?since=3&lean=true&cursor=c1");
  await requests[1].answer({ frames: [eventFrame(4)], cursor: "c2", close: null });
  FakeSocket.latest.accept().hear(eventFrame(4), eventFrame(5, { id, seat: 0 }));
  assert.deepEqual(await outcome, { ok: true, seq: 5 });
  assert.equal(connection.live.value.steps.length, 2);
  assert.ok(requests.at(-1).init.signal.aborted);
});
