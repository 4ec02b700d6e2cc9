import { BoardAside } from "../boards/BoardAside";
import type { RoomContext } from "../room/context";
import { Ballot } from "./Ballot";
import { Applause, Cheers } from "./Reactions";
import "./audience.css";

/** The audience's part of a room's side. Players see what it does, and spectators take part. */
export function Gallery({ table }: { table: RoomContext }) {
  const { room, connection } = table;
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
          <BoardAside table={table} part="commentary" />
        </section>
      )}
      <Cheers connection={connection} />
    </>
  );
}
