// Words for what happened: journal entries for everyone, and an alert for whoever acted.
import { counted, type JournalEntry, type NameOf } from "../sdk";
import { CONTENT, factsOf, type Fact, type FestivalStep } from "./types";
import { FOODS, guestNames, mood, speciesOf, TREES } from "./words";

export interface Message {
  text: string;
  tone: "good" | "bad" | "plain";
}

/** The server's own `close`, which follows a Challenge's last move. No player sent it. */
export function isReveal({ event }: FestivalStep): boolean {
  return event.action.type === "close" && event.id === null;
}

export function describe(step: FestivalStep, nameOf: NameOf): JournalEntry | null {
  if (isReveal(step)) return { title: "The secret is revealed, so every roll can be checked.", minor: true };
  const [title, ...lines] = sentences(step, nameOf(step.event.seat));
  return title === undefined ? null : { title, lines };
}

export function alertFor(step: FestivalStep): Message | null {
  const facts = factsOf(step);
  if (facts.length === 0) return null;
  return { text: sentences(step, "You").join(" "), tone: toneOf(facts) };
}

function toneOf(facts: Fact[]): Message["tone"] {
  const ending = facts.find((fact) => fact.type === "ended");
  if (ending) return ending.outcome === "won" ? "good" : "bad";
  if (facts.some((fact) => fact.type === "ate" && !fact.liked)) return "bad";
  const unlucky = (fact: Fact) =>
    fact.type === "missed" || (fact.type === "found" && fact.food === "poisonous");
  return facts.some(unlucky) ? "plain" : "good";
}

function sentences(step: FestivalStep, actor: string): string[] {
  const { title, guests } = step.after;
  switch (step.event.action.type) {
    case "create":
      return [`${actor} laid the table.`, `${title}, with ${counted(guests.length, "guest")}.`];
    case "close":
      return [`${actor} closed the festival.`, "Its secret is revealed, so every roll can be checked."];
    default:
      return factsOf(step).flatMap((fact) => tell(fact, step, actor));
  }
}

function tell(fact: Fact, step: FestivalStep, actor: string): string[] {
  const name = (id: number) =>
    guestNames(step.after.guests).get(id) ?? guestNames(step.before?.guests ?? []).get(id);

  switch (fact.type) {
    case "searched":
      return [];
    case "found":
    case "missed":
      return tellForage(fact, step, actor);
    case "ate": {
      const eater = name(fact.guest);
      const effect = fact.liked
        ? `${eater} is ${mood(fact.satisfaction)}${fact.satisfaction === CONTENT ? "!" : " now."}`
        : `${eater} did not like it, and is ${mood(fact.satisfaction)}.`;
      return [`${actor} gave ${eater} a ${FOODS[fact.food].one}.`, effect];
    }
    case "cheered":
      return [`That cheered ${name(fact.guest)}, who is ${mood(fact.satisfaction)}.`];
    case "arrived": {
      const guest = step.after.guests.find(({ id }) => id === fact.guest);
      const species = guest && speciesOf(step.after, guest);
      return [`${actor} invited ${name(fact.guest)}${species ? ` the ${species.name}` : ""}.`];
    }
    case "bonded":
      return [`${actor} made ${name(fact.pet)} the pet of ${name(fact.friend)}.`];
    case "departed":
      return [`${actor} waved goodbye to ${name(fact.guest)}.`];
    case "parted":
      return [`${name(fact.guest)} is free to make a new bond.`];
    case "ended":
      return [fact.outcome === "won" ? "The challenge is won!" : "The challenge is lost."];
  }
}

function tellForage(fact: Extract<Fact, { type: "found" | "missed" }>, step: FestivalStep, actor: string) {
  const search = factsOf(step).find((other) => other.type === "searched");
  const where = search ? ` under the ${TREES[search.tree]}` : fact.food === "berry" ? " on the bush" : "";
  const told =
    fact.type === "found"
      ? [`${actor} found a ${FOODS[fact.food].one}${where}!`]
      : [`${actor} found nothing${where || " this time"}.`];
  if (search && fact.type === "missed")
    told.push(`The mushroom was under the ${TREES[search.hiding_place]}.`);
  if (step.after.forages?.left === 0) told.push("That was the last forage.");
  return told;
}
