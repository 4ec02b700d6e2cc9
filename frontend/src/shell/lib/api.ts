// The HTTP client. Paths are those after /api/v1/.
import { Store } from "./store";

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

/** Counts the refusals that say that this player is muted or banned, so that the page can say so too. */
export const sanctioned = new Store(0);

export function noteRefusal(code: string): void {
  if (code === "muted" || code === "banned") sanctioned.set(sanctioned.value + 1);
}

export const apiUrl = (path: string) => `/api/v1/${path}`;

export const api = {
  get: <T>(path: string, signal?: AbortSignal) => json<T>(path, { signal }),
  /** A Blob or File is sent as it is; anything else as JSON. */
  post: <T>(path: string, body: object = {}) => json<T>(path, { method: "POST", ...encoded(body) }),
  delete: (path: string) => json<void>(path, { method: "DELETE" }),
};

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, "X-CSRFToken": csrfToken() };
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

async function json<T>(path: string, init: RequestInit): Promise<T> {
  const response = await request(path, init);
  const text = await response.text().catch(unreachable);
  return text ? JSON.parse(text) : (undefined as T);
}

function encoded(body: object): RequestInit {
  if (body instanceof Blob) return { body, headers: { "Content-Type": "application/octet-stream" } };
  return { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}

function unreachable(): never {
  throw new ApiError(0, "offline", "The server cannot be reached. Check your connection and try again.");
}

function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
}
