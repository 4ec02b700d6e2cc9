import { titleOf } from "../lib/catalogue";
import { useTitle } from "../lib/navigation";
import type { Table } from "./table";

/** The title calls back a player who is waiting in another tab. */
export function useRoomTitle({ room, board }: Table): void {
  const { status, seats } = room.state;
  const myMove =
    status === "playing" && seats.length > 1 && board.expected?.(room.state).includes(room.seat ?? -1);
  useTitle(`${myMove ? "Your move · " : ""}${titleOf(room.game)}`);
}
