import type { ComponentChildren } from "preact";
import { Glyph } from "../../sdk";
import type { Frame, Phase } from "../scene/frames";
import { findFact, type AnyState, type Outcome } from "../types";
import { dayLines } from "../words/day";
import { forecastInWords } from "../words/forecast";
import { choiceName, total } from "../words/names";
import type { Guidance } from "./guidance";
import "./prompt.css";
import type { Plan } from "./usePlan";

interface Props {
  state: AnyState;
  plan: Plan;
  guidance: Guidance;
  frame: Frame | null;
  /** Heads the day that is playing out, in place of the name of its phase. */
  heading?: string;
  onSkip(): void;
  /** The buttons. */
  children: ComponentChildren;
}

/** Says whose move it is and what to do, or tells the day that is playing out. */
export function PromptPanel({ state, plan, guidance, frame, heading, onSkip, children }: Props) {
  return (
    <div class="sp-prompt" data-mine={(guidance.mine && !frame) || undefined}>
      {/* It stays while a day plays out, because a live region must outlast its changes. */}
      <div class={frame ? "sr-only" : "sp-prompt-words"} role="status">
        <h2>{guidance.headline}</h2>
        <p>{guidance.detail}</p>
        {plan.preview?.board.status === "playing" && (
          <span class="sr-only"> {forecastInWords(state, plan.preview.board)}</span>
        )}
      </div>
      {frame ? (
        <Narration state={state} frame={frame} heading={heading} onSkip={onSkip} />
      ) : (
        <>
          <Footnote state={state} plan={plan} />
          <div class="sp-prompt-buttons">{children}</div>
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

function Narration({
  state,
  frame,
  heading,
  onSkip,
}: Pick<Props, "state" | "heading" | "onSkip"> & { frame: Frame }) {
  const played = findFact(frame.facts, "played");
  const arrival = played ? `${choiceName(state, played.critter, played.area)}.` : "";
  const told = frame.facts.filter((fact) => fact.type !== "passed" && fact.type !== "ended");
  return (
    <>
      <div class="sp-prompt-words" aria-hidden="true">
        <h2>{heading ?? PHASES[frame.phase]}</h2>
        <p class="sp-narration">
          {arrival} {dayLines(state, told).join(" ")}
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

function Footnote({ state, plan }: { state: AnyState; plan: Plan }) {
  if (plan.preview) return <Reasons state={state} preview={plan.preview} />;
  const tagged = state.areas.some((_, index) => plan.outcomeAt(index));
  if (tagged) return <p class="sp-legend">Each tag is the whole day’s haul if it goes there.</p>;
  return <Progress state={state} />;
}

function Progress({ state }: { state: AnyState }) {
  const gathered = total(state.daily_hauls);
  const spilled = total(state.spilled);
  return (
    <p class="sp-progress" style={{ "--share": String(gathered / spilled) }}>
      {gathered} of {spilled} gathered
    </p>
  );
}

/** The traits behind a preview's numbers. */
function Reasons({ state, preview }: { state: AnyState; preview: Outcome }) {
  const facts = preview.facts.filter((fact) => ["changed", "summoned", "idled"].includes(fact.type));
  const reasons = [...new Set(dayLines(state, facts))].join(" ");
  if (!reasons) return <Progress state={state} />;
  return (
    <p class="sp-reasons" title={reasons}>
      {reasons}
    </p>
  );
}
