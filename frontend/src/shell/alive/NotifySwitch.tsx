import { useTask } from "../lib/async";
import { useStore } from "../lib/store";
import type { Table } from "../room/table";
import { Refusal } from "../ui/states";
import { Switch } from "../ui/Switch";
import { mayWait } from "./cues";
import { canNotify, mayNotify } from "./notification";
import { notifying } from "./settings";

export function NotifySwitch({ table: { room, board } }: { table: Table }) {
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
