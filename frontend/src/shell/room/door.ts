import { useEffect } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";
import { navigate } from "../../sdk/lib/navigation";
import { roomPath } from "../../sdk/lib/rooms";
import { usePlayer } from "../../sdk/lib/session";
import type { Connection, Live } from "../live/connection";

export type Door = Wire["Door"];

/** For a visitor who brings an invite or is not in the team: whether they could get in, or were removed. */
export function useDoor(live: Live, connection: Connection, invite: string | null) {
  const player = usePlayer();
  const shut = live.link === "gone";
  const outside = live.room ? live.room.seat === null && !live.room.in_team : shut;
  const mayJoin = invite !== null || Boolean(live.room?.open);
  const asking = player !== undefined && (invite !== null || (outside && (mayJoin || player !== null)));
  const door = useLoad(asking ? `${invite} ${player?.id} ${shut}` : "", async () =>
    asking ? api.post<Door>(`rooms/${connection.id}/knock`, { invite: invite ?? "", bench: true }) : null,
  );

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
