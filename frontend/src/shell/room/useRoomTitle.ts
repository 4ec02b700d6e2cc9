import { isTurnOf } from "../alive/cues";
import { roomTitle } from "../lib/catalogue";
import { useTitle } from "../lib/navigation";
import type { Table } from "./table";

/** The title calls back a player who is waiting in another tab. */
export function useRoomTitle({ room, board }: Table): void {
  useTitle(`${isTurnOf(room.seat, room.state, board) ? "Your move · " : ""}${roomTitle(room)}`);
}
