// A round in sentences, with the reason for each number.
import { capitalised, listed } from "../../../sdk";
import { ofType, type Fact, type State } from "../types";
import { amount, named, type Who } from "./labels";

type Foraged = Extract<Fact, { type: "foraged" }>;
type Served = Extract<Fact, { type: "served" }>;

export interface Line {
  text: string;
  /** The places that it tells of, or else the guest. */
  places: number[];
  guest?: number;
  tone?: "good" | "bad";
}

export function roundLines(
  state: State,
  { facts, stand_ins = [] }: { facts: Fact[]; stand_ins?: number[] },
  who: Who,
): Line[] {
  const standIn = { text: `A bot chose for ${listed(stand_ins.map(who))}.`, places: stand_ins };
  return [...(stand_ins.length > 0 ? [standIn] : []), ...linesFor(state, facts, who)];
}

function linesFor(state: State, facts: readonly Fact[], who: Who): Line[] {
  const guest = (id: number) => named(state.guests[id]!);
  const trips = ofType(facts, "foraged");
  const resting = ofType(facts, "rested").map(({ place }) => place);
  const arrivals = ofType(facts, "guest_came").map((fact) => fact.guest);

  function tell(fact: Fact): Line | false {
    switch (fact.type) {
      case "foraged": {
        const party = trips.filter((trip) => faredAlike(trip, fact));
        const places = party.map(({ place }) => place);
        return party[0] === fact && forageLine(state, fact, places, who);
      }
      case "served":
        return serveLine(state, fact, facts, who);
      case "rested":
        return fact.place === resting[0] && { text: `${listed(resting.map(who))} rested.`, places: resting };
      case "heartened": {
        const text = `${guest(fact.guest)} will wait a round longer, as ${guest(fact.by)} is content.`;
        return { text, places: [], guest: fact.guest, tone: "good" };
      }
      case "guest_left": {
        const text = `${guest(fact.guest)} could wait no longer, and left hungry.`;
        return fact.mood === "hungry" && { text, places: [], guest: fact.guest, tone: "bad" };
      }
      case "guest_came": {
        const text = `${listed(arrivals.map(guest))} came to the table.`;
        return fact.guest === arrivals[0] && { text, places: [], guest: fact.guest };
      }
      default:
        return false;
    }
  }

  return facts
    .map(tell)
    .filter((line) => line !== false)
    .map((line) => ({ ...line, text: line.text.replace(/^(you|place) /, capitalised) }));
}

const faredAlike = (one: Foraged, other: Foraged) =>
  (["spot", "found", "limit", "tipped"] as const).every((key) => one[key] === other[key]);

function forageLine(state: State, trip: Foraged, places: number[], who: Who): Line {
  const spot = state.spots[trip.spot]!;
  const each = places.length > 1 ? " each" : "";
  const haul = trip.found ? `took ${amount(trip.found, spot.crop)}${each} from` : "found nothing at";
  const why = {
    handful: "a full handful",
    crowd: trip.crowd === 2 ? "a pair must share" : `a crowd of ${trip.crowd} must share`,
    basket: "that filled the basket",
    ran_out: trip.found ? "then it ran out" : "it has run out",
  }[trip.limit];
  const tipped = trip.tipped ? ` The ${trip.tipped} in the basket had to be tipped out.` : "";
  const text = `${listed(places.map(who))} ${haul} the ${named(spot)}: ${why}.${tipped}`;
  return { text, places, tone: trip.found ? undefined : "bad" };
}

function serveLine(state: State, serve: Served, facts: readonly Fact[], who: Who): Line {
  const { place, given, wants, result } = serve;
  const [diner, spot, places] = [state.guests[serve.guest]!, state.spots[serve.spot]!, [place]];
  const guest = named(diner);
  if (result === "too_late") {
    return { text: `${who(place)} kept the ${spot.crop}: somebody reached ${guest} first.`, places };
  }
  const gave = `${who(place)} gave ${guest} ${amount(given, spot.crop)}`;
  if (result === "poisoned") {
    return {
      text: `${gave} from the ${named(spot)}. Poison! ${guest} went home unfed.`,
      places,
      tone: "bad",
    };
  }
  const next = facts[facts.indexOf(serve) + 1];
  if (next?.type === "guest_left" && next.mood === "content") {
    return { text: `${gave}. ${guest} is content!`, places, tone: "good" };
  }
  const other = spot.crop === "berries" ? "mushrooms" : "berries";
  return { text: `${gave}, ${wants ? `with ${wants} more` : `with ${other}`} still wanted.`, places };
}
