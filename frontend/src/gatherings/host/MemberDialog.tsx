import { useState } from "preact/hooks";
import { type Loaded, useTask } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { Dialog } from "../../sdk/ui/Dialog";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Refusal } from "../../sdk/ui/states";
import { ask } from "../lib/requests";
import type { Gathering, HostDesk, Member, Standing } from "../types";
import { freeNames } from "./ClassList";

interface Props {
  gathering: Gathering;
  desk: Loaded<HostDesk>;
  /** Whose dialog it is. They may have left. */
  standing: Pick<Standing, "member" | "name">;
  showsLabels: boolean;
  onClose(): void;
}

export function MemberDialog({ gathering, desk, standing, showsLabels, onClose }: Props) {
  const [asking, setAsking] = useState<"remove" | "host" | null>(null);
  const task = useTask();
  const name = isolated(standing.name);
  const member = gathering.members.find((one) => one.member === standing.member);
  const label = desk.data?.people.find((one) => one.member === standing.member)?.label;
  const open = gathering.status !== "closed";
  const send = (route: string, body?: object) => ask(gathering, `members/${standing.member}/${route}`, body);
  const change = (route: string, body?: object) => send(route, body).then(desk.reload);
  const run = (route: string, body?: object) => task.run(() => change(route, body).then(onClose));

  /** A class's members get a label, and anybody else's a name. */
  const field = gathering.class_mode ? "label" : "name";
  function save(event: SubmitEvent) {
    event.preventDefault();
    void run(field, { [field]: new FormData(event.currentTarget as HTMLFormElement).get(field) });
  }

  if (asking === "remove") {
    return (
      <FormDialog
        title={`Remove ${name}?`}
        confirm="Remove"
        submit={() => change("remove")}
        onClose={onClose}
      >
        <p>
          They lose their table, and their name leaves the projector. The rounds that they have played stay in
          the results file, and you can restore them. To keep them from coming back as somebody else, lock the
          door.
        </p>
      </FormDialog>
    );
  }
  if (asking === "host") {
    return (
      <FormDialog
        title={`Make ${name} the host?`}
        confirm="Hand over"
        submit={() => send("host")}
        onClose={onClose}
      >
        <p>
          They get this page, and you lose it. Only they can hand it back.
          {gathering.class_mode && " They will see your labels and class list."}
        </p>
      </FormDialog>
    );
  }
  const free = member ? freeTables(gathering, member) : [];
  return (
    <Dialog title={name} onClose={onClose}>
      {gathering.class_mode && !showsLabels ? (
        <p class="muted small">To see or change who this is, switch on “Show real names on this page”.</p>
      ) : (
        <form class="ga-rename" onSubmit={save}>
          {gathering.class_mode ? (
            <label class="field">
              Who is this? Only you see it
              <input
                name="label"
                dir="auto"
                defaultValue={label}
                maxLength={80}
                autocomplete="off"
                list="free-names"
              />
              <datalist id="free-names">
                {desk.data && freeNames(desk.data).map((free) => <option key={free} value={free} />)}
              </datalist>
            </label>
          ) : (
            <label class="field">
              Name in this gathering
              <input name="name" dir="auto" placeholder="Blank for a woodland one" autocomplete="off" />
            </label>
          )}
          <button class="button" aria-disabled={task.busy}>
            {gathering.class_mode ? "Save" : "Rename"}
          </button>
        </form>
      )}
      {free.length > 0 && (
        <fieldset class="ga-group">
          <legend>Move to a free place</legend>
          {free.map(({ number }) => (
            <button key={number} type="button" class="ga-chip" onClick={() => run("move", { table: number })}>
              Table {number}
            </button>
          ))}
        </fieldset>
      )}
      <Refusal>{task.error}</Refusal>
      <div class="row">
        {gathering.class_mode && open && (
          <button type="button" class="button small" onClick={() => run("name", { name: "" })}>
            Give another woodland name
          </button>
        )}
        {open && member?.plays && !member.hosts && (
          <button type="button" class="button small" onClick={() => setAsking("host")}>
            Make host
          </button>
        )}
        {open && !member?.hosts && (
          <button type="button" class="button small danger" onClick={() => setAsking("remove")}>
            Remove
          </button>
        )}
      </div>
    </Dialog>
  );
}

function freeTables({ latest, tables }: Gathering, { table: own }: Member) {
  const playing = tables.filter(({ status }) => status === "playing");
  if (!latest || latest.sealed || !playing.some(({ number }) => number === own)) return [];
  return playing.filter(({ number, members }) => number !== own && members.length < latest.table_size);
}
