// Each event of Hands as an entry of the journal, which is also what a screen reader announces.
import { counted, listed, type JournalEntry, type NameOf, type Step } from "../../sdk";
import { factsOf, findFact, type Fact, type HandsState } from "../types";
import { dayLines } from "../words/day";
import { areaName, choiceName, critterFace, statsInWords } from "../words/names";

export function journal(step: Step<HandsState>, nameOf: NameOf): JournalEntry | null {
  const { event, before, after } = step;
  if (!before) return opening(after);
  const facts = factsOf(event);
  const actor = nameOf(event.seat);
  if (findFact(facts, "dawned")) return day(after, facts, actor, nameOf);
  if (event.action.type === "back") return { title: `${actor} is back`, minor: true };

  if (event.action.type === "close" && facts.length === 0) return { title: "Every card is turned over" };

  const [fact] = facts;
  switch (fact?.type) {
    case "shown": {
      const face = critterFace(after.cards, fact.critter.kind);
      return {
        title: `${actor} shows ${face.name}`,
        lines: [[`${statsInWords(face)}.`, ...face.text].join(" ")],
      };
    }
    case "took_place": {
      const cards = counted(after.hands[fact.place]!.critters.length, "card");
      if (after.status !== "playing") return null;
      if (before.awaiting) return { title: `${actor} takes over a hand of ${cards}.` };
      return after.awaiting && { title: "Every place is taken, so the game begins." };
    }
    case "abandoned":
      return { title: `${actor} ends the game`, lines: ["Every card is turned over."] };
    default:
      return after.awaiting && after.seats.length < before.seats.length
        ? { title: "Their hand waits for a newcomer or a bot." }
        : null;
  }
}

function opening(state: HandsState): JournalEntry {
  const spills = state.areas.map((area, index) => `${area.mushrooms} at ${areaName(state, index)}`);
  return {
    title: state.result.forked ? `The deal is tried again from day ${state.day}` : "The hands are dealt",
    lines: [`To gather: ${listed(spills)}.`, `There are ${state.hands.length} places at the table.`],
  };
}

function day(state: HandsState, facts: Fact[], actor: string, nameOf: NameOf): JournalEntry {
  const played = findFact(facts, "played");
  const absent = findFact(facts, "took_over")?.seats.map(nameOf);
  const deed = played
    ? `sends ${choiceName(state, played.critter, played.area)}`
    : "waits, as no area is open";
  const request = absent ? [`${actor} had a bot play for ${absent[0] ?? "the free place"}.`] : [];
  return {
    title: `Day ${findFact(facts, "dawned")?.day}: ${absent ? "a stand-in" : actor} ${deed}`,
    lines: [...request, ...dayLines(state, facts)],
  };
}
