import type { ComponentChildren } from "preact";
import { useTask } from "../lib/async";
import { Dialog } from "./Dialog";
import { Refusal } from "./states";

interface Props {
  title: string;
  confirm: string;
  cancel?: string;
  /** Gets the fields by name. The dialog closes if it succeeds, and shows the reason if it does not. */
  submit(field: (name: string) => string): Promise<unknown>;
  /** Success does not close it, as the caller has more to show. */
  stay?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A dialog that asks for a few fields, or only for a yes. */
export function FormDialog({ title, confirm, cancel = "Cancel", submit, stay, onClose, children }: Props) {
  const task = useTask();

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    void task.run(() => submit((name) => String(fields.get(name))).then(() => stay || onClose()));
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        {children}
        <Refusal>{task.error}</Refusal>
        <div class="row">
          <button class="button primary" aria-disabled={task.busy}>
            {confirm}
          </button>
          <button type="button" class="button quiet" onClick={onClose}>
            {cancel}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
