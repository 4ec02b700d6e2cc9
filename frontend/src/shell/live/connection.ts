import { useEffect, useMemo } from "preact/hooks";
import type { Outcome, Step, View } from "../../sdk/contract";
import type { Wire } from "../../sdk/wire";
import { noteRefusal } from "../../sdk/lib/api";
import { markPressed } from "../../sdk/lib/pending";
import { Store, useStore } from "../../sdk/lib/store";
import { Outbox } from "./outbox";
import { type ServerFrame, Socket } from "./socket";
import { isTrouble, type Trouble } from "./trouble";

const ROOM_GONE = 4404;
const STEPS_KEPT = 24;

export type Room = Omit<Wire["Room"], "state"> & { state: View };

export const keepsSecrets = (room: Room) => Boolean(room.seals) && !room.state.revealed;

export interface Live {
  link: "connecting" | "live" | "lost" | "gone";
  /** Why the server will not open the room. The socket keeps trying, so the game returns once it is mended. */
  trouble?: Trouble;
  room: Room | null;
  /** The latest steps that were watched happening. */
  steps: Step<View>[];
  here: number[];
  /** Seats that the server has seen nothing of for a minute. */
  absent: number[];
  /** The members who are watching from the bench. */
  onBench: number[];
  spectators: number;
  messages: Wire["Message"][] | null;
  /** What the crowd is voting on, if it has a seat. */
  poll: Wire["Poll"] | null;
}

const NOTHING_YET: Live = {
  link: "connecting",
  room: null,
  steps: [],
  here: [],
  absent: [],
  onBench: [],
  spectators: 0,
  messages: null,
  poll: null,
};

/** One room, kept up to date. The room's `seq` is the cursor: after any trouble, the log fills in the rest. */
export class Connection {
  readonly live = new Store(NOTHING_YET);
  /** The spectators' latest reactions. Apart from `live`, so that they do not redraw the board. */
  readonly cheers = new Store<Wire["ReactionsFrame"]["counts"] | null>(null);
  private clockOffset = 0;
  /** The state that came with the last event, which a lean frame builds on. */
  private lastState: Wire["EventFrame"]["state"] = {};
  private readonly outbox = new Outbox((frame) => this.socket.send(frame));
  /** The actions that await an answer. */
  readonly pending = this.outbox.pending;
  private readonly socket = new Socket({
    path: () => {
      const { room } = this.live.value;
      const query = [room && `since=${room.seq}`, this.watching && "watch=true", "lean=true"];
      return `rooms/${this.id}?${query.filter(Boolean).join("&")}`;
    },
    opened: () => this.outbox.resendAll(),
    received: (frame) => this.receive(frame),
    dropped: (code) => this.dropped(code),
  });

  /** One who is only `watching` connects as a spectator, even if they have a seat. */
  constructor(
    readonly id: string,
    private readonly watching = false,
  ) {}

  /** A socket's rights are those of the cookie it opened with, so call this again after signing in. */
  open(): void {
    if (this.live.value.link === "gone") this.live.set(NOTHING_YET);
    this.socket.start();
  }

  close(): void {
    this.socket.stop();
    this.outbox.abandon();
  }

  readonly act = (action: object): Promise<Outcome> => markPressed(this.outbox.post(action));

  readonly now = (): number => Date.now() + this.clockOffset;

  private receive(frame: ServerFrame): void {
    switch (frame.type) {
      case "room":
        this.live.update({
          link: "live",
          room: frame.room as unknown as Room,
          steps: [],
          trouble: undefined,
        });
        break;
      case "event":
        this.advance(frame);
        break;
      case "lean_event":
        this.advance({ ...frame, type: "event", state: { ...this.lastState, ...frame.changed } });
        break;
      case "details":
        this.amend(frame);
        break;
      case "presence":
        this.live.update({
          here: frame.here,
          absent: frame.absent ?? [],
          onBench: frame.bench ?? [],
          spectators: frame.spectators,
        });
        break;
      case "chat":
        this.live.update({ messages: frame.messages });
        break;
      case "reactions":
        this.cheers.set(frame.counts);
        break;
      case "poll":
        this.live.update({ poll: frame.poll });
        break;
      case "heartbeat":
        this.clockOffset = frame.now - Date.now();
        break;
      case "ack":
        this.outbox.accepted(frame.id, frame.seq);
        break;
      case "refused":
        noteRefusal(frame.code);
        if (frame.id === null && isTrouble(frame)) return this.stall(frame);
        this.outbox.refused(frame);
        break;
    }
    this.outbox.reached(this.live.value.room?.seq ?? -1);
  }

  private advance({ event, state, quiet = false }: Wire["EventFrame"]): void {
    this.lastState = state;
    const { room, steps } = this.live.value;
    if (!room || event.seq <= room.seq) return;
    if (event.seq > room.seq + 1) return this.socket.drop();
    if (event.prev !== room.head) {
      // The server has another history, as after a restore from backup: start again from its word.
      this.live.set(NOTHING_YET);
      return this.socket.drop();
    }
    // A heartbeat is already old when it arrives, but the server's clock cannot be behind its own event.
    this.clockOffset = Math.max(this.clockOffset, Date.parse(event.at) - Date.now());
    const step = { event, before: room.state, after: state as unknown as View };
    this.live.update({
      room: { ...room, seq: event.seq, head: event.hash, state: step.after, quiet },
      steps: [...steps, step].slice(-STEPS_KEPT),
    });
    if (event.seat === room.seat) this.outbox.accepted(event.id, event.seq);
  }

  // Details follow the catch-up, so they are also the sign that a reconnection is complete.
  private amend({ type, invite, link, ...details }: Wire["DetailsFrame"]): void {
    const { room, steps } = this.live.value;
    if (!room) return;
    const otherEyes = room.seals && room.seat !== details.seat;
    this.live.update({
      link: "live",
      room: { ...room, ...details, invite, link },
      steps: otherEyes ? [] : steps,
    });
  }

  private dropped(code: number | null): void {
    if (code === ROOM_GONE) this.giveUp();
    else this.live.update({ link: "lost" });
  }

  private stall(trouble: Trouble): void {
    this.outbox.abandon();
    this.live.set({ ...NOTHING_YET, link: "lost", trouble });
  }

  private giveUp(): void {
    this.close();
    this.live.set({ ...NOTHING_YET, link: "gone" });
  }
}

export function useConnection(id: string, { watching = false } = {}): [Live, Connection] {
  const connection = useMemo(() => new Connection(id, watching), [id, watching]);
  useEffect(() => {
    connection.open();
    return () => connection.close();
  }, [connection]);
  return [useStore(connection.live), connection];
}
