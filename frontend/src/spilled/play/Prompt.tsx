import { Glyph } from "../../shell";
import type { Frame, Phase } from "../scene/frames";
import { findFact, type Outcome, type State, type Table } from "../types";
import { dayLines } from "../words/day";
import { choiceName, listed, total } from "../words/names";
import type { Guidance } from "./guidance";
import "./prompt.css";
import type { Actions } from "./useActions";
import { isAway, useAttendance } from "./useAttendance";
import type { Plan } from "./usePlan";

interface Props {
  table: Table;
  plan: Plan;
  guidance: Guidance;
  actions: Actions;
  secondsLeft: number | null;
  frame: Frame | null;
  onSkip(): void;
  onConfirm(): void;
}

const WHILE_AWAY = {
  headline: "The others are playing on",
  detail: "Nobody waits for you until you are back.",
};

/** Says whose move it is and what to do, and holds the buttons that do it. */
export function Prompt(props: Props) {
  const { table, plan, guidance, secondsLeft, frame, onSkip } = props;
  useAttendance(table, plan);
  const { headline, detail } = plan.enabled && isAway(table) ? WHILE_AWAY : guidance;
  return (
    <div class="sp-prompt" data-mine={(guidance.mine && !frame) || undefined}>
      {/* It stays while a day plays out, because a live region must outlast its changes. */}
      <div class={frame ? "sr-only" : "sp-prompt-words"} role="status">
        <h2>{headline}</h2>
        <p>{detail}</p>
      </div>
      {frame ? (
        <Narration table={table} frame={frame} onSkip={onSkip} />
      ) : (
        <>
          <Footnote state={table.state} plan={plan} />
          <div class="sp-prompt-buttons">
            {plan.enabled && (isAway(table) ? <Return /> : <Buttons {...props} />)}
            {guidance.mine && table.state.seats.length === 1 && !guidance.offer && <Steps plan={plan} />}
            <Clock table={table} secondsLeft={secondsLeft} />
          </div>
        </>
      )}
    </div>
  );
}

const PHASES: Record<Phase, string> = {
  arrive: "The day begins",
  effects: "Traits act",
  gather: "Gathering",
  clear: "Cleared!",
  night: "Night falls",
  age: "Night falls",
};

function Narration({ table, frame, onSkip }: { table: Table; frame: Frame; onSkip(): void }) {
  const played = findFact(frame.facts, "played");
  const arrival = played ? `${choiceName(table.state, played.critter, played.area)}.` : "";
  const told = frame.facts.filter((fact) => fact.type !== "passed" && fact.type !== "ended");
  return (
    <>
      <div class="sp-prompt-words" aria-hidden="true">
        <h2>{PHASES[frame.phase]}</h2>
        <p class="sp-narration">
          {arrival} {dayLines(table.state, told).join(" ")}
        </p>
      </div>
      <div class="sp-prompt-buttons">
        <button type="button" class="button small" data-home onClick={onSkip}>
          <Glyph name="last" /> Skip
        </button>
      </div>
    </>
  );
}

function Footnote({ state, plan }: { state: State; plan: Plan }) {
  if (plan.preview) return <Reasons state={state} preview={plan.preview} />;
  const tagged = state.areas.some((_, index) => plan.outcomeAt(index));
  if (tagged) return <p class="sp-legend">Each tag is the whole day’s haul if it goes there.</p>;
  return <Progress state={state} />;
}

function Progress({ state }: { state: State }) {
  const gathered = total(state.daily_hauls);
  const spilled = total(state.spilled);
  return (
    <p class="sp-progress" style={{ "--share": String(gathered / spilled) }}>
      {gathered} of {spilled} gathered
    </p>
  );
}

/** The traits behind a preview's numbers. */
function Reasons({ state, preview }: { state: State; preview: Outcome }) {
  const facts = preview.facts.filter((fact) => ["changed", "summoned", "idled"].includes(fact.type));
  const reasons = [...new Set(dayLines(state, facts))].join(" ");
  if (!reasons) return <Progress state={state} />;
  return (
    <p class="sp-reasons" title={reasons}>
      {reasons}
    </p>
  );
}

function Buttons({ table, plan, guidance: { offer, mine }, actions, secondsLeft, onConfirm }: Props) {
  const { state, seat } = table;
  const said = state.suggestions.find((suggestion) => suggestion.seat === seat);
  const chosen = plan.area !== null || (plan.slot !== null && state.pick === null);
  const fresh = chosen && (said?.critter !== plan.slot || said.area !== plan.area);
  const idea = choiceName(state, plan.slot === null ? null : state.queue[plan.slot], plan.area);
  const closable = state.awaiting?.task === "vote" && secondsLeft === 0;

  async function suggest() {
    if (await actions.send({ type: "suggest", critter: plan.slot, area: plan.area })) plan.clear();
  }

  return (
    <>
      {offer && (
        <button
          type="button"
          class="button primary small"
          aria-disabled={actions.busy}
          data-home={plan.mustWait || undefined}
          onClick={onConfirm}
        >
          {offer.label}
        </button>
      )}
      {fresh && state.seats.length > 1 && (
        <button type="button" class={mine ? "button small" : "button moss small"} onClick={suggest}>
          {offer ? "Suggest" : `Suggest ${idea}`}
        </button>
      )}
      {said && !fresh && !offer && (
        <button type="button" class="button small" onClick={() => actions.send({ type: "suggest" })}>
          Withdraw suggestion
        </button>
      )}
      {closable && (
        <button type="button" class="button moss small" onClick={() => actions.send({ type: "close_vote" })}>
          Close the vote
        </button>
      )}
    </>
  );
}

/** Any click on the page brings its player back, so this button has only to be there. */
function Return() {
  return (
    <button type="button" class="button primary small" data-home>
      I’m back
    </button>
  );
}

/** The status line says the same, so this is only a picture. */
function Steps({ plan }: Pick<Props, "plan">) {
  return (
    <ol class="sp-steps" aria-hidden="true">
      <li data-next={plan.slot === null || undefined}>Card</li>
      <li data-next={plan.slot !== null || undefined}>Area</li>
      <li>Confirm</li>
    </ol>
  );
}

function Clock({ table: { state, seat, nameOf }, secondsLeft }: Pick<Props, "table" | "secondsLeft">) {
  if (!state.awaiting) return null;
  const { task, seats, tie_breaker } = state.awaiting;
  const away = listed((state.away ?? []).filter((one) => one !== seat).map(nameOf));
  if (secondsLeft === null && !away) return null;
  const awaited = seat !== null && seats.includes(seat);
  const who = seat === null || awaited ? "Others" : "You";
  const deed = task === "vote" ? "The vote can be closed" : `${who} may take over`;
  return (
    <p class="sp-clock">
      {away && `Playing on without ${away}. `}
      {secondsLeft !== null && (
        <span role="timer">{secondsLeft > 0 ? `${deed} in ${secondsLeft} s.` : `${deed} now.`}</span>
      )}
      {tie_breaker != null &&
        ` ${tie_breaker === seat ? "You break" : `${nameOf(tie_breaker)} breaks`} a tie.`}
    </p>
  );
}
