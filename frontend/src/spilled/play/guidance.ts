// Whose move it is and what to do next, in words. It reads `state.awaiting`, and decides nothing.
import { findFact, WEEK, type AnyState, type Outcome, type PuzzleProps } from "../types";
import { areaName, choiceName, critterName, mushroomsOn, total } from "../words/names";
import { counted, listed } from "../../sdk";
import type { Actions } from "./useActions";
import type { Plan } from "./usePlan";

export const GOAL = "Clear all three areas in 7 days.";

export interface Offer {
  label: string;
  action: Parameters<Actions["send"]>[0];
}

export interface Guidance {
  headline: string;
  detail: string;
  /** Whether the table is waiting for the viewer, or would let them step in. */
  mine: boolean;
  /** What confirming the plan would send. */
  offer: Offer | null;
}

export function guide(table: PuzzleProps, plan: Plan, overdue: boolean): Guidance {
  const { state, seat, nameOf } = table;
  const { awaiting } = state;
  if (!awaiting)
    return { headline: "The table is empty", detail: "Everyone has left.", mine: false, offer: null };

  const awaited = seat !== null && awaiting.seats.includes(seat);
  const mine = plan.enabled && (awaited || overdue || awaiting.task === "vote");
  const others = listed(awaiting.seats.filter((one) => one !== seat).map(nameOf));
  if (!mine) return { ...onlooker(table, plan, others), mine, offer: null };

  const offer = offerFor(table, plan);
  const detail = nextStep(table, plan);
  if (awaited) return { headline: myHeadline(table), detail, mine, offer };
  if (awaiting.task !== "vote") return { headline: `You may take over from ${others}`, detail, mine, offer };
  const change = plan.move ? detail : "You can change your vote until the day runs.";
  return { headline: `Waiting for ${others} to vote`, detail: change, mine, offer };
}

function myHeadline({ state }: PuzzleProps): string {
  const picked = state.queue[state.pick ?? 0]!;
  const headlines = {
    move: state.awaiting?.seats.length === 1 ? "Your move" : "Anyone may move",
    pick: "Your pick",
    place: `Where should ${critterName(state, picked)} go?`,
    vote: "Cast your vote",
  };
  return headlines[state.awaiting!.task];
}

function onlooker({ state }: PuzzleProps, plan: Plan, others: string) {
  const { task, seats } = state.awaiting!;
  const headlines = {
    move: seats.length === 1 ? `${others}’s move` : "Anyone may move",
    pick: `${others} is picking the critter`,
    place: `${others} is placing ${critterName(state, state.queue[state.pick ?? 0]!)}`,
    vote: `Waiting for ${others} to vote`,
  };
  let detail = "Try a card and an area, then suggest them.";
  if (!plan.enabled) detail = standing(state);
  else if (plan.mustWait) detail = "No area is open, so the day can only run on.";
  else if (plan.preview) detail = previewInWords(state, plan.preview);
  else if (task === "place") detail = "Try an area, then suggest it.";
  else if (state.line.length === 0) detail = `${GOAL} Suggest a move.`;
  return { headline: headlines[task], detail };
}

function nextStep({ state }: PuzzleProps, plan: Plan): string {
  const task = state.awaiting?.task;
  const preview = plan.preview && previewInWords(state, plan.preview);
  if (plan.mustWait) return `No area is open, so the day must run on. ${preview ?? ""}`;
  if (preview) return preview;
  if (plan.move) return "Confirm when you are ready.";
  if (task === "pick") return "Choose the critter. The next player will choose its area.";
  if (plan.slot !== null) return `Choose an area for ${critterName(state, state.queue[plan.slot]!)}.`;
  if (plan.area !== null) return `Choose a card for ${areaName(state, plan.area)}.`;
  if (state.line.length === 0) return `${GOAL} Choose a card, or its tag in an area.`;
  return "Choose a card, or its tag in an area. Tags show the day’s haul.";
}

function offerFor({ state }: PuzzleProps, { move, slot }: Plan): Offer | null {
  const task = state.awaiting?.task;
  if (move === "wait") return { label: "Wait a day", action: { type: "wait" } };
  if (task === "pick" && slot !== null) {
    return {
      label: `Pick ${critterName(state, state.queue[slot]!)}`,
      action: { type: "pick", critter: slot },
    };
  }
  if (!move) return null;
  const [critter, area] = move;
  const label = `${task === "vote" ? "Vote for" : "Send"} ${choiceName(state, state.queue[critter], area)}`;
  return { label, action: { type: "play", critter, area } };
}

export function standing(state: AnyState): string {
  const days = WEEK.length - state.line.length;
  const time = days === 1 ? "on the last day" : `in ${days} days`;
  return `${counted(mushroomsOn(state), "mushroom")} to gather ${time}.`;
}

export function gatheredBy({ facts }: Pick<Outcome, "facts">): number {
  return total(facts.map((fact) => (fact.type === "gathered" ? fact.amount : 0)));
}

/** The critter that is played, and its own part of the day's haul. A wait has none. */
export function newcomerIn({ facts }: Outcome) {
  const critter = findFact(facts, "played")?.critter;
  const own = facts.filter((fact) => fact.type === "gathered" && fact.critter.id === critter?.id);
  return critter && { critter, gathers: gatheredBy({ facts: own }) };
}

export function previewInWords(state: AnyState, outcome: Outcome): string {
  const { facts, board } = outcome;
  const cleared = facts.flatMap((fact) => (fact.type === "cleared" ? areaName(state, fact.area) : []));
  const haul = gatheredBy(outcome);
  const newcomer = newcomerIn(outcome);
  const idle =
    haul > 0 && newcomer?.gathers === 0 ? ` (none by ${critterName(state, newcomer.critter)})` : "";
  const gathers = `Preview: gathers ${haul || "nothing"} today${idle}`;
  const ending = findFact(facts, "ended")?.status;
  if (ending === "won") return `${gathers} and wins the game!`;
  const clears = cleared.length > 0 ? ` and clears ${listed(cleared)}` : "";
  return `${gathers}${clears}, leaving ${mushroomsOn(board)}${ending ? " at the end of the week" : ""}.`;
}
