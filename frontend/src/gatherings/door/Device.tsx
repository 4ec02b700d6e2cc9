import phone from "icon:mobile-phone";
import { useTask } from "../../shell/lib/async";
import { navigate, useAddress, useTitle } from "../../shell/lib/navigation";
import { gatheringPath } from "../../shell/lib/rooms";
import { learnSession } from "../../shell/lib/session";
import { Notice, Refusal } from "../../shell/ui/states";
import { ask } from "../lib/requests";

/** It waits for a press, so that a chat app's preview of the link does not spend it. */
export default function Device({ id }: { id: string }) {
  useTitle("Use this device");
  const key = new URLSearchParams(useAddress().hash.slice(1)).get("key") ?? "";
  const task = useTask();

  async function claim() {
    await ask({ id }, "device/claim", { key });
    learnSession();
    navigate(gatheringPath(id), { replace: true });
  }

  return (
    <Notice icon={phone} title="Carry on here?" heading="h1">
      <p class="muted">This device takes the same name, table and points as the one that made the link.</p>
      <Refusal>{task.error}</Refusal>
      <button
        type="button"
        class="button primary large"
        aria-disabled={task.busy}
        onClick={() => task.run(claim)}
      >
        Use this device
      </button>
    </Notice>
  );
}
