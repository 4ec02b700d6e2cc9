import snail from "icon:snail";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useBoard } from "../boards/load";
import { variantOf } from "../lib/catalogue";
import { botsAmong, namer } from "../lib/words";
import type { Connection, Live, Room } from "../live/connection";
import { MissingRoom } from "../pages/NotFound";
import { Loading, MissingCode, Notice } from "../../sdk/ui/states";
import type { RoomContext } from "./context";
import { Unplayable } from "./Unplayable";

interface Props {
  live: Live;
  connection: Connection;
  children(table: RoomContext): ComponentChildren;
}

/** Draws its children once the room and its game's board have arrived, and until then says why not. */
export function Connected({ live, connection, children }: Props) {
  if (live.room)
    return <WithBoard live={live} room={live.room} connection={connection} children={children} />;
  if (live.trouble) return <Unplayable room={connection.id} trouble={live.trouble} />;
  if (live.link === "gone") return <MissingRoom />;
  if (live.link === "connecting") return <Loading>Finding the room…</Loading>;
  return (
    <Notice icon={snail} title="The server is out of reach" heading="h1">
      <p class="muted" role="status">
        Still trying. The game will appear by itself, with nothing lost.
      </p>
    </Notice>
  );
}

function WithBoard({ live, room, connection, children }: Props & { room: Room }) {
  const { data: board, error } = useBoard(variantOf(room));
  const nameOf = useMemo(() => namer(room.players), [room.players]);
  if (error) return <MissingCode />;
  if (!board) return <Loading>Laying the table…</Loading>;
  // A bot has no socket, yet it is always there.
  const isBot = botsAmong(room.players);
  const here = room.state.seats.filter((seat) => isBot(seat) || live.here.includes(seat));
  const absent = live.absent.filter((seat) => !isBot(seat));
  return <>{children({ ...live, room, board, nameOf, isBot, here, absent, connection })}</>;
}
