// A day's facts as sentences. Every number that changes gets its reason.
// An area's name may be plural, as the Dunes are, so it is never the subject of a verb.
import type { Cause, Fact, FactOf } from "../types";
import { areaName, critterName, signed, tallied, type Cast } from "./names";
import { listed } from "../../sdk";

export function dayLines(cast: Cast, facts: Fact[]): string[] {
  const lines = runs(facts).flatMap((run) => sentence(cast, run) ?? []);
  // A flock of copies does the same thing several times over.
  return lines.flatMap((line, index) => {
    if (line === lines[index - 1]) return [];
    let repeats = 1;
    while (lines[index + repeats] === line) repeats += 1;
    return repeats > 1 ? `${line} (×${repeats})` : line;
  });
}

type Run = [Fact, ...Fact[]];

/** Facts that read best as one sentence. */
function runs(facts: Fact[]): Run[] {
  const result: Run[] = [];
  for (const fact of facts) {
    // Everyone ages at once, though the facts mix in who rested or left.
    const run = fact.type === "aged" ? result.find(([first]) => first.type === "aged") : result.at(-1);
    if (run && belongTogether(run[0], fact)) run.push(fact);
    else result.push([fact]);
  }
  return result;
}

function belongTogether(one: Fact, other: Fact): boolean {
  if (one.type === "changed" && other.type === "changed") {
    return one.critter.id === other.critter.id && JSON.stringify(one.cause) === JSON.stringify(other.cause);
  }
  if (one.type === "rested" && other.type === "rested") return one.cause.kind === other.cause.kind;
  return one.type === other.type && (one.type === "aged" || one.type === "passed");
}

function sentence(cast: Cast, run: Run): string | null {
  const [fact] = run;
  const who = tallied(
    run.flatMap((one) => ("critter" in one && one.critter ? critterName(cast, one.critter) : [])),
  );
  const where = "area" in fact && fact.area != null ? areaName(cast, fact.area) : "";
  const alone = run.length === 1;

  switch (fact.type) {
    case "changed":
      return changes(cast, fact, run as FactOf<"changed">[]);
    case "summoned":
      return `A new ${who} joins ${where}, summoned by ${trait(cast, fact.cause)}.`;
    case "passed":
      return `${who} ${alone ? "goes" : "go"} to the back of the queue.`;
    case "gathered": {
      const rules = (fact.causes ?? []).map((cause) => trait(cast, cause, fact.critter.id));
      const reason = rules.length > 0 ? `, because of ${listed(rules)}` : "";
      return `${who} gathers ${fact.amount} at ${where} (${fact.mushrooms}\u00a0left)${reason}.`;
    }
    case "idled":
      return `${who} gathers nothing at ${where}${whyIdle(cast, fact)}`;
    case "cleared": {
      const gone = fact.critters.map((critter) => critterName(cast, critter));
      const farewell = gone.length > 0 ? ` ${tallied(gone)} ${gone.length === 1 ? "goes" : "go"} home.` : "";
      return `That clears ${where}!${farewell}`;
    }
    case "moved":
      return `At night ${who} moves to ${where}, by ${trait(cast, fact.cause, fact.critter.id)}.`;
    case "stayed":
      return `${who} stays at ${where}, as no other area is open.`;
    case "rested":
      return `${who} ${alone ? "does" : "do"} not age, thanks to ${trait(cast, fact.cause)}.`;
    case "aged": {
      const times = (run as FactOf<"aged">[]).map((one) => `${critterName(cast, one.critter)} ${one.time}`);
      return `A day passes. Time left: ${times.join(", ")}.`;
    }
    case "left":
      return `${who} is out of time and leaves ${where}.`;
    case "fizzled":
      return `The chain of effects at ${where} is too long, so ${trait(cast, fact.cause)} is skipped.`;
    case "ended":
      return fact.status === "won"
        ? "Every mushroom is back. The game is won!"
        : "The week is over. The game is lost.";
    default:
      return null;
  }
}

function changes(cast: Cast, first: FactOf<"changed">, all: FactOf<"changed">[]): string {
  const { critter, cause } = first;
  const amounts = all.map(({ stat, by, value }) => {
    if (by === 0) return `no change in ${stat} (still ${value})`;
    return `${signed(by)} ${stat === "baskets" && Math.abs(by) === 1 ? "basket" : stat} (now ${value})`;
  });
  const rewrites = new Set(all.flatMap((one) => one.rewrites ?? []).map((one) => trait(cast, one)));
  const altered = rewrites.size > 0 ? `, altered by ${listed([...rewrites])}` : "";
  const source = trait(cast, cause, critter.id) + occasion(cast, cause, critter.id);
  return `${critterName(cast, critter)} gets ${listed(amounts)} from ${source}${altered}.`;
}

/** Whose trait it is, as seen by the critter `affected`. */
function trait(cast: Cast, cause: Cause, affected?: number): string {
  if (cause.id == null) return `the ${cast.cards.areas[cause.kind]?.name.replace(/^the /i, "")}`;
  return cause.id === affected ? "its own trait" : `${critterName(cast, cause)}’s trait`;
}

const DEEDS: Partial<Record<Cause["trigger"], string>> = {
  played: "was played",
  entered: "entered",
  other_entered: "entered",
  gathered: "gathered",
  left: "left",
  other_left: "left",
  passed: "was passed over",
};

function occasion(cast: Cast, cause: Cause, affected: number): string {
  if (cause.trigger === "night") return " at night";
  const deed = DEEDS[cause.trigger];
  const doer = cause.subject ?? (cause.id == null ? null : cause);
  if (!deed || !doer) return "";
  return `, as ${doer.id === affected ? "it" : critterName(cast, doer)} ${deed}`;
}

function whyIdle(cast: Cast, { reason, cause, critter }: FactOf<"idled">): string {
  if (!cause) return reason === "no_baskets" ? ": it has no baskets." : ": no mushrooms are left.";
  const text = (cause.id == null ? cast.cards.areas : cast.cards.critters)[cause.kind]?.text ?? [];
  const owner = cause.id == null ? "the area’s trait" : trait(cast, cause, critter.id);
  // With two sentences on the card, the fact does not say which one it was.
  return text.length === 1 ? `, because of ${owner}: “${text[0]}”` : `, because of ${owner}.`;
}
