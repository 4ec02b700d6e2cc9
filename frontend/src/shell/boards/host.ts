import type { Board, Cue, JournalEntry, NameOf, Step, View } from "../../sdk/contract";
import { isMatch } from "../lib/match";
import { guarded, stylesFor, type Styles } from "./Mounted";

const STEP_MS = 1_000;

/** A board's module as the shell uses it: with its styles and the defaults, and with functions that never throw. */
export interface HostedBoard {
  module: Board;
  styles: Styles;
  journal(step: Step, nameOf: NameOf): JournalEntry | null;
  duration(step: Step): number;
  sounds(step: Step): Cue[] | undefined;
  /** Undefined in a game where nobody takes turns. */
  expected(view: View): number[] | undefined;
  atStake(view: View, seat: number): string | null;
  abandoned(steps: Step[]): Set<number>;
}

/** A step as a board may see it, since a waiting room's view has none of the game's fields. */
export function inPlay(step: Step): Step | null {
  if (step.after.waiting_room) return null;
  return step.before?.waiting_room ? { ...step, before: null } : step;
}

export function hostBoard(module: Board, css = ""): HostedBoard {
  function factByFact({ event }: Step, nameOf: NameOf): JournalEntry | null {
    const [title, ...lines] = event.facts.flatMap(
      (fact) => guarded(() => module.describe?.(fact, nameOf)) || [],
    );
    return title ? { title, lines } : null;
  }

  function ask<T>(step: Step, question: (step: Step) => T): T | undefined {
    const shown = inPlay(step);
    return shown ? guarded(() => question(shown)) : undefined;
  }

  function atStake(view: View, seat: number): string | null {
    if (view.waiting_room) return null;
    const isNeeded = isMatch(view) && view.status === "playing" && view.seats.length > 1;
    const usual = isNeeded ? "The game may not be able to go on without you." : null;
    return guarded(() => module.atStake?.(view, seat)) ?? usual;
  }

  return {
    module,
    styles: stylesFor(module, css),
    journal: (step, nameOf) => ask(step, (shown) => (module.journal ?? factByFact)(shown, nameOf)) ?? null,
    duration: (step) => ask(step, (shown) => module.duration?.(shown)) ?? STEP_MS,
    sounds: (step) => ask(step, (shown) => module.sounds?.(shown)),
    expected: (view) => (view.waiting_room ? [] : (guarded(() => module.expected?.(view)) ?? undefined)),
    atStake,
    abandoned: (steps) =>
      guarded(() => module.abandoned?.(steps.flatMap((step) => inPlay(step) ?? []))) ?? new Set(),
  };
}
