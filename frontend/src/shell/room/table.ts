import type { GameBoard, NameOf } from "../game";
import type { Connection, Live, Room } from "../live/connection";

/** A live room with everything needed to draw it: what the parts of the room page share. */
export interface Table extends Live {
  room: Room;
  board: GameBoard;
  nameOf: NameOf;
  isBot(seat: number): boolean;
  connection: Connection;
}
