// The HTTP client. Paths are those after /api/v1/.
import { waitInQueue } from "./queue";
import { Store } from "./store";
import { writes } from "./writes";

/** A refusal with the server's code and sentence. Status 0 means that the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly detail: string,
  ) {
    super(detail);
  }
}

/** The player whom this page shows, by id. The server refuses its writes if the cookies say otherwise. */
export const believed = new Store<string | undefined>(undefined);

/** Set when one of this page's own writes has changed who is playing. */
export const signedIn = new Store("");

/** Set to make the page ask again who its player is. The value is the reason, usually a refusal's code. */
export const doubt = new Store("");

const ABOUT_THE_PLAYER = ["muted", "banned", "wrong_player", "not_signed_in", "no_seat", "bad_password"];

export function noteRefusal(code: string): void {
  if (ABOUT_THE_PLAYER.includes(code)) doubt.set(code);
}

export const apiUrl = (path: string) => `/api/v1/${path}`;

/** A feed names its page's player too, or moves that were queued for one person could be sent as another. */
export function feedUrl(door: "ws" | "poll", path: string): URL {
  const origin = door === "ws" ? location.origin.replace("http", "ws") : location.origin;
  const url = new URL(`/${door}/v1/${path}`, origin);
  if (believed.value) url.searchParams.set("player", believed.value);
  return url;
}

export const api = {
  get: <T>(path: string, signal?: AbortSignal) => read<T>(path, signal),
  /** A Blob or File is sent as it is; anything else as JSON. */
  post: <T>(path: string, body: object = {}) => write<T>("POST", path, body),
  delete: <T = void>(path: string, body: object = {}) => write<T>("DELETE", path, body),
};

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers: Record<string, string> = { ...(init.headers as object), "X-CSRFToken": csrfToken() };
  if (believed.value) headers["X-Player"] = believed.value;
  const response = await fetch(apiUrl(path), { ...init, headers }).catch(unreachable);
  if (response.ok) return response;
  // A proxy in front of a server that is down answers with a page of its own.
  const problem = await response.json().catch(() => ({}));
  noteRefusal(problem.code);
  const detail =
    problem.detail ?? `The server answered with status ${response.status}. Try again in a moment.`;
  throw new ApiError(response.status, problem.code ?? "unavailable", detail);
}

/** A sentence for people, from anything that was thrown. */
export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function read<T>(path: string, signal?: AbortSignal): Promise<T> {
  const response = await request(path, { signal });
  if (path !== "session" && believed.value && otherPlayerIn(response)) doubt.set("read");
  return parsed(response);
}

function write<T>(method: string, path: string, body: object): Promise<T> {
  const send = async (content: BodyInit, headers: Record<string, string>) => {
    const response = await waitInQueue({
      send: () => request(path, { method, body: content, headers }),
      isOutage: (error) => error instanceof ApiError && ["offline", "unavailable"].includes(error.code),
      // With keepalive, it is sent even if the tab is closing.
      withdraw: () => void request("queue", { method: "DELETE", headers, keepalive: true }).catch(() => {}),
    });
    if (!response) throw new ApiError(409, "left_queue", "You have left the queue.");
    const reply = await parsed<T>(response);
    const player = otherPlayerIn(response);
    if (player) {
      const known = believed.value !== undefined;
      believed.set(player);
      if (known) signedIn.set(player);
    }
    return reply;
  };
  if (body instanceof Blob) return send(body, { "Content-Type": "application/octet-stream" });
  const text = JSON.stringify(body);
  return writes.run(`${method} ${path} ${text}`, wentUnanswered, (key) =>
    send(text, { "Content-Type": "application/json", "Idempotency-Key": key, Prefer: "respond-async" }),
  );
}

const wentUnanswered = (error: unknown) =>
  !(error instanceof ApiError) || error.status === 0 || error.status >= 500;

function otherPlayerIn(response: Response): string | null {
  const player = response.headers.get("X-Player");
  return player === believed.value ? null : player;
}

async function parsed<T>(response: Response): Promise<T> {
  const text = await response.text().catch(unreachable);
  return text ? JSON.parse(text) : (undefined as T);
}

function unreachable(): never {
  throw new ApiError(0, "offline", "The server cannot be reached. Check your connection and try again.");
}

function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
}
