import type { GameBoard } from "../game";
import type { NameOf } from "../../sdk/contract";
import type { Connection, Live, Room } from "../live/connection";

/** A live room with everything needed to draw it: what the parts of the room page share. */
export interface RoomContext extends Live {
  room: Room;
  board: GameBoard;
  nameOf: NameOf;
  isBot(seat: number): boolean;
  connection: Connection;
}

/** Acts, and throws the reason if that is refused. */
export async function insist(connection: Connection, action: object): Promise<void> {
  const outcome = await connection.act(action);
  if (!outcome.ok) throw new Error(outcome.detail);
}
