import type { HostedBoard } from "../boards/host";
import type { NameOf } from "../../sdk/contract";
import type { Connection, Live, Room } from "../live/connection";

/** A live room with everything needed to draw it: what the parts of the room page share. */
export interface RoomContext extends Live {
  room: Room;
  board: HostedBoard;
  nameOf: NameOf;
  isBot(seat: number): boolean;
  connection: Connection;
}
