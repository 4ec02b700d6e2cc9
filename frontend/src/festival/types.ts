import type { BoardProps, Step, View, Wire } from "../sdk";

/** The generated types demand even the fields that have a default. */
type WithDefaults<T> = T extends { type: string } ? Pick<T, "type"> & Partial<T> : never;

export type State = Wire["FestivalState"] & View;
export type Action = WithDefaults<Wire["FestivalAction"]>;
export type Fact = Wire["FestivalFact"];
export type Summary = Wire["FestivalSummary"];
export type Guest = State["guests"][number];
export type Species = State["species"][number];
export type Taste = Guest["likes"];
export type Food = Extract<Fact, { type: "found" }>["food"];

export type FestivalStep = Step<State>;
export type Props = BoardProps<State>;

/** Sends an action; a refusal becomes an alert. Null for a viewer who cannot act. */
export type Send = ((action: Action) => void) | null;

export const CONTENT = 3;

export function factsOf(step: FestivalStep): Fact[] {
  return step.event.facts as Fact[];
}
