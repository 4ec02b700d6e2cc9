// Short names for the generated wire types.
import type { BoardProps, LogEvent, View, Wire } from "../sdk";

export type State = Wire["SpilledState"] & View & { first_day: number };
export type HandsState = Wire["SpilledHandsState"] & View;
/** A game under either of the rules, which `rules` tells apart. */
export type AnyState = State | HandsState;
export type Action = Wire["SpilledAction"] | Wire["SpilledHandsAction"];
export type Fact = Wire["SpilledFact"] | Wire["SpilledHandsFact"];
export type FactOf<Type extends Fact["type"]> = Extract<Fact, { type: Type }>;
export type Summary = Wire["SpilledSummary"];

export type Position = Wire["SpilledBoardView"];
export type Critter = Wire["SpilledCritterView"];
export type Faces = Wire["SpilledFaces"];
export type CritterFace = Wire["SpilledCritterFace"];
export type AreaFace = Wire["SpilledAreaFace"];
export type Cause = Wire["SpilledCause"];
export type Outcome = Wire["SpilledOutcome"];
export type Review = Wire["SpilledReview"];

export type Move = AnyState["line"][number];
export type Mode = State["mode"];
export type Difficulty = NonNullable<State["difficulty"]>;

export type PuzzleProps = BoardProps<State>;
export type HandsProps = BoardProps<HandsState>;
export type AnyProps = BoardProps<AnyState>;

/** The log's format serves every game, so it leaves facts untyped. */
export const factsOf = (event: LogEvent) => event.facts as Fact[];

export function findFact<Type extends Fact["type"]>(facts: Fact[], type: Type): FactOf<Type> | undefined {
  return facts.find((fact): fact is FactOf<Type> => fact.type === type);
}

export const sameMove = (one: Move | undefined, other: Move | undefined) => String(one) === String(other);

// For layout only: the server decides what is legal.
export const WEEK = [1, 2, 3, 4, 5, 6, 7];
export const HAND = 2;
