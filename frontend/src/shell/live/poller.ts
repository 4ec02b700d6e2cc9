import type { Wire } from "../../sdk/wire";
import { ApiError, feedUrl, request } from "../../sdk/lib/api";
import { Slot } from "./slots";

/** The pauses between polls that may not wait. The server counts a client as there for six seconds. */
const PAUSE_MS = 1_000;
const HIDDEN_PAUSE_MS = 2_000;
/** Longer than the server takes over a hint. */
const ANSWER_MS = 35_000;

interface Reply<Frame> {
  frames: Frame[];
  cursor: string;
  close: number | null;
}

type Answer = Wire["AckFrame" | "RefusedFrame"];

interface Listener<Frame> {
  received(frame: Frame): void;
  /** `code` is the one that a socket would have closed with, or null if a request failed. */
  closed(code: number | null): void;
}

/** What a WebSocket does, over plain HTTP: long polls bring the frames, and actions are posted. */
export class Poller<Frame> {
  /** Undefined until the first reply. */
  cursor: string | undefined;
  private readonly stopped = new AbortController();
  private readonly slot = new Slot();
  private readonly url: URL;
  private sending = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly listener: Listener<Frame>,
  ) {
    this.url = feedUrl("poll", path);
    addEventListener("pagehide", this.slot.release);
    void this.follow();
  }

  /** One at a time, since a socket keeps actions in order. */
  send(frame: Wire["ActFrame"]): void {
    this.sending = this.sending.then(() => this.post(frame));
  }

  close(): void {
    this.stopped.abort();
    this.slot.release();
    removeEventListener("pagehide", this.slot.release);
  }

  private get isOpen(): boolean {
    return !this.stopped.signal.aborted;
  }

  private async follow(): Promise<void> {
    while (this.isOpen) {
      // A hidden tab leaves the slots to those that somebody is looking at.
      if (document.hidden) this.slot.release();
      const waits = !this.cursor || (!document.hidden && this.slot.take());
      const reply = await this.poll(waits).catch(() => null);
      if (!reply) return this.end(null);
      this.cursor = reply.cursor;
      for (const frame of reply.frames) if (this.isOpen) this.listener.received(frame);
      if (reply.close) return this.end(reply.close);
      if (!waits)
        await new Promise((resume) => setTimeout(resume, document.hidden ? HIDDEN_PAUSE_MS : PAUSE_MS));
    }
  }

  /** Null for anything but the server's reply, such as a filter's own page. */
  private async poll(waits: boolean): Promise<Reply<Frame> | null> {
    const url = new URL(this.url);
    if (this.cursor) url.searchParams.set("cursor", this.cursor);
    if (!waits) url.searchParams.set("wait", "false");
    const response = await fetch(url, { signal: this.stopped.signal, cache: "no-store" });
    const reply = await response.json();
    return response.ok && Array.isArray(reply.frames) ? reply : null;
  }

  private async post({ id, action }: Wire["ActFrame"]): Promise<void> {
    if (!this.isOpen) return;
    const overdue = setTimeout(() => this.end(null), ANSWER_MS);
    const answer = await request(`${this.path.split("?")[0]}/actions`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ id, action }),
      signal: this.stopped.signal,
    })
      .then((response) => response.json())
      .then(({ event }: Wire["Accepted"]): Answer => ({ type: "ack", id, seq: event.seq }))
      .catch((error) => refusal(id, error));
    clearTimeout(overdue);
    // Only a room's feed is sent actions, and these are among its frames.
    if (this.isOpen) this.listener.received(answer as Frame);
  }

  private end(code: number | null): void {
    if (this.isOpen) this.listener.closed(code);
  }
}

/** With no answer from the server the action may have been saved. "unavailable" has it sent again. */
function refusal(id: string, error: unknown): Answer {
  const { code, detail } =
    error instanceof ApiError && error.status ? error : { code: "unavailable", detail: "" };
  return { type: "refused", id, code, detail };
}
