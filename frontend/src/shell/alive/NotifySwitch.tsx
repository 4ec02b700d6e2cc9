import { useTask } from "../../sdk/lib/async";
import { useStore } from "../../sdk/lib/store";
import type { RoomContext } from "../room/context";
import { Refusal } from "../../sdk/ui/states";
import { Switch } from "../../sdk/ui/Switch";
import { mayWait } from "./cues";
import { canNotify, mayNotify } from "./notification";
import { notifying } from "./settings";

export function NotifySwitch({ table: { room, board } }: { table: RoomContext }) {
  useStore(notifying);
  const task = useTask();
  if (!canNotify || room.seat === null || !mayWait(room.state, board)) return null;

  async function change(on: boolean) {
    if (on && (await Notification.requestPermission()) !== "granted") {
      throw new Error("This browser is blocking notifications. Allow them in its settings for this site.");
    }
    notifying.set(on);
  }

  return (
    <div class="lobby-switch">
      <Switch on={mayNotify()} onChange={(on) => task.run(() => change(on))}>
        Notify me when it is my move
      </Switch>
      <Refusal>{task.error}</Refusal>
    </div>
  );
}
