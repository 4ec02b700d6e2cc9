import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";
import type { Room } from "../live/connection";

/** For a member on the bench: whether the rules would seat them now. Only the server can tell. */
export function useFreePlace({ id, state }: Room): boolean {
  const playing = state.status === "playing";
  const { data: door } = useLoad(`${id} ${state.seats} ${playing}`, async () =>
    playing ? api.post<Wire["Door"]>(`rooms/${id}/knock`, { bench: true }) : null,
  );
  return door !== null && door.in_team === true && door.seat === null && !door.bench && !door.refusal;
}
