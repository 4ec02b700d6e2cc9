// Over HTTP/1.1 a browser makes six connections to a host, for all its tabs together. If waiting polls took
// them all, no move could be sent. So a poll waits only while it holds one of a few slots.
// They are leases in localStorage, since Web Locks are missing over plain http.

const SLOTS = [0, 1, 2, 3].map((number) => `toadstool.poll.${number}`);
/** Longer than a poll waits. It frees the slot of a tab that has crashed. */
const LEASE_MS = 15_000;

export class Slot {
  private readonly holder = Math.random().toString(36).slice(2);

  /** Takes or renews a slot, if there is one. Should two tabs take the same, one finds out next time. */
  take(): boolean {
    try {
      const slot = SLOTS.find((each) => this.holds(each)) ?? SLOTS.find(isFree);
      if (slot) localStorage.setItem(slot, `${this.holder} ${Date.now()}`);
      return slot !== undefined;
    } catch {
      return true; // storage is blocked, so other tabs cannot be known of
    }
  }

  readonly release = (): void => {
    try {
      for (const slot of SLOTS) if (this.holds(slot)) localStorage.removeItem(slot);
    } catch {
      // Storage is blocked, so none was taken.
    }
  };

  private holds(slot: string): boolean {
    return localStorage.getItem(slot)?.split(" ")[0] === this.holder;
  }
}

function isFree(slot: string): boolean {
  const taken = Number(localStorage.getItem(slot)?.split(" ")[1]);
  return !(Math.abs(Date.now() - taken) < LEASE_MS);
}
