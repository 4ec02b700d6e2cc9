// Ways to fill a table, for the shell's own buttons and for a game's board.
import type { OpenTable } from "../game";
import { api } from "../lib/api";
import type { Room } from "../live/connection";

export const isHost = (room: Room) => room.seat !== null && room.seat === room.state.host;

export function botAdder(room: Room): (() => Promise<void>) | null {
  if (!room.takes_bots || room.gathering || !isHost(room) || room.state.status !== "playing") return null;
  return () => api.post(`rooms/${room.id}/bots`);
}

export const mayList = (room: Room) => isHost(room) && room.visibility !== "private";

export const setListed = (room: Room, listed: boolean) => api.post(`rooms/${room.id}/listed`, { listed });

export function openTable(room: Room): OpenTable {
  async function set(open: boolean) {
    // Strangers come from the lobby.
    if (open && room.visibility === "unlisted") await setListed(room, true);
    await api.post(`rooms/${room.id}/open`, { open });
  }
  return { open: room.open ?? false, set: mayList(room) ? set : null };
}
