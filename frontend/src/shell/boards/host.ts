import type { Board, Cue, JournalEntry, NameOf, Step, View } from "../../sdk/contract";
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

export function hostBoard(module: Board, css = ""): HostedBoard {
  function factByFact({ event }: Step, nameOf: NameOf): JournalEntry | null {
    const [title, ...lines] = event.facts.flatMap(
      (fact) => guarded(() => module.describe?.(fact, nameOf)) || [],
    );
    return title ? { title, lines } : null;
  }

  return {
    module,
    styles: stylesFor(module, css),
    journal: (step, nameOf) => guarded(() => (module.journal ?? factByFact)(step, nameOf)) ?? null,
    duration: (step) => guarded(() => module.duration?.(step)) ?? STEP_MS,
    sounds: (step) => guarded(() => module.sounds?.(step)),
    expected: (view) => guarded(() => module.expected?.(view)) ?? undefined,
    atStake: (view, seat) => guarded(() => module.atStake?.(view, seat)) ?? null,
    abandoned: (steps) => guarded(() => module.abandoned?.(steps)) ?? new Set(),
  };
}
