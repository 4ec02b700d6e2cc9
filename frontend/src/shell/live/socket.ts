import type { Wire } from "../../sdk/wire";
import { doubt, feedUrl } from "../../sdk/lib/api";
import { Poller } from "./poller";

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
/** The server's own close codes begin here. */
const SERVER_CODES = 4000;
const CONFLICT = 4409;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;
/** How long a socket may take over its first frame before polling is tried beside it. */
const HEAD_START_MS = 3_000;
/** The pauses between tries at a socket, while polling. */
const FIRST_UPGRADE_MS = 5_000;
const LONGEST_UPGRADE_MS = 60_000;

/** Whether polling won last time. The page's next feed then need not wait for a socket to fail. */
let socketsAreBlocked = false;

interface Owner<Frame> {
  /** The path after /ws/v1/ or /poll/v1/. It is asked for at each attempt, so it can carry a cursor. */
  path(): string;
  opened(): void;
  received(frame: Frame): void;
  /** `code` is null if the socket was given up on rather than closed. Another attempt follows. */
  dropped(code: number | null): void;
}

/**
 * A WebSocket that notices silence, and keeps coming back until it is stopped.
 * If none gets through, it polls, and tries one again now and then. A socket's first frame ends the polling.
 */
export class Socket<Frame = ServerFrame> {
  private socket: WebSocket | null = null;
  private poller: Poller<Frame> | null = null;
  /** Whichever of the two the owner has been told is open. */
  private inUse: WebSocket | Poller<Frame> | null = null;
  private probing: AbortController | null = null;
  /** The one thing being waited for: a sign of life from the feed or a probe, or else the next attempt. */
  private timer = 0;
  /** Runs until the other way is tried: polling beside a silent socket, or a socket beside polling. */
  private switchTimer = 0;
  private began = 0;
  private failures = 0;
  private upgrades = 0;

  constructor(private readonly owner: Owner<Frame>) {}

  /** Connects afresh, in place of any present connection. */
  start(): void {
    this.discard();
    addEventListener("online", this.hurry);
    document.addEventListener("visibilitychange", this.hurry);
    this.began = performance.now();
    this.expectLife();
    if (socketsAreBlocked) return this.poll();
    this.switchTimer = setTimeout(() => this.poll(), HEAD_START_MS);
    this.openSocket();
  }

  stop(): void {
    this.discard();
    removeEventListener("online", this.hurry);
    document.removeEventListener("visibilitychange", this.hurry);
  }

  /** Does nothing while there is no connection. */
  send(frame: Wire["ActFrame"]): void {
    if (this.inUse instanceof Poller) this.inUse.send(frame);
    else if (this.inUse?.readyState === WebSocket.OPEN) this.inUse.send(JSON.stringify(frame));
  }

  /** Gives up on the present connection, and tries again after a pause. */
  drop(code: number | null = null): void {
    this.discard();
    if (code === CONFLICT) doubt.set("socket"); // the page may be out of date about its player
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    // The jitter keeps a restarted server from meeting every client in the same instant.
    this.timer = setTimeout(() => this.probe(), pause * (0.5 + Math.random() / 2));
    this.owner.dropped(code);
  }

  private openSocket(): void {
    const url = feedUrl("ws", this.owner.path());
    if (this.poller?.cursor) url.searchParams.set("cursor", this.poller.cursor);
    const socket = (this.socket = new WebSocket(url));
    let hasSpoken = false;
    socket.onopen = () => this.poller || this.use(socket);
    socket.onclose = ({ code }) => {
      if (hasSpoken || code >= SERVER_CODES) return this.drop(code);
      this.closeSocket();
      this.poll();
    };
    socket.onmessage = ({ data }) => {
      if (!hasSpoken) {
        hasSpoken = true;
        socketsAreBlocked = false;
        this.stopPolling();
        this.use(socket);
      }
      this.hear(JSON.parse(data));
    };
  }

  private poll(): void {
    if (this.poller) return;
    clearTimeout(this.switchTimer);
    const poller: Poller<Frame> = new Poller(this.owner.path(), {
      received: (frame) => {
        if (this.inUse !== poller) {
          socketsAreBlocked = true;
          this.closeSocket();
          this.upgradeLater();
          this.use(poller);
        }
        this.hear(frame);
      },
      closed: (code) => {
        if (this.inUse === poller) return this.drop(code);
        // Polls do not get through either. A socket may only be slow, or may work next time.
        socketsAreBlocked = false;
        if (this.socket) this.stopPolling();
        else this.drop(code);
      },
    });
    this.poller = poller;
  }

  private upgradeLater(): void {
    const pause = Math.min(FIRST_UPGRADE_MS * 2 ** this.upgrades, LONGEST_UPGRADE_MS);
    this.switchTimer = setTimeout(() => {
      this.upgrades++;
      this.closeSocket();
      this.upgradeLater();
      this.openSocket();
    }, pause);
  }

  private use(way: WebSocket | Poller<Frame>): void {
    if (this.inUse === way) return;
    this.inUse = way;
    this.owner.opened();
  }

  private hear(frame: Frame): void {
    // Only a connection that lasts counts as a success: a server may greet its clients and then fail.
    if (performance.now() - this.began > LONGEST_RETRY_MS) this.failures = 0;
    this.expectLife();
    this.owner.received(frame);
  }

  private readonly hurry = (): void => {
    if (!this.socket && !this.poller && !document.hidden) this.probe();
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

  private discard(): void {
    clearTimeout(this.timer);
    this.probing?.abort();
    this.inUse = null;
    this.stopPolling();
    this.closeSocket();
  }

  private stopPolling(): void {
    clearTimeout(this.switchTimer);
    this.poller?.close();
    this.poller = null;
  }

  // A dead socket can take minutes to finish closing, so nothing waits for it.
  private closeSocket(): void {
    const socket = this.socket;
    if (!socket) return;
    this.socket = null;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
}
