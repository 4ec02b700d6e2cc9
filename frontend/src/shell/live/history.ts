import { useEffect, useMemo } from "preact/hooks";
import type { Eyes } from "../../sdk/contract";
import type { Wire } from "../../sdk/wire";
import { api, request } from "../../sdk/lib/api";
import { Store, useStore } from "../../sdk/lib/store";
import { type Steps, unwind } from "../replay/reel";
import type { Connection, Room } from "./connection";

const RETRY_MS = 3_000;

interface Known {
  steps: Steps;
  error: Error | null;
}

/** Whose view a room's socket brings. */
export const ownEyes = (room: Room): Eyes => (room.seals ? (room.seat ?? "spectator") : "all");

/** A room's last `limit` steps, in one view and with no gap: from the socket where it has them, or else from the reel. */
class History {
  readonly known = new Store<Known>({ steps: [], error: null });
  private readonly stopped = new AbortController();
  private fetching = false;
  private cursor = 0;

  constructor(
    private readonly connection: Connection,
    private readonly eyes: Eyes,
    private readonly limit: number,
  ) {}

  follow(): () => void {
    const unsubscribe = this.connection.live.subscribe(() => this.catchUp());
    this.catchUp();
    return () => {
      unsubscribe();
      this.stopped.abort();
    };
  }

  private get last() {
    return this.known.value.steps.at(-1);
  }

  private catchUp(): void {
    const { link, room, steps } = this.connection.live.value;
    if (!room || link !== "live" || this.fetching || this.stopped.signal.aborted) return;
    // A room only goes backwards when its server has been restored from a backup.
    if (room.seq < this.cursor) return void this.refill(room);
    this.cursor = room.seq;
    const next = steps.findIndex((step) => step.event.prev === this.last?.event.hash);
    if (next >= 0 && ownEyes(room) === this.eyes) {
      // Just after a change of seat, the socket's `before` is still the old seat's.
      const joint = { ...steps[next]!, before: this.last!.after };
      this.keep([...this.known.value.steps, joint, ...steps.slice(next + 1)]);
    }
    if ((this.last?.event.seq ?? -1) < room.seq) void this.refill(room);
  }

  private async refill(room: Room): Promise<void> {
    this.fetching = true;
    try {
      const steps = await this.fetchSteps(room);
      if ((steps.at(-1)?.event.seq ?? -1) < room.seq) throw new Error("The log arrived incomplete.");
      this.keep(steps);
      this.cursor = room.seq;
    } catch (error) {
      this.known.update({ error: error as Error });
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.fetching = false;
    this.catchUp();
  }

  private async fetchSteps(room: Room): Promise<Steps> {
    const path = `rooms/${this.connection.id}`;
    const { signal } = this.stopped;
    const after = room.seq - this.limit;
    // In one request, as the seat could change between two.
    if (room.seals) return unwind(await fetchReel(`${path}/reel?as=${this.eyes}`, signal));
    if (after < 0) return unwind(await fetchReel(`${path}/reel`, signal));
    const [earlier, reel] = await Promise.all([
      api.get<Room>(`${path}?at=${after}`, signal),
      fetchReel(`${path}/reel?after=${after}`, signal),
    ]);
    return unwind(reel, earlier.state);
  }

  private keep(steps: Steps): void {
    this.known.set({ steps: steps.slice(-this.limit), error: null });
  }
}

async function fetchReel(path: string, signal: AbortSignal): Promise<Wire["Still"][]> {
  const text = await (await request(path, { signal })).text();
  // Lines end at LF only: a name may hold U+2028.
  const lines = text.split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

export function useHistory(connection: Connection, eyes: Eyes, limit = Infinity): Known & { eyes: Eyes } {
  const history = useMemo(() => new History(connection, eyes, limit), [connection, eyes, limit]);
  useEffect(() => history.follow(), [history]);
  return { ...useStore(history.known), eyes };
}
