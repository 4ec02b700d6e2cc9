import { useEffect } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { type Loaded, useApi } from "../../sdk/lib/async";
import { learnSession } from "../../sdk/lib/session";
import type { Place, Plan } from "../types";

const POLL_MS = 4_000;

/** Posts to one of a gathering's routes. The gathering's new state arrives by the socket. */
export const ask = <Reply>({ id }: { id: string }, route: string, body?: object) =>
  api.post<Reply>(`gatherings/${id}/${route}`, body);

/** With no plan, the playlist's next. Naming the round makes a second press harmless. */
export const startRound = (place: Place, plan?: Plan) =>
  ask(place, "rounds", { ...plan, round: place.round + 1 });

/** A QR code's link has a ticket, which exempts it from the rate limit on typed codes. */
const entryFor = (code: string) => ({
  code,
  ticket: new URLSearchParams(location.search).get("ticket") ?? "",
});

export const knock = (code: string) => api.post<Wire["GatheringDoor"]>("gatherings/knock", entryFor(code));

/** A stranger becomes a guest on the way in. */
export async function join(code: string, name?: string): Promise<string> {
  const { id } = await api.post<Wire["GatheringId"]>("gatherings/join", { ...entryFor(code), name });
  learnSession();
  return id;
}

/** Fetches what the socket does not send, and again whenever `news` changes. */
export function usePolled<T>(path: string | null, news: string): Loaded<T> {
  const loaded = useApi<T>(path);
  useEffect(() => {
    if (path === null) return;
    if (loaded.data) loaded.reload();
    const timer = setInterval(() => document.hidden || loaded.reload(), POLL_MS);
    return () => clearInterval(timer);
  }, [path, news]);
  return loaded;
}
