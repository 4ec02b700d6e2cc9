import { roomTitle } from "../../shell/lib/catalogue";
import { useConnection } from "../../shell/live/connection";
import { ownEyes, useHistory } from "../../shell/live/history";
import { Viewer } from "../../shell/replay/Viewer";
import { Connected } from "../../shell/room/Connected";
import type { RoomContext } from "../../shell/room/context";
import { Failure, Loading } from "../../sdk/ui/states";

interface Props {
  room: string;
  /** The event to rest on. Without one, it plays from the start. */
  at?: number;
}

/** A table's game, with none of the auditor's tools, and without leaving the gathering. */
export function TableReplay({ room, at }: Props) {
  const [live, connection] = useConnection(room);
  return (
    <Connected live={live} connection={connection}>
      {(table) => <History table={table} at={at} />}
    </Connected>
  );
}

function History({ table: { room, board, connection }, at }: { table: RoomContext; at?: number }) {
  const { steps, eyes, error } = useHistory(connection, room.state.revealed ? "all" : ownEyes(room));
  if (steps.length === 0)
    return error ? (
      <Failure error={error} retry={() => location.reload()} />
    ) : (
      <Loading>Reading the log…</Loading>
    );
  // A gathering seats everybody at once, so there is nothing to see in that.
  const seated = steps.findIndex(
    ({ after }, seq) => !after.waiting_room && steps[seq + 1]?.event.action.type !== "join",
  );
  return (
    <div class="ga-replay">
      <Viewer
        compact
        gathered
        title={roomTitle(room)}
        room={room.id}
        board={board}
        steps={steps}
        eyes={eyes}
        players={room.players}
        start={at ?? seated}
        autoplay={at === undefined}
      />
    </div>
  );
}
