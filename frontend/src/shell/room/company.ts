// Ways to fill a table, for the shell's own buttons and for a game's board.
import type { OpenTable } from "../game";
import { api } from "../lib/api";
import type { Room } from "../live/connection";

export const isHost = (room: Room) => room.seat !== null && room.seat === room.state.host;

export function botAdder(room: Room): (() => Promise<void>) | null {
  if (!room.takes_bots || !isHost(room) || room.state.status !== "playing") return null;
  return () => api.post(`rooms/${room.id}/bots`);
}

export function openTable(room: Room): OpenTable {
  const mayChange = isHost(room) && room.visibility === "public";
  return {
    open: room.open ?? false,
    set: mayChange ? (open) => api.post(`rooms/${room.id}/open`, { open }) : null,
  };
}
