// The meter of winning lines: a host may offer it, and then each spectator may turn it on.
import { useEffect, useRef, useState } from "preact/hooks";
import {
  accepted,
  counted,
  recall,
  Refusal,
  remember,
  Switch,
  TaskButton,
  useApi,
  useTask,
  type Aside,
  type Tools,
  type Wire,
} from "../../sdk";
import type { State } from "../types";
import "./meter.css";

const DAYS = [1, 2, 3, 4, 5, 6, 7];
const RETRY_MS = 3_000;

export function OfferMeter({ view, act }: Aside<State> & Tools) {
  const task = useTask();
  const { metered } = view.result;
  return (
    <section class="audience-part">
      <h3>A meter of winning lines</h3>
      <p class="muted small" role="status">
        {metered
          ? "Spectators can turn it on, so a win here will not be a clean one."
          : "Spectators could see how many ways to win are left. They could also tell you, so a win would not be clean. This cannot be undone."}
      </p>
      {!metered && (
        <TaskButton class="button small" task={task} work={() => accepted(act({ type: "offer_meter" }))}>
          Offer the meter
        </TaskButton>
      )}
      <Refusal>{task.error}</Refusal>
    </section>
  );
}

export function Meter({ room, seq, view, unattended }: Aside<State>) {
  // Remembered for this room only, because looking at the meter makes its deal practice for the viewer.
  const [on, setOn] = useState(unattended || recall("meter") === room);
  if (!view.result.metered) return null;

  function turn(wanted: boolean) {
    remember("meter", wanted ? room : "");
    setOn(wanted);
  }
  return (
    <>
      {!unattended && (
        <Switch on={on} onChange={turn}>
          <b>Show the winning lines left.</b>{" "}
          {!on && <span class="muted">If you look, this deal is practice for you.</span>}
        </Switch>
      )}
      {on && <Reading room={room} seq={seq} turn={view.turn} status={view.status} />}
    </>
  );
}

function Reading({
  room,
  seq,
  turn,
  status,
}: { room: string; seq: number } & Pick<State, "turn" | "status">) {
  // Votes and suggestions raise `seq` without changing the board, and needs no new count.
  const asked = useRef({ turn, seq });
  if (asked.current.turn !== turn) asked.current = { turn, seq };
  const { data, error, reload } = useApi<Wire["SpilledMeter"]>(
    `spilled/rooms/${room}/meter?at=${asked.current.seq}`,
  );
  useEffect(() => {
    const timer = error ? setTimeout(reload, RETRY_MS) : 0;
    return () => clearTimeout(timer);
  }, [error]);

  const shown = useRef(data);
  const mornings = (shown.current = data ?? shown.current)?.mornings;
  if (!mornings) return error ? <Refusal>{error.message}</Refusal> : <p class="muted small">Counting…</p>;
  const left = status === "lost" ? 0 : mornings.at(-1)!;
  const height = (lines: number) => `${(100 * Math.log1p(lines)) / Math.log1p(Math.max(1, mornings[0]!))}%`;
  return (
    <div class="sp-meter" data-hopeless={left === 0 || undefined} aria-busy={!data}>
      <p role="status">
        {status === "won" ? "Won!" : left === 0 ? "No way to win is left" : `${counted(left, "way")} to win`}
      </p>
      <ol aria-label="Each morning">
        {DAYS.map((day) => {
          const lines = mornings[day - 1];
          return (
            <li key={day} style={{ "--height": height(lines ?? 0) }} aria-hidden={lines === undefined}>
              <b>{lines?.toLocaleString("en", { notation: "compact" })}</b>
              <span class="sp-meter-bar" />
              <small>
                <span class="sr-only">on day </span>
                {day}
              </small>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
