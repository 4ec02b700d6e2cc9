import { useEffect } from "preact/hooks";
import type { Wire } from "../game";
import { api } from "../lib/api";
import { useLoad } from "../lib/async";
import { navigate } from "../lib/navigation";
import { roomPath } from "../lib/rooms";
import { usePlayer } from "../lib/session";
import type { Connection, Live } from "../live/connection";

export type Door = Wire["Door"];

/** For a visitor with no seat: whether they could take one, and whether they were removed. */
export function useDoor(live: Live, connection: Connection, invite: string | null) {
  const player = usePlayer();
  const outside = live.room ? live.room.seat === null : live.link === "gone" && !live.notInstalled;
  const mayJoin = invite !== null || Boolean(live.room?.open);
  const asking = outside && player !== undefined && (mayJoin || player !== null);
  const door = useLoad(asking ? `${invite} ${player?.username}` : "", async () =>
    asking ? api.post<Door>(`rooms/${connection.id}/knock`, { invite: invite ?? "" }) : null,
  );

  // A seat may come free, or the last one go, while the invitation is open.
  useEffect(() => {
    if (mayJoin && door.data) door.reload();
  }, [live.room?.state.seats.length, live.room?.state.status, live.room?.open]);

  // They have logged in to an account that sits here, and the socket is still a stranger's.
  useEffect(() => {
    if (door.data && door.data.seat !== null) connection.open();
  }, [door.data]);

  // One invite serves all of a team's rooms.
  useEffect(() => {
    if (door.data?.next_room)
      navigate(`${roomPath(door.data.next_room)}#invite=${invite}`, { replace: true });
  }, [door.data]);

  return { ...door, waiting: asking && !door.data && !door.error };
}
