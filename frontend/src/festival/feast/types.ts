import type { BoardProps, Step, View, Wire } from "../../sdk";

export type State = Wire["FestivalFeastState"] & View;
export type Action = Wire["FestivalFeastAction"];
export type Fact = Wire["FestivalFeastFact"];
export type Summary = Wire["FestivalFeastSummary"];
export type Report = Wire["FestivalReport"];
export type Choice = Wire["FestivalChoice"];
export type Order = Wire["FestivalOrder"];
export type Spot = State["spots"][number];
export type Guest = State["guests"][number];
export type Place = State["places"][number];
export type ClueCard = State["clues"][number];
export type Crop = Spot["crop"];

export type FeastStep = Step<State>;
export type FeastProps = BoardProps<State>;

export const factsOf = (step: FeastStep) => step.event.facts as Fact[];

export function ofType<Type extends Fact["type"]>(facts: readonly Fact[], type: Type) {
  return facts.filter((fact): fact is Extract<Fact, { type: Type }> => fact.type === type);
}

/** The round that this step played, if it played one. */
export function reportOf(step: FeastStep): Report | undefined {
  return ofType(factsOf(step), "round_played").length > 0 ? step.after.history.at(-1) : undefined;
}

/** What a choice is aimed at, such as "spot-2". The part of the scene that shows it has the same `data-anchor`. */
export function targetOf({ kind, spot, guest }: Choice): string {
  return { forage: `spot-${spot}`, serve: `guest-${guest}`, rest: "rest" }[kind];
}

export const ownPlace = ({ state, seat }: FeastProps): Place | undefined =>
  seat === null || state.place === null ? undefined : state.places[state.place];
