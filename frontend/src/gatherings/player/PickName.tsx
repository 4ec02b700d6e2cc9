import type { Wire } from "../../sdk/wire";
import { useTask } from "../../sdk/lib/async";
import { Refusal } from "../../sdk/ui/states";
import { ask, usePolled } from "../lib/requests";
import type { Place } from "../types";

/** A pupil finds themselves on the teacher's class list. */
export function PickName({ place }: { place: Place }) {
  const free = usePolled<Wire["FreeNames"]>(`gatherings/${place.id}/pick`, "");
  const task = useTask();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const name = new FormData(event.currentTarget as HTMLFormElement).get("name");
    void task.run(() => ask(place, "pick", { name }).finally(free.reload));
  }

  if (!free.data?.names.length) return null;
  return (
    <form class="panel stack" onSubmit={submit}>
      <label class="field">
        Which of these are you?
        <select class="input" name="name" required>
          <option value="">Find your name…</option>
          {free.data.names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <small>Only your teacher is told. If your name is not here, tell them your woodland name.</small>
      </label>
      <Refusal>{task.error}</Refusal>
      <button class="button primary" aria-disabled={task.busy}>
        That is me
      </button>
    </form>
  );
}
