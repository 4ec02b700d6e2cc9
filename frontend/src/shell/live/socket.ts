import type { Wire } from "../../sdk/wire";
import { doubt, socketUrl } from "../../sdk/lib/api";

export type ServerFrame = Wire[
  | "RoomFrame"
  | "EventFrame"
  | "LeanEventFrame"
  | "AckFrame"
  | "RefusedFrame"
  | "DetailsFrame"
  | "PresenceFrame"
  | "ChatFrame"
  | "ReactionsFrame"
  | "PollFrame"
  | "HeartbeatFrame"
  | "LobbyFrame"];

/** The server sends a heartbeat every 10 seconds. */
const SILENCE_MS = 16_000;
const CONFLICT = 4409;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;

interface Owner<Frame> {
  /** The path after /ws/v1/. It is asked for at each attempt, so it can carry a cursor. */
  path(): string;
  opened(): void;
  received(frame: Frame): void;
  /** `code` is null if the socket was given up on rather than closed. Another attempt follows. */
  dropped(code: number | null): void;
}

/** A WebSocket that notices silence, and keeps coming back until it is stopped. */
export class Socket<Frame = ServerFrame> {
  private socket: WebSocket | null = null;
  private probing: AbortController | null = null;
  /** The one thing being waited for: a sign of life from a socket or a probe, or else the next attempt. */
  private timer = 0;
  private failures = 0;

  constructor(private readonly owner: Owner<Frame>) {}

  /** Connects afresh, in place of any present socket. */
  start(): void {
    this.discard();
    addEventListener("online", this.hurry);
    document.addEventListener("visibilitychange", this.hurry);

    const began = performance.now();
    const socket = new WebSocket(socketUrl(this.owner.path()));
    socket.onopen = () => this.owner.opened();
    socket.onclose = ({ code }) => {
      if (code === CONFLICT) doubt.set("socket"); // the page may be out of date about its player
      this.drop(code);
    };
    socket.onmessage = ({ data }) => {
      const frame: Frame = JSON.parse(data);
      // Only a socket that lasts counts as a success: a server may greet its clients and then fail.
      if (performance.now() - began > LONGEST_RETRY_MS) this.failures = 0;
      this.expectLife();
      this.owner.received(frame);
    };
    this.socket = socket;
    this.expectLife();
  }

  stop(): void {
    this.discard();
    removeEventListener("online", this.hurry);
    document.removeEventListener("visibilitychange", this.hurry);
  }

  /** Does nothing while there is no connection. */
  send(frame: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(frame));
  }

  /** Gives up on the present socket, and tries again after a pause. */
  drop(code: number | null = null): void {
    this.discard();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    // The jitter keeps a restarted server from meeting every client in the same instant.
    this.timer = setTimeout(() => this.probe(), pause * (0.5 + Math.random() / 2));
    this.owner.dropped(code);
  }

  private readonly hurry = (): void => {
    if (!this.socket && !document.hidden) this.probe();
  };

  // Firefox holds back a WebSocket for longer after each that failed, up to a minute. So try HTTP first.
  private probe(): void {
    this.discard();
    const { signal } = (this.probing = new AbortController());
    this.expectLife();
    void fetch("/livez", { signal, cache: "no-store" })
      .then(({ status }) => status < 500) // a proxy may keep this address to itself, and still pass sockets
      .catch(() => false)
      .then((up) => {
        if (signal.aborted) return;
        if (up) this.start();
        else this.drop();
      });
  }

  private expectLife(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.drop(), SILENCE_MS);
  }

  // A dead socket can take minutes to finish closing, so nothing waits for it.
  private discard(): void {
    clearTimeout(this.timer);
    this.probing?.abort();
    const socket = this.socket;
    if (!socket) return;
    this.socket = null;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
}
