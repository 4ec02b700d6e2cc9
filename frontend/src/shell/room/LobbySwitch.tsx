import { useTask } from "../../sdk/lib/async";
import type { Room } from "../live/connection";
import { Refusal } from "../../sdk/ui/states";
import { Switch } from "../../sdk/ui/Switch";
import { embargo, mayList, setListed } from "./company";

export function LobbySwitch({ room }: { room: Room }) {
  const task = useTask();
  if (room.hidden && room.seat !== null) {
    return <p class="small muted">A moderator has hidden this game. Only its players can see it.</p>;
  }
  if (!mayList(room)) return null;
  const until = embargo(room);
  return (
    <div class="lobby-switch small">
      <Switch on={room.visibility === "public"} onChange={(on) => task.run(() => setListed(room, on))}>
        <b>List in the lobby</b>, for anyone to watch
        {until instanceof Date &&
          ` from ${until.toLocaleDateString(undefined, { dateStyle: "medium" })}, when it can spoil nobody's game`}
      </Switch>
      <Refusal>{task.error}</Refusal>
    </div>
  );
}
