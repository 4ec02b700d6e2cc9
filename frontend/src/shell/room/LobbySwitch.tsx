import { useTask } from "../lib/async";
import type { Room } from "../live/connection";
import { Refusal } from "../ui/states";
import { Switch } from "../ui/Switch";
import { mayList, setListed } from "./company";

export function LobbySwitch({ room }: { room: Room }) {
  const task = useTask();
  if (!mayList(room)) return null;
  return (
    <div class="lobby-switch small">
      <Switch on={room.visibility === "public"} onChange={(on) => task.run(() => setListed(room, on))}>
        <b>List in the lobby</b>, for anyone to watch
      </Switch>
      <Refusal>{task.error}</Refusal>
    </div>
  );
}
