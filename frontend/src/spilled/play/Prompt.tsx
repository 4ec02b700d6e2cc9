import type { Frame } from "../scene/frames";
import type { PuzzleProps } from "../types";
import { choiceName } from "../words/names";
import { listed } from "../../sdk";
import { OfferButton, ReturnButton } from "./buttons";
import type { Guidance } from "./guidance";
import { PromptPanel } from "./PromptPanel";
import type { Actions } from "./useActions";
import { isAway, useAttendance } from "./useAttendance";
import type { Plan } from "./usePlan";

interface Props {
  table: PuzzleProps;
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
  const words = plan.enabled && isAway(table) ? { ...guidance, ...WHILE_AWAY } : guidance;
  return (
    <PromptPanel state={table.state} plan={plan} guidance={words} frame={frame} onSkip={onSkip}>
      {plan.enabled && (isAway(table) ? <ReturnButton /> : <Buttons {...props} />)}
      {guidance.mine && table.state.seats.length === 1 && !guidance.offer && <Steps />}
      <Clock table={table} secondsLeft={secondsLeft} />
    </PromptPanel>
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
      <OfferButton offer={offer} plan={plan} busy={actions.busy} onConfirm={onConfirm} />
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

/** The status line says the same, so this is only a picture. */
function Steps() {
  return (
    <ol class="sp-steps" aria-hidden="true">
      <li data-next>Card and area</li>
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
