import heart from "icon:red-heart";
import broken from "icon:broken-heart";
import { useEffect, useState } from "preact/hooks";
import { announce, tamed, useCountdown } from "../../../sdk";
import { RulesDialog } from "../dialogs/Rules";
import { StoryDialog } from "../dialogs/Story";
import { clockEnds } from "../scene/beats";
import { ownPlace, type State, type FeastProps } from "../types";
import { awaited } from "../words/prompts";

const HURRY = 10;

/** `shown` lags behind the table while a round is played out. */
export function TopBar({ table, shown }: { table: FeastProps; shown: State }) {
  const [reading, setReading] = useState<"rules" | "story" | null>(null);
  const { state } = table;
  const spare = shown.limits.may_go_hungry - shown.unfed;
  const close = () => setReading(null);
  return (
    <div class="feast-bar">
      <h2>
        {shown.begun && !shown.ending
          ? `Round ${shown.round} of ${shown.rounds}`
          : `Feast: ${tamed(shown.title)}`}
      </h2>
      {shown.begun && !shown.ending && (
        <p class="feast-unfed" data-spent={spare < 1}>
          <img class="feast-icon" src={spare > 0 ? heart : broken} alt="" />
          {spare > 0 ? `${spare} may go unfed` : spare === 0 ? "Feed all the rest!" : `${shown.unfed} unfed`}
        </p>
      )}
      {table.live && state.clock !== null && state.due_at !== null && (
        <Clock table={table} full={state.clock} />
      )}
      {state.history.length > 0 && (
        <button
          type="button"
          class="feast-chip"
          aria-label="Recap of each round"
          onClick={() => setReading("story")}
        >
          Recap
        </button>
      )}
      <button type="button" class="feast-chip" onClick={() => setReading("rules")}>
        Rules
      </button>
      {reading === "rules" && <RulesDialog state={state} onClose={close} />}
      {reading === "story" && (
        <StoryDialog table={table} title="Recap" rounds={state.history.toReversed()} onClose={close} />
      )}
    </div>
  );
}

function Clock({ table, full }: { table: FeastProps; full: number }) {
  const { state, now } = table;
  const left = useCountdown(awaited(state).length > 0 ? clockEnds(state) : null, now);
  const seconds = left && Math.min(left, full);
  const hurried = seconds !== null && seconds <= HURRY && ownPlace(table)?.chosen === false;
  useEffect(() => void (hurried && announce(`${seconds} seconds left to choose.`)), [hurried]);
  if (seconds === null) return null;
  return (
    <span
      class="feast-clock"
      role="timer"
      aria-label={`${seconds} seconds left to choose`}
      data-hurry={seconds <= HURRY}
    >
      {seconds}&nbsp;s
    </span>
  );
}
