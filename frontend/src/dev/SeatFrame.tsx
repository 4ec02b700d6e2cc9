// One seat's board. It has a frame of its own, so that its media queries, dialogs and keys work as on a real
// device, and so that loading the frame again drops every module that it imported.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Action, Outcome, Step, View } from "../sdk/contract";
import { useStore } from "../sdk/lib/store";
import { Loading } from "../sdk/ui/states";
import { useBoard } from "../shell/boards/load";
import { Stage } from "../shell/boards/Stage";
import { client } from "./client";
import type { Moment, Shown } from "./types";
import { nameOf } from "./words";

const STEPS_KEPT = 20;

export function SeatFrame({ seat }: { seat: number | null }) {
  const shown = useStore(client.shown);
  const { game, table } = shown?.picture ?? {};
  const variant = game?.variants.find(({ name }) => name === table?.variant);
  const board = useBoard(variant && { ...variant, game: game! });
  const thrown = useThrown();
  const moment = table?.moment;
  const view = moment?.panes.find((pane) => pane.seat === seat)?.view;
  const problem = board.error ? `${variant?.board}\n${String(board.error)}` : thrown;

  return (
    <main class="dev-frame">
      {problem && (
        <pre class="dev-traceback" role="alert">
          {problem}
        </pre>
      )}
      {!board.data && !board.error && <Loading />}
      {board.data && shown && moment && view && (
        <Board {...{ board: board.data, shown, moment, view, seat }} />
      )}
    </main>
  );
}

interface Props {
  board: Parameters<typeof Stage>[0]["board"];
  shown: Shown;
  moment: Moment;
  view: View;
  seat: number | null;
}

function Board({ board, shown, moment, view, seat }: Props) {
  const text = JSON.stringify(view);
  const state: View = useMemo(() => JSON.parse(text), [text, moment.seq]);
  const { steps, jumps } = useSteps(shown, moment, state);
  const [pending, setPending] = useState<Action[]>([]);
  const again = shown.picture?.table?.new;

  async function act(action: Action): Promise<Outcome> {
    if (seat === null) return { ok: false, code: "no_seat", detail: "A spectator cannot act." };
    const sent = { ...action };
    setPending((actions) => [...actions, sent]);
    const outcome = await client.send({ do: "act", seat, action, by_board: true });
    setPending((actions) => actions.filter((other) => other !== sent));
    return outcome.ok ? { ok: true, seq: client.shown.value?.picture?.table?.moment?.seq } : outcome;
  }

  return (
    <Stage
      key={jumps}
      {...{ board, state, steps, pending, seat, nameOf, act }}
      seq={moment.seq}
      now={() => moment.now}
      room={null}
      live
      eyes={seat ?? "spectator"}
      isBot={() => false}
      here={state.seats}
      invite={null}
      addBot={null}
      openTable={null}
      playAgain={
        again && seat !== null ? () => client.run({ ...again, do: "new", seed: again.seed + 1 }) : null
      }
    />
  );
}

/** One step forward is animated, as in a live game. Any other change is a jump, like loading the page. */
function useSteps({ branch }: Shown, moment: Moment, view: View): { steps: Step[]; jumps: number } {
  const seen = useRef({ branch, step: moment.step, view, steps: [] as Step[], jumps: 0 });
  const last = seen.current;
  if (branch !== last.branch || moment.step !== last.step || view !== last.view) {
    const forward = branch === last.branch && moment.step === last.step + 1;
    const added = moment.event
      ? [{ event: structuredClone(moment.event), before: last.view, after: view }]
      : [];
    const steps = forward ? [...last.steps, ...added].slice(-STEPS_KEPT) : [];
    seen.current = { branch, step: moment.step, view, steps, jumps: last.jumps + Number(!forward) };
  }
  return seen.current;
}

/** The last error that the board's code has thrown since the step changed. */
function useThrown(): string | null {
  const [thrown, setThrown] = useState<{ text: string; place: string } | null>(null);
  const place = () => {
    const shown = client.shown.value;
    return `${shown?.saves}/${shown?.branch}/${shown?.picture?.table?.cursor}`;
  };
  useEffect(() => {
    const note = (error: unknown) =>
      error instanceof Error && setThrown({ text: ownFrames(error), place: place() });
    addEventListener("error", ({ error }) => note(error));
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
  }, []);
  return thrown?.place === place() ? thrown.text : null;
}

function ownFrames(error: Error): string {
  const frames = error.stack?.split("\n").filter((line) => line.includes("/static/")) ?? [];
  return [String(error), ...frames].join("\n");
}
