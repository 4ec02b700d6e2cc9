import { useState } from "preact/hooks";
import { isHost, peopleIn } from "../room/company";
import type { RoomContext } from "../room/context";
import { onDemand } from "../../sdk/ui/Lazy";
import { teamPath } from "./requests";
import "./team.css";

const NextGameDialog = onDemand(async () => (await import("./NextGameDialog")).default, null);

/** Once a game is over, the host can take the team on to any other. */
export function BetweenGames({ table: { room }, team }: { table: RoomContext; team: string }) {
  const [picking, setPicking] = useState(false);
  const people = peopleIn(room);
  if (room.state.status === "playing" || room.next_room || people < 2) return null;
  return (
    <div class="between-games">
      <a class="small" href={teamPath(team)}>
        Your team’s games so far
      </a>
      {isHost(room) && (
        <button type="button" class="button moss small" onClick={() => setPicking(true)}>
          Pick another game…
        </button>
      )}
      {picking && <NextGameDialog room={room.id} people={people} onClose={() => setPicking(false)} />}
    </div>
  );
}
