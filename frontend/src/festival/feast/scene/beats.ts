// A round is played out in a few beats. Each is a mixture of the boards before and after, so no rule is needed.
import type { Sequence } from "../../../sdk";
import {
  ofType,
  reportOf,
  type Choice,
  type Fact,
  type FeastProps,
  type FeastStep,
  type Guest,
  type State,
} from "../types";

// The server's timekeeping.py has the same three numbers.
const GLANCE = 1500;
const READING = 550;
const LONGEST = 3800;

export interface Beat {
  title: string;
  state: State;
  facts: Fact[];
  /** The places that a bot chose for, which the first beat tells. */
  standIns?: number[];
  /** The guests at the table, including any who are just leaving it. */
  seated: Guest[];
  milliseconds: number;
}

const isDeparture = (fact: Fact) => fact.type === "guest_left" && fact.mood === "hungry";

/** A round's facts, as its beats tell them. */
function inParts(facts: Fact[]) {
  return {
    gathering: facts.filter(({ type }) => type === "foraged" || type === "rested"),
    serving: facts.filter(
      (fact) => ["served", "heartened", "guest_left"].includes(fact.type) && !isDeparture(fact),
    ),
    departures: facts.filter(isDeparture),
  };
}

const timeToTell = ({ length }: Fact[]) => length && Math.min(LONGEST, GLANCE + READING * length);

/** When the round clock runs out. It stands still for as long as the last round takes to play out. */
export function clockEnds({ due_at: due, history }: State): number | null {
  const parts = Object.values(inParts(history.at(-1)?.facts ?? []));
  return due === null ? null : parts.reduce((end, facts) => end + timeToTell(facts), due);
}

/** In a room, the next round's choices arrive while this round is being shown. A replay shows only its own step. */
export function latestRound({ steps, live }: FeastProps): Sequence<Beat>[] {
  const step = steps.slice(live ? 0 : -1).findLast(reportOf);
  return step ? [{ key: step.event.hash, beats: () => beatsOf(step) }] : [];
}

export function beatsOf(step: FeastStep): Beat[] {
  const [{ before, after }, report] = [step, reportOf(step)];
  if (!before || !report) return [];
  const facts: Fact[] = report.facts;
  const { gathering, serving, departures } = inParts(facts);

  const places = after.places.map((place, index) => ({
    ...place,
    chosen: true,
    choice: choiceOf(facts, index),
  }));
  const gathered: State = {
    ...before,
    spots: after.spots.map((spot) => ({ ...spot, poisonous: before.spots[spot.id]!.poisonous })),
    places: places.map((place, index) =>
      place.choice.kind === "serve" ? { ...place, basket: before.places[index]!.basket } : place,
    ),
  };
  const left = before.guests.map((guest) => (guest.status === "waiting" ? after.guests[guest.id]! : guest));
  const staying = new Set(ofType(departures, "guest_left").map(({ guest }) => guest));
  const served: State = {
    ...gathered,
    spots: after.spots,
    places,
    unfed: after.unfed - departures.length,
    guests: left.map((guest) => (staying.has(guest.id) ? { ...guest, status: "waiting" } : guest)),
  };

  const beat = (title: string, state: State, facts: Fact[]): Beat => ({
    title,
    state,
    facts,
    seated: state.guests.filter(({ id }) => before.guests[id]!.status === "waiting"),
    milliseconds: timeToTell(facts),
  });
  return [
    beat("In the wood", gathered, gathering),
    beat("At the table", served, serving),
    beat("Out of patience", { ...served, guests: left, unfed: after.unfed }, departures),
  ]
    .filter(({ facts }) => facts.length > 0)
    .map((beat, index) => (index === 0 ? { ...beat, standIns: report.stand_ins } : beat));
}

function choiceOf(facts: Fact[], place: number): Choice {
  const deed = facts.find((fact) => "place" in fact && fact.place === place);
  if (deed?.type === "foraged") return { kind: "forage", spot: deed.spot };
  return deed?.type === "served" ? { kind: "serve", guest: deed.guest } : { kind: "rest" };
}
