import { isTurnOf } from "../alive/cues";
import { roomTitle } from "../lib/catalogue";
import { useTitle } from "../../sdk/lib/navigation";
import type { RoomContext } from "./context";

/** The tab's title says when it is the player's move. */
export function useRoomTitle({ room, board }: RoomContext): void {
  useTitle(`${isTurnOf(room.seat, room.state, board) ? "Your move · " : ""}${roomTitle(room)}`);
}
