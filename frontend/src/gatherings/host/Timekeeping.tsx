import { useTask } from "../../sdk/lib/async";
import { counted } from "../../sdk/lib/words";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Refusal } from "../../sdk/ui/states";
import { ask } from "../lib/requests";
import { DialogButton } from "../parts/DialogButton";
import type { Gathering, Now, Round } from "../types";

const FIRST_LIMIT = 120;
const MORE_TIME = 60;

/** The round's clock, and its end. */
export function Timekeeping({ gathering, round, now }: { gathering: Gathering; round: Round; now: Now }) {
  const task = useTask();
  const { number, ends_at } = round;
  const limit = (seconds: number | null) =>
    task.run(() => ask(gathering, `rounds/${number}/clock`, { seconds }));
  const button = (label: string, seconds: () => number | null) => (
    <button type="button" class="button small" aria-disabled={task.busy} onClick={() => limit(seconds())}>
      {label}
    </button>
  );
  return (
    <div class="row">
      {ends_at === null
        ? button("End in two minutes", () => FIRST_LIMIT)
        : button("Add a minute", () => Math.round((ends_at - now()) / 1000) + MORE_TIME)}
      {ends_at !== null && button("No time limit", () => null)}
      <DialogButton class="small danger" label="End the round">
        {(close) => (
          <FormDialog
            title={`End round ${number} now?`}
            confirm="End it"
            cancel="Let them play"
            submit={() => ask(gathering, `rounds/${number}/end`)}
            onClose={close}
          >
            <p>
              {counted(round.tables - round.finished, "table")} will be stopped, and score for the game so
              far.
            </p>
          </FormDialog>
        )}
      </DialogButton>
      <Refusal>{task.error}</Refusal>
    </div>
  );
}
