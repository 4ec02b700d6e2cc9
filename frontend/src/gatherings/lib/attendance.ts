import { useEffect, useMemo } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { noteServerIsBack } from "../../sdk/lib/async";
import { Store, useStore } from "../../sdk/lib/store";
import { Socket } from "../../shell/live/socket";
import type { Gathering, Now, Place } from "../types";

const FAREWELLS: Record<number, Attendance["link"]> = { 4401: "stranger", 4403: "removed", 4404: "stranger" };

const KNOCK_AGAIN_MS = 5_000;

export interface Attendance {
  link: "connecting" | "live" | "lost" | "removed" | "stranger";
  place: Place | null;
  /** Only the host is sent all of it. */
  whole: Gathering | null;
  now: Now;
}

/** Each frame holds the whole state, so nothing has to be fetched after a reconnection. */
class Line {
  private clockOffset = 0;
  private retry = 0;
  readonly known = new Store<Attendance>({
    link: "connecting",
    place: null,
    whole: null,
    now: () => Date.now() + this.clockOffset,
  });
  readonly socket = new Socket<Wire["GatheringServerFrame"]>({
    path: () => `gatherings/${this.id}?overview=true`,
    opened: noteServerIsBack,
    received: (frame) => {
      if (frame.type === "heartbeat") this.clockOffset = frame.now - Date.now();
      if (frame.type === "place") this.known.update({ link: "live", place: frame.place, whole: null });
      if (frame.type === "gathering")
        this.known.update({ link: "live", place: frame.gathering, whole: frame.gathering });
    },
    dropped: (code) => {
      const farewell = FAREWELLS[code ?? 0];
      if (!farewell)
        return this.known.update({ link: this.known.value.link === "removed" ? "removed" : "lost" });
      this.socket.stop();
      // The host may undo a removal.
      if (farewell === "removed") this.retry = setTimeout(() => this.socket.start(), KNOCK_AGAIN_MS);
      this.known.update({ link: farewell, place: null, whole: null });
    },
  });

  constructor(private readonly id: string) {}

  stop(): void {
    clearTimeout(this.retry);
    this.socket.stop();
  }
}

/** Where this browser's player belongs in a gathering, kept up to date. */
export function useAttendance(id: string): Attendance {
  const line = useMemo(() => new Line(id), [id]);
  useEffect(() => {
    line.socket.start();
    return () => line.stop();
  }, [line]);
  return useStore(line.known);
}
