import type { Action, Outcome } from "../../sdk/contract";
import { Store } from "../../sdk/lib/store";
import type { Wire } from "../../sdk/wire";

const RESEND_MS = 1_000;

interface Letter {
  action: Action;
  settle(outcome: Outcome): void;
  /** The event that it became, once that is known. */
  seq?: number;
}

/** Actions that await an answer. Each keeps its id however often it is sent, so it applies once. */
export class Outbox {
  /** Oldest first. */
  readonly pending = new Store<Action[]>([]);
  private readonly letters = new Map<string, Letter>();

  constructor(private readonly transmit: (frame: Wire["ActFrame"]) => void) {}

  post(action: object): Promise<Outcome> {
    const id = randomId();
    return new Promise((settle) => {
      // A copy, so that what is sent again is what was sent at first.
      this.letters.set(id, { action: JSON.parse(JSON.stringify(action)), settle });
      this.send(id);
      this.publish();
    });
  }

  resendAll(): void {
    for (const id of this.letters.keys()) this.send(id);
  }

  accepted(id: string | null, seq: number): void {
    const letter = this.letters.get(id ?? "");
    if (letter) letter.seq = seq;
  }

  /** An action succeeds only when its event is on show, so that a board never flashes its old state. */
  reached(cursor: number): void {
    for (const [id, { seq }] of this.letters) {
      if (seq !== undefined && seq <= cursor) this.settle(id, { ok: true, seq });
    }
  }

  refused({ id, code, detail }: Wire["RefusedFrame"]): void {
    if (id === null) return;
    // "unavailable" means that the server cannot tell whether the action was saved.
    if (code === "unavailable") setTimeout(() => this.send(id), RESEND_MS);
    else this.settle(id, { ok: false, code, detail });
  }

  abandon(): void {
    const outcome = { ok: false, code: "gone", detail: "You are no longer in this room." } as const;
    for (const id of this.letters.keys()) this.settle(id, outcome);
  }

  private send(id: string): void {
    const letter = this.letters.get(id);
    if (letter && letter.seq === undefined) this.transmit({ type: "act", id, action: letter.action });
  }

  private settle(id: string, outcome: Outcome): void {
    this.letters.get(id)?.settle(outcome);
    if (this.letters.delete(id)) this.publish();
  }

  private publish(): void {
    this.pending.set(Array.from(this.letters.values(), ({ action }) => action));
  }
}

// crypto.randomUUID is missing over plain http.
function randomId(): string {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
