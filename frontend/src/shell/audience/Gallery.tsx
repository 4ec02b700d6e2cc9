import type { RoomContext } from "../room/context";
import { Ballot } from "./Ballot";
import { Applause, Cheers } from "./Reactions";
import "./audience.css";

/** The audience's part of a room's side. Players see what it does, and spectators take part. */
export function Gallery({ table }: { table: RoomContext }) {
  const { room, board, connection } = table;
  const spectating = room.seat === null;
  return (
    <>
      <Ballot table={table} mayVote={spectating} />
      {spectating && (
        <section class="panel gallery" aria-labelledby="gallery-title">
          <div class="panel-head">
            <h2 id="gallery-title">React</h2>
            <Applause room={room.id} />
          </div>
          {board.Commentary && (
            <board.Commentary room={room.id} seq={room.seq} state={room.state} unattended={false} />
          )}
        </section>
      )}
      <Cheers connection={connection} />
    </>
  );
}
