import assert from "node:assert/strict";
import { test } from "node:test";
import { act } from "preact/test-utils";
import { Connection } from "../../src/shell/live/connection";
import { useHistory } from "../../src/shell/live/history";
import { useLobby } from "../../src/shell/live/lobby";
import { event, eventFrame, fakeBrowser, FakeSocket, mount, roomFrame, settled } from "../support";

const LONGEST_RETRY = 3_000;

function inRoom(t, seq = 3) {
  const pass = fakeBrowser(t);
  const connection = new Connection("r");
  connection.open();
  const socket = FakeSocket.latest.accept();
  socket.hear(roomFrame(seq));
  return { connection, socket, pass, live: () => connection.live.value };
}

test("an event moves the room on once, however often it comes", (t) => {
  const { socket, live } = inRoom(t);
  socket.hear(eventFrame(4), eventFrame(4), eventFrame(2));
  assert.deepEqual(live().steps, [{ event: event(4), before: { n: 3 }, after: { n: 4 } }]);
  assert.deepEqual([live().room.seq, live().room.head, live().link], [4, "h4", "live"]);
});

test("an action is pending until its own event is on show, or it is refused", (t) => {
  const { connection, socket } = inRoom(t);
  const first = { type: "play", card: 1 };
  connection.act(first);
  connection.act({ type: "play", card: 2 });
  first.card = 9;
  const cards = () => connection.pending.value.map(({ card }) => card);
  const [one, two] = socket.sent.filter(({ type }) => type === "act");
  socket.hear({ type: "ack", id: one.id, seq: 5 }, eventFrame(4));
  assert.deepEqual(cards(), [1, 2]);
  socket.hear(eventFrame(5));
  assert.deepEqual(cards(), [2]);
  socket.hear({ type: "refused", id: two.id, code: "unavailable" });
  assert.deepEqual(cards(), [2]);
  socket.hear({ type: "refused", id: two.id, code: "stale" });
  assert.deepEqual(cards(), []);
});

test("a gap is not shown, but filled by reconnecting from the cursor", async (t) => {
  const { socket, live, pass } = inRoom(t);
  socket.hear(eventFrame(5));
  assert.deepEqual([live().room.seq, live().link], [3, "lost"]);
  await pass(LONGEST_RETRY);
  assert.equal(FakeSocket.latest.path, "rooms/r?since=3&lean=true");
  FakeSocket.latest.accept().hear(eventFrame(4), eventFrame(5));
  assert.deepEqual([live().room.state, live().link], [{ n: 5 }, "lost"]);
  FakeSocket.latest.hear({ type: "details", players: [], seat: 0 });
  assert.equal(live().link, "live");
});

test("an event from another history starts the room afresh", async (t) => {
  const { socket, live, pass } = inRoom(t);
  socket.hear(eventFrame(4, { prev: "restored" }));
  await pass(LONGEST_RETRY);
  assert.deepEqual([live().room, FakeSocket.latest.path], [null, "rooms/r?lean=true"]);
});

test("no socket is tried until the server answers over HTTP", async (t) => {
  const { socket, pass } = inRoom(t);
  const answers = [() => Promise.reject(new TypeError()), () => ({ status: 502 }), () => ({ status: 200 })];
  t.mock.method(globalThis, "fetch", async () => answers.shift()());
  socket.onclose({ code: 1006 });
  for (const sockets of [1, 1, 2]) {
    await pass(LONGEST_RETRY);
    assert.equal(FakeSocket.all.length, sockets);
  }
});

test("a probe that hangs is given up, and its late answer opens nothing", async (t) => {
  const { connection, socket, pass } = inRoom(t);
  const answers = [];
  t.mock.method(globalThis, "fetch", () => new Promise((answer) => answers.push(answer)));
  socket.onclose({ code: 1006 });
  for (const wait of [LONGEST_RETRY, 16_000, LONGEST_RETRY]) await pass(wait);
  connection.close();
  for (const answer of answers) answer({ status: 200 });
  await pass(LONGEST_RETRY);
  assert.deepEqual([answers.length, FakeSocket.all.length], [2, 1]);
});

test("silence is noticed, and a heartbeat puts it off", (t) => {
  const { socket, live, pass } = inRoom(t);
  pass(15_000);
  socket.hear({ type: "heartbeat", now: 0 });
  pass(15_000);
  assert.equal(live().link, "live");
  pass(1_000);
  assert.equal(live().link, "lost");
});

test("an action succeeds only when its event is on show", async (t) => {
  const { connection, socket } = inRoom(t);
  const outcome = connection.act({ type: "dip" });
  socket.hear({ type: "ack", id: socket.sent[0].id, seq: 4 });
  assert.equal(await Promise.race([outcome, settled()]), undefined);
  socket.hear(eventFrame(4));
  assert.deepEqual(await outcome, { ok: true, seq: 4 });
});

test("an unanswered action is sent again under its id, until its own event comes", async (t) => {
  const { connection, socket, pass } = inRoom(t);
  const outcome = connection.act({ type: "dip" });
  const [frame] = socket.sent;
  socket.onclose({ code: 1006 });
  await pass(LONGEST_RETRY);
  const next = FakeSocket.latest.accept();
  next.hear({ type: "refused", id: frame.id, code: "unavailable", detail: "" });
  pass(1_000);
  assert.deepEqual(next.sent, [frame, frame]);
  next.hear(eventFrame(4, { id: frame.id, seat: 1 }), eventFrame(5, { id: frame.id, seat: 0 }));
  assert.deepEqual(await outcome, { ok: true, seq: 5 });
});

test("a refusal gives its reason, and a room that is gone is not tried again", async (t) => {
  const { connection, socket, live, pass } = inRoom(t);
  const [refused, waiting] = [connection.act({}), connection.act({})];
  socket.hear({ type: "refused", id: socket.sent[0].id, code: "stale", detail: "Too late." });
  assert.deepEqual(await refused, { ok: false, code: "stale", detail: "Too late." });
  socket.onclose({ code: 4404 });
  await pass(LONGEST_RETRY);
  assert.deepEqual([(await waiting).code, live().link, FakeSocket.all.length], ["gone", "gone", 1]);
});

test("history comes once from the reel, and then from the socket", async (t) => {
  const { connection, socket } = inRoom(t, 1);
  const still = (n) =>
    JSON.stringify({ event: event(n), changes: [{ op: "replace", path: [], value: { n } }] });
  const fetch = t.mock.method(globalThis, "fetch", async () => new Response(`${still(0)}\n${still(1)}\n`));
  document.cookie = "";
  const history = mount(useHistory, connection, "all", 3);
  await act(settled);
  await act(() => socket.hear(eventFrame(2), eventFrame(3)));
  const moves = history.now.steps.map(({ before, after }) => `${before.n} to ${after.n}`);
  assert.deepEqual(moves, ["0 to 1", "1 to 2", "2 to 3"]);
  assert.equal(fetch.mock.callCount(), 1);
});

test("a busy lobby is read once a second, and its loss is shown", (t) => {
  const [pass, changed] = [fakeBrowser(t), t.mock.fn()];
  const lost = mount(useLobby, changed);
  FakeSocket.latest.accept().hear({ type: "lobby" }, { type: "lobby" });
  pass(1_000);
  assert.deepEqual([changed.mock.callCount(), lost.now], [1, false]);
  act(() => FakeSocket.latest.onclose({ code: 1006 }));
  assert.equal(lost.now, true);
});
