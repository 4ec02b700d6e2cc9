// Ways into a new room. Each makes a guest if need be, goes to the room, and rejects with an ApiError.
import type { Options } from "../contract";
import type { Wire } from "../wire";
import { api } from "./api";
import { navigate } from "./navigation";
import { recall, remember } from "./preferences";
import { ensurePlayer } from "./session";
import { Store } from "./store";

export type Visibility = Wire["Room"]["visibility"];

/** Who may see the rooms that this browser makes. None is in the lobby until its host lists it. */
export const visibility = new Store<Visibility>(recall("visibility") === "private" ? "private" : "unlisted");
visibility.subscribe(() => remember("visibility", visibility.value));

export const roomPath = (room: string) => `/rooms/${room}`;

export const replayPath = (room: string, at?: number) =>
  `${roomPath(room)}/replay${at === undefined ? "" : `?at=${at}`}`;

/** With a `view`, one of its tables: live, or replayed from the event `at`. */
export function gatheringPath(
  gathering: string,
  view: { table?: string; replay?: string; at?: number } = {},
) {
  const query = new URLSearchParams(view as Record<string, string>).toString();
  return `/gatherings/${gathering}${query && `?${query}`}`;
}

export function startRoom(game: string, variant: string, options: Options = {}, bots = 0): Promise<void> {
  return enterRoom("rooms", { game, variant, options, visibility: visibility.value }, bots);
}

export function forkRoom(room: string, at: number, options: Options = {}): Promise<void> {
  return enterRoom(`rooms/${room}/forks`, { at, options, unlisted: true });
}

/** Goes to the room that a route answers with, after seating some `bots` there. */
export async function enterRoom(route: string, body: object = {}, bots = 0): Promise<void> {
  await ensurePlayer();
  const room = await api.post<Wire["Room"]>(route, body);
  // The room exists now, and a second press would open another. If a bot is missing, its page offers one.
  for (let seated = 0; seated < bots; seated += 1) await api.post(`rooms/${room.id}/bots`).catch(() => {});
  navigate(roomPath(room.id));
}
