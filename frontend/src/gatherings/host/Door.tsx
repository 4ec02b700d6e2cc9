import { useTask } from "../../sdk/lib/async";
import { LocalLinks } from "../../shell/room/LocalLinks";
import { CopyButton } from "../../sdk/ui/CopyButton";
import { Refusal } from "../../sdk/ui/states";
import { Switch } from "../../sdk/ui/Switch";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { ask } from "../lib/requests";
import { doorOf } from "../lib/words";
import { Code, QrCode } from "../parts/Code";
import type { Gathering } from "../types";

export function Door({ gathering }: { gathering: Gathering }) {
  const { id, code, link, locked, round } = gathering;
  const task = useTask();
  return (
    <section class="panel ga-host-door" aria-labelledby="door-title" data-locked={locked || undefined}>
      <div class="stack">
        <h2 id="door-title">{locked ? "The door is locked" : "Let people in"}</h2>
        {code && link ? (
          <p>
            Go to <b>{doorOf(link)}</b> and type <Code code={code} />
          </p>
        ) : (
          <p>The code has expired. Those who are in stay in.</p>
        )}
        <div class="row">
          {link && (
            <CopyButton class="button small" text={link}>
              Copy the link
            </CopyButton>
          )}
          <TaskButton class="button small" task={task} work={() => ask(gathering, "code")}>
            New code
          </TaskButton>
        </div>
        <Switch on={locked} onChange={(wanted) => task.run(() => ask(gathering, "lock", { locked: wanted }))}>
          Lock the door
        </Switch>
        <Switch
          on={gathering.newcomers_wait}
          onChange={(wait) => task.run(() => ask(gathering, "newcomers", { wait }))}
        >
          Ask me before a newcomer joins a round
        </Switch>
        <Refusal>{task.error}</Refusal>
      </div>
      {code && round === 0 && <QrCode id={id} code={code} />}
      {link && round === 0 && <LocalLinks link={link} />}
    </section>
  );
}
