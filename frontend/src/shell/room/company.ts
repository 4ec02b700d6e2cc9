// Ways to fill a table, for the shell's own buttons and for a game's board.
import type { OpenTable } from "../../sdk/contract";
import { api } from "../../sdk/lib/api";
import type { Room } from "../live/connection";

/** A past game has no host: its team's is whoever hosts the current one. */
export const isHost = (room: Room) => !room.past && room.seat !== null && room.seat === room.state.host;

/** How many people the team has, at the table and on the bench. */
export const peopleIn = ({ state, players, bench }: Room) =>
  players.filter(({ seat, bot }) => !bot && state.seats.includes(seat)).length + bench.length;

export function botAdder(room: Room): (() => Promise<void>) | null {
  if (!room.takes_bots || room.gathering || !isHost(room) || room.state.status !== "playing") return null;
  return () => api.post(`rooms/${room.id}/bots`);
}

/** Until when the game keeps this room out of the lobby, as it does a daily or a lesson. Null if it does not. */
export function embargo({ listed_from }: Room): Date | "forever" | null {
  const end = new Date(listed_from ?? 0);
  return end.getUTCFullYear() === 9999 ? "forever" : end.getTime() > Date.now() ? end : null;
}

export const mayList = (room: Room) =>
  isHost(room) && room.visibility !== "private" && embargo(room) !== "forever";

export const setListed = (room: Room, listed: boolean) => api.post(`rooms/${room.id}/listed`, { listed });

export function openTable(room: Room): OpenTable {
  async function set(open: boolean) {
    // Strangers come from the lobby.
    if (open && room.visibility === "unlisted") await setListed(room, true);
    await api.post(`rooms/${room.id}/open`, { open });
  }
  return { open: room.open ?? false, set: mayList(room) && !embargo(room) ? set : null };
}
