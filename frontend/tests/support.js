// The little of a browser that the reducers touch.
import { h, render } from "preact";
import { act } from "preact/test-utils";

export class FakeSocket {
  static OPEN = 1;
  static all = [];
  readyState = 0;
  sent = [];

  constructor(url) {
    this.path = String(url).split("/ws/v1/")[1];
    FakeSocket.all.push(this);
  }

  static get latest() {
    return FakeSocket.all.at(-1);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }

  accept() {
    this.readyState = FakeSocket.OPEN;
    this.onopen();
    return this;
  }

  hear(...frames) {
    for (const frame of frames) this.onmessage({ data: JSON.stringify(frame) });
  }
}

/** Returns a function that lets milliseconds pass. Await it for the server's answer to a probe. */
export function fakeBrowser(t) {
  const listens = { addEventListener() {}, removeEventListener() {} };
  FakeSocket.all = [];
  Object.assign(globalThis, listens, {
    WebSocket: FakeSocket,
    fetch: async () => ({ status: 200 }),
    document: { ...listens, hidden: false },
    location: new URL("http://toadstool.test/"),
  });
  t.mock.timers.enable({ apis: ["setTimeout"] });
  return (milliseconds) => act(() => t.mock.timers.tick(milliseconds)).then(settled);
}

/** Runs a hook in a component that draws nothing. `now` is what it last returned. */
export function mount(useIt, ...first) {
  const parent = { nodeType: 1, firstChild: null, childNodes: [] };
  const Probe = ({ args }) => void (hook.now = useIt(...args));
  const hook = { update: (...args) => act(() => render(h(Probe, { args }), parent)) };
  hook.update(...first);
  return hook;
}

export const event = (seq, more) => ({
  seq,
  prev: `h${seq - 1}`,
  hash: `h${seq}`,
  seat: 1,
  id: "x",
  ...more,
});
export const eventFrame = (seq, more) => ({ type: "event", event: event(seq, more), state: { n: seq } });
export const roomFrame = (seq) => ({
  type: "room",
  room: { seq, head: `h${seq}`, seat: 0, state: { n: seq } },
});

/** Lets every promise that can settle do so. */
export const settled = () => new Promise((resume) => setImmediate(resume));
