// Each event as an entry of the journal, which is also what a screen reader announces.
import {
  capitalised,
  counted,
  listed,
  type JournalEntry,
  type LogEvent,
  type NameOf,
  type Step,
} from "../../sdk";
import { factsOf, findFact, HAND, type Fact, type FactOf, type State } from "../types";
import { dayLines } from "./day";
import { areaName, choiceName, critterName, type Cast } from "./names";

export function journal({ event, before, after }: Step<State>, nameOf: NameOf): JournalEntry | null {
  if (!before) return opening(after);
  const facts = factsOf(event);
  const actor = nameOf(event.seat);
  if (event.action.type === "back") return { title: `${actor} is back`, minor: true };
  if (event.action.type === "offer_meter")
    return { title: `${actor} offers spectators the meter`, lines: ["A win will not be a clean one."] };
  if (event.action.type === "keep_turn")
    return { title: `${actor} had begun this move, and will finish it`, minor: true };

  const gone = listed((after.away ?? []).filter((seat) => !before.away?.includes(seat)).map(nameOf));
  const context = [
    ...(before.away?.includes(event.seat) && after.seats.includes(event.seat) ? [`${actor} is back.`] : []),
    ...facts.flatMap((fact) => aside(fact, event, nameOf) ?? []),
    ...(gone ? [`Play goes on without ${gone} for now.`] : []),
  ];

  const dawned = findFact(facts, "dawned");
  if (dawned) {
    const played = findFact(facts, "played");
    const mover = findFact(facts, "decided") ? "the vote" : actor;
    const deed = played
      ? `sends ${choiceName(after, played.critter, played.area)}`
      : "waits, as no area is open";
    return { title: `Day ${dawned.day}: ${mover} ${deed}`, lines: [...context, ...dayLines(after, facts)] };
  }
  const entry = facts.map((fact) => tableTalk(after, fact, actor)).find(Boolean);
  return entry ? { ...entry, lines: [...context, ...(entry.lines ?? [])] } : null;
}

function opening(state: State): JournalEntry {
  const spills = state.areas.map((area, index) => `${area.mushrooms} at ${areaName(state, index)}`);
  const hand = state.queue.slice(0, HAND).map((critter) => critterName(state, critter));
  return {
    title: state.result.forked ? `The game picks up on day ${state.day}` : "The mushrooms are spilled",
    lines: [`To gather: ${listed(spills)}.`, `In hand: ${listed(hand)}.`],
  };
}

/** How a move came about. */
function aside(fact: Fact, { seat, action }: LogEvent, nameOf: NameOf): string | null {
  if (fact.type === "took_over") {
    // Whoever closes a vote may be among those who have not voted.
    const others = listed(fact.seats.filter((one) => one !== seat).map(nameOf));
    if (action.type !== "close_vote") return `${nameOf(seat)} takes over from ${others}.`;
    return `${nameOf(seat)} closes the vote${others && ` before hearing from ${others}`}.`;
  }
  if (fact.type !== "decided") return null;
  const tie = fact.tie_breaker == null ? "" : ` ${nameOf(fact.tie_breaker)}’s vote broke the tie.`;
  return `This move had ${counted(fact.votes, "vote")}.${tie}`;
}

function tableTalk(cast: Cast, fact: Fact, actor: string): JournalEntry | null {
  switch (fact.type) {
    case "picked":
      return { title: `${actor} picks ${critterName(cast, fact.critter)}`, minor: true };
    case "voted":
      return { title: `${actor} votes for ${choiceName(cast, fact.critter, fact.area)}`, minor: true };
    case "suggested": {
      const idea = choiceName(cast, fact.critter, fact.area);
      return { title: idea ? `${actor} suggests ${idea}` : `${actor} withdraws a suggestion`, minor: true };
    }
    case "hinted":
      return { title: `${actor} asks for a hint`, lines: [hintInWords(cast, fact.answer, fact.critter)] };
    case "rewound":
      return {
        title: fact.day === 1 ? `${actor} starts again from day 1` : `${actor} rewinds to day ${fact.day}`,
        lines: [`Attempt ${fact.attempt} begins.`],
      };
    default:
      return null;
  }
}

export function hintInWords(
  cast: Cast,
  answer: FactOf<"hinted">["answer"],
  critter?: { kind: string } | null,
) {
  if (!answer.winnable) {
    if (!answer.rewind_to) return "This deal cannot be won, and never could be.";
    return `This game can no longer be won. It still could on the morning of day ${answer.rewind_to}.`;
  }
  if (!critter) return "This game can still be won.";
  if (answer.area == null) return `${critterName(cast, critter)} can lead to a win.`;
  return `${capitalised(choiceName(cast, critter, answer.area))} leads to a win.`;
}

/** The events whose day a later rewind undid. Joining and leaving stand. */
export function abandoned(steps: Step<State>[]): Set<number> {
  const undone = new Set<number>();
  const standing: { seq: number; day: number }[] = [];
  for (const { event, before } of steps) {
    const facts = factsOf(event);
    const rewound = findFact(facts, "rewound");
    if (rewound) {
      for (const { seq, day } of standing) if (day >= rewound.day) undone.add(seq);
    } else if (before && facts.length > 0) {
      standing.push({ seq: event.seq, day: before.day });
    }
  }
  return undone;
}
