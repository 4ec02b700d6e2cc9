import { useEffect, useRef } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";
import { navigate } from "../../sdk/lib/navigation";
import { roomPath } from "../../sdk/lib/rooms";
import { usePlayer } from "../../sdk/lib/session";
import { prefetchBoard } from "../boards/load";
import { variantOf } from "../lib/catalogue";
import type { Connection, Live } from "../live/connection";

export type Door = Wire["Door"];

/** For a visitor who brings an invite or is not in the team: whether they could get in, or were removed. */
export function useDoor(live: Live, connection: Connection, invite: string | null) {
  const player = usePlayer();
  const shut = live.link === "gone";
  const outside = live.room ? live.room.seat === null && !live.room.in_team : shut;
  const mayJoin = invite !== null || Boolean(live.room?.open);
  // An invite need not wait to learn who this is: for a stranger, the first answer will do.
  const asking = invite !== null || (player !== undefined && outside && (mayJoin || player !== null));
  const wasShown = useRef(false);
  wasShown.current ||= live.room !== null;
  const answer = useLoad(asking ? `${invite} ${player?.id} ${shut && wasShown.current}` : "", async () =>
    asking ? knock(connection.id, invite) : null,
  );
  const door = player === undefined ? { ...answer, data: null, error: null } : answer;

  // Ask again if a seat comes free, or the last is taken, while the invite dialog is open.
  useEffect(() => {
    if (mayJoin && door.data) door.reload();
  }, [live.room?.state.seats.length, live.room?.state.status, live.room?.open, live.room?.next_room]);

  // They joined the team after the socket was opened, as by logging in. Reopen it with their new rights.
  useEffect(() => {
    if (outside && door.data && !door.data.next_room && (door.data.in_team || door.data.seat !== null))
      connection.open();
  }, [door.data]);

  // A team's link leads to what it is playing now.
  useEffect(() => {
    if (invite !== null && door.data?.next_room)
      navigate(`${roomPath(door.data.next_room)}#invite=${invite}`, { replace: true });
  }, [door.data]);

  return { ...door, waiting: asking && !door.data && !door.error };
}

async function knock(room: string, invite: string | null): Promise<Door> {
  const door = await api.post<Door>(`rooms/${room}/knock`, { invite: invite ?? "", bench: true });
  // A private room shows nothing until the seat is taken, but its board can come while they type their name.
  const variant = door.game && variantOf({ game: door.game, variant: door.variant });
  if (variant) prefetchBoard(variant);
  return door;
}
