import type { Action } from "../../sdk/contract";
import type { RoomContext } from "../room/context";
import { Mounted } from "./Mounted";

interface Props {
  table: RoomContext;
  part: "howToPlay" | "commentary" | "audienceOptions";
  unattended?: boolean;
  class?: string;
}

/** One of the parts that a board may draw outside its stage. It is nothing if the board has no such part. */
export function BoardAside({ table: { room, board, connection }, part, unattended = false, ...rest }: Props) {
  const mount = board.module[part];
  if (!mount) return null;
  return (
    <Mounted
      {...rest}
      mount={mount}
      styles={board.styles}
      tools={{ act: (action: Action) => connection.act(action), now: connection.now }}
      props={() => ({ view: structuredClone(room.state), seq: room.seq, room: room.id, unattended })}
      changes={[room.state, room.seq]}
    />
  );
}
