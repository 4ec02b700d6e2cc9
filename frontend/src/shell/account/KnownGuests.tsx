import { useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { useTask } from "../../sdk/lib/async";
import { forgetGuest, switchTo, useOtherGuests } from "../../sdk/lib/session";
import { ago } from "../lib/words";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Refusal } from "../../sdk/ui/states";
import "./account.css";

type Guest = Wire["KnownGuest"];

const SHOWN_AT_FIRST = 4;

/** The guests whom this device remembers. Each can carry on, or be forgotten. */
export function KnownGuests({ choose = switchTo }: { choose?(guest: number): Promise<unknown> }) {
  const guests = useOtherGuests();
  const [all, setAll] = useState(false);
  const [forgetting, setForgetting] = useState<Guest | null>(null);
  const task = useTask();
  if (guests.length === 0) return null;
  const shown = all ? guests : guests.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <ul class="people" aria-label="Others who have played on this device">
        {shown.map((guest) => (
          <li key={guest.id}>
            <button type="button" class="button person" onClick={() => task.run(() => choose(guest.id))}>
              <span>
                Carry on as <bdi>{guest.name}</bdi>{" "}
                <small>Last here {ago(guest.last_here, Date.now())}</small>
              </span>
            </button>
            <button type="button" class="button quiet small" onClick={() => setForgetting(guest)}>
              Forget<span class="sr-only"> {guest.name}</span>
            </button>
          </li>
        ))}
      </ul>
      {shown.length < guests.length && (
        <button type="button" class="text-button" onClick={() => setAll(true)}>
          Show {guests.length - shown.length} more
        </button>
      )}
      <Refusal>{task.error}</Refusal>
      {forgetting && <ForgetDialog guest={forgetting} onClose={() => setForgetting(null)} />}
    </>
  );
}

function ForgetDialog({ guest, onClose }: { guest: Guest; onClose(): void }) {
  return (
    <FormDialog
      title="Forget this guest?"
      confirm="Forget"
      submit={() => forgetGuest(guest.id)}
      onClose={onClose}
    >
      <p>
        Nobody will be able to carry on as{" "}
        <b>
          <bdi>{guest.name}</bdi>
        </b>{" "}
        on this device. Unless they are on another one too, they cannot get back to their games.
      </p>
    </FormDialog>
  );
}
