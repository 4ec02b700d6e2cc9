import { useTask } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { counted } from "../../sdk/lib/words";
import { Refusal } from "../../sdk/ui/states";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { ask } from "../lib/requests";
import type { Gathering, Member } from "../types";

const waitingIn = ({ members }: Gathering) => members.filter(({ waiting }) => waiting);

/** Those who have arrived during the round. They play from the next one unless the host lets them in. */
export function Newcomers({ gathering, labelOf }: { gathering: Gathering; labelOf(member: number): string }) {
  const waiting = waitingIn(gathering);
  if (waiting.length === 0) return null;
  return (
    <section class="alert info stack ga-newcomers" aria-label="Waiting to play">
      <p role="status">
        <b>{counted(waiting.length, "newcomer")} waiting.</b> Let them in now, or they play from the next
        round.
      </p>
      <div class="row">
        {waiting.map((one) => (
          <Admit key={one.member} gathering={gathering} members={[one]}>
            {`Let ${isolated(one.name)} in${labelOf(one.member) && ` (${isolated(labelOf(one.member))})`}`}
          </Admit>
        ))}
        {waiting.length > 1 && (
          <Admit gathering={gathering} members={waiting}>
            Let them all in
          </Admit>
        )}
      </div>
    </section>
  );
}

/** The same in one button, for the projector and for a host who is at a table. */
export function LetIn({ gathering }: { gathering: Gathering }) {
  const waiting = waitingIn(gathering);
  if (waiting.length === 0) return null;
  return (
    <Admit gathering={gathering} members={waiting}>
      {`Let ${waiting.length === 1 ? isolated(waiting[0]!.name) : counted(waiting.length, "newcomer")} in`}
    </Admit>
  );
}

function Admit({
  gathering,
  members,
  children,
}: {
  gathering: Gathering;
  members: Member[];
  children: string;
}) {
  const task = useTask();
  async function admit() {
    for (const { member } of members) await ask(gathering, `members/${member}/admit`);
  }
  return (
    <>
      <TaskButton class="button moss small" task={task} work={admit}>
        {children}
      </TaskButton>
      <Refusal>{task.error}</Refusal>
    </>
  );
}
