import { useState } from "preact/hooks";
import { useTask } from "../../shell/lib/async";
import { isolated } from "../../shell/lib/names";
import { Dialog } from "../../shell/ui/Dialog";
import { FormDialog } from "../../shell/ui/FormDialog";
import { Refusal } from "../../shell/ui/states";
import { ask } from "../lib/requests";
import type { Gathering, Member } from "../types";

interface Props {
  gathering: Gathering;
  member: Member;
  onClose(): void;
}

export function MemberDialog({ gathering, member, onClose }: Props) {
  const [asking, setAsking] = useState<"remove" | "host" | null>(null);
  const task = useTask();
  const name = isolated(member.name);
  const send = (route: string, body?: object) => ask(gathering, `members/${member.member}/${route}`, body);
  const run = (route: string, body: object) => task.run(() => send(route, body).then(onClose));

  function rename(event: SubmitEvent) {
    event.preventDefault();
    void run("name", { name: new FormData(event.currentTarget as HTMLFormElement).get("name") ?? "" });
  }

  if (asking === "remove") {
    return (
      <FormDialog title={`Remove ${name}?`} confirm="Remove" submit={() => send("remove")} onClose={onClose}>
        <p>
          They lose their table and their points. To keep them from coming back as somebody else, lock the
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
        <p>They get this page, and you lose it. Only they can hand it back.</p>
      </FormDialog>
    );
  }
  const free = freeTables(gathering, member);
  return (
    <Dialog title={name} onClose={onClose}>
      <form class="ga-rename" onSubmit={rename}>
        {!gathering.class_mode && (
          <label class="field">
            Name in this gathering
            <input name="name" dir="auto" placeholder="Blank for a woodland one" autocomplete="off" />
          </label>
        )}
        <button class="button" aria-disabled={task.busy}>
          {gathering.class_mode ? "Give another name" : "Rename"}
        </button>
      </form>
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
      {!member.hosts && (
        <div class="row">
          <button type="button" class="button small" onClick={() => setAsking("host")}>
            Make host
          </button>
          <button type="button" class="button small danger" onClick={() => setAsking("remove")}>
            Remove
          </button>
        </div>
      )}
    </Dialog>
  );
}

function freeTables({ latest, tables }: Gathering, { table: own }: Member) {
  const playing = tables.filter(({ status }) => status === "playing");
  if (!latest || !playing.some(({ number }) => number === own)) return [];
  return playing.filter(({ number, members }) => number !== own && members.length < latest.table_size);
}
