import type { Loaded } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Switch } from "../../sdk/ui/Switch";
import { ask } from "../lib/requests";
import { DialogButton } from "../parts/DialogButton";
import type { Gathering, HostDesk } from "../types";

interface Props {
  gathering: Gathering;
  desk: Loaded<HostDesk>;
  showsLabels: boolean;
  onShowLabels(shown: boolean): void;
}

export function freeNames({ class_list, people }: HostDesk): string[] {
  const taken = new Set(people.filter(({ status }) => status !== "removed").map(({ label }) => label));
  return class_list.filter((name) => !taken.has(name));
}

/** How a teacher learns who is behind each woodland name. */
export function ClassList({ gathering, desk, showsLabels, onShowLabels }: Props) {
  if (!desk.data) return null;
  const [names, missing] = [desk.data.class_list, freeNames(desk.data)];
  const save = async (text: string) => desk.set(await ask<HostDesk>(gathering, "class-list", { text }));

  return (
    <section class="panel stack" aria-labelledby="class-list-title">
      <h2 id="class-list-title">Who is who</h2>
      {names.length === 0 ? (
        <p class="muted small">
          Paste your class list and pupils pick themselves, or label a player with their pencil. Only you see
          who is who, here and in the results.
        </p>
      ) : (
        <p class="small">
          <b>
            {names.length - missing.length} of {names.length} have picked their name.
          </b>{" "}
          {showsLabels && missing.length > 0 && `Not yet: ${missing.map(isolated).join(" · ")}`}
        </p>
      )}
      {gathering.status !== "closed" && (
        <DialogButton label={names.length === 0 ? "Paste a class list" : "Edit the class list"}>
          {(close) => (
            <FormDialog
              title="Class list"
              confirm="Save the list"
              submit={(field) => save(field("names"))}
              onClose={close}
            >
              <label class="field">
                One name to a line
                <textarea
                  class="input"
                  name="names"
                  rows={10}
                  dir="auto"
                  spellcheck={false}
                  defaultValue={names.join("\n")}
                />
                <small>A pupil who has joined sees the names that nobody has picked yet.</small>
              </label>
            </FormDialog>
          )}
        </DialogButton>
      )}
      <Switch on={showsLabels} onChange={onShowLabels}>
        Show real names on this page
      </Switch>
    </section>
  );
}
