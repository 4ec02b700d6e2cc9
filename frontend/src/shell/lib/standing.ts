import { useEffect } from "preact/hooks";
import type { Standing } from "../../sdk/contract";
import type { Room } from "../live/connection";
import { api } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";

/** Whether a room counts for this player, or is practice. Null until that is known for the room's present status. */
export function useStanding({ id, seat, state }: Room, wanted: boolean): Standing | null {
  const { data, reload } = useLoad(`${id} ${seat} ${state.status} ${wanted}`, async (signal) =>
    wanted ? api.get<Standing>(`rooms/${id}/standing`, signal) : null,
  );
  // What they did in another tab may have made this room practice.
  useEffect(() => {
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, []);
  return data;
}
