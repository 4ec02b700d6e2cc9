import { isTurnOf } from "../alive/cues";
import { roomTitle } from "../lib/catalogue";
import { useTitle } from "../../sdk/lib/navigation";
import type { RoomContext } from "./context";

/** The title calls back a player who is waiting in another tab. */
export function useRoomTitle({ room, board }: RoomContext): void {
  useTitle(`${isTurnOf(room.seat, room.state, board) ? "Your move · " : ""}${roomTitle(room)}`);
}
