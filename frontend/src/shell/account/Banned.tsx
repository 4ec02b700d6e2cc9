import leaves from "icon:fallen-leaf";
import { useState } from "preact/hooks";
import { useTask } from "../../sdk/lib/async";
import { useTitle } from "../../sdk/lib/navigation";
import { logOut, usePlayer } from "../../sdk/lib/session";
import { Notice, Refusal } from "../../sdk/ui/states";
import { DeleteDialog } from "./dialogs";
import { SwitchDialog } from "./SwitchDialog";

/** Shown to a banned player in place of every page. */
export function Banned({ told }: { told: string }) {
  useTitle("Banned");
  const [deleting, setDeleting] = useState(false);
  const [switching, setSwitching] = useState(false);
  const leaving = useTask();
  return (
    <Notice icon={leaves} title="You are banned" heading="h1">
      <p role="alert">{told}</p>
      <p class="muted">
        You cannot play or watch meanwhile, and your finished games are kept. If this is a mistake, tell
        whoever runs this server.
      </p>
      <div class="row">
        {usePlayer()?.username && (
          <button type="button" class="button small" onClick={() => leaving.run(logOut)}>
            Log out
          </button>
        )}
        <button type="button" class="button small" onClick={() => setSwitching(true)}>
          Switch player
        </button>
        <button type="button" class="button quiet small danger" onClick={() => setDeleting(true)}>
          Delete account
        </button>
      </div>
      <Refusal>{leaving.error}</Refusal>
      {switching && <SwitchDialog onClose={() => setSwitching(false)} />}
      {deleting && <DeleteDialog onClose={() => setDeleting(false)} />}
    </Notice>
  );
}
