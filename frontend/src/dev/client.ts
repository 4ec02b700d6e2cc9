// The page's one connection to `toadstool dev`. The boards' frames use their parent's.
import type { Outcome } from "../sdk/contract";
import { Store } from "../sdk/lib/store";
import type { Command, Shown } from "./types";

const RETRY_MS = 1_000;
const MOST_LOG_MIB = 64;

export class Client {
  readonly shown = new Store<Shown | null>(null);
  readonly connected = new Store(true);
  /** How many commands are unanswered. */
  readonly pending = new Store(0);
  /** Why the last of the page's own commands was refused. */
  readonly refusal = new Store<string | null>(null);
  /** A file is being dragged over the page. */
  readonly dropping = new Store(false);
  private queue: Promise<unknown> = Promise.resolve();

  async follow(): Promise<never> {
    for (;;) {
      try {
        const response = await fetch(`/shown?after=${this.shown.value?.revision ?? ""}`);
        if (!response.ok) throw new Error(response.statusText);
        this.show(await response.json());
        this.connected.set(true);
      } catch {
        this.connected.set(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  send = (command: Command) => this.post("/command", JSON.stringify(command));

  /** `send`, and show any refusal. */
  run = (command: Command) => this.showingRefusal(this.send(command));

  noteDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.dropping.set(true);
  }

  openLog(file: File): void {
    if (file.size <= MOST_LOG_MIB * 2 ** 20) void this.showingRefusal(this.post("/log", file));
    else this.refusal.set(`A log can be at most ${MOST_LOG_MIB} MiB.`);
  }

  private async showingRefusal(sent: Promise<Outcome>): Promise<Outcome> {
    this.refusal.set(null);
    const outcome = await sent;
    if (!outcome.ok && outcome.code !== "crashed") this.refusal.set(outcome.detail);
    return outcome;
  }

  /** Commands arrive in the order in which they were given. */
  private post(path: string, body: BodyInit): Promise<Outcome> {
    this.pending.set(this.pending.value + 1);
    const sent = this.queue.then(async (): Promise<Outcome> => {
      try {
        const response = await fetch(path, { method: "POST", body, headers: { "X-Toadstool-Dev": "1" } });
        const reply = await response.json();
        if (!response.ok) return { ok: false, ...reply };
        this.show(reply.shown);
        return reply.outcome;
      } catch {
        return { ok: false, code: "offline", detail: "That could not be sent. Is `toadstool dev` running?" };
      } finally {
        this.pending.set(this.pending.value - 1);
      }
    });
    return (this.queue = sent);
  }

  private show(shown: Shown): void {
    if (shown.revision > (this.shown.value?.revision ?? 0)) this.shown.set(shown);
  }
}

declare global {
  interface Window {
    toadstoolDev?: Client;
  }
}

export const client = (parent.toadstoolDev ??= new Client());
