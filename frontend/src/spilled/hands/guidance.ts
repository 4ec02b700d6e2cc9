// Whose day it is and what to do, in words. It reads the view, and decides nothing.
import { previewInWords, GOAL, standing, type Guidance, type Offer } from "../play/guidance";
import type { Plan } from "../play/usePlan";
import type { HandsState, HandsProps } from "../types";
import { areaName, choiceName, critterName } from "../words/names";
import { ownCards, ownHand, todaysHand } from "./holders";

export function guide(table: HandsProps, plan: Plan): Guidance {
  const { state } = table;
  if (plan.enabled && state.moves.length > 0) {
    return { headline: "Your day", detail: nextStep(state, plan), mine: true, offer: offerFor(state, plan) };
  }
  return { ...onlooker(table, plan), mine: false, offer: null };
}

function onlooker({ state, nameOf }: HandsProps, plan: Plan) {
  if (state.status !== "playing") return { headline: "The game is over", detail: "" };
  const { seat, away } = todaysHand(state);
  if (seat === null) {
    return { headline: "Today’s place is free", detail: "A newcomer or a bot can take over its hand." };
  }
  const headline = `${nameOf(seat)}’s day`;
  const own = plan.enabled ? ownHand(state) : null;
  if (own?.away) return { headline, detail: "A bot stood in for you, and may again until you are back." };
  if (away) return { headline, detail: "A bot stood in for them last time." };
  if (!own) return { headline, detail: standing(state) };

  const [next] = own.days;
  if (next === undefined) return { headline, detail: "Your days are done. It is up to the others now." };
  const when = `You play ${next === state.day + 1 ? "next" : `on day ${next}`}.`;
  return { headline, detail: own.can_show ? `${when} Would seeing one of your cards help?` : when };
}

function nextStep(state: HandsState, plan: Plan): string {
  const preview = plan.preview && previewInWords(state, plan.preview);
  const chosen = ownCards(state)[plan.slot ?? -1];
  if (plan.mustWait) return `No area is open, so the day must run on. ${preview ?? ""}`;
  if (preview) return preview;
  if (plan.move) return "Confirm when you are ready.";
  if (chosen) return `Choose an area for ${critterName(state, chosen)}.`;
  if (plan.area !== null) return `Choose a card for ${areaName(state, plan.area)}.`;
  return `${state.day <= state.hands.length ? `${GOAL} ` : ""}Choose a card, then an area.`;
}

function offerFor(state: HandsState, { move }: Plan): Offer | null {
  if (!move) return null;
  if (move === "wait") return { label: "Wait a day", action: { type: "wait" } };
  const [critter, area] = move;
  const label = `Send ${choiceName(state, ownCards(state)[critter], area)}`;
  return { label, action: { type: "play", critter, area } };
}
