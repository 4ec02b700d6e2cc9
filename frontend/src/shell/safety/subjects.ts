// What can be reported in a room.
import type { Wire } from "../../sdk/wire";
import { called } from "../lib/words";
import type { Reportable } from "./ReportDialog";

const route = (room: string) => `rooms/${room}/reports`;

/** The room, and the name of each person in it but the reader. */
export function inRoom(room: { id: string; players: Wire["SeatName"][]; seat?: number | null }): Reportable {
  const others = room.players.filter(({ bot, seat }) => !bot && seat !== room.seat);
  const names = others.map((player) => ({
    label: `The name “${called(player)}”`,
    body: { seat: player.seat },
  }));
  return { route: route(room.id), subjects: [...names, { label: "This game, or a name in it", body: {} }] };
}

export function inChat(room: string, { id, text }: Wire["Message"]): Reportable {
  return { route: route(room), subjects: [{ label: text, body: { message: id } }] };
}
